"""What a phone asks of the form for secret writing."""

from typing import Any

from host.errors import BadInput
from host.web.hub import Hub, Json, Viewer
from host.web.limits import Unwelcome

_LONGEST_CELL = 80


async def write(hub: Hub, viewer: Viewer, request: Json) -> Json | None:
    match request:
        case {"type": "check" | "surprise" | "hand_in" as task, "assignment": int(assignment), "rows": list(rows)}:
            return await _write(hub, hub.seated_player(viewer), task, assignment, rows)
    raise Unwelcome


async def _write(hub: Hub, player: str, task: str, assignment_id: int, rows: list[Any]) -> Json | None:
    form = hub.form
    assignment = form.assignment
    if assignment is None or assignment.id != assignment_id or player not in form.writers:
        if task == "check":
            return None
        raise BadInput("That writing is over.")
    if len(rows) > assignment.rows or not all(_is_row(row, assignment.columns) for row in rows):
        raise Unwelcome
    if task == "surprise":
        hub.surprised.add((assignment_id, player))

    def work() -> Json:
        filled = form.surprise(player, rows) if task == "surprise" else rows
        problems = form.problems(filled)
        if task == "hand_in" and not any(problems):
            form.hand_in(player, rows)
        return {"type": task, "assignment": assignment_id, "rows": filled, "problems": problems}

    return await hub.at_form(work)


def _is_row(row: Any, columns: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == columns
        and all(isinstance(cell, str) and len(cell) <= _LONGEST_CELL for cell in row)
    )
