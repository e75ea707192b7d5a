"""The form for secret writing: each player's words or couples, from a phone or the laptop, on any thread."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from host.errors import BadInput
from host.players.clean_text import clean_entry
from voice.phonetics import same_word

Row = tuple[str, ...]


@dataclass(frozen=True)
class Assignment:
    id: int
    title: str
    tip: str
    rows: int
    columns: int
    """One for words, two for couples."""


class EntryForm:
    """A player's entries are checked against their own alone, so that a complaint never tells of another's."""

    def __init__(self) -> None:
        self.assignment: Assignment | None = None
        self.can_hear: Callable[[str], bool] = lambda entry: True
        self.changed: Callable[[], None] = lambda: None
        """Called on any thread after each change, before its author is told that it was taken."""
        self._stock: Callable[[str], Iterable[Row]] = lambda player: ()
        self._writers: tuple[str, ...] = ()
        self._handed_in: dict[str, tuple[Row, ...]] = {}
        self._opened = 0
        self._lock = threading.Lock()

    @property
    def writers(self) -> tuple[str, ...]:
        return self._writers

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return tuple(player for player in self._writers if player not in self._handed_in)

    def open(
        self,
        writers: Sequence[str],
        stock: Callable[[str], Iterable[Row]],
        title: str,
        tip: str,
        rows: int,
        columns: int,
    ) -> None:
        """`stock` gives each writer's suggestions, which no other writer should get."""
        with self._lock:
            self._opened += 1
            self._writers, self._stock, self._handed_in = tuple(writers), stock, {}
            self.assignment = Assignment(self._opened, title, tip, rows, columns)
        self.changed()

    def snapshot(self) -> dict[str, Any]:
        """Everything written so far, fit for JSON."""
        with self._lock:
            assignment = asdict(self.assignment) if self.assignment else None
            handed_in = {player: [list(row) for row in rows] for player, rows in self._handed_in.items()}
            return {"opened": self._opened, "assignment": assignment, "handed_in": handed_in}

    def restore(self, snapshot: dict[str, Any]) -> None:
        """Take back a snapshot. The form stays shut until it is opened again."""
        with self._lock:
            self._opened = snapshot["opened"]
            self._handed_in = {player: tuple(map(tuple, rows)) for player, rows in snapshot["handed_in"].items()}

    def close(self) -> dict[str, tuple[Row, ...]]:
        with self._lock:
            handed_in, self._handed_in = self._handed_in, {}
            self.assignment, self._writers = None, ()
        return handed_in

    def problems(self, rows: Sequence[Sequence[str]]) -> list[str | None]:
        """What is wrong with each row, if anything. A blank row is fine: the stock will fill it."""
        earlier: list[str] = []
        return [self._problem(row, earlier) for row in rows]

    def surprise(self, player: str, rows: Sequence[Sequence[str]]) -> list[Row]:
        """The rows, with the blank and missing ones filled from the stock."""
        assignment = self._assignment_of(player)
        return self.filled(rows, assignment.rows, self._stock(player))

    def filled(self, rows: Sequence[Sequence[str]], wanted: int, stock: Iterable[Row]) -> list[Row]:
        padded = [tuple(row) for row in rows[:wanted]] + [()] * (wanted - len(rows))
        used = [entry for row in padded for entry in row if entry.strip()]
        fresh = (row for row in stock if self._problem(row, used) is None)
        return [row if _is_written(row) else next(fresh, row) for row in padded]

    def hand_in(self, player: str, rows: Sequence[Sequence[str]]) -> None:
        """Take a player's rows, in place of any earlier ones, or raise BadInput."""
        assignment = self._assignment_of(player)
        written = [row for row in rows if _is_written(row)]
        if len(written) > assignment.rows or any(len(row) != assignment.columns for row in written):
            raise BadInput(f"That does not fit the form: write up to {assignment.rows} rows.")
        if problem := next(filter(None, self.problems(written)), None):
            raise BadInput(problem)
        with self._lock:
            if self.assignment is not assignment:
                raise BadInput("The writing is over, and the game has begun.")
            self._handed_in = {**self._handed_in, player: tuple(tuple(map(clean_entry, row)) for row in written)}
        self.changed()

    def _assignment_of(self, player: str) -> Assignment:
        assignment = self.assignment
        if assignment is None or player not in self._writers:
            raise BadInput("There is nothing to write just now.")
        return assignment

    def _problem(self, row: Sequence[str], earlier: list[str]) -> str | None:
        """Adds a good row's entries to `earlier`."""
        if not _is_written(row):
            return None
        if not all(entry.strip() for entry in row):
            return "A couple needs both halves."
        entries: list[str] = []
        for raw in row:
            try:
                entry = clean_entry(raw)
            except BadInput as refusal:
                return str(refusal)
            if not self.can_hear(entry):
                return f"This recogniser cannot hear “{entry}”. Choose something else."
            if twin := next((other for other in (*earlier, *entries) if same_word(entry, other)), None):
                return f"“{entry}” sounds the same as your “{twin}”. Choose something else."
            entries.append(entry)
        earlier.extend(entries)
        return None


def _is_written(row: Sequence[str]) -> bool:
    return any(entry.strip() for entry in row)
