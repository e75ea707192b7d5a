"""Finds an echo that comes too late to cancel, as from a television or a speaker on the network."""

from collections import deque

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.devices.sound_card import Capture
from voice.echo.path import find_echo

LATEST_SECONDS = 3.0

# In blocks of 20 ms.
_HEARD_KEPT = 40
_SEARCH_EVERY = 25

_MOST_SEARCHES = 60  # half a minute of the host's speech
_CLEAR_ECHO = 25
_SAME_DELAY = RATE // 125


class LateEcho:
    def __init__(self, later_than_seconds: float) -> None:
        self.delay = 0.0
        """In seconds, or 0 while none has been found."""
        self._soonest = later_than_seconds * RATE
        self._heard: deque[Samples] = deque(maxlen=_HEARD_KEPT)
        self._speech: deque[Samples] = deque(maxlen=_HEARD_KEPT + round(LATEST_SECONDS * RATE / BLOCK))
        self._blocks = self._searches = self._last_found = 0

    @property
    def is_settled(self) -> bool:
        return bool(self.delay) or self._searches >= _MOST_SEARCHES

    def note(self, capture: Capture) -> None:
        """Two searches running must agree, since a line may well have the same word twice."""
        self._heard.append(capture.heard)
        self._speech.append(capture.speech)
        self._blocks += 1
        if self._blocks % _SEARCH_EVERY or len(self._speech) <= _HEARD_KEPT + self._soonest / BLOCK:
            return
        if (speech := np.concatenate(self._speech)).any():
            self._searches += 1
            delay, clarity = find_echo(np.concatenate(self._heard), speech)
            found = delay if clarity > _CLEAR_ECHO and delay > self._soonest else 0
            if found and abs(found - self._last_found) < _SAME_DELAY:
                self.delay = found / RATE
            self._last_found = found
