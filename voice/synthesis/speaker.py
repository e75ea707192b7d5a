"""One voice: text in, samples out."""

import contextlib
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from models import piper
from voice.audio import RATE, Samples, duration, silence
from voice.synthesis import NATURAL, Manner, Order, UnknownVoice, VoiceFault
from voice.synthesis.ahead import Ahead, Urgency
from voice.synthesis.checker import CLEAR, Checker
from voice.synthesis.finish import pieces, polished
from voice.synthesis.process import HUNG, VoiceProcess
from voice.synthesis.shelf import Shelf

__all__ = ["NATURAL", "Speaker", "UnknownVoice", "VoiceFault", "is_natural", "voice_names"]

PATIENCE = 4.0
"""Seconds before a voice counts as hung."""
STARTING_PATIENCE = 30.0
"""Seconds for a voice to start, which on a first run may wait for a virus scan or a cold disk."""
RESTART_EVERY = 10.0
CACHED_SECONDS = 300
SLOWEST, FASTEST = 0.5, 2.0
SECONDS_TO_RENDER_A_SECOND = 0.7
"""A voice that takes longer leaves gaps in its sentences."""

# Shares of the patience.
_RETAKES_WHILE_THE_TABLE_WAITS = 0.25
_MOST_TIME_BEHIND = 0.4

_BETWEEN_PIECES = silence(0.3)


@dataclass
class _Draft:
    """A piece, as far as it has been rendered."""

    step: int | None = 0
    parts: list[Samples] = field(default_factory=list)
    fit: float = -math.inf

    def weigh(self, take: Samples, fit: float | None, following: int | None) -> None:
        """Keeps the best take of a word. One that has no `fit` yet serves if time runs out, and is asked for again."""
        self.parts = self.parts or [take]
        if fit is not None:
            self.step = None if fit == CLEAR else following
            if fit > self.fit:
                self.parts, self.fit = [take], fit


class Speaker:
    """`voice` is None for the system's own, "natural", or the name of one of the system's voices.

    The natural voice is fetched first if it is missing. A voice that has failed raises VoiceFault at once, until a new
    worker has shown that it can speak.
    """

    def __init__(self, voice: str | None = None, *, patience: float = PATIENCE) -> None:
        self.pace = 1.0
        """Above 1 is faster."""
        self.is_too_slow = False
        """The natural voice has fallen well behind the speed of speech."""
        self._name = None if is_natural(voice) else voice
        self._piper_model = piper.ensure() if is_natural(voice) else None
        self._patience = patience
        self._cache: OrderedDict[Order, Samples] = OrderedDict()
        self._drafts: dict[Order, _Draft] = {}
        self._shelf: Shelf | None = None
        self._checker = Checker()
        self._lock = threading.Lock()
        # The natural voice is too large for a second worker, so its one takes turns.
        self._turn = threading.Lock() if self._piper_model else contextlib.nullcontext()
        self._process: VoiceProcess | None = None
        self._assistant: VoiceProcess | None = None
        self._started = 0.0
        self._seconds_behind = 0.0
        self._fault: VoiceFault | None = None
        self._closed = False
        self._ahead = Ahead(self._work_ahead)
        with contextlib.suppress(VoiceFault):
            self._start()

    @property
    def is_robotic(self) -> bool:
        """Whether it is espeak-ng, which garbles many lone words."""
        return self._process is not None and self._process.is_espeak

    @property
    def speaks_clearly(self) -> bool:
        """False until a system voice has started, and shown what it is."""
        return self._piper_model is not None or bool(self._process and self._process.names and not self.is_robotic)

    @property
    def is_prepared(self) -> bool:
        """Nothing is left to render ahead."""
        return self._ahead.is_done

    def check(self) -> None:
        """Wait for the voice to start. Raises UnknownVoice for a bad name, and VoiceFault if it cannot speak."""
        self._working_process()

    def has_started(self, wait: float = 0.0) -> bool:
        """Raises VoiceFault if it never will."""
        if not self._process or not self._seconds_left_to_start:
            self.check()
        return self._process is not None and self._process.ready(wait)

    def render(self, text: str) -> Samples:
        """At the common level, with no silence around it. Empty for text with nothing to say."""
        return np.concatenate([silence(0), *self._parts("sentence", text)])

    def stream(self, text: str) -> Iterator[Samples]:
        """The same in stretches, each as soon as it is there."""
        return self._parts("sentence", text) if self._piper_model else iter([self.render(text)])

    def render_word(self, word: str) -> Samples:
        """An entry of a list, which has no context to help it and so is said with care."""
        return np.concatenate([silence(0), *self._parts("word", word)])

    def prepare(self, texts: Iterable[str]) -> None:
        """Render ahead, into memory."""
        self._ahead.add(Urgency.LINES, self._orders("sentence", texts))

    def prepare_words(self, words: Iterable[str]) -> None:
        self._ahead.add(Urgency.WORDS, self._orders("word", words))

    def stock(self, shelf: Shelf | None) -> None:
        """Fills the shelf at the present pace when there is nothing else to do. Long sentences gain most."""
        self._ahead.drop(Urgency.STOCK)
        self._shelf = shelf
        if shelf:
            shelf.tidy(self._rounded_pace)
            self._ahead.add(Urgency.STOCK, self._orders("sentence", sorted(shelf.texts, key=len, reverse=True)))

    def give_way(self, hearing: bool) -> None:
        """While the table is being heard, rendering ahead waits."""
        self._ahead.give_way(hearing)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._ahead.close()
        for process in (self._process, self._assistant):
            if process:
                process.close()

    @property
    def _rounded_pace(self) -> float:
        return round(min(max(self.pace, SLOWEST), FASTEST), 2)

    @property
    def _seconds_left_to_start(self) -> float:
        return max(0.0, self._started + max(STARTING_PATIENCE, self._patience) - time.monotonic())

    def _orders(self, manner: Manner, texts: Iterable[str]) -> list[Order]:
        return [Order(manner, piece, self._rounded_pace) for text in texts for piece in pieces(text)]

    def _parts(self, manner: Manner, text: str) -> Iterator[Samples]:
        for number, order in enumerate(self._orders(manner, [text])):
            if number:
                yield _BETWEEN_PIECES
            if (kept := self._kept(order)) is not None:
                yield kept
                continue
            try:
                with self._ahead.paused(), self._turn:
                    yield from self._render_now(order)
            except UnknownVoice as unknown:  # it started too slowly for `check` to tell, and the game has begun
                raise VoiceFault(str(unknown)) from None
            except VoiceFault as fault:
                self._fault = fault
                raise

    def _render_now(self, order: Order) -> Iterator[Samples]:
        if (kept := self._kept(order)) is not None:  # finished while we waited for our turn
            yield kept
            return
        draft, process = self._drafts.pop(order, _Draft()), self._working_process()
        if order.manner == "word":
            deadline = time.monotonic() + self._patience * _RETAKES_WHILE_THE_TABLE_WAITS
            while draft.step is not None and not (draft.parts and time.monotonic() > deadline):
                self._advance(order, draft, process, self._patience)
            yield self._keep(order, draft)
            return
        yield from list(draft.parts)
        while draft.step is not None:
            self._advance(order, draft, process, self._patience)
            if draft.step is None:
                self._keep(order, draft)
            yield draft.parts[-1]

    def _advance(self, order: Order, draft: _Draft, process: VoiceProcess, timeout: float) -> None:
        assert draft.step is not None
        began = time.monotonic()
        step, sound = process.step(*order, draft.step, timeout)
        if not self._piper_model:
            draft.step, draft.parts = None, [polished(sound)]
        elif order.manner == "word":
            draft.weigh(sound, self._checker.fit(sound, order.text, is_first=draft.step == 0), step.following)
        else:
            draft.step = step.following
            draft.parts.append(sound)
            late = time.monotonic() - began - SECONDS_TO_RENDER_A_SECOND * duration(sound)
            self._seconds_behind = max(0.0, self._seconds_behind + late)
            self.is_too_slow |= self._seconds_behind > self._patience * _MOST_TIME_BEHIND

    def _kept(self, order: Order) -> Samples | None:
        with self._lock:
            if order in self._cache:
                self._cache.move_to_end(order)
                return self._cache[order]
        return self._shelf.take(order) if self._shelf else None

    def _keep(self, order: Order, draft: _Draft) -> Samples:
        samples = np.concatenate(draft.parts)
        if not len(samples) and order.text.isascii():  # a voice may rightly have nothing to say for another script
            raise VoiceFault("The voice gave only silence. Try another with --voice.")
        samples.flags.writeable = False  # it is cached and shared
        with self._lock:
            self._cache[order] = samples
            while sum(map(len, self._cache.values())) > CACHED_SECONDS * RATE:
                self._cache.popitem(last=False)
        return samples

    def _start(self) -> None:
        self._started = time.monotonic()
        try:
            self._process = VoiceProcess(self._name, self._piper_model)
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
            if self._process and self._process.ready(0 if self._fault else self._seconds_left_to_start):
                self._fault = None
                return self._process
            if self._process and not self._seconds_left_to_start:
                self._process.close()
            raise self._fault or VoiceFault(HUNG)
        except VoiceFault as fault:
            self._fault = fault
            raise fault.with_traceback(None) from None

    def _work_ahead(self, urgency: Urgency, order: Order) -> bool:
        try:
            with self._turn:
                return self._is_needless(urgency, order) or self._step_ahead(urgency, order)
        except (VoiceFault, UnknownVoice):  # `render` will meet the same trouble, and report it
            self._ahead.drop(*Urgency)
            return True

    def _is_needless(self, urgency: Urgency, order: Order) -> bool:
        in_memory = order in self._cache and urgency is not Urgency.STOCK
        return in_memory or bool(self._shelf and self._shelf.has(order))

    def _step_ahead(self, urgency: Urgency, order: Order) -> bool:
        if self._piper_model:
            draft = self._drafts.setdefault(order, _Draft())
            self._advance(order, draft, self._working_process(), self._patience)
            if draft.step is not None:
                return False
            del self._drafts[order]
        elif self._fault:
            return True
        else:
            self._advance(order, draft := _Draft(), self._working_assistant(), STARTING_PATIENCE)
        if urgency is not Urgency.STOCK:
            self._keep(order, draft)
        elif not (self._shelf and self._shelf.put(order, np.concatenate(draft.parts))):
            self._ahead.drop(Urgency.STOCK)
        return True

    def _working_assistant(self) -> VoiceProcess:
        """A second worker, because a system voice cannot be stopped in mid-sentence."""
        with self._lock:
            if self._closed:
                raise VoiceFault("The voice has been closed.")
            if not (self._assistant and self._assistant.alive):
                self._assistant = VoiceProcess(self._name)
        if not self._assistant.ready(STARTING_PATIENCE):
            raise VoiceFault(HUNG)
        return self._assistant


def is_natural(voice: str | None) -> bool:
    return voice is not None and voice.casefold() == NATURAL


def voice_names() -> list[str]:
    """The system's voices, English first. Raises VoiceFault if it has no working synthesiser."""
    with contextlib.closing(VoiceProcess()) as process:
        if not process.ready(STARTING_PATIENCE):
            raise VoiceFault(HUNG)
        return process.names
