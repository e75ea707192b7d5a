"""A saved game: one JSON line for how it began, then one for each move, undo, house rule or spoken name."""

import contextlib
import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.game import Game
from engine.history import History
from engine.refusal import Refused
from engine.table import Move
from host.errors import Failure, cause_of, cure_for
from host.saving.checking import WrongValue, checked, checked_fields

FORMAT = 2
"""Format 1 differs in how an undo is replayed. Such a game that is played on gains a line with the new format."""

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, Refused)


@dataclass(frozen=True)
class Opening:
    game: str
    """The name under which its dialogue is registered."""
    rules: str
    """The engine's class."""
    setup: dict[str, Any]
    """That class's arguments."""
    options: dict[str, Any] = field(default_factory=dict)
    """The house rules, as flags or the table gave them."""
    spoken: dict[str, str] = field(default_factory=dict)
    sharing: dict[str, bool] = field(default_factory=dict)
    """Whether phones and the table screen were in use."""
    replaced: list[dict[str, Any]] = field(default_factory=list)
    """For each house rule made in this game, the options that it replaced."""
    settled: int = 0
    """How many of those rules have been played by, and so are past taking back."""


class Journal:
    """Every entry is on the disk when its method returns, unless `trouble` says why not."""

    def __init__(self, path: Path, written: bytes = b"", format: int = FORMAT) -> None:
        self.path = path
        self.trouble: str | None = None
        self.cure = ""
        """What to do about the trouble."""
        self.losses = 0
        """How often the file was found to be gone or changed."""
        self._written = written
        self._unwritten = b""
        self._format = format

    @property
    def size(self) -> int:
        """In bytes, with what has yet to reach the disk."""
        return len(self._written) + len(self._unwritten)

    def begin(self, opening: Opening) -> None:
        self._append({"format": FORMAT, **asdict(opening)})

    def move(self, move: Move) -> None:
        self._append({"move": type(move).__name__, "fields": asdict(move)})

    def undo(self) -> None:
        self._append({"undo": True})

    def amend(self, **changes: Any) -> None:
        """Replace fields of the opening."""
        self._append({"amend": changes})

    def catch_up(self) -> None:
        """Write whatever the file lacks: entries that found no room, or all of them if it has been lost."""
        try:
            if not self._is_whole():
                self._written, self._unwritten = b"", self._written + self._unwritten
                self.losses += 1
            if self._unwritten:
                self._write()
        except OSError as error:
            self.trouble, self.cure = cause_of(error), cure_for(error)
        else:
            self._written += self._unwritten
            self._unwritten, self.trouble = b"", None

    def _append(self, entry: dict[str, Any]) -> None:
        entries = [entry] if self._format == FORMAT else [{"format": FORMAT}, entry]
        self._format = FORMAT
        self._unwritten += b"".join(json.dumps(each).encode() + b"\n" for each in entries)
        self.catch_up()

    def _is_whole(self) -> bool:
        try:
            with self.path.open("rb") as file:
                return file.read(len(self._written)) == self._written
        except FileNotFoundError:
            return not self._written

    def _write(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._written:
            self.path.unlink(missing_ok=True)  # A file that took its place may be open to other users.
        with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.truncate(len(self._written))
            file.write(self._unwritten)
            file.flush()
            os.fsync(file.fileno())


@dataclass(frozen=True)
class SavedGame:
    opening: Opening
    history: History[Any]
    journal: Journal
    lost_lines: int = 0
    """How many lines at the end could not be read."""


class Unreadable(Failure):
    pass


_OPTIONS: dict[str, dict[str, type]] = {}
"""By the name of the rules, then of the game."""


def expect(game: str, rules: type[Game], options: type) -> None:
    """Say which game plays by these rules, and by a TypedDict what its saved options must be."""
    _OPTIONS.setdefault(rules.__name__, {})[game] = options


def start(rules: type[Game], opening: Opening) -> History[Any]:
    return History(rules(**checked_fields(rules, opening.setup)))


def load(path: Path, rules: dict[str, type[Game]]) -> SavedGame:
    """Replay a journal as far as it is whole."""
    try:
        first, *lines = path.read_bytes().splitlines(keepends=True)
        replay = _Replay(path, first, rules)
    except OSError as error:
        raise Unreadable(f"The saved game {path} cannot be opened: {cause_of(error)}. {cure_for(error)}") from error
    except _DAMAGE as error:
        cause = f": {error}" if isinstance(error, WrongValue) else ""
        raise Unreadable(f"The saved game {path} is damaged and cannot be read{cause}.") from error
    whole = 0
    with contextlib.suppress(*_DAMAGE):
        for line in lines:
            replay.read(line)
            whole += 1
    journal = Journal(path, b"".join([first, *lines[:whole]]), replay.format)
    return SavedGame(replay.opening, replay.history, journal, len(lines) - whole)


class _Replay:
    def __init__(self, path: Path, first: bytes, rules: dict[str, type[Game]]) -> None:
        self._path, self._rules = path, rules
        header = _entry(first)
        self._read_format(header.pop("format"))
        self.opening = _checked(Opening(**checked_fields(Opening, header)))
        self.history = start(rules[self.opening.rules], self.opening)

    def read(self, line: bytes) -> None:
        entry, history = _entry(line), self.history
        if "format" in entry:
            self._read_format(entry["format"])
        elif "amend" in entry:
            opening = _checked(replace(self.opening, **checked_fields(Opening, entry["amend"])))
            if "rules" in entry["amend"]:
                history.play_by(self._rules[opening.rules])
            self.opening = opening
        elif "undo" in entry:
            history.undo() if self.format == 1 else history.take_back()
        else:
            move = {move.__name__: move for move in history.game.MOVES}[entry["move"]]
            history.apply(move(**checked_fields(move, entry["fields"])))

    def _read_format(self, format: object) -> None:
        self.format: int = checked("format", format, int)
        if self.format > FORMAT:
            raise Failure(
                f"{self._path} was saved by a newer Unplug Play. Update this one to carry on, or start a new game."
            )


def _entry(line: bytes) -> dict[str, Any]:
    if not line.endswith(b"\n"):
        raise ValueError("the line was cut short")
    entry: dict[str, Any] = checked("line", json.loads(line), dict)
    return entry


def _checked(opening: Opening) -> Opening:
    options = _OPTIONS.get(opening.rules, {opening.game: dict}).get(opening.game)
    if options is None:
        raise WrongValue("game")
    for name in getattr(options, "__required_keys__", set()) - opening.options.keys():
        raise WrongValue(name)
    for values in (opening.options, *opening.replaced):
        checked_fields(options, values)
        checked("rounds", values.get("rounds", 1), int)
    return opening
