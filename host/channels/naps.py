"""Time that a closed lid does not use up."""

import time
from collections.abc import Callable

NAP_SECONDS = 10.0
"""A gap this long is a computer that slept, and not one that was busy."""
LONGEST_MOMENT_SECONDS = 1.0
"""All that a nap counts for."""


class WakingClock:
    """The monotonic clock of Windows runs on during sleep, and would run out a player's minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._last = clock()
        self._slept = 0.0

    def __call__(self) -> float:
        before, self._last = self._last, self._clock()
        if (gap := self._last - before) > NAP_SECONDS:
            self._slept += gap - LONGEST_MOMENT_SECONDS
        return self._last - self._slept
