"""Vosk: a small model that streams.

A grammar makes Vosk accurate on what is awaited, but forces any other speech onto it too. So every utterance is
decoded twice as it arrives, guided by a grammar and open, and each reading is checked against the other.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import models.vosk
from voice.audio import Samples, silence
from voice.expectation import Expectation
from voice.heard import WORD, Heard, Utterance
from voice.phonetics.likeness import distance
from voice.recognizers.vosk.kaldi import Kaldi
from voice.recognizers.vosk.meaning import meaning
from voice.recognizers.vosk.script import Script, write_script
from voice.recognizers.vosk.vocabulary import Vocabulary

__all__ = ["VoskRecognizer"]


class VoskRecognizer:
    def __init__(self, kaldi: Kaldi) -> None:
        self._kaldi = kaldi
        self._vocabulary = Vocabulary(kaldi.knows)
        self._script: Script | None = None

    @classmethod
    def load(cls, model: str | None = None) -> VoskRecognizer:
        """`model` is a published name, a folder or a zip. None is the small English model."""
        return cls(Kaldi(models.vosk.ensure(model)))

    def begin(self, expectation: Expectation) -> _Decoding:
        if self._script is None or self._script.expectation != expectation:
            self._script = write_script(expectation, self._vocabulary)
        return _Decoding(self._kaldi, self._script)

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        """Streaming has already used all that Vosk knows, so each word's first sure mention stands."""
        mentions = [heard for utterance in utterances for heard in utterance.heard if heard.intent == WORD]
        best: dict[object, Heard] = {}
        for heard in sorted(mentions, key=lambda heard: (not heard.sure, heard.start)):
            if heard.slots["word"] in expectation.words:
                best.setdefault(heard.slots["word"], heard)
        # A word that the model could never report goes to the table, with speech that nothing else explains.
        unexplained = [utterance for utterance in utterances if not utterance.heard] or utterances
        for word in expectation.words:
            if unexplained and not self.can_hear(word):
                nearest = min(unexplained, key=lambda utterance: distance(word, utterance.text))
                best.setdefault(word, Heard(WORD, {"word": word}, False, nearest.start, nearest.samples))
        return sorted(best.values(), key=lambda heard: heard.start)

    def can_hear(self, text: str) -> bool:
        return self._vocabulary.spell(text) is not None


class _Decoding:
    def __init__(self, kaldi: Kaldi, script: Script) -> None:
        self._script = script
        self._open = kaldi.open_stream()
        self._guided = kaldi.guided_stream(script.phrases)
        self._pieces = [silence(0)]

    def feed(self, samples: Samples) -> None:
        self._pieces.append(samples.copy())
        for stream in filter(None, (self._open, self._guided)):
            stream.feed(samples)

    def result(self) -> tuple[str, list[Heard]]:
        opened = self._open.words()
        guided = self._guided.words() if self._guided else []
        return " ".join(word.text for word in opened), meaning(
            self._script, opened, guided, np.concatenate(self._pieces)
        )
