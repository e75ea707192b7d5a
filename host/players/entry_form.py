"""The form for secret writing: each player's words or couples, from a phone or the laptop, on any thread."""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from host.errors import BadInput
from host.players.row_checks import RowChecker
from host.players.sheets import Assignment, Row, Rows, Sheet, Writing, is_written

__all__ = ["Assignment", "EntryForm", "Row"]

WRITING_IS_OVER = "That writing is over."


class EntryForm:
    def __init__(self) -> None:
        self.can_hear: Callable[[str], bool] = lambda entry: True
        self.changed: Callable[[], None] = lambda: None
        """Called on any thread after each change, before anybody is told of it."""
        self.saved = Writing()
        """What may be shown: it catches up once `changed` has returned."""
        self._latest = self.saved
        self._changes = self._changes_saved = 0
        self._stock: Callable[[str], Iterable[Row]] = lambda player: ()
        self._lock = threading.Lock()

    @property
    def assignment(self) -> Assignment | None:
        saved = self.saved
        return saved.assignment if saved.status == "open" else None

    @property
    def writers(self) -> tuple[str, ...]:
        saved = self.saved
        return saved.writers if saved.status == "open" else ()

    @property
    def waiting_for(self) -> tuple[str, ...]:
        saved = self.saved
        return saved.writers_at("blank", "writing") if saved.status == "open" else ()

    def snapshot(self) -> dict[str, Any]:
        """Everything written so far, fit for JSON."""
        return self._latest.to_json()

    def restore(self, snapshot: dict[str, Any]) -> None:
        """The form stays shut until it is opened for the same occasion."""
        with self._lock:
            self._latest = self.saved = Writing.from_json(snapshot)

    def open(
        self,
        writers: Sequence[str],
        stock: Callable[[str], Iterable[Row]],
        title: str,
        tip: str,
        rows: int,
        columns: int,
        occasion: str = "",
        noun: str = "",
    ) -> None:
        """`stock` gives each writer's suggestions, which no other writer should get.

        A named `occasion` goes on where it stood. If it had finished and no more is wanted, the form stays shut.
        """

        def opened(before: Writing) -> Writing:
            old = before.assignment
            if old is None or not occasion or occasion != before.occasion:
                fresh = Assignment(old.id + 1 if old else 1, title, tip, rows, columns, noun)
                return Writing(fresh, occasion, tuple(writers), {}, rows, "open")
            complete = before.status == "finished" and rows <= old.rows and set(writers) <= set(before.writers)
            sheets = {player: _resized(sheet, old.rows, rows) for player, sheet in before.sheets.items()}
            same, most = replace(old, title=title, tip=tip, rows=rows), max(rows, before.most_rows)
            return Writing(same, occasion, tuple(writers), sheets, most, "finished" if complete else "open")

        self._stock = stock
        self._change(opened)

    def seat(self, writers: Sequence[str]) -> None:
        """Follow the table as players come and go."""
        self._change(lambda before: replace(before, writers=tuple(writers)))

    def hold(self) -> None:
        """Shut the form for now, and keep all that is in it."""
        self._change(lambda before: replace(before, status="held") if before.status == "open" else before)

    def finish(self, *, not_begun: Collection[str] = (), unfinished: Collection[str] = ()) -> bool:
        """End the writing if none but these are waited for. It is one step, so no change can slip in between."""

        def finished(before: Writing) -> Writing:
            others = set(before.writers_at("blank")).difference(not_begun).union(before.writers_at("writing"))
            return before if others.difference(unfinished) else replace(before, status="finished")

        return self._change(finished).status == "finished"

    def close(self) -> dict[str, Rows]:
        """End the writing, whoever is at it, and give each player's whole good rows."""
        writing = self._change(lambda before: replace(before, status="finished"))
        wanted = writing.assignment.rows if writing.assignment else 0
        sheets = {
            player: sheet if player in writing.writers else replace(sheet, draft=None)
            for player, sheet in writing.sheets.items()
        }
        rows = {player: self.good_rows(sheet)[:wanted] for player, sheet in sheets.items()}
        return {player: rows[player] for player, sheet in sheets.items() if rows[player] or sheet.state == "done"}

    def good_rows(self, sheet: Sheet) -> Rows:
        return RowChecker(self.can_hear).good_rows(sheet)

    def problems(self, rows: Sequence[Sequence[str]]) -> list[str | None]:
        """What is wrong with each row, if anything. A blank row is fine: the stock will fill it."""
        return list(map(RowChecker(self.can_hear).problem, rows))

    def surprise(self, player: str, rows: Sequence[Sequence[str]]) -> list[Row]:
        """The rows, with the blank and missing ones filled from the stock."""
        wanted = self._assignment_of(player).rows
        return [*self.filled(rows, wanted, self._stock(player)), *map(tuple, rows[wanted:])]

    def filled(self, rows: Sequence[Sequence[str]], wanted: int, stock: Iterable[Row]) -> list[Row]:
        padded = [tuple(row) for row in rows[:wanted]] + [()] * (wanted - len(rows))
        fresh = filter(RowChecker(self.can_hear, padded).takes, stock)
        return [row if is_written(row) else next(fresh, row) for row in padded]

    def hand_in(self, player: str, rows: Sequence[Sequence[str]]) -> None:
        """Take the rows of a player's phone, in place of any earlier ones, or raise BadInput."""
        assignment = self._assignment_of(player)
        written = [row for row in rows if is_written(row)]
        if len(written) > self.saved.most_rows or any(len(row) != assignment.columns for row in written):
            raise BadInput(f"That does not fit the form: write up to {assignment.rows} rows.")
        if problem := next(filter(None, self.problems(written)), None):
            raise BadInput(problem)
        handed_in = tuple(map(tuple, rows))
        self.amend(player, assignment.id, lambda sheet: replace(sheet, state="done", handed_in=handed_in, draft=None))

    def amend(self, player: str, assignment_id: int, change: Callable[[Sheet], Sheet]) -> Sheet:
        """Change a player's sheet and return it, or raise BadInput. `change` must be quick."""

        def amended(before: Writing) -> Writing:
            is_open = before.status == "open" and before.assignment and before.assignment.id == assignment_id
            if not is_open or player not in before.writers:
                raise BadInput(WRITING_IS_OVER)
            old = before.sheet(player)
            if (new := change(old)) == old:
                return before
            return replace(before, sheets={**before.sheets, player: replace(new, revision=old.revision + 1)})

        return self._change(amended).sheet(player)

    def _assignment_of(self, player: str) -> Assignment:
        assignment = self.assignment
        if assignment is None or player not in self.writers:
            raise BadInput("There is nothing to write just now.")
        return assignment

    def _change(self, change: Callable[[Writing], Writing]) -> Writing:
        with self._lock:
            if (latest := change(self._latest)) != self._latest:
                self._latest, self._changes = latest, self._changes + 1
            count = self._changes
        if count > self._changes_saved:
            self.changed()
            with self._lock:
                if count > self._changes_saved:
                    self.saved, self._changes_saved = latest, count
        return latest


def _resized(sheet: Sheet, before: int, wanted: int) -> Sheet:
    """Whoever had filled the form is waited for again when it grows. When it shrinks, no row is thrown away."""
    written = len(sheet.typed) + sum(map(is_written, sheet.on_phone))
    if sheet.state != "done" or not before <= written < wanted:
        return sheet
    return replace(sheet, state="blank")
