"""Stands in for Whisper while its first model is on its way."""

from collections.abc import Sequence

from voice.audio import Samples
from voice.expectation import Expectation
from voice.heard import Heard, Utterance


class Deaf:
    """It makes no words of anything. Hearing still tells that somebody spoke, and how loudly."""

    def begin(self, expectation: Expectation) -> "Deaf":
        return self

    def feed(self, samples: Samples) -> None:
        pass

    def result(self) -> tuple[str, list[Heard]]:
        return "", []

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        return []

    def can_hear(self, text: str) -> bool:
        """Names and words that are taken now must suit the model that is coming."""
        from voice.recognizers.whisper.recognizer import can_write

        return can_write(text)
