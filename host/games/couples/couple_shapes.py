"""Where a table with no header keeps its authors and couples, judged by what its columns hold."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby

from engine.game import MOST_PLAYERS
from host.games.couples.couple_columns import NAME_THE_COLUMNS, Group, in_pairs
from host.games.couples.joined import is_joined, may_be_joined
from host.games.files import columns
from host.games.files.columns import is_capitalised, is_lower_case, is_person, letter, mostly, nearly_all, values
from host.games.files.sheet import Row, Sheet

THREE_COLUMNS = (
    "Three columns are needed (author, first, second), but {filled} filled. "
    "Separate them with commas, semicolons or tabs, the same on every line."
)
TOO_MANY_COLUMNS = (
    "There are more than three columns (author, first, second). "
    "Put quotation marks round an item that has a comma in it, or add a header that names every column."
)

_KIND_OF_PERSON = re.compile(r"him|his|he|hers?|she|(?:fe)?male|(?:wo)?man|husband|wife|hero|sidekick", re.IGNORECASE)

IsAuthor = Callable[[str], bool]


def groups_under_players(rows: list[Row], is_author: IsAuthor) -> list[Group]:
    """If the first row names a player over each column of whole couples, or over each two columns of halves."""
    top, body = rows[0], rows[1:]
    heads = [column for column, cell in enumerate(top.cells) if cell]
    if len(heads) < 2 or not body or any(map(is_joined, top.filled)) or not mostly(is_author, top.filled):
        return []
    if all(nearly_all(is_joined, values(body, column)) for column in heads):
        return [Group(None, wholes=(column,), owner=top[column]) for column in heads]
    if all(not top[column + 1] and values(body, column + 1) for column in heads):
        return [Group(None, ((column, column + 1),), owner=top[column]) for column in heads]
    return []


def groups_by_content(sheet: Sheet, rows: list[Row], is_author: IsAuthor) -> tuple[list[Group], set[int]]:
    """The groups, and the columns that hold only bookkeeping. Tables side by side have an empty column between."""
    wide = [row for row in rows if len(row.filled) > 1]
    if len(wide) < sum(may_be_joined(row.filled[0]) for row in rows if len(row.filled) == 1) or not wide:
        wide = [row for row in rows if any(map(may_be_joined, row.filled))]
        if not wide:
            raise sheet.refusal(THREE_COLUMNS.format(filled="1 is"), rows[0].line)
    used = [column for column in range(columns.width(wide)) if values(wide, column)]
    asides = {column for column in used if columns.holds_stamps(values(wide, column))} if len(used) > 2 else set()
    asides |= {column for column in used[1:-1] if set(values(wide, column)) <= {"&", "and", "+"}}
    if _are_row_numbers(values(wide, used[0])) and (len(used) > 2 or mostly(is_joined, values(wide, used[-1]))):
        asides.add(used[0])
    runs = ([column for _, column in run] for _, run in groupby(enumerate(used), key=lambda at: at[1] - at[0]))
    blocks = [kept for run in runs if (kept := [column for column in run if column not in asides])]
    if not blocks:
        raise sheet.refusal(f"No column seems to hold couples. {NAME_THE_COLUMNS}", wide[0].line)
    if any(len(block) == 1 and not mostly(is_joined, values(wide, block[0])) for block in blocks):
        blocks = [[column for block in blocks for column in block]]
    return [_group(sheet, wide, block, is_author) for block in blocks], asides


def _are_row_numbers(texts: list[str]) -> bool:
    return len(texts) > 1 and all(text.rstrip(".)").isdigit() for text in texts)


def _group(sheet: Sheet, table: list[Row], block: list[int], is_author: IsAuthor) -> Group:
    rows = [Row(row.line, tuple(row[column] for column in block)) for row in table]
    rows = [row for row in rows if row.filled]
    first, rest = values(rows, 0), [cell for row in rows for cell in row.cells[1:] if cell]
    sizes = Counter(len(row.filled) for row in rows)
    usual = max(sizes, key=lambda size: (sizes[size], size == 3))
    if len(block) == 1:
        return Group(None, wholes=tuple(block))
    if all(map(is_joined, rest)) and not any(map(is_joined, first)) and (len(rows) > 1 or usual != 3):
        if mostly(is_author, first) or columns.repeats(first) or len(block) > 2:
            return Group(block[0], wholes=tuple(block[1:]))
    elif all(map(is_joined, [*first, *rest])) and (len(rows) > 1 or usual != 2):
        return Group(None, wholes=tuple(block))
    if nearly_all(is_joined, rest) or (usual == 2 and nearly_all(is_joined, first)):
        cause = "A cell here could hold a whole couple, or one half."
        raise sheet.refusal(f'{cause} Head the columns "author" and "couple", or "first" and "second".', rows[0].line)
    if usual <= 2:
        _refuse_a_doubtful_header(sheet, rows)
        halves_only = nearly_all(is_author, first) and columns.repeats(first) and not mostly(is_person, rest)
        if halves_only:
            raise sheet.refusal(THREE_COLUMNS.format(filled="2 are"), rows[0].line)
        return Group(None, ((block[0], block[1]),))
    _refuse_doubtful_authors(sheet, rows, block, is_author)
    halves = block[1:]
    is_wide = all(size % 2 for size in sizes) and len(set(first)) == len(first) and usual > 3
    if is_wide and len(halves) % 2 == 0 and not any(_holds_asides(values(table, column)) for column in halves[2:]):
        return Group(block[0], in_pairs(halves))
    return Group(block[0], in_pairs(halves[:2]))


def _holds_asides(texts: list[str]) -> bool:
    return columns.holds_bookkeeping(texts) or columns.repeats(texts)


def _refuse_a_doubtful_header(sheet: Sheet, rows: list[Row]) -> None:
    top, below = rows[0].filled, [cell for row in rows[1:] for cell in row.filled]
    over_things = all(map(is_capitalised, top)) and all(map(is_lower_case, below)) and not all(map(is_person, top))
    over_people = mostly(is_person, below) and all(map(_KIND_OF_PERSON.fullmatch, top))
    if len(rows) > 2 and (over_things or over_people):
        cure = 'Write a header as "first" and "second", or move a couple further down.'
        raise sheet.refusal(f"This could be a header or a couple. {cure}", rows[0].line)


def _refuse_doubtful_authors(sheet: Sheet, rows: list[Row], block: list[int], is_author: IsAuthor) -> None:
    first, last = values(rows, 0), [row.filled[-1] for row in rows]
    too_many = len(set(map(str.casefold, first))) > MOST_PLAYERS and not columns.repeats(first)
    unlike_names = not mostly(is_author, first) and not columns.repeats(first)
    if too_many or (unlike_names and (mostly(is_lower_case, first) or mostly(is_person, last) or _holds_asides(last))):
        cause = f"Column {letter(block[0])} could hold authors, or halves of couples."
        raise sheet.refusal(f'{cause} {NAME_THE_COLUMNS[:-1]}, and any other "notes".', rows[0].line)
