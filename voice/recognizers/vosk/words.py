"""Timed words, and text made from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

_SAME_STRETCH = 0.4  # the share of the shorter word that two words have in common
# Vosk writes no punctuation, and the grammar relies on it. Pauses of so many seconds stand in.
_CLAUSE_PAUSE = 0.3
_SENTENCE_PAUSE = 0.7


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float
    confidence: float = 1.0
    stood_in: bool = False
    """The model does not know `text`, and heard its stand-in."""

    def overlaps(self, other: Word) -> bool:
        shared = min(self.end, other.end) - max(self.start, other.start)
        return shared > _SAME_STRETCH * min(self.end - self.start, other.end - other.start)


def joined(words: Sequence[Word]) -> Word:
    """Several words in a row as one."""
    return Word(" ".join(word.text for word in words), words[0].start, words[-1].end, confidence_of(words))


def confidence_of(words: Sequence[Word]) -> float:
    return fmean(word.confidence for word in words) if words else 0.0


class Transcript:
    def __init__(self, words: Iterable[Word]) -> None:
        self.words = sorted(words, key=lambda word: word.start)
        self.text = ""
        self._offsets = []
        for previous, word in zip([None, *self.words], self.words, strict=False):
            if previous:
                pause = word.start - previous.end
                self.text += ". " if pause >= _SENTENCE_PAUSE else ", " if pause >= _CLAUSE_PAUSE else " "
            self._offsets.append(len(self.text))
            self.text += word.text

    def between(self, start: int, end: int) -> list[Word]:
        """The words that lie at these offsets in the text, wholly or in part."""
        placed = zip(self._offsets, self.words, strict=True)
        return [word for offset, word in placed if offset < end and start < offset + len(word.text)]

    def during(self, word: Word) -> list[Word]:
        return [other for other in self.words if other.overlaps(word)]
