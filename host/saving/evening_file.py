"""All that an evening holds beside its games' journals: a line with the format and a checksum, then a line of parts."""

import json
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host.errors import Failure, cause_of, cure_for
from host.saving.private_file import write_privately

FORMAT = 1

Parts = dict[str, Any]


class EveningFile:
    """Writes nothing until it has a `path`."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.notes: dict[str, Any] = {}
        """What games remember for the whole evening, fit for JSON."""
        self.trouble: str | None = None
        """Why the last change is not on the disk, and the cure."""
        self.on_trouble: Callable[[str], None] = lambda trouble: None
        self._snapshots: dict[str, Callable[[], Any]] = {"notes": lambda: self.notes}
        self._parts: dict[str, str] = {}
        self._lock = threading.Lock()

    def track(self, name: str, snapshot: Callable[[], Any]) -> None:
        self._snapshots[name] = snapshot

    def save(self, *names: str) -> None:
        """Any thread may save the parts that it names. Only the dialogue's knows when all of them are in step."""
        with self._lock:
            if self.path is None:
                return
            fresh = names if names and self._parts else self._snapshots
            parts = self._parts | {name: json.dumps(self._snapshots[name]()) for name in fresh}
            had_trouble = self.trouble
            try:
                if parts != self._parts or had_trouble or not self.path.exists():
                    self._parts = parts
                    write_privately(self.path, _sealed(parts))
                self.trouble = None
            except OSError as error:
                self.trouble = f"{cause_of(error)}. {cure_for(error)}"
            if self.trouble and not had_trouble:
                self.on_trouble(self.trouble)


def load(path: Path) -> Parts:
    """Raises a Failure that names the file and what is wrong with it."""
    try:
        header, body = path.read_bytes().splitlines()
        seal = json.loads(header)
        if seal["format"] > FORMAT:
            raise Failure(f"{path} was saved by a newer Unplug Play. Update this one to carry that evening on.")
        if seal["checksum"] != zlib.crc32(body):
            raise ValueError("it has been changed")
        return dict(json.loads(body))
    except FileNotFoundError:
        raise Failure(f"The saved evening {path} is missing.") from None
    except OSError as error:
        raise Failure(f"The saved evening {path} cannot be opened: {cause_of(error)}. {cure_for(error)}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Failure(f"The saved evening {path} is damaged.") from None


def _sealed(parts: dict[str, str]) -> str:
    body = "{" + ", ".join(f"{json.dumps(name)}: {part}" for name, part in parts.items()) + "}"
    return f"{json.dumps({'format': FORMAT, 'checksum': zlib.crc32(body.encode())})}\n{body}\n"
