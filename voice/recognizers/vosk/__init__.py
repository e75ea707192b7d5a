"""Vosk: a small model that streams.

A grammar makes Vosk accurate on what is awaited, but forces any other speech onto it too. So every utterance is
decoded twice as it arrives, guided by a grammar and open, and each reading is checked against the other.
"""

from __future__ import annotations

from collections.abc import Sequence

import models.vosk
from voice.audio import Samples
from voice.expectation import Expectation
from voice.heard import WORD, Heard, Utterance
from voice.judge.judge import Judge
from voice.judge.odds import load_odds
from voice.phonetics.likeness import distance
from voice.recognizers.vosk.kaldi import Kaldi
from voice.recognizers.vosk.script import Script, write_script
from voice.recognizers.vosk.take import VoskTake
from voice.recognizers.vosk.vocabulary import Vocabulary

__all__ = ["VoskRecognizer"]


class VoskRecognizer(Judge):
    """It is its own one ear."""

    def __init__(self, kaldi: Kaldi) -> None:
        super().__init__([self], load_odds("vosk"))
        self._kaldi = kaldi
        self._vocabulary = Vocabulary(kaldi.knows)
        self._script: Script | None = None

    @classmethod
    def load(cls, model: str | None = None) -> VoskRecognizer:
        """`model` is a published name, a folder or a zip. None is the small English model."""
        return cls(Kaldi(models.vosk.ensure(model)))

    def listen(self, expectation: Expectation) -> _Streams:
        if self._script is None or self._script.expectation != expectation:
            self._script = write_script(expectation, self._vocabulary)
        return _Streams(self._kaldi, self._script)

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        """A word that the model could never report goes to the table, with speech that nothing else explains."""
        best = {heard.slots["word"]: heard for heard in super().review(expectation, utterances)}
        unexplained = [utterance for utterance in utterances if not utterance.heard] or utterances
        for word in expectation.words:
            if unexplained and not self.can_hear(word):
                nearest = min(unexplained, key=lambda utterance: distance(word, utterance.text))
                best.setdefault(word, Heard(WORD, {"word": word}, False, nearest.start, nearest.samples))
        return sorted(best.values(), key=lambda heard: heard.start)

    def can_hear(self, text: str) -> bool:
        return self._vocabulary.spell(text) is not None


class _Streams:
    def __init__(self, kaldi: Kaldi, script: Script) -> None:
        self._script = script
        self._open = kaldi.open_stream()
        self._guided = kaldi.guided_stream(script.phrases)

    def feed(self, samples: Samples) -> None:
        for stream in filter(None, (self._open, self._guided)):
            stream.feed(samples)

    def take(self) -> VoskTake:
        return VoskTake(self._script, self._open.words(), self._guided.words() if self._guided else [])
