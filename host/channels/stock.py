"""The host's stock sentences: those of its line files that have no gap for a name, a word or a number."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import host.lines
from host.game_folders import files_of_games
from voice.phonetics import line_aloud

SENTENCE_END = re.compile(r"(?<=[.?!])\s+")


def stock_sentences() -> set[str]:
    files = (*Path(host.lines.__file__).parent.glob("*.toml"), *files_of_games(".toml"))
    lines = (line for path in files for line in _strings(tomllib.loads(path.read_text(encoding="utf-8"))))
    sentences = (sentence for line in lines for sentence in SENTENCE_END.split(line))
    return {line_aloud(each) for each in sentences if "{" not in each and each.endswith((".", "?", "!"))}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
