"""Secret writing as it stands: what is asked for, and a sheet for each player. Each is replaced whole."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

Row = tuple[str, ...]
Rows = tuple[Row, ...]
State = Literal["blank", "writing", "done"]


@dataclass(frozen=True)
class Assignment:
    id: int
    title: str
    tip: str
    rows: int
    columns: int
    noun: str = ""
    """What the game calls a row, such as "Couple"."""


@dataclass(frozen=True)
class Sheet:
    """The laptop cannot tell who is typing, so it keeps rows of its own and never touches those from a phone."""

    state: State = "blank"
    handed_in: Rows | None = None
    """From the phone, each row in its place."""
    draft: Rows | None = None
    """What the phone's open form holds, good or not."""
    typed: Rows = ()
    """At the laptop."""
    typed_without_phone: bool = False
    seen_stock: bool = False
    revision: int = 0
    """Counts the changes, so that a phone can tell when the laptop has lost some."""

    @property
    def on_phone(self) -> Rows:
        return (self.handed_in or ()) if self.draft is None else self.draft

    @property
    def has_phone_rows(self) -> bool:
        return any(map(is_written, (*(self.handed_in or ()), *(self.draft or ()))))

    @property
    def can_cancel(self) -> bool:
        """A first draft has nothing to go back to."""
        return self.handed_in is not None or (bool(self.typed) and not self.has_phone_rows)

    @property
    def is_shut_to_phones(self) -> bool:
        """Anybody may take a free seat, so a phone that came after the typing need not be its author's."""
        return bool(self.typed) and self.typed_without_phone and not self.has_phone_rows


@dataclass(frozen=True)
class Writing:
    assignment: Assignment | None = None
    occasion: str = ""
    writers: tuple[str, ...] = ()
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """Also of those who have left."""
    most_rows: int = 0
    """Fewer rows may be wanted once a player has left, while a phone still shows them all."""
    status: Literal["open", "held", "finished"] = "finished"

    def sheet(self, player: str) -> Sheet:
        return self.sheets.get(player, Sheet())

    def writers_at(self, *states: State) -> tuple[str, ...]:
        return tuple(player for player in self.writers if self.sheet(player).state in states)

    def to_json(self) -> dict[str, Any]:
        return {name: _listed(value) for name, value in asdict(self).items()}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """Raises KeyError, TypeError or ValueError for what `to_json` did not give."""
        return cls(
            _assignment_from(saved["assignment"]) if saved["assignment"] else None,
            saved["occasion"],
            tuple(saved["writers"]),
            {player: _sheet_from(sheet) for player, sheet in dict(saved["sheets"]).items()},
            int(saved["most_rows"]),
            "finished" if saved["status"] == "finished" else "held",
        )


def is_written(row: Sequence[str]) -> bool:
    return any(entry.strip() for entry in row)


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(each) for key, each in value.items()}
    return [_listed(each) for each in value] if isinstance(value, tuple) else value


def _assignment_from(saved: Mapping[str, Any]) -> Assignment:
    return replace(Assignment(**saved), id=int(saved["id"]), rows=int(saved["rows"]), columns=int(saved["columns"]))


def _sheet_from(saved: Mapping[str, Any]) -> Sheet:
    rows: dict[str, Any] = {
        name: tuple(tuple(map(str, row)) for row in saved[name])
        for name in ("handed_in", "draft", "typed")
        if saved[name] is not None
    }
    return replace(Sheet(**saved), revision=int(saved["revision"]), **rows)
