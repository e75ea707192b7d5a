"""A word table's header: whether it has one, and which of its columns hold the words."""

import re
from dataclasses import dataclass

from host.games.files import columns
from host.games.files.columns import is_capitalised, is_lower_case, is_person, label, letter, mostly, nearly_all, values
from host.games.files.marks import is_note, may_be_marked
from host.games.files.sheet import Row, Sheet
from host.games.memory.word_bank import word_bank
from host.games.memory.word_titles import is_someones_list
from host.lines import listed

PLAIN_HEADER = re.compile(
    r"(?:(?:your|my|the|secret|memory|first|second|third|\w+th|\d ?(?:st|nd|rd)|another|next|last|one more) )*"
    r"(?:words?(?: s)?|entry|entries|items?|terms?|phrases?|vocabulary|word ?list)(?: (?:no )?\d+| [a-z]| one| two)?"
)
_SPEAKS_OF_WORDS = re.compile(r"\b(?:words?|entry|entries|phrases?)\b")
_ABOUT_A_WORD = re.compile(
    r"\b(?:why|how|mean(?:s|ings?)?|definitions?|hints?|clues?|type|class|length|count|number|id|notes?|category"
    r"|difficulty|level|frequency|origin|related|forbidden|taboo|banned)\b"
)
_ASKS_FOR_MORE = re.compile(r"\b(?:another(?: one)?|one more|(?:second|third|last|next) one)$")
_NAME_THE_COLUMNS = 'Put "Word" at the top of each column of words.'


@dataclass(frozen=True)
class Header:
    row: Row
    body: list[Row]
    words: list[int]
    is_certain: bool = True
    """False for a row of players or themes, which could have been entries."""


def find_header(sheet: Sheet) -> Header | None:
    if sheet.has_keys:
        return _header(sheet, sheet.rows[0], sheet.rows[1:])
    wide = [index for index, row in enumerate(sheet.rows[: columns.HEADER_ROWS]) if len(row.filled) > 1]
    # "#" alone heads a column of row numbers.
    wide = [index for index in wide if (first := sheet.rows[index].filled[0]) == "#" or not is_note(first)]
    for index in wide:
        row, body = sheet.rows[index], sheet.rows[index + 1 :]
        if index == wide[0] and (players := _row_of_players(row, body)):
            return Header(row, body, _with_merged_columns(sheet, row, body, players), is_certain=False)
        if _is_header(row, body, is_first=index == wide[0]):
            return _header(sheet, row, body)
    if wide and not sheet.is_json:
        _refuse_a_doubtful_header(sheet, sheet.rows[wide[0]], sheet.rows[wide[0] + 1 :], sheet.rows[: wide[0]])
    return None


def _is_plain(cell: str) -> bool:
    return bool(PLAIN_HEADER.fullmatch(label(cell)))


def _heads_words(cell: str) -> bool:
    return _is_plain(cell) or bool(_SPEAKS_OF_WORDS.search(label(cell)))


def _heads_others(cell: str) -> bool:
    return columns.heads_authors(cell) or columns.heads_asides(cell)


def _is_header(row: Row, body: list[Row], *, is_first: bool) -> bool:
    """The words "time", "name" and "word" may be entries too, so a header needs two signs."""
    known = [column for column, cell in enumerate(row.cells) if _heads_words(cell) or _heads_others(cell)]
    if not known or not (body or len(known) == len(row.filled)):
        return False
    has_words = any(_heads_words(row[column]) for column in known)
    if len(known) == len(row.filled) and (is_first or any(map(_is_plain, row.filled))):
        return has_words or any(_is_borne_out(row[column], values(body, column)) for column in known)
    if any(_is_borne_out(row[column], values(body, column)) for column in known if _heads_others(row[column])):
        return True
    if not (is_first or any(map(_is_plain, row.filled))) or not _fits_under(row, body):
        return False
    stands_out = all(map(is_capitalised, row.filled)) and (
        any(map(_is_plain, row.filled)) or any(mostly(is_lower_case, values(body, at)) for at in range(len(row.cells)))
    )
    unlike = (values(body, column) for column in range(len(row.cells)) if column not in known)
    has_asides = any(columns.holds_bookkeeping(texts) or columns.repeats(texts) for texts in unlike)
    return stands_out or (has_words and (has_asides or 2 * len(known) > len(row.filled)))


def _is_borne_out(cell: str, texts: list[str]) -> bool:
    if columns.heads_authors(cell):
        return mostly(lambda text: is_person(text) and is_capitalised(text), texts) or columns.repeats(texts)
    return columns.holds_bookkeeping(texts) or columns.repeats(texts)


def _fits_under(row: Row, body: list[Row]) -> bool:
    """Whether the rows below have the shape of a table with this one at its top."""
    fitting = sum(len(each.cells) > 1 and not any(each.cells[len(row.cells) :]) for each in body)
    return 2 * fitting > len(body)


def _header(sheet: Sheet, row: Row, body: list[Row]) -> Header:
    named = [column for column, cell in enumerate(row.cells) if cell]
    words = [
        column
        for column in named
        if _is_plain(row[column]) or (_heads_words(row[column]) and not _ABOUT_A_WORD.search(label(row[column])))
    ]
    if words:
        words = sorted({*words, *(column for column in named if _ASKS_FOR_MORE.search(label(row[column])))})
        figures = [
            column for column in words if not _is_plain(row[column]) and columns.holds_bookkeeping(values(body, column))
        ]
        return Header(row, body, [column for column in words if column not in figures] or words)
    left = [column for column in named if not _heads_others(row[column]) and values(body, column)]
    left = [column for column in left if not columns.holds_bookkeeping(values(body, column))]
    if len(left) > 1:
        left = [column for column in left if not columns.repeats(values(body, column))] or left
    names = [column for column in named if label(row[column]) == "name"]
    left = sorted({*left, *(column for column in names if _may_name_entries(row, body, column))})
    left = left or (names if sheet.has_keys else [])
    alike = len({re.sub(r"\d+", "", label(row[column])) for column in left}) == 1  # Thing 1, Thing 2
    if left and (alike or all(columns.is_theme(row[column]) for column in left)):
        return Header(row, body, left)
    if sheet.has_keys:
        raise sheet.refusal('It is not clear which key of this JSON holds the words. Call it "word".')
    if left:
        cause = f"The words could be in column {listed(map(letter, left), 'or')}."
        raise sheet.refusal(f"{cause} {_NAME_THE_COLUMNS}", row.line)
    raise sheet.refusal(f"No column is headed as words. {_NAME_THE_COLUMNS}", row.line)


def _may_name_entries(row: Row, body: list[Row], column: int) -> bool:
    """A column headed "Name" may list things or famous people, unless it is a form's."""
    texts = values(body, column)
    if not texts or columns.repeats(texts):
        return False
    is_a_form = any(columns.holds_stamps(values(body, other)) for other in range(column))
    return not is_a_form and (not mostly(is_person, texts) or all(" " in text for text in texts))


def _row_of_players(row: Row, body: list[Row]) -> list[int]:
    """The columns, if each is headed by a player or a theme. The first may be for numbers or labels."""
    heads = {column: cell for column, cell in enumerate(row.cells) if cell}
    if _heads_others(row[0]) or _is_plain(row[0]):
        del heads[0]
    names, below = list(heads.values()), [text for column in heads for text in values(body, column)]
    if len(names) < 2 or not below or not _fits_under(row, body) or any(map(_heads_others, names)):
        return []
    if any(mostly(is_person, texts) and mostly(is_capitalised, texts) for texts in (below, values(body, min(heads)))):
        return []

    def is_heading(text: str) -> bool:
        return (is_person(text) and " " not in text) or columns.is_theme(text) or is_someones_list(text)

    stands_out = all(map(is_capitalised, names)) and mostly(is_lower_case, below)
    is_sure = all(map(is_heading, names)) and (all(map(is_capitalised, names)) or set(names).isdisjoint(word_bank()))
    return list(heads) if is_sure or (stands_out and mostly(is_heading, names)) else []


def _with_merged_columns(sheet: Sheet, row: Row, body: list[Row], heads: list[int]) -> list[int]:
    """A name that is merged over several columns stands in the first of them only."""
    unheaded = [
        column
        for column in range(heads[0], columns.width(body))
        if not row[column] and (texts := values(body, column)) and not columns.holds_bookkeeping(texts)
    ]
    if unheaded and not all(head + 1 in unheaded for head in heads):
        cause = f"Column {letter(unheaded[0])} has no header, and could hold words or notes."
        raise sheet.refusal(f"{cause} {_NAME_THE_COLUMNS}", row.line)
    return sorted([*heads, *unheaded])


def _refuse_a_doubtful_header(sheet: Sheet, row: Row, body: list[Row], above: list[Row]) -> None:
    if len(body) < 2 or len(above) > 2 or not _fits_under(row, body) or may_be_marked(row.filled[0]):
        return
    below = [cell for each in body for cell in each.filled]
    stands_out = all(map(is_capitalised, row.filled)) and nearly_all(is_lower_case, below)
    has_names = (
        all(map(is_capitalised, row.filled))
        and mostly(is_person, row.filled)
        and not any(map(is_person, values(body, 0)))
    )
    if stands_out or has_names or _is_plain(row.filled[0]):
        cure = 'In a header, put "Word" above the words and "Notes" above the rest. Move entries further down.'
        raise sheet.refusal(f"This could be a header or entries. {cure}", row.line)
