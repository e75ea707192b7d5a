"""What was read from a file and from where, to be told to the table. It never holds an entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from host.conversation.announcer import Announcer
from host.games.files.columns import letter
from host.games.files.sheet import Sheet
from host.lines import counted, listed

_MOST_NAMED = 4


@dataclass
class Reading:
    count: int = 0
    unit: str = "line"
    columns: list[str] = field(default_factory=list)
    """Each by its letter, or by a header that is only a word such as "Word"."""
    sheets: list[str] = field(default_factory=list)
    headings: list[int] = field(default_factory=list)
    """Lines that were judged to be a title or a heading, with no mark to say so."""
    split: list[int] = field(default_factory=list)
    """Lines that were split at commas, in a list that otherwise has an entry on each line."""
    explained: bool = False
    """Whether what followed the entry on each line was left out."""

    def take(self, sheet: Sheet, columns: Sequence[int | str] = ()) -> None:
        self.unit = sheet.unit
        self.sheets += [str(sheet.number)] if sheet.number else []
        names = [column if isinstance(column, str) else letter(column) for column in columns]
        self.columns = [] if sheet.is_json else list(dict.fromkeys([*self.columns, *names]))


def say_what_was_read(announcer: Announcer, thing: str, saved: Mapping[str, Any], file: int | None = None) -> None:
    """`saved` is a Reading as the options keep it. `file` counts from 1, if there are several."""
    reading, lines = Reading(**saved), announcer.lines
    parts = [_named("column", reading.columns), _named("sheet", reading.sheets), f"file {file}" if file else ""]
    source = " of ".join(filter(None, parts)) or lines("files.the_file")
    told = [lines("files.read", things=counted(reading.count, thing), source=source)]
    for key, numbers in (("files.headings", reading.headings), ("files.split", reading.split)):
        if numbers:
            told.append(lines(key, lines=_named(reading.unit, [str(number) for number in sorted(set(numbers))])))
    announcer.tell(" ".join([*told, lines("files.explained") if reading.explained else ""]))


def _named(kind: str, names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return counted(len(names), kind)
    return f"{kind}{'s' if len(names) > 1 else ''} {listed(names)}" if names else ""
