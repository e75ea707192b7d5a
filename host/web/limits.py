"""How much one device may ask of the laptop. Each limit is far above what a page needs."""

from collections import OrderedDict
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Rate:
    burst: float
    per_second: float


WRONG_CODES = Rate(5, 1 / 10)
CONNECTIONS = Rate(200, 2)
REQUESTS = Rate(400, 30)
MESSAGES = Rate(40, 10)
ANSWERS = Rate(20, 1)
LONGEST_ANSWER = 300
BYTES = Rate(32_000, 16_000)
LARGEST_MESSAGE = 8_000
OPEN_PER_DEVICE = 48
OPEN_IN_ALL = 160  # macOS allows a process 256 files, and the saved game needs some
SECONDS_TO_SAY_HELLO = 10
SESSIONS_PER_DEVICE = OPEN_PER_DEVICE // 2  # over HTTP, a page listens on one connection and speaks on another
SESSIONS_IN_ALL = OPEN_IN_ALL // 2
SESSION_IDLE_SECONDS = 40  # as long as uvicorn waits for a silent socket

IN_A_SESSION = "unplug.in_a_session"
"""Marks a request's scope. Its connection is not held against `CONNECTIONS`: WebKitGTK opens one for each POST."""

_ASKERS_REMEMBERED = 4096


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.burst
        self._counted = monotonic()

    @property
    def left(self) -> float:
        now = monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._counted) * self._rate.per_second)
        self._counted = now
        return self._left

    def spend(self, amount: float = 1) -> bool:
        if self.left < amount:
            return False
        self._left -= amount
        return True

    def refund(self) -> None:
        self._left += 1


class Allowances:
    """An allowance for each network address, or each seat."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_asker: OrderedDict[str, Allowance] = OrderedDict()

    def of(self, asker: str) -> Allowance:
        allowance = self._by_asker.setdefault(asker, Allowance(self._rate))
        self._by_asker.move_to_end(asker)
        if len(self._by_asker) > _ASKERS_REMEMBERED:
            self._by_asker.popitem(last=False)
        return allowance


class Unwelcome(Exception):
    """The page broke the protocol or a limit."""
