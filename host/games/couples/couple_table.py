"""A sheet's couples, row by row, each with whatever tells whose it is: a column, a heading or the sheet's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from host.errors import BadInput
from host.games.couples import joined
from host.games.couples.couple_columns import Group, groups_under, is_full_header, is_header
from host.games.couples.couple_shapes import (
    THREE_COLUMNS,
    TOO_MANY_COLUMNS,
    IsAuthor,
    groups_by_content,
    groups_under_players,
)
from host.games.files import columns
from host.games.files.columns import mostly, values
from host.games.files.delimited import SEPARATORS
from host.games.files.marks import is_note, unmarked, without_emphasis
from host.games.files.reading import Reading
from host.games.files.sheet import Row, Sheet
from host.players.clean_text import clean_entry, plain

_SOMEONES = re.compile(r"(.+?)'s? (?:couples|pairs|list|cards)|(?:couples|pairs) (?:by|from) (.+)", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(?:couples|pairs|duos|list)\b", re.IGNORECASE)
_LABELLED = re.compile(r"([^:\n]{1,40}?)(?::| [-–—](?=.* (?:&|\+|and) )) (.+)", re.DOTALL)
_SIGNED = re.compile(r"(.+) \(([^()]+)\)")
_MARKDOWN_HEADING = re.compile(r"(#+) (.+)")


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    line: int
    author: str
    """Empty if the file does not say."""
    is_heading: bool
    """The author is only a heading, which may as well be a theme."""
    halves: tuple[str, str]


@dataclass(frozen=True)
class _Table:
    rows: list[Row]
    groups: list[Group]
    ignored: set[int]
    """Other columns that may be filled, such as notes."""
    has_header: bool = False


def has_header(sheet: Sheet) -> bool:
    return _header_at(sheet, sheet.rows) is not None


def entries_of(sheet: Sheet, is_author: IsAuthor, reading: Reading) -> Iterator[Entry]:
    sheet.refuse_open_quote()
    for table in _tables(sheet, is_author):
        used = [column for group in table.groups for column in group.columns]
        reading.take(sheet, used if columns.width(table.rows) > 1 else ())
        rows = _with_authors_carried_down(table)
        cells = [cell for group in table.groups for column in group.wholes for cell in values(rows, column)]
        joints = joined.usual_joints([text for cell in cells for text in joined.couples_in(cell)])
        known = {*used, *(group.author for group in table.groups), *table.ignored}
        owner, last_entry = sheet.owner, None
        for row in rows:
            opens_a_section = last_entry is None or row.line > last_entry + 1
            if (heading := _heading(sheet, table, row, is_author, opens_a_section, owner)) is not None:
                owner = heading
                reading.headings += [] if is_author(heading) or row.filled[0].endswith(":") else [row.line]
                continue
            last_entry = row.line
            with sheet.at(row.line):
                if any(cell and column not in known for column, cell in enumerate(row.cells)):
                    raise BadInput(TOO_MANY_COLUMNS)
                for group in table.groups:
                    author = group.owner or owner if group.author is None else plain(row[group.author])
                    for halves in _couples(row, group, joints, may_be_blank=table.has_header):
                        yield Entry(sheet, row.line, author, group.author is None, halves)


def _tables(sheet: Sheet, is_author: IsAuthor) -> Iterator[_Table]:
    """Files that were joined end to end have a header each."""
    rows = [
        row
        for row in (sheet.rows if sheet.is_json else [_with_heading_kept(row, is_author) for row in sheet.rows])
        if sheet.is_json or not (columns.is_total(row) or is_note(row.filled[0])) or is_full_header(row)
    ]
    top = _header_at(sheet, rows)
    # Above a header, all that is no couple is a title.
    above = rows if top is None else [row for row in rows[:top] if _is_a_couple(row, is_author)]
    if above:
        yield _without_header(sheet, above, is_author)
    if top is None:
        return
    starts = [at for at, row in enumerate(rows) if at == top or (at > top and _is_header_again(row, rows[top]))]
    for start, end in pairwise([*starts, len(rows)]):
        header, body = rows[start], rows[start + 1 : end]
        if body:
            groups = groups_under(sheet, header, body)
            if not any(values(body, group.author) for group in groups if group.author is not None):
                groups = [replace(group, author=None) for group in groups]
            if start == top > 0:
                groups = _with_owners_above(groups, rows[top - 1], is_author)
            named = {at for at, cell in enumerate(header.cells) if cell or at < groups[0].columns[0]}
            yield _Table(body, groups, named, has_header=True)


def _is_a_couple(row: Row, is_author: IsAuthor) -> bool:
    return is_author(row.filled[0]) and all(row.cells[:3]) and len(row.filled) > 2


def _with_heading_kept(row: Row, is_author: IsAuthor) -> Row:
    """After a #, a name or a subheading still says whose the couples below are. Anything else is a note."""
    match = _MARKDOWN_HEADING.fullmatch(row.filled[0]) if len(row.filled) == 1 else None
    if match and (len(match[1]) > 1 or is_author(match[2]) or _SOMEONES.fullmatch(match[2])):
        return Row(row.line, (f"{match[2]}:",))
    return row


def _with_owners_above(groups: list[Group], above: Row, is_author: IsAuthor) -> list[Group]:
    """For a header of two rows, with a player over each couple's columns."""
    pairs = groups[0].pairs
    if groups[0].author is not None or not pairs or not mostly(is_author, [above[min(pair)] for pair in pairs]):
        return groups
    # A merged cell has its text in its first column only.
    owners = (next(filter(None, reversed(above.cells[: min(pair) + 1])), "") for pair in pairs)
    return [Group(None, (pair,), owner=owner) for pair, owner in zip(pairs, owners, strict=True)]


def _header_at(sheet: Sheet, rows: list[Row]) -> int | None:
    if sheet.has_keys:
        return 0
    for at, row in enumerate(rows[: columns.HEADER_ROWS]):
        is_first = not any(len(above.filled) > 1 for above in rows[:at])
        if is_full_header(row) or ((is_first or len(row.filled) > 2) and is_header(row, rows[at + 1 :])):
            return at
    return None


def _is_header_again(row: Row, first: Row) -> bool:
    return row.cells == first.cells or (any(map(columns.heads_authors, row.filled)) and is_full_header(row))


def _without_header(sheet: Sheet, rows: list[Row], is_author: IsAuthor) -> _Table:
    alone = [row.filled[0] for row in rows if len(row.filled) == 1 and not joined.may_be_joined(row.filled[0])]
    if sheet.is_json and sheet.name and len(alone) == len(rows) == 2:  # "couple": ["salt", "pepper"]
        rows = [Row(1, tuple(alone))]
    if not sheet.is_json:
        rows = [row for row in _without_marks(rows) if row.filled] or sheet.rows
    labels = [match[1] for row in rows if (match := _LABELLED.fullmatch(row.cells[0]))]
    if 2 * len(labels) > len(rows) and (mostly(is_author, labels) or columns.repeats(labels)):  # Ann: salt & pepper
        rows = [_with_label_apart(row) for row in rows]
    signed = [match for row in rows if len(row.filled) == 1 and (match := _SIGNED.fullmatch(row.filled[0]))]
    if len(signed) == len(rows) and columns.nearly_all(
        is_author, [match[2] for match in signed]
    ):  # salt & pepper (Ann)
        rows = [Row(row.line, (match[2], match[1])) for row, match in zip(rows, signed, strict=True)]
    top = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    if groups := groups_under_players(rows[top:], is_author):
        return _Table(rows[top + 1 :], groups, set(), has_header=True)
    return _Table(rows, *groups_by_content(sheet, rows, is_author))


def _without_marks(rows: list[Row]) -> list[Row]:
    """Where most lines have a bullet or a number, one that has none and stands above one is a heading."""
    bare = unmarked([row.cells[0] for row in rows])
    marked = [text != row.cells[0] for row, text in zip(rows, bare, strict=True)]
    is_a_marked_list = 2 * sum(marked) > len(rows)
    cleaned = []
    for row, text, (this, following) in zip(rows, map(without_emphasis, bare), pairwise([*marked, False]), strict=True):
        heads = is_a_marked_list and following and not this and row.filled == [row[0]]
        cleaned.append(Row(row.line, (f"{text.rstrip(':')}:" if heads else text, *row.cells[1:])))
    return cleaned


def _with_label_apart(row: Row) -> Row:
    match = _LABELLED.fullmatch(row.cells[0])
    return Row(row.line, (*match.groups(), *row.cells[1:])) if match else row


def _with_authors_carried_down(table: _Table) -> list[Row]:
    """Where every author is written once, above rows that leave the cell blank, as merged cells do."""
    column = table.groups[0].author
    if column is None or len(table.groups) > 1:
        return table.rows
    named = [bool(row[column]) for row in table.rows]
    if not named[0] or any(this and following for this, following in pairwise([*named, True])):
        return table.rows
    rows, author = [], ""
    for row in table.rows:
        author = row[column] or author
        rows.append(Row(row.line, (*row.cells[:column], author, *row.cells[column + 1 :])))
    return rows


def _heading(
    sheet: Sheet, table: _Table, row: Row, is_author: IsAuthor, opens_a_section: bool, owner: str
) -> str | None:
    """Whom or what a title or section heading names. None for any other row."""
    text, group = plain(row.filled[0]), table.groups[0]
    if len(row.filled) > 1 or sheet.is_json or len(re.split(f"[{SEPARATORS}]", text)) > 2 or group.owner:
        return None
    name = text.strip("*[]: ")
    if match := _SOMEONES.fullmatch(name):
        return match[1] or match[2]
    if text.endswith(":") or (opens_a_section and _TITLE_WORD.search(text)):
        return name
    if joined.is_joined(text) or (group.wholes and joined.may_be_joined(text)):
        return name if opens_a_section and group.author is not None and not table.has_header else None
    is_a_title = not table.has_header and (columns.is_capitalised(name) or group.author is not None)
    is_next_author = is_author(name) and group.author is None and (opens_a_section or group.wholes or is_author(owner))
    return name if (opens_a_section and is_a_title) or is_next_author else None


def _couples(row: Row, group: Group, joints: list[re.Pattern[str]], *, may_be_blank: bool) -> Iterator[tuple[str, str]]:
    has_author = group.author is not None and bool(row[group.author])
    couples = [(row[first], row[second]) for first, second in group.pairs if row[first] or row[second]]
    if group.author is None and len(couples) == 1 and not couples[0][1] and joined.is_joined(couples[0][0]):
        couples = [joined.halves(couples[0][0], joints)]
    texts = [text for column in group.wholes for text in joined.couples_in(row[column])]
    couples += [joined.halves(text, joints) for text in texts]
    for couple in couples or ([("", "")] if has_author and not may_be_blank else []):
        if group.author is None and not all(couple):
            raise BadInput("This is only half a couple. Write both halves, or put # before a heading.")
        if group.author is not None and (filled := has_author + sum(map(bool, couple))) < 3:
            raise BadInput(THREE_COLUMNS.format(filled="1 is" if filled == 1 else f"{filled} are"))
        if any(half.count("\n") > 1 for half in couple):
            raise BadInput(
                "A cell runs over several lines. Give each couple its own row, and close any quotation mark."
            )
        yield clean_entry(couple[0]), clean_entry(couple[1])
