"""The recognisers that can be chosen. Each is imported only when it is."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import models.vosk
import models.whisper
from models import ModelError, visual_cpp

if TYPE_CHECKING:
    from voice.recognizers.protocol import Recognizer


class _Kind(NamedTuple):
    """Both take the model that the user named, or None for the usual one."""

    fetch: Callable[[str | None, bool], list[Path]]
    load: Callable[[str | None], Recognizer]


def _fetch_whisper(model: str | None, thorough: bool) -> list[Path]:
    visual_cpp.require()
    return [models.whisper.ensure_one(names, thorough=thorough) for names in models.whisper.wanted(model)]


def _load_whisper(model: str | None) -> Recognizer:
    visual_cpp.require()
    from voice.recognizers.whisper import WhisperRecognizer

    return WhisperRecognizer.load(model)


def _fetch_vosk(model: str | None, thorough: bool) -> list[Path]:
    return [models.vosk.ensure(model, thorough=thorough)]


def _load_vosk(model: str | None) -> Recognizer:
    from voice.recognizers.vosk import VoskRecognizer

    return VoskRecognizer.load(model)


_KINDS = {
    "whisper": _Kind(_fetch_whisper, _load_whisper),
    "vosk": _Kind(_fetch_vosk, _load_vosk),
}
RECOGNIZERS = tuple(_KINDS)
"""The default comes first."""


def fetch_models(kind: str, model: str | None = None, *, thorough: bool = False) -> list[Path]:
    """The folders of the models that a recogniser needs, fetching what is missing with progress on stderr."""
    return _known(kind).fetch(model, thorough)


def load_recognizer(kind: str, model: str | None = None) -> Recognizer:
    return _known(kind).load(model)


def _known(kind: str) -> _Kind:
    if kind not in _KINDS:
        raise ModelError(f"There is no recogniser called {kind}. Give --recognizer one of {', '.join(RECOGNIZERS)}.")
    return _KINDS[kind]
