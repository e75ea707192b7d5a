"""What the host remembers between evenings: preferences, the last table, and each player's records."""

import contextlib
import json
import shutil
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from host.errors import Failure, cause_of, cure_for
from host.lines import listed
from host.saving.checking import WrongValue, checked, checked_fields
from host.saving.private_file import write_privately

FORMAT = 1

_Factor = Annotated[float, Meta(ge=0.1, le=3)]


@dataclass
class Settings:
    path: Path
    recognizer: str = "whisper"
    model: str = ""
    voice: str = ""
    voice_offered: bool = False
    """Whether the natural voice has been offered."""
    quiet_host: bool = False
    """Only the facts: no flavour, music or heckling."""
    pace: _Factor = 1.0
    volume: _Factor = 1.0
    last_table: dict[str, str] = field(default_factory=dict)
    """Names in seating order, with their spoken forms."""
    set_ups: dict[str, dict[str, str]] = field(default_factory=dict)
    """The games that the last table has played, each with the choices that it need not be asked for again."""
    declined_game: str = ""
    """The file of the unfinished game that was offered and turned down."""
    best_lists: dict[str, int] = field(default_factory=dict)
    """By name in lower case, as is `wins`."""
    wins: dict[str, int] = field(default_factory=dict)
    trouble: str = field(default="", compare=False)
    """What was wrong with the file, for the host to say. Empty if nothing was."""
    _is_out_of_reach: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def load(cls, home: Path) -> "Settings":
        """Whatever is missing or damaged takes its default."""
        settings = cls(home / "settings.json")
        path = settings.path
        try:
            if wrong := settings._take(json.loads(path.read_text(encoding="utf-8-sig"))):
                settings._keep_damaged(f"so I've reset {listed(name.replace('_', ' ') for name in wrong)}")
        except FileNotFoundError:
            if any(home.glob("games/*.jsonl")):
                settings.trouble = f"The settings file {path} is missing, so I'm starting with the usual settings."
        except OSError as error:
            settings.trouble = f"I can't open the settings file {path}: {cause_of(error)}. {cure_for(error)}"
            settings._is_out_of_reach = True
        except (ValueError, RecursionError):
            settings._keep_damaged("so I'm starting with the usual settings")
        return settings

    def save(self) -> None:
        """Settings are not worth stopping a game for, and the journal already reports a full disk."""
        if self._is_out_of_reach:
            return  # Records that could not be read must not be written over.
        with contextlib.suppress(OSError):
            write_privately(self.path, json.dumps({"format": FORMAT, **self._fields()}, indent=2))

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare and each.name != "path"}

    def _take(self, content: object) -> list[str]:
        """Returns the names of the settings that were no good."""
        saved, wrong = checked("content", content, dict), []
        if checked("format", saved.get("format", FORMAT), int) > FORMAT:
            raise Failure(f"{self.path} was saved by a newer Unplug Play. Update this one, or delete that file.")
        for name in filter(saved.__contains__, self._fields()):
            try:
                vars(self).update(checked_fields(Settings, {name: saved[name]}))
            except WrongValue:
                wrong.append(name)
        return wrong

    def _keep_damaged(self, outcome: str) -> None:
        self.trouble = f"The settings file {self.path} is damaged, {outcome}."
        with contextlib.suppress(OSError):
            copy = shutil.copy(self.path, self.path.with_suffix(".damaged"))
            self.trouble += f" There is a copy in {Path(copy).name}."
