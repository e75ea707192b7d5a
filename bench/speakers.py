"""Splits the speech benchmark's speakers in two: those that the odds are fitted to, and those that are reported on."""

import csv
from collections import Counter
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

_PEOPLE = ("word", "number", "yesno", "chatter")  # the other kinds are synthetic, or nobody's


@dataclass(frozen=True)
class Clip:
    path: str
    kind: str
    text: str
    speaker: str
    sounds: str
    detail: str


def split(benchmark: Path) -> tuple[list[Clip], list[Clip]]:
    """The clips to fit to, and all the rest. People go to each side in turn, from the one with most clips."""
    folder = benchmark.resolve() / "clips"
    with (folder / "clips.tsv").open(encoding="utf-8") as table:
        clips = [Clip(**row) for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]
    clips = [replace(clip, path=str(folder / clip.path)) for clip in clips]
    counts = Counter(clip.speaker for clip in clips if clip.kind in _PEOPLE)
    fitted = set(sorted(counts, key=lambda speaker: (-counts[speaker], speaker))[1::2])
    return [clip for clip in clips if clip.speaker in fitted], [clip for clip in clips if clip.speaker not in fitted]


def write_held_apart(benchmark: Path, folder: Path) -> Path:
    """A folder for the benchmark's `--clips`, with no speaker that was fitted to."""
    rows = [[field.name for field in fields(Clip)], *map(astuple, split(benchmark)[1])]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "clips.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return folder
