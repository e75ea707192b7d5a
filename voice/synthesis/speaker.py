"""The host's voice: text in, samples out."""

import contextlib
import importlib.util
import queue
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples, silence
from voice.synthesis import UnknownVoice, VoiceFault
from voice.synthesis.finish import pieces, polished
from voice.synthesis.process import HUNG, Manner, VoiceProcess

__all__ = ["NATURAL", "Speaker", "UnknownVoice", "VoiceFault", "voice_names"]

NATURAL = "natural"
PATIENCE = 4.0
"""Seconds before a voice counts as hung."""
STARTING_PATIENCE = 30.0
RESTART_EVERY = 10.0
CACHED_SECONDS = 300
SLOWEST, FASTEST = 0.5, 2.0

_BETWEEN_PIECES = silence(0.3)


class _Order(NamedTuple):
    manner: Manner
    text: str
    pace: float


class Speaker:
    """`voice` is None for the system's own, "natural" for Piper, or the name of one of the system's voices.

    A voice that has failed raises VoiceFault at once, until a new worker has shown that it can speak.
    """

    def __init__(self, voice: str | None = None, *, patience: float = PATIENCE) -> None:
        self.pace = 1.0
        """Above 1 is faster."""
        natural = voice is not None and voice.casefold() == NATURAL
        self._name = None if natural else voice
        self._piper_model = _natural_model() if natural else None
        self._patience = patience
        self._cache: OrderedDict[_Order, Samples] = OrderedDict()
        self._lock = threading.Lock()
        self._process: VoiceProcess | None = None
        self._started = 0.0
        self._fault: VoiceFault | None = None
        self._closed = False
        self._ahead: queue.SimpleQueue[_Order | None] = queue.SimpleQueue()
        self._assistant: VoiceProcess | None = None
        self._preparing: threading.Thread | None = None
        with contextlib.suppress(VoiceFault):
            self._start()

    def check(self) -> None:
        """Wait for the voice to start. Raises UnknownVoice for a bad name, and VoiceFault if it cannot speak."""
        self._working_process()

    def render(self, text: str) -> Samples:
        """At the common level, with no silence around it. Empty for text with nothing to say."""
        return self._render(self._orders("sentence", text))

    def render_word(self, word: str) -> Samples:
        """An entry of a list, which has no context to help it and so is said with care."""
        return self._render(self._orders("word", word))

    def prepare(self, texts: Iterable[str]) -> None:
        """Render ahead, in a second worker so that `render` never waits for it."""
        self._prepare("sentence", texts)

    def prepare_words(self, words: Iterable[str]) -> None:
        self._prepare("word", words)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._ahead.put(None)
        for process in (self._process, self._assistant):
            if process:
                process.close()

    def _orders(self, manner: Manner, text: str) -> list[_Order]:
        pace = round(min(max(self.pace, SLOWEST), FASTEST), 2)
        return [_Order(manner, piece, pace) for piece in pieces(text)]

    def _render(self, orders: list[_Order]) -> Samples:
        parts = [part for order in orders for part in (_BETWEEN_PIECES, self._piece(order))]
        return np.concatenate([silence(0), *parts[1:]])

    def _piece(self, order: _Order) -> Samples:
        with self._lock:
            if order in self._cache:
                self._cache.move_to_end(order)
                return self._cache[order]
        deadline = time.monotonic() + self._patience
        try:
            process = self._working_process()
            return self._keep(order, process.render(*order, max(deadline - time.monotonic(), self._patience / 5)))
        except UnknownVoice as unknown:  # it started too slowly for `check` to tell, and the game has begun
            raise VoiceFault(str(unknown)) from None
        except VoiceFault as fault:
            self._fault = fault
            raise

    def _keep(self, order: _Order, raw: Samples) -> Samples:
        samples = polished(raw)
        if not len(samples) and order.text.isascii():  # a voice may rightly have nothing to say for another script
            raise VoiceFault("The voice gave only silence. Try another with --voice.")
        with self._lock:
            self._cache[order] = samples
            while sum(map(len, self._cache.values())) > CACHED_SECONDS * RATE:
                self._cache.popitem(last=False)
        return samples

    def _start(self) -> None:
        self._started = time.monotonic()
        try:
            self._process = VoiceProcess(self._name, self._piper_model, retake_seconds=self._patience / 4)
        except VoiceFault as fault:
            self._fault = fault
            raise

    def _working_process(self) -> VoiceProcess:
        if self._closed:
            raise VoiceFault("The voice has been closed.")
        alive = self._process is not None and self._process.alive
        if self._fault and not alive and time.monotonic() - self._started > RESTART_EVERY:
            self._start()
        try:
            if self._process and self._process.ready(0 if self._fault else self._patience):
                self._fault = None
                return self._process
            if self._process and time.monotonic() - self._started > max(STARTING_PATIENCE, self._patience):
                self._process.close()
            raise self._fault or VoiceFault(HUNG)
        except VoiceFault as fault:
            self._fault = fault
            raise fault.with_traceback(None) from None

    def _prepare(self, manner: Manner, texts: Iterable[str]) -> None:
        for text in texts:
            for order in self._orders(manner, text):
                self._ahead.put(order)
        if self._preparing is None:
            self._preparing = threading.Thread(target=self._work_ahead, name="voice ahead", daemon=True)
            self._preparing.start()

    def _work_ahead(self) -> None:
        while not self._closed and (order := self._ahead.get()):
            if order in self._cache or self._fault:
                continue
            try:
                with self._lock:
                    if self._closed:
                        return
                    if not (self._assistant and self._assistant.alive):
                        self._assistant = VoiceProcess(self._name, self._piper_model, retake_seconds=self._patience)
                if not self._assistant.ready(STARTING_PATIENCE):
                    raise VoiceFault(HUNG)
                self._keep(order, self._assistant.render(*order, STARTING_PATIENCE))
            except (VoiceFault, UnknownVoice):  # `render` will meet the same trouble, and report it
                while not self._ahead.empty():
                    self._ahead.get()


def voice_names() -> list[str]:
    """The system's voices, English first. Raises VoiceFault if it has no working synthesiser."""
    with contextlib.closing(VoiceProcess()) as process:
        if not process.ready(STARTING_PATIENCE):
            raise VoiceFault(HUNG)
        return process.names


def _natural_model() -> Path:
    if not all(map(importlib.util.find_spec, ("piper", "onnx"))):
        raise UnknownVoice(
            "The natural voice needs Piper, an optional extra. Start with `script/play --voice natural`, "
            "or install unplug-play[natural]."
        )
    from models import piper

    return piper.ensure(None)
