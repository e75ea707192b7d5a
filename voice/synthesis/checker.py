"""Listens to a lone word as a player would, with the quick Whisper model. Runs inside the worker."""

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

# Log probabilities.
_CLEAR_FIT = -1.2
_WORTH_OF_BEING_UNDERSTOOD = 1.0

_LOADING_WAIT_SECONDS = 0.1
_WINDOW_SECONDS = 6
_LEAD_IN_SECONDS = 0.3


class StillLoading(Exception):
    pass


class Checker:
    """The model is loaded only when a word needs it, since most games read no list."""

    def __init__(self) -> None:
        self._model: Future[Model | None] | None = None

    def wake(self) -> bool:
        """Begins to load. False if it is known that there is no model."""
        self._model = self._model or ThreadPoolExecutor(1).submit(_load)
        return not self._model.done() or self._model.result() is not None

    def wait(self) -> None:
        """Raises StillLoading soon, so that a sentence is not kept waiting."""
        self.wake()
        assert self._model
        if not wait([self._model], _LOADING_WAIT_SECONDS).done:
            raise StillLoading

    def listen(self, sound: Samples, text: str) -> tuple[float, bool]:
        """How well the sound says `text`, and whether that is good enough."""
        from voice.judge.ears import Trial
        from voice.recognizers.whisper.model import Window
        from voice.recognizers.whisper.passage import Passage

        if not (model := self._model and self._model.result()) or not len(sound):
            return -math.inf, True
        passage = Passage(Window(model, np.concatenate([silence(_LEAD_IN_SECONDS), sound]), _WINDOW_SECONDS), "")
        heard = re.split(r"[.,!?]", passage.text)[0].strip()
        if not (heard and same_word(heard, text)):
            return passage.score([Trial(text)])[0], False
        fit = max(passage.score([Trial(text), Trial(heard)]))  # flour may be written as flower
        return fit + _WORTH_OF_BEING_UNDERSTOOD, fit > _CLEAR_FIT


def _load() -> "Model | None":
    from voice.recognizers.whisper.model import Model

    folder = models.whisper.installed(models.whisper.QUICK)
    try:
        return Model(folder) if folder else None
    except ModelError:
        return None
