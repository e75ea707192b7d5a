"""Time loading a 10,000-word file in each form, and 5,000 couples: `python -m bench.files`.

Each is loaded in a new process, so nothing is cached. The time runs from opening the file to a hat with its twins.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from engine.chance import shuffled
from host.games.couples.couples_file import MOST_COUPLES, read_couples
from host.games.memory.word_bank import word_bank
from host.games.memory.word_file import read_words
from host.players.clean_text import MAX_ENTRIES
from voice.phonetics import twins

LIMIT_SECONDS = 2.0
DICTIONARY = Path(__file__).parents[1] / "voice/phonetics/cmudict.txt.gz"
NAMES = ("Ann", "Bob", "Chris", "Dianne")

Rows = Sequence[Sequence[str]]


def dictionary_words() -> list[str]:
    entries = (line.split()[0] for line in gzip.decompress(DICTIONARY.read_bytes()).decode().splitlines() if line)
    return shuffled(sorted({word for word in entries if word.isalpha() and len(word) > 3}), "files")


def as_csv(path: Path, rows: Rows) -> None:
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")


def as_json(path: Path, rows: Rows) -> None:
    header, *body = rows
    listed = [row[0] for row in rows] if len(header) == 1 else [dict(zip(header, row, strict=True)) for row in body]
    path.write_text(json.dumps(listed), encoding="utf-8")


def as_workbook(path: Path, rows: Rows) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(path)


def files(folder: Path) -> Iterator[tuple[str, str, Path]]:
    every = dictionary_words()
    words = every[:MAX_ENTRIES]
    answers = [(f"3/14/2026 18:{n % 60:02}:11", NAMES[n % len(NAMES)], word) for n, word in enumerate(words)]
    tens = [words[start : start + 10] for start in range(0, len(words), 10)]
    alike = {word for pair in twins(every[: 2 * MAX_ENTRIES]) for word in pair}
    items = [word for word in every[: 2 * MAX_ENTRIES] if word not in alike][: 2 * MOST_COUPLES]
    pairs = list(zip(items[::2], items[1::2], strict=True))
    tables: dict[tuple[str, str], Rows] = {
        ("words", "one a line"): [[word] for word in words],
        ("words", "a form's answers"): [("Timestamp", "Name", "Word"), *answers],
        ("words", "ten a row"): [[f"Word {n}" for n in range(1, 11)], *tens],
        ("couples", "with authors"): [
            ("author", "first", "second"),
            *((NAMES[n % 4], *p) for n, p in enumerate(pairs)),
        ],
        ("couples", "with none"): [("first", "second"), *pairs],
    }
    writers: dict[str, Callable[[Path, Rows], None]] = {"csv": as_csv, "json": as_json, "xlsx": as_workbook}
    for (kind, name), rows in tables.items():
        for suffix, write in writers.items():
            write(path := folder / f"file.{suffix}", rows)
            yield kind, f"{name}, {suffix}", path


def load(kind: str, path: Path) -> None:
    began, began_working = time.perf_counter(), time.process_time()
    if kind == "words":
        words = read_words(path)
        twins([*words, *word_bank()])
        count = len(words)
    else:
        count = sum(map(len, read_couples(path, ()).values()))
    print(count, time.process_time() - began_working, time.perf_counter() - began)


def main() -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for kind, name, path in files(Path(folder)):
            command = [sys.executable, "-m", "bench.files", kind, str(path)]
            count, cpu, clock = map(float, subprocess.check_output(command).split())
            print(f"{count:6,.0f} {kind:8}{name:24}{cpu:5.2f} s of CPU {clock:5.2f} s by the clock", flush=True)
            worst = max(worst, cpu)
    return int(worst > LIMIT_SECONDS)


if __name__ == "__main__":
    if sys.argv[1:]:
        load(sys.argv[1], Path(sys.argv[2]))
    else:
        sys.exit(main())
