"""One of the usual Whisper models on its way, through as many tries as the line needs."""

from collections import deque
from time import monotonic
from typing import Literal

from models import store, whisper
from models.background import Fetch

Role = Literal["quick", "careful"]

NAMES: dict[Role, tuple[str, ...]] = {"quick": whisper.QUICK, "careful": whisper.CAREFUL}
_BYTES = {"quick": whisper.QUICK_DOWNLOAD_BYTES, "careful": whisper.CAREFUL_DOWNLOAD_BYTES}
RETRY_SECONDS = {"quick": 5.0, "careful": 60.0}

_SPEED_WINDOW_SECONDS = 20.0
_LEAST_MEASURE_SECONDS = 4.0
_HELD_UP_SECONDS = 30.0
_SETTING_UP_SECONDS = 4.0  # to check, convert and load


class Delivery:
    def __init__(self, role: Role) -> None:
        self.role = role
        self.has_arrived = False
        self.trouble = ""
        """Why the last try failed. Empty again once more arrives."""
        self._fetch: Fetch | None = Fetch(role)
        self._retry_at: float | None = None
        self._gained_at = monotonic()
        self._counts = deque([(monotonic(), self._count())])

    @property
    def is_hopeless(self) -> bool:
        return not (self.has_arrived or self._fetch or self._retry_at)

    @property
    def delay(self) -> str:
        """Why nothing is arriving, if the download has said."""
        return self._fetch.delay if self._fetch else ""

    @property
    def is_held_up(self) -> bool:
        return monotonic() - self._gained_at > _HELD_UP_SECONDS

    @property
    def share(self) -> float:
        return min(self._counts[-1][1] / _BYTES[self.role], 1.0)

    @property
    def seconds_left(self) -> float | None:
        """None until there is a speed to go by."""
        (began, before), (now, have) = self._counts[0], self._counts[-1]
        if now - began < _LEAST_MEASURE_SECONDS or have <= before:
            return None
        return max(_BYTES[self.role] - have, 0) * (now - began) / (have - before) + _SETTING_UP_SECONDS

    def keep_up(self) -> None:
        """To be called about once a second."""
        now, have, had = monotonic(), self._count(), self._counts[-1][1]
        if have > had and self._fetch:
            self.trouble = self._fetch.delay = ""
            self._gained_at = now
        if have or self.share < 1:  # the download is deleted once it is converted
            self._counts.append((now, have))
        while len(self._counts) > 1 and (now - self._counts[0][0] > _SPEED_WINDOW_SECONDS or not self._counts[0][1]):
            self._counts.popleft()
        if self._fetch and (outcome := self._fetch.outcome()) is not None:
            self.has_arrived, self.trouble = not outcome, outcome
            self._retry_at = now + RETRY_SECONDS[self.role] if self._fetch.may_pass else None
            self._fetch = None
        elif self._retry_at and now >= self._retry_at:
            self._fetch, self._retry_at = Fetch(self.role), None

    def close(self) -> None:
        if self._fetch:
            self._fetch.close()

    def _count(self) -> int:
        """From the disk, so it is right even while `unplug models` does the fetching."""
        return max(store.downloaded_bytes(whisper.folder(name)) for name in NAMES[self.role])
