"""Listens to each take of a lone word as a player would, with the recogniser's own copy of the quick Whisper model."""

import math
import re
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

import numpy as np

import models.whisper
from models import ModelError
from voice.audio import Samples, silence
from voice.phonetics import same_word

if TYPE_CHECKING:
    from voice.recognizers.whisper.model import Model

CLEAR = math.inf
"""The fit of a take that needs no retake."""

# Log probabilities.
_CLEAR_FIT = -1.2
_WORTH_OF_BEING_UNDERSTOOD = 1.0
_FIRST_TAKES_LEAD = 1.0  # when no take is clear, it is the likeliest to be right

_LOADING_WAIT_SECONDS = 0.1
_WINDOW_SECONDS = 6
_LEAD_IN_SECONDS = 0.3


class Checker:
    """Where the recogniser has no such model, one is loaded only when a word needs it."""

    def __init__(self) -> None:
        self._model: Future[Model | None] | None = None

    def fit(self, sound: Samples, text: str, *, is_first: bool) -> float | None:
        """How well the sound says `text`. None while the model is loading, so that no sentence is kept waiting."""
        from voice.judge.ears import Trial
        from voice.recognizers.whisper.model import Window
        from voice.recognizers.whisper.passage import Passage

        self._model = self._model or ThreadPoolExecutor(1).submit(_load)
        if not wait([self._model], _LOADING_WAIT_SECONDS).done:
            return None
        if not (model := self._model.result()) or not len(sound):
            return CLEAR
        passage = Passage(Window(model, np.concatenate([silence(_LEAD_IN_SECONDS), sound]), _WINDOW_SECONDS), "")
        heard, lead = re.split(r"[.,!?]", passage.text)[0].strip(), _FIRST_TAKES_LEAD * is_first
        if not (heard and same_word(heard, text)):
            return passage.score([Trial(text)])[0] + lead
        fit = max(passage.score([Trial(text), Trial(heard)]))  # flour may be written as flower
        return CLEAR if fit > _CLEAR_FIT else fit + _WORTH_OF_BEING_UNDERSTOOD + lead


def _load() -> "Model | None":
    from voice.recognizers.whisper.model import Model

    folder = models.whisper.installed(models.whisper.QUICK)
    try:
        return Model.shared(folder) if folder else None
    except ModelError:
        return None
