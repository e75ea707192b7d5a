"""An .xlsx workbook's visible sheets, with each cell as the spreadsheet shows it."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from host.errors import BadInput
from host.games.files.sheet import Row, Sheet, refusal, row_of
from host.players.clean_text import plain, quoted

MOST_CELLS = 2_000_000
"""Blank ones count, up to the last of each row."""

_CURRENCY = re.compile(r"[£€¥]|\$(?!-)(?![£€¥])")


def sheets_of_workbook(path: Path, data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return list(_sheets(path, data))
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise
        raise refusal(path, "This spreadsheet cannot be read. Save it again as .xlsx, or as CSV.") from error


def _sheets(path: Path, data: bytes) -> Iterator[Sheet]:
    tabs = [tab for tab in _tabs(data, results=True) if tab.sheet_state == "visible"]
    cells_left = MOST_CELLS
    for number, tab in enumerate(tabs, start=1):
        title = plain(tab.title)
        place = f"{path}, sheet {quoted(title)}" if len(tabs) > 1 else str(path)
        rows: list[Row] = []
        blanks: set[str] = set()
        for line, cells in enumerate(tab.iter_rows(), start=1):
            if (cells_left := cells_left - len(cells) - 1) < 0:
                raise refusal(place, "It has far too many cells. Copy the list into a new workbook.")
            blanks.update(cell.coordinate for cell in cells if _may_be_a_formula(cell))
            if any(cell.value is not None for cell in cells) and (row := row_of(line, map(_shown, cells))).filled:
                rows.append(row)
        if blanks and (cell := _formula_among(blanks, data, tab.title)):
            cause = f"Cell {cell} has a formula with no result. Open the file in a spreadsheet, and save it again."
            raise refusal(place, cause)
        if rows:
            yield Sheet(place, rows, "row", title, number if len(tabs) > 1 else 0, owner=title if len(tabs) > 1 else "")


def _tabs(data: bytes, *, results: bool) -> list[Any]:
    tabs: list[Any] = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False).worksheets
    for tab in tabs:
        tab.reset_dimensions()  # some programs write a size that is too small, and others one that is vast
    return tabs


def _may_be_a_formula(cell: Any) -> bool:
    """The file has the cell, but no value for it. A formula that gave empty text has another type."""
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "coordinate")


def _formula_among(blanks: set[str], data: bytes, title: str) -> str | None:
    tab = next(tab for tab in _tabs(data, results=False) if tab.title == title)
    formulas = (cell.coordinate for cells in tab.iter_rows() for cell in cells if cell.data_type == "f")
    return next((cell for cell in formulas if cell in blanks), None)


def _shown(cell: Any) -> str:
    """A spreadsheet keeps a typed "50%", "$5", "007" or "4 July" as a number with a format."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str | bool):
        return str(value)
    layout = cell.number_format or ""
    if isinstance(value, datetime.date):
        return _date(value, layout.casefold())
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime.timedelta):
        return str(value)
    if "%" in layout:
        return f"{100 * value:.10g}%"
    currency = _CURRENCY.search(layout)
    return (currency[0] if currency else "") + f"{value:.15g}".zfill(len(layout) if set(layout) == {"0"} else 0)


def _date(value: datetime.date, layout: str) -> str:
    if "h" in layout:
        return f"{value:%Y-%m-%d %H:%M}"
    parts = {"d": str(value.day), "m": f"{value:%B}", "y": str(value.year)}
    return " ".join(text for letter, text in parts.items() if letter in layout)
