"""Downloads that wait out a busy source, carry on where they were cut, and are checked."""

import logging
import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from time import monotonic, sleep
from urllib.parse import urlsplit

from models import NotFetched
from models.store import move, sha256
from models.transfer import Bar, Damaged, Limited, Setback, Unavailable, Unreachable, size_of, transfer

WHOLE_ATTEMPTS = 3
"""At a file that arrives damaged."""

# All in seconds. The patience runs from the last gain.
FIRST_WAIT = 0.25
LONGEST_WAIT = 8.0
WORTH_TELLING_WAIT = 4.0
PATIENCE_WITH_NO_LINE = 10.0
PATIENCE_WITH_A_POOR_LINE = 150.0
PATIENCE_WITH_A_LIMIT = 660.0  # two of the hub's five-minute windows
FIRST_TIMEOUT = 8.0  # a line that drops may do so in silence
LONGEST_TIMEOUT = 120.0  # a mirror may fetch the whole file before it answers

log = logging.getLogger(__name__)


def hub_url(repository: str, path: str, revision: str = "main") -> str:
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{hub.rstrip('/')}/{repository}/resolve/{revision}/{path}"


def download(urls: Sequence[str], target: Path, digest: str | None, title: str) -> Path:
    """Saves the file from the first of `urls` that gives it whole, with this SHA-256 if one is known."""
    if target.exists() and digest and sha256(target) == digest:
        return target
    partial = target.with_name(f"{target.name}.part")
    if not digest:
        partial.unlink(missing_ok=True)  # nothing could show that an earlier run's half belongs to this file
    causes, may_pass = [], False
    with closing(Bar(title)) as bar:
        for url in urls:
            try:
                _fetch_checked(url, partial, digest, bar)
                return move(partial, target)
            except (Damaged, Setback, Unavailable) as cause:
                causes.append(f"{urlsplit(url).netloc} {cause}")
                may_pass |= isinstance(cause, Setback)
    raise NotFetched(title, "; ".join(causes), may_pass=may_pass)


def _fetch_checked(url: str, partial: Path, digest: str | None, bar: Bar) -> None:
    for _ in range(WHOLE_ATTEMPTS):
        _persist(url, partial, bar)
        if not digest or sha256(partial) == digest:
            return
        partial.unlink()
    raise Damaged("sent a file with the wrong checksum")


def _persist(url: str, partial: Path, bar: Bar) -> None:
    """Tries until the file ends. Any gain renews the patience."""
    most, waited, wait, timeout, has_answered = size_of(partial), 0.0, FIRST_WAIT, FIRST_TIMEOUT, False
    while True:
        began = monotonic()
        try:
            return transfer(url, partial, bar, timeout)
        except Setback as setback:
            has_answered |= not isinstance(setback, Unreachable)
            if size_of(partial) > most:
                most, waited, wait, timeout = size_of(partial), 0.0, FIRST_WAIT, FIRST_TIMEOUT
            else:
                waited += monotonic() - began
                timeout = timeout if isinstance(setback, Unreachable) else min(2 * timeout, LONGEST_TIMEOUT)
            seconds = max(wait, setback.seconds or 0.0) if isinstance(setback, Limited) else wait
            if waited + seconds > _patience(setback, has_answered):
                raise
            if seconds >= WORTH_TELLING_WAIT:
                log.warning("%s %s. Trying again in %.0f seconds.", urlsplit(url).netloc, setback, seconds)
            sleep(seconds)
            waited, wait = waited + seconds, min(2 * wait, LONGEST_WAIT)


def _patience(setback: Setback, has_answered: bool) -> float:
    if isinstance(setback, Limited):
        return PATIENCE_WITH_A_LIMIT
    return PATIENCE_WITH_A_POOR_LINE if has_answered else PATIENCE_WITH_NO_LINE
