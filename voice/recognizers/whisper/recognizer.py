"""The judge with Whisper's ears. New names are heard by Whisper alone, as no other model could spell them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import models.whisper
from voice.expectation import Expectation
from voice.heard import Utterance
from voice.judge.answers import Ruling
from voice.judge.ears import Take
from voice.judge.judge import Judge
from voice.judge.odds import Odds, load_odds
from voice.phonetics import sayable
from voice.phonetics.saying import as_transcribed
from voice.phonetics.spelling import plain_words
from voice.presence import Sound
from voice.recognizers.whisper.ear import CAREFUL, QUICK, WhisperEar
from voice.recognizers.whisper.model import Model
from voice.recognizers.whisper.names import hear_names

DEFAULT_MODELS: tuple[str, ...] = (models.whisper.QUICK[0], models.whisper.CAREFUL[0])
"""The quick model and the careful one."""


class WhisperRecognizer(Judge):
    def __init__(self, stages: Sequence[Model], odds: Odds | None = None) -> None:
        self._ears = [WhisperEar(model, effort) for model, effort in zip(stages, (QUICK, CAREFUL), strict=False)]
        super().__init__(self._ears, odds or load_odds("whisper"), WhisperEar(stages[-1], CAREFUL))

    @classmethod
    def load(cls, model: str | None = None) -> WhisperRecognizer:
        """The default pair of models, or the one model with this name or in this folder. Raises ModelError."""
        wanted = models.whisper.wanted(model)
        return cls.of([models.whisper.installed(names) or models.whisper.ensure_one(names) for names in wanted])

    @classmethod
    def of(cls, folders: Sequence[Path]) -> WhisperRecognizer:
        """With no careful model to ask, the quick one asks the table."""
        is_alone = list(folders) == [models.whisper.folder(DEFAULT_MODELS[0])]
        odds = load_odds("whisper")
        if is_alone:
            odds = replace(odds, bars={**odds.bars, **load_odds("whisper_alone").bars})
        return cls([Model.shared(folder) for folder in folders], odds)

    def rulings(
        self, take: Take, expectation: Expectation, sound: Sound, earlier: Sequence[Utterance] = ()
    ) -> Iterator[Ruling]:
        if expectation.likely_names and not expectation.words:
            return iter([hear_names(self._ears, expectation, sound.samples, self.odds)])
        return super().rulings(take, expectation, sound, earlier)

    def can_hear(self, text: str) -> bool:
        return can_write(text)


def can_write(text: str) -> bool:
    """Whether Whisper could ever report it."""
    return sayable(text) and all(word.isascii() for word in plain_words(as_transcribed(text)))
