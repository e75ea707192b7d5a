"""What the host remembers between evenings: preferences, the last table, and each player's records."""

import contextlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from host.errors import Failure

FORMAT = 1


@dataclass
class Settings:
    path: Path
    recognizer: str = "whisper"
    model: str = ""
    voice: str = ""
    pace: float = 1.0
    volume: float = 1.0
    last_table: dict[str, str] = field(default_factory=dict)
    """Names in seating order, with their spoken forms."""
    set_ups: dict[str, dict[str, str]] = field(default_factory=dict)
    """The games that the last table has played, each with the choices that it need not be asked for again."""
    declined_game: str = ""
    """The file of the unfinished game that was offered and turned down."""
    best_lists: dict[str, int] = field(default_factory=dict)
    """By name in lower case, as is `wins`."""
    wins: dict[str, int] = field(default_factory=dict)

    @classmethod
    def load(cls, home: Path) -> "Settings":
        """Whatever is missing or damaged takes its default."""
        settings = cls(home / "settings.json")
        try:
            saved = dict(json.loads(settings.path.read_text(encoding="utf-8-sig")))
        except (OSError, ValueError, TypeError):
            return settings
        if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
            raise Failure(f"{settings.path} was saved by a newer Unplug Play. Update this one, or delete that file.")
        for name, default in settings._fields().items():
            if _fits(name, saved.get(name), default):
                setattr(settings, name, saved[name])
        return settings

    def save(self) -> None:
        """Settings are not worth stopping a game for, and the journal already reports a full disk."""
        draft = self.path.with_suffix(".new")
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump({"format": FORMAT, **self._fields()}, file, indent=2)
            draft.replace(self.path)

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "path"}


def _fits(name: str, value: object, default: object) -> bool:
    if isinstance(default, float):
        return isinstance(value, int | float) and 0.1 <= value <= 3
    if name == "set_ups" and isinstance(value, dict):
        return all(_fits("last_table", each, {}) for each in value.values())
    if isinstance(value, dict) and isinstance(default, dict):
        return all(isinstance(each, str if name == "last_table" else int) for each in value.values())
    return isinstance(value, type(default))
