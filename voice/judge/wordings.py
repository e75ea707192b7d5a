"""A sentence that an utterance might have been, as the grammar reads it."""

from __future__ import annotations

from dataclasses import dataclass

from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.grammar.reading import Piece, Reading

Gist = tuple[tuple[str, tuple[tuple[str, object], ...], bool], ...]
"""Each intent of a sentence, its slots apart from wildcards, and whether it has an item. Empty for mere talk."""

_WAKE_WORDS = 2


@dataclass(frozen=True)
class Wording:
    text: str
    readings: tuple[Reading, ...]

    @classmethod
    def of(cls, text: str, expectation: Expectation) -> Wording:
        return cls(text, tuple(expectation.grammar.read(text, expectation)))

    @property
    def gist(self) -> Gist:
        return tuple(
            (r.heard.intent, tuple(sorted(r.fixed_slots.items())), "item" in r.heard.slots) for r in self.readings
        )

    @property
    def weight(self) -> int:
        """How many words had to be just so."""
        return max((r.weight + _WAKE_WORDS * (r.woken and r.heard.intent != WAKE) for r in self.readings), default=0)

    @property
    def complete(self) -> bool:
        return bool(self.readings) and all(r.heard.sure and r.heard.intent != WAKE for r in self.readings)

    @property
    def open(self) -> bool:
        """It holds a wildcard."""
        return bool(self.pieces("item", "text"))

    @property
    def item(self) -> str:
        return next((self.text[piece.start : piece.end] for piece in self.pieces("item")), "")

    def pieces(self, *kinds: str) -> list[Piece]:
        return [piece for reading in self.readings for piece in reading.pieces if piece.kind in kinds]

    def replacing(self, piece: Piece, text: str) -> str:
        return self.text[: piece.start] + text + self.text[piece.end :]
