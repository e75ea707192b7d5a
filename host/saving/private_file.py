"""Replacing a small file whole, so that a crash leaves the old one or the new."""

import contextlib
import os
import time
from pathlib import Path

_WAITS_SECONDS = (0.01, 0.03, 0.1, 0.3)


def write_privately(path: Path, text: str) -> None:
    """Readable by its owner alone, and on the disk when this returns. Raises OSError."""
    draft = path.with_suffix(".new")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    _replace(draft, path)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program has either open, as an antivirus does for a moment after each write."""
    for wait in _WAITS_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.replace(path)
