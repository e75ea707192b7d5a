"""What a phone asks of the form for secret writing."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from host.errors import BadInput
from host.players.entry_form import WRITING_IS_OVER
from host.players.sheets import Assignment, Rows, Sheet, is_written
from host.web.hub import Hub, Json, Viewer
from host.web.limits import Unwelcome

_LONGEST_CELL = 80


async def write(hub: Hub, viewer: Viewer, request: Json) -> Json | None:
    task = request.get("type")
    if task not in ("check", "surprise", "hand_in", "edit", "cancel"):
        raise Unwelcome
    player, assignment = hub.seated_player(viewer), hub.form.assignment
    try:
        if assignment is None or assignment.id != request["assignment"] or player not in hub.form.writers:
            raise BadInput(WRITING_IS_OVER)
        return await _Pen(hub, player, assignment).do(task, request)
    except BadInput:
        if task == "check":  # the page sends these unbidden
            return None
        raise
    finally:
        hub.changed_for(player)


class _Pen:
    """One request from the phone of one seat."""

    def __init__(self, hub: Hub, player: str, assignment: Assignment) -> None:
        self._hub, self._form, self._player, self._assignment = hub, hub.form, player, assignment

    async def do(self, task: str, request: Json) -> Json:
        reply = {"type": task, "assignment": self._assignment.id}
        if task in ("edit", "cancel"):
            await self._amend(_opened if task == "edit" else _cancelled)
            return reply
        sent, touched = self._rows_in(request)
        sheet = await self._amend(lambda sheet: _drafted(sheet, sent, touched))
        rows = sent if touched is None else _merged(sheet.on_phone, sent, touched)
        if task == "surprise":
            rows = tuple(await self._hub.at_form(lambda: self._form.surprise(self._player, rows)))
            await self._amend(lambda sheet: _with_stock(sheet, rows))
        problems = await self._hub.at_form(lambda: self._form.problems(rows))
        if task == "hand_in" and not any(problems):
            if sheet.has_phone_rows and not any(map(is_written, rows)) and request.get("discard") is not True:
                raise BadInput("The form is blank, so what you wrote before is kept.")
            await self._amend(lambda sheet: replace(sheet, state="done", handed_in=rows, draft=None))
        return {**reply, "rows": rows, "problems": problems}

    def _rows_in(self, request: Json) -> tuple[Rows, list[int] | None]:
        """The form's rows, and the numbers of those that this page has changed, if it says."""
        rows, touched = request.get("rows"), request.get("touched")
        if not isinstance(rows, list) or len(rows) > self._form.saved.most_rows:
            raise Unwelcome
        if not all(_is_row(row, self._assignment.columns) for row in rows) or not isinstance(touched, list | None):
            raise Unwelcome
        # Half of an emoji could not be saved.
        return tuple(tuple(cell.encode(errors="replace").decode() for cell in row) for row in rows), touched

    async def _amend(self, change: Callable[[Sheet], Sheet]) -> Sheet:
        """Off the loop, since it waits for the disk, and not behind other phones' slow checks."""

        def if_allowed(sheet: Sheet) -> Sheet:
            if sheet.is_shut_to_phones:
                raise BadInput("That was typed at the laptop, so it can only be changed there.")
            return change(sheet)

        return await asyncio.to_thread(self._form.amend, self._player, self._assignment.id, if_allowed)


def _opened(sheet: Sheet) -> Sheet:
    return replace(sheet, state="writing", draft=sheet.on_phone)


def _cancelled(sheet: Sheet) -> Sheet:
    return replace(sheet, state="done", draft=None) if sheet.can_cancel else sheet


def _drafted(sheet: Sheet, sent: Rows, touched: list[int] | None) -> Sheet:
    """A page that does not say what it changed may be one that never had the rows, so its blank form erases nothing."""
    if touched is None and not any(map(is_written, sent)):
        return sheet
    rows = sent if touched is None else _merged(sheet.on_phone, sent, touched)
    if _written(rows) == _written(sheet.on_phone):
        return sheet
    return replace(sheet, state="writing", draft=rows)


def _with_stock(sheet: Sheet, filled: Rows) -> Sheet:
    """The stock goes only into rows that are still blank."""
    kept = _written(sheet.on_phone)
    rows = _merged(sheet.on_phone, filled, [at for at in range(len(filled)) if at not in kept])
    return replace(_drafted(sheet, rows, None), seen_stock=True)


def _merged(kept: Rows, sent: Rows, touched: Sequence[int]) -> Rows:
    """A page's copy wins only in the rows that it changed, so a stale tab cannot undo what was written in another."""
    rows = (row if at in touched else kept[at] if at < len(kept) else ("",) * len(row) for at, row in enumerate(sent))
    return (*rows, *kept[len(sent) :])


def _written(rows: Rows) -> dict[int, Sequence[str]]:
    return {at: row for at, row in enumerate(rows) if is_written(row)}


def _is_row(row: Any, columns: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == columns
        and all(isinstance(cell, str) and len(cell) <= _LONGEST_CELL for cell in row)
    )
