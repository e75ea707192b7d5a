"""One request for the rest of a file, and the ways in which it fails."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path

import requests
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn, TransferSpeedColumn

PIECE_BYTES = 1 << 16
WORTH_A_BAR_BYTES = 5_000_000

_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_WINDOW_LEFT = re.compile(r"\bt=(\d+)")  # the hub's RateLimit header: "resolvers";r=0;t=117


class Unavailable(Exception):
    """Not worth another try from the same source."""


class Damaged(Exception):
    """What arrived is of no use, so the file must be started again."""


class Setback(Exception):
    """It may pass."""


class Unreachable(Setback):
    """Nothing answered."""


class Limited(Setback):
    def __init__(self, seconds: float | None) -> None:
        super().__init__("is limiting downloads")
        self.seconds = seconds
        """How long the source asks to be left alone, if it says."""


def size_of(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0


class Bar:
    """One bar on standard error for a file, however many requests it takes."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._console = Console(stderr=True, markup=False, highlight=False)
        self._progress = Progress(
            TextColumn("Fetching {task.description}", markup=False),
            BarColumn(),
            DownloadColumn(),
            TransferSpeedColumn(),
            TimeRemainingColumn(),
            console=self._console,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._progress.add_task(title)
        self._shown = False

    def show(self, have: int, total: int | None) -> None:
        self._progress.update(self._task, completed=have, total=total)
        if not self._shown and (total is None or total >= WORTH_A_BAR_BYTES):
            self._shown = True
            self._progress.start()
            if not self._console.is_terminal:
                self._console.print(f"Fetching {self._title}" + (f" ({total / 1e6:.0f} MB)" if total else ""))

    def close(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()


def transfer(url: str, partial: Path, bar: Bar, timeout_seconds: float) -> None:
    """Adds the rest of the file to `partial`. The timeout is for connecting, and between two pieces."""
    have = size_of(partial)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    try:
        response = requests.get(url, headers=headers, stream=True, timeout=timeout_seconds)
    except requests.exceptions.SSLError as error:
        # A line that drops in the handshake ends here too.
        raise Unreachable("gives no trusted connection (is there a Wi-Fi sign-in page?)") from error
    except requests.ReadTimeout as error:
        raise Setback("is not answering") from error
    except requests.RequestException as error:
        raise Unreachable("cannot be reached") from error
    with response:
        status = response.status_code
        if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and have:
            return  # there is no more, and the checksum will tell whether that is right
        if status in _BUSY or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            asked = _seconds_asked_for(response)
            is_limit = asked is not None or status == HTTPStatus.TOO_MANY_REQUESTS
            raise Limited(asked) if is_limit else Setback(f"is busy (HTTP {status})")
        if not response.ok:
            raise Unavailable(f"does not offer it (HTTP {status})")
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise Unreachable("sent a web page (is there a Wi-Fi sign-in page?)")
        _save(response, partial, have if status == HTTPStatus.PARTIAL_CONTENT else 0, bar)


def _seconds_asked_for(response: requests.Response) -> float | None:
    after = response.headers.get("Retry-After", "").strip()
    if after.isdecimal():
        return float(after)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    # The hub sends this header with every answer, so it bears only on a refusal for the limit.
    window = _WINDOW_LEFT.search(response.headers.get("RateLimit", ""))
    return float(window[1]) if window and response.status_code == HTTPStatus.TOO_MANY_REQUESTS else None


def _save(response: requests.Response, partial: Path, have: int, bar: Bar) -> None:
    length = response.headers.get("Content-Length", "")
    total = have + int(length) if length.isdigit() else None
    with partial.open("ab" if have else "wb") as file:
        try:
            for piece in response.iter_content(PIECE_BYTES):
                have += file.write(piece)
                bar.show(have, total)
        except requests.RequestException as error:
            raise Setback("cut the download short") from error
