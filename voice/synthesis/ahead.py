"""Rendering ahead: the most urgent first, a step at a time, and only while nothing else needs the computer."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum

from voice.synthesis import Order

AFTER_HEARING_SECONDS = 0.5
"""The reply is about to be rendered."""
AFTER_A_PIECE_SECONDS = 0.1
"""The next sentence of the line is about to be."""
LONGEST_ANSWER_SECONDS = 3.0
"""Talk that goes on longer is a noisy room, in which the list must still be got ready."""


class Urgency(IntEnum):
    WORDS = 0
    LINES = 1
    STOCK = 2


class Ahead:
    def __init__(self, step: Callable[[Urgency, Order], bool]) -> None:
        """`step` is called on a thread of its own, and says whether the order is done with."""
        self._step = step
        self._waiting: dict[Urgency, list[Order]] = {urgency: [] for urgency in Urgency}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closed = False
        self._hearing_from = self._hearing_until = self._paused_until = -math.inf

    @property
    def is_done(self) -> bool:
        return not any(self._waiting.values())

    def add(self, urgency: Urgency, orders: Iterable[Order]) -> None:
        """They go before those of earlier calls, which may be stale: a list whose length was corrected, say."""
        with self._changed:
            self._waiting[urgency] = list(dict.fromkeys([*orders, *self._waiting[urgency]]))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="voice ahead", daemon=True)
                self._thread.start()
            self._changed.notify()

    def drop(self, *urgencies: Urgency) -> None:
        with self._changed:
            self._waiting |= {urgency: [] for urgency in urgencies}

    def give_way(self, hearing: bool) -> None:
        if hearing == (self._hearing_until == math.inf):
            return
        with self._changed:
            now = time.monotonic()
            if now >= self._hearing_until:
                self._hearing_from = now
            self._hearing_until = math.inf if hearing else now + AFTER_HEARING_SECONDS
            self._changed.notify()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """A step that has begun is finished."""
        self._paused_until = math.inf
        try:
            yield
        finally:
            with self._changed:
                self._paused_until = time.monotonic() + AFTER_A_PIECE_SECONDS
                self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _work(self) -> None:
        while job := self._next():
            if self._step(*job):
                with self._changed, contextlib.suppress(ValueError):  # it was dropped meanwhile
                    self._waiting[job[0]].remove(job[1])

    def _next(self) -> tuple[Urgency, Order] | None:
        with self._changed:
            while not self._closed:
                urgency = next((each for each in Urgency if self._waiting[each]), None)
                wait = math.inf if urgency is None else self._free_at(urgency) - time.monotonic()
                if urgency is not None and wait <= 0:
                    return urgency, self._waiting[urgency][0]
                self._changed.wait(None if wait == math.inf else wait)
        return None

    def _free_at(self, urgency: Urgency) -> float:
        latest = self._hearing_from + LONGEST_ANSWER_SECONDS if urgency is Urgency.WORDS else math.inf
        return max(min(self._hearing_until, latest), self._paused_until)
