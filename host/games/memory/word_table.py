"""Finding a sheet's words: in the columns that its header or their content points to, or else all over it."""

import re
from collections.abc import Sequence

from host.games.files import columns
from host.games.files.columns import is_capitalised, is_lower_case, is_person, letter, mostly, nearly_all, values
from host.games.files.delimited import separator_of
from host.games.files.marks import is_note
from host.games.files.reading import Reading
from host.games.files.sheet import Row, Sheet
from host.games.memory.word_columns import PLAIN_HEADER, Header, find_header
from host.games.memory.word_list import Line, entries_in, is_layout, typed_lines, without_marks
from host.games.memory.word_titles import is_someones_list, without_headings

_PLURAL = re.compile(r"\b(?:words|entries|items|things|phrases|terms)\b|\(s\)", re.IGNORECASE)
_ADD_A_HEADER = 'Add a first row with "Word" above each column of words, and "Notes" above any other.'
_SHORTEST_REMARK_WORDS = 3


def has_header(sheet: Sheet) -> bool:
    alone = any(PLAIN_HEADER.fullmatch(columns.label(" ".join(row.filled))) for row in sheet.rows[:1])
    return alone or find_header(sheet) is not None


def lines_of(sheet: Sheet, reading: Reading) -> list[Line]:
    """Every cell of the result is an entry."""
    if header := find_header(sheet):
        return _under_header(sheet, header, reading)
    rows = [row for row in sheet.rows if sheet.is_json or not (is_note(row.filled[0]) or columns.is_total(row))]
    wanted = None if sheet.open_quote else _columns_by_content(sheet, rows)
    reading.take(sheet, wanted or ())
    if wanted:
        rows = [Row(row.line, tuple(row[column] for column in wanted)) for row in rows]
        rows = rows[1:] if PLAIN_HEADER.fullmatch(columns.label(" ".join(rows[0].cells))) else rows
    lists = mostly(_holds_a_list, [cell for row in rows for cell in row.filled])
    if sheet.is_json and not (wanted and lists):
        return [Line(row.line, row.filled) for row in rows if row.filled]
    if sheet.text is None or wanted or _needs_its_cells(sheet):
        lines = [line for row in rows for line in _lines_in(row.line, row.filled, split=lists)]
    else:
        lines = typed_lines(enumerate(sheet.text, start=1))
    lines = without_marks(lines)
    kept = without_headings(sheet, lines)
    reading.headings += {line.number for line in lines} - {line.number for line in kept}
    return entries_in(sheet, kept, reading)


def _under_header(sheet: Sheet, header: Header, reading: Reading) -> list[Line]:
    sheet.refuse_open_quote()
    top, wanted = header.row, list(header.words)
    rows = [row for row in header.body if row.cells != top.cells and not columns.is_total(row)]
    rows = [row for row in rows if sheet.is_json or len(row.filled) > 1 or not _is_heading(row.filled[0])]
    if rows and sum(bool(PLAIN_HEADER.fullmatch(columns.label(cell))) for cell in rows[0].filled) > 1:
        del rows[0]  # a header's second row
    is_last = not any(top.cells[wanted[-1] + 1 :])
    plural = any(_PLURAL.search(top[column]) for column in wanted)
    if plural and is_last:
        wanted += [column for column in range(wanted[-1] + 1, columns.width(rows)) if values(rows, column)]
    elif (plural or is_last) and (long := next((row for row in rows if any(row.cells[len(top.cells) :])), None)):
        cause = "There are more cells here than the header has. Put quotation marks round a cell with a comma in it."
        raise sheet.refusal(cause, long.line)
    names = [top[column] for column in wanted]
    sayable = len(wanted) == 1 and PLAIN_HEADER.fullmatch(columns.label(names[0])) and names[0].isalpha()
    reading.take(sheet, names if sayable else wanted)
    reading.headings += [] if header.is_certain else [top.line]
    table = [(row.line, [row[column] for column in wanted if row[column]]) for row in rows]
    split = plural or mostly(_holds_a_list, [cell for _, cells in table for cell in cells])
    if sheet.is_json and not split:
        return [Line(line, cells) for line, cells in table if cells]
    lines = [each for line, cells in table for each in _lines_in(line, cells, split=split)]
    return entries_in(sheet, without_marks(lines), reading)


def _is_heading(text: str) -> bool:
    return is_layout(text) or is_someones_list(text)


def _lines_in(number: int, cells: Sequence[str], *, split: bool) -> list[Line]:
    texts = [text for cell in cells for text in cell.splitlines()]
    if split:
        return typed_lines((number, text) for text in texts)
    texts = [text for text in texts if not is_layout(text)]
    return [Line(number, texts)] if texts else []


def _holds_a_list(cell: str) -> bool:
    """One comma may belong to an entry: "Paris, Texas"."""
    marks = cell.count(",") + cell.count(";")
    return "\n" in cell or marks > 1 or (marks == 1 and cell.islower())


def _needs_its_cells(sheet: Sheet) -> bool:
    """Whether a text file has what only a table can: cells over several lines, or bars between them."""
    if sheet.open_quote:
        return False
    barred = separator_of(sheet.text or []) == "|" and 2 * sum(len(row.cells) > 1 for row in sheet.rows) > len(
        sheet.rows
    )
    return barred or any("\n" in cell for row in sheet.rows for cell in row.filled)


def _columns_by_content(sheet: Sheet, rows: list[Row]) -> list[int] | None:
    """For a sheet with no header. None if no column is unlike the others."""
    wide = list({row.cells: row for row in rows if len(row.filled) > 1}.values())
    if 2 * len(wide) <= len({row.cells for row in rows}):
        _refuse_stray_cells(sheet, rows, wide)
        return None
    held = {column: texts for column in range(columns.width(wide)) if (texts := values(wide, column))}
    full = {column for column, texts in held.items() if 2 * len(texts) > len(wide)}
    left = {
        column: held[column] for column in held if column not in full or not columns.holds_bookkeeping(held[column])
    }
    if len(left) > 1 and len(wide) > 1:
        left = {column: texts for column, texts in left.items() if not columns.repeats(texts)} or left
    if len(left) > 1 and len(wide) > 1 and _opens_with_names(sheet, left, wide[0].line):
        del left[min(left)]
    elif len(left) > 1 and len(wide) > 1 and _ends_with_names(sheet, left, wide[0].line):
        del left[max(left)]
    if len(left) > 1 and len(wide) > 1:
        _refuse_remarks(sheet, left, wide[0].line)
    if sheet.is_keyed and len(left) > 1:
        raise sheet.refusal("Its keys or its values could be the words. Make the words a JSON list.")
    return list(left) if 0 < len(left) < len(held) else None


def _opens_with_names(sheet: Sheet, held: dict[int, list[str]], line: int) -> bool:
    first, *others = held.values()
    rest = [text for texts in others for text in texts]
    if (
        mostly(is_person, rest)
        or any(":" in text or " - " in text for text in first)
        or not mostly(is_capitalised, first)
    ):
        return False
    if nearly_all(lambda text: (is_person(text) and " " not in text) or columns.is_theme(text), first):
        return True
    # A phone begins each typed line with a capital.
    is_typed = mostly(lambda text: ", " in text, [text for text in sheet.text or () if text])
    stands_out = all(map(is_capitalised, first)) and nearly_all(is_lower_case, rest) and not is_typed
    if stands_out or mostly(is_person, first):
        cause = f"Column {letter(min(held))} could hold words, or say whose they are."
        raise sheet.refusal(f"{cause} {_ADD_A_HEADER}", line)
    return False


def _ends_with_names(sheet: Sheet, held: dict[int, list[str]], line: int) -> bool:
    *others, last = held.values()
    rest = [text for texts in others for text in texts]
    if len(last) < 2 or mostly(is_person, rest) or not all(is_person(text) and is_capitalised(text) for text in last):
        return False
    if mostly(is_lower_case, rest):
        return True
    cause = f"Column {letter(max(held))} could hold words, or names that belong to them."
    raise sheet.refusal(f"{cause} {_ADD_A_HEADER} Put quotation marks round an entry with a comma in it.", line)


def _refuse_remarks(sheet: Sheet, held: dict[int, list[str]], line: int) -> None:
    def is_long(text: str) -> bool:
        return len(text.split()) >= _SHORTEST_REMARK_WORDS or text.casefold().startswith(("a ", "an "))

    long = [column for column, texts in held.items() if len(texts) > 1 and mostly(is_long, texts)]
    if long and min(held) not in long:
        raise sheet.refusal(f"Column {letter(long[0])} could hold entries, or notes on them. {_ADD_A_HEADER}", line)


def _refuse_stray_cells(sheet: Sheet, rows: list[Row], wide: list[Row]) -> None:
    """A second column that is filled only here and there. One that is merely shorter is filled from the top."""
    is_grid = sheet.text is None or all(len(row.cells) > 1 for row in rows)
    if (
        wide
        and is_grid
        and not sheet.is_json
        and not any(text.endswith(",") and ", " in text for text in sheet.text or ())
    ):
        below = rows[rows.index(wide[0]) :]
        if wide != below[: len(wide)] or len(rows) - len(below) > 1:
            raise sheet.refusal(f"The second cell could be an entry, or a note. {_ADD_A_HEADER}", wide[0].line)
