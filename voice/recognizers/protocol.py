"""What a speech recogniser must offer. Whisper gathers and then decodes; Vosk streams."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from voice.audio import Samples
from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.presence import Presence


class Decoding(Protocol):
    """One utterance on its way through a recogniser."""

    def feed(self, samples: Samples) -> None: ...

    def result(self) -> tuple[str, list[Heard]]:
        """The transcript and its meaning so far, timed from the first sample. More may be fed afterwards."""
        ...


@runtime_checkable
class FollowsOn(Protocol):
    """A Decoding that hears a word better for knowing the ones before it."""

    def follow(self, earlier: Sequence[Utterance], start: float) -> None:
        """Called first, with the utterances so far under this list of words and the time of the first sample.

        The result may then hold words from those utterances, at negative times.
        """
        ...


@runtime_checkable
class MindsTheRoom(Protocol):
    """A Decoding that believes a voice according to how it stands out."""

    def mind(self, presence: Presence) -> None:
        """Called before a result is asked for."""
        ...


@runtime_checkable
class Glances(Protocol):
    """A Decoding whose first thoughts come sooner than its result."""

    def first_result(self) -> tuple[str, list[Heard]]:
        """Good enough to begin a reply with, but not to act on. `result` then goes on from it."""
        ...


@runtime_checkable
class Studies(Protocol):
    """A Recognizer that hears dictated entries better together than one at a time."""

    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]:
        """The same entries with new texts and guesses. Each has its clip, and they last some ten seconds in all."""
        ...


class Recognizer(Protocol):
    def begin(self, expectation: Expectation) -> Decoding: ...

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        """The final judgement of a whole recall: at most one Heard for each word, on the audio clock."""
        ...

    def can_hear(self, text: str) -> bool:
        """False for a name or word that this recogniser could never report."""
        ...
