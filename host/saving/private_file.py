"""Replacing a small file whole, so that a crash leaves the old one or the new."""

import os
from pathlib import Path


def write_privately(path: Path, text: str) -> None:
    """Readable by its owner alone, and on the disk when this returns. Raises OSError."""
    draft = path.with_suffix(".new")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
