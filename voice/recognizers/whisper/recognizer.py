"""The recogniser as `Hearing` sees it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

import models.whisper
from voice.audio import Samples, silence
from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.phonetics import sayable
from voice.phonetics.saying import as_transcribed
from voice.phonetics.spelling import plain_words
from voice.recognizers.whisper.answers import hear_answer
from voice.recognizers.whisper.names import hear_names
from voice.recognizers.whisper.recall import hear_words, review_words

if TYPE_CHECKING:
    from voice.recognizers.whisper.model import Model

DEFAULT_MODELS: tuple[str, ...] = ("base", "small")
"""The quick model and the careful one."""


class WhisperRecognizer:
    def __init__(self, stages: Sequence[Model]) -> None:
        self._stages = tuple(stages)

    @classmethod
    def load(cls, model: str | None = None) -> WhisperRecognizer:
        """The default pair of models, or the one model with this name or in this folder. Raises ModelError."""
        from voice.recognizers.whisper.model import Model

        return cls([Model(models.whisper.ensure(name)) for name in ((model,) if model else DEFAULT_MODELS)])

    def begin(self, expectation: Expectation) -> _Decoding:
        return _Decoding(self._stages, expectation)

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        return review_words(self._stages, expectation, utterances)

    def can_hear(self, text: str) -> bool:
        return sayable(text) and all(word.isascii() for word in plain_words(as_transcribed(text)))


class _Decoding:
    def __init__(self, stages: Sequence[Model], expectation: Expectation) -> None:
        self._stages = stages
        self._expectation = expectation
        self._blocks = [silence(0)]
        self._earlier: Sequence[Utterance] = ()

    def follow(self, earlier: Sequence[Utterance], start: float) -> None:
        self._earlier = [replace(utterance, start=utterance.start - start) for utterance in earlier]

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)

    def result(self) -> tuple[str, list[Heard]]:
        samples = np.concatenate(self._blocks)
        if not samples.any():
            return "", []
        if self._expectation.words:
            return hear_words(self._stages, self._expectation, samples, self._earlier)
        if self._expectation.likely_names:
            return hear_names(self._stages, self._expectation, samples)
        return hear_answer(self._stages, self._expectation, samples)
