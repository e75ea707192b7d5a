"""All that the judge asks of a recogniser: transcribe this sound, and score this text against it."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from voice.audio import Samples
from voice.expectation import Expectation
from voice.heard import Guesses

UNHEARD = -40.0
"""The least score: a text that the sound gives no reason for."""


class Trial(NamedTuple):
    text: str
    after: str = ""
    """Words that are taken as said before it."""
    last: bool = True
    """Nothing may follow it."""


class Take(Protocol):
    """One model's hearing of one stretch of sound."""

    @property
    def text(self) -> str:
        """The open transcript, which is safe to show."""
        ...

    def transcribe(self, beginnings: Sequence[str] = ("",)) -> list[str]:
        """The likeliest transcripts that begin in one of these ways. With no beginning, `text` comes first."""
        ...

    def score(self, trials: Sequence[Trial], floor: float = -math.inf) -> list[float]:
        """The log probability of each text, whatever its case and punctuation. One below `floor` may be rough."""
        ...

    def alternatives(self, text: str, offsets: Sequence[int]) -> list[Guesses]:
        """For the word at each of these offsets of a transcript, what else it may have been."""
        ...

    def rarity(self, word: str) -> float:
        """How much the model's own taste in words counts against this one, as a log probability."""
        ...

    def time(self, text: str, offset: int) -> float:
        """About when the word at `offset` of a transcript began, in seconds."""
        ...

    def no_speech(self) -> float:
        """The chance that nobody spoke."""
        ...


class Listening(Protocol):
    """One utterance on its way into one model."""

    def feed(self, samples: Samples) -> None: ...

    def take(self) -> Take:
        """Of the sound so far. More may be fed afterwards."""
        ...


class Ear(Protocol):
    def listen(self, expectation: Expectation) -> Listening: ...


def take_of(ear: Ear, expectation: Expectation, samples: Samples) -> Take:
    listening = ear.listen(expectation)
    listening.feed(samples)
    return listening.take()
