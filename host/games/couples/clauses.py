"""Cutting a sentence where one thing that it says may end and another begin."""

import re

from voice.grammar.tokens import Break, written_words

_MOST_CLAUSES = 8  # anything longer is a story, and reading every part of it would be slow


def clause_starts(text: str, joints: tuple[str, ...] = ()) -> list[int]:
    """Offsets of the first word, and of each that follows a pause or is one of the `joints`. None for a long text."""
    starts = [word.start for word in written_words(text) if word.after >= Break.CLAUSE or word.word in joints]
    return starts if len(starts) <= _MOST_CLAUSES else []


def trimmed(clause: str) -> str:
    return re.sub(r"[\s,;:—–-]+$", "", clause).strip()
