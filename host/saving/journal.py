"""A saved game: one JSON line for how it began, then one for each move, undo, house rule or spoken name."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from engine.game import Game
from engine.history import History
from engine.refusal import Refused
from engine.table import Move
from host.errors import Failure

FORMAT = 1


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
    sharing: dict[str, Any] = field(default_factory=dict)
    """Whether phones and the table screen were in use."""


class Journal:
    """Every entry is on the disk when its method returns, unless `trouble` says why not."""

    def __init__(self, path: Path, length: int = 0) -> None:
        self.path = path
        self.trouble: str | None = None
        self._length = length
        self._unwritten = b""

    def begin(self, opening: Opening) -> None:
        self._append({"format": FORMAT, **asdict(opening)})

    def move(self, move: Move) -> None:
        self._append({"move": type(move).__name__, "fields": asdict(move)})

    def undo(self) -> None:
        self._append({"undo": True})

    def amend(self, **changes: Any) -> None:
        """Replace fields of the opening."""
        self._append({"amend": changes})

    def _append(self, entry: dict[str, Any]) -> None:
        # What could not be written is kept, and goes in with the next entry once there is room.
        self._unwritten += json.dumps(entry).encode() + b"\n"
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.truncate(self._length)
                file.write(self._unwritten)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self.trouble = error.strerror or str(error)
        else:
            self._length += len(self._unwritten)
            self._unwritten, self.trouble = b"", None


@dataclass(frozen=True)
class SavedGame:
    opening: Opening
    history: History[Any]
    journal: Journal
    lost_lines: int = 0
    """How many lines at the end could not be read."""


class Unreadable(Failure):
    pass


def start(rules: type[Game], opening: Opening) -> History[Any]:
    return History(rules(**_frozen(opening.setup)))


def load(path: Path, rules: dict[str, type[Game]]) -> SavedGame:
    """Replay a journal as far as it is whole."""
    try:
        first, *lines = path.read_bytes().splitlines(keepends=True)
        header = json.loads(first)
        if header.pop("format") > FORMAT:
            raise Failure(f"{path} was saved by a newer Unplug Play. Update this one to carry on, or start a new game.")
        opening = Opening(**header)
        history = start(rules[opening.rules], opening)
        if not first.endswith(b"\n"):
            raise ValueError("it was cut short")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, Refused) as error:
        raise Unreadable(f"The saved game {path} is damaged and cannot be read. Start a new game.") from error
    length, read = len(first), 0
    for line in lines:
        try:
            opening = _replay(line, opening, history, rules)
        except (ValueError, LookupError, TypeError, AttributeError, Refused):
            break
        length, read = length + len(line), read + 1
    return SavedGame(opening, history, Journal(path, length), len(lines) - read)


def _replay(line: bytes, opening: Opening, history: History[Any], rules: dict[str, type[Game]]) -> Opening:
    entry = json.loads(line)
    if not line.endswith(b"\n"):
        raise ValueError("the line was cut short")
    if "amend" in entry:
        if "rules" in entry["amend"]:
            history.play_by(rules[entry["amend"]["rules"]])
        return Opening(**{**vars(opening), **entry["amend"]})
    if "undo" in entry:
        history.undo()
    else:
        moves = {move.__name__: move for move in history.game.MOVES}
        history.apply(moves[entry["move"]](**_frozen(entry["fields"])))
    return opening


def _frozen(value: Any) -> Any:
    """The engine holds tuples where JSON has lists."""
    if isinstance(value, dict):
        return {key: _frozen(each) for key, each in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
