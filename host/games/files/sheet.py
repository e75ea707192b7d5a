"""Rows of cells, whatever kind of file they came from, and refusals that say where in it the trouble is."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from host.errors import BadInput
from host.players.clean_text import plain

_SIMPLE = re.compile(r"(?:[\w/:@.-]+(?: [\w/:@.-]+)*)?", re.ASCII)  # most cells, and plain already


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """Plain text, but a cell keeps its line breaks."""

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    place: str
    """The file, and the part of it if it has several."""
    rows: list[Row]
    """None is empty."""
    unit: str = "line"
    name: str = ""
    """A workbook's tab, or the JSON key that the list is under."""
    number: int = 0
    """Which tab it is, in a workbook with several."""
    text: list[str] | None = None
    """The lines of a text file, which may be no table at all."""
    open_quote: int | None = None
    """The line of a quotation mark that is never closed."""
    is_json: bool = False
    """It has no titles or bullets, and a cell is never more than one entry."""
    has_keys: bool = False
    """The first row is certainly a header: it holds the keys of JSON objects."""
    is_keyed: bool = False
    """Each row is a JSON key and its value."""
    owner: str = ""
    """The person or theme that the tab, or the JSON round the list, is named for."""

    def refusal(self, cause: str, line: int | None = None) -> BadInput:
        return refusal(self.place, cause, line, self.unit)

    def at(self, line: int) -> contextlib.AbstractContextManager[None]:
        return at_line(self.place, line, self.unit)

    def refuse_open_quote(self) -> None:
        if self.open_quote:
            raise self.refusal("A quotation mark is opened and not closed. Close it or remove it.", self.open_quote)


def row_of(line: int, cells: Iterable[str]) -> Row:
    return Row(line, tuple(cell if _SIMPLE.fullmatch(cell) else _plain_lines(cell) for cell in cells))


def _plain_lines(cell: str) -> str:
    return "\n".join(filter(None, map(plain, cell.splitlines())))


def refusal(path: Path | str, cause: str, line: int | None = None, unit: str = "line") -> BadInput:
    return BadInput(f"{plain(str(path))}{f', {unit} {line}' if line else ''}: {cause}")


@contextlib.contextmanager
def at_line(path: Path | str, line: int, unit: str = "line") -> Iterator[None]:
    """Adds the place to any refusal."""
    try:
        yield
    except BadInput as error:
        raise refusal(path, str(error), line, unit) from error
