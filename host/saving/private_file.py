"""Replacing a small file whole, so that a crash leaves the old one or the new."""

import os
from pathlib import Path

from models.store import move

_WAITS_SECONDS = (0.01, 0.03, 0.1, 0.3)
"""For an antivirus to let go. They are short, since the host saves before it speaks."""


def write_privately(path: Path, text: str) -> None:
    """Readable by its owner alone, and on the disk when this returns. Raises OSError."""
    draft = path.with_suffix(".new")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    move(draft, path, _WAITS_SECONDS)
