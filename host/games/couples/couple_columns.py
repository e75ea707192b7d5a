"""Where a table keeps its authors and couples, and how its header tells."""

import re
from dataclasses import dataclass

from host.games.couples.joined import may_be_joined
from host.games.files import columns
from host.games.files.columns import is_capitalised, is_person, label, letter, mostly, values
from host.games.files.sheet import Row, Sheet
from host.lines import listed

NAME_THE_COLUMNS = 'Head the columns "author", "first" and "second".'

_THING = r"(?:item|card|half|word|thing|part|partner|person|character)"
_OF_COUPLE = r"(?:(?:of )?(?:your |the )?(?:couple|pair)(?: \d+)?)"
_FIRST, _SECOND = (
    re.compile(
        rf"(?:{_OF_COUPLE} )?(?:(?:your |the )?(?:{nth})(?! couple| pair)(?: ?{_THING})?"
        rf"|(?:{_THING} ?|name )(?:{count})|(?:\d+ )?{letter})"
        rf"(?: {_OF_COUPLE}| \d+)?"
    )
    for nth, count, letter in (("first|1 ?st", "1|one|a", "a"), ("second|2 ?nd|other", "2|two|b", "b"))
)
_PARTNER = re.compile(r"(?:its )?(?:partner|match|goes with|paired with)(?: \d+)?")
_HALF = re.compile(rf"(?:{_OF_COUPLE} )?{_THING}(?: \d+)?")
_WHOLE = re.compile(r"\b(?:couple|pair)s?\b")


@dataclass(frozen=True)
class Group:
    """The columns that hold one author's couples, in each row."""

    author: int | None
    pairs: tuple[tuple[int, int], ...] = ()
    wholes: tuple[int, ...] = ()
    owner: str = ""
    """Whose they are, if a heading says so and no column does."""

    @property
    def columns(self) -> list[int]:
        return sorted([*(column for pair in self.pairs for column in pair), *self.wholes])


def in_pairs(halves: list[int]) -> tuple[tuple[int, int], ...]:
    return tuple(zip(halves[::2], halves[1::2], strict=True))


def is_full_header(row: Row) -> bool:
    """One that names both halves, and so needs nothing below to bear it out."""
    names = [label(cell) for cell in row.filled]
    seconds = any(_SECOND.fullmatch(name) or _PARTNER.fullmatch(name) for name in names)
    return seconds and any(map(_FIRST.fullmatch, names)) and (len(names) == 2 or any(map(_heads_others, row.filled)))


def is_header(row: Row, body: list[Row]) -> bool:
    if is_full_header(row):
        return True
    known = [cell for cell in row.filled if _heads_others(cell) or _heads_couples(cell)]
    if len(row.filled) == 1:
        return label(row.filled[0]) in ("couple", "pair") and bool(body) and len(body[0].filled) == 1
    if len(known) == len(row.filled):
        return any(map(_heads_couples, known)) or len(known) > 2
    for column, cell in enumerate(row.cells):
        below = values(body, column)
        if columns.heads_authors(cell) and len(row.filled) > 2 and (mostly(is_person, below) or columns.repeats(below)):
            return True
        if columns.heads_asides(cell) and columns.holds_bookkeeping(below):
            return True
    return len(known) > 1 and all(map(is_capitalised, row.filled)) and not is_person(row.filled[0])


def groups_under(sheet: Sheet, header: Row, body: list[Row]) -> list[Group]:
    named = [column for column, cell in enumerate(header.cells) if cell]
    authors = [column for column in named if columns.heads_authors(header[column])]
    pairs, wholes = _couple_columns(sheet, header, body, [column for column in named if column not in authors])
    if not pairs and not wholes:
        partners = [column for column in named if _PARTNER.fullmatch(label(header[column]))]
        if len(authors) == len(partners) == 1:  # Name, Partner
            return [Group(None, ((authors[0], partners[0]),))]
        line = None if sheet.has_keys else header.line
        raise sheet.refusal(f"No two columns are headed as the halves of a couple. {NAME_THE_COLUMNS}", line)
    authors = [column for column in authors if values(body, column)] or authors  # an anonymous form's Name is empty
    # Side by side, the same header stands over each author's columns. "Name" beside "Author" is only another column.
    authors = [column for column in authors if _stem(header[column]) == _stem(header[authors[0]])]
    if len(authors) < 2 or len(pairs) % len(authors) or len(wholes) % len(authors):
        return [Group(next(iter(authors), None), pairs, wholes)]
    each, whole = len(pairs) // len(authors), len(wholes) // len(authors)
    return [
        Group(author, pairs[at * each : (at + 1) * each], wholes[at * whole : (at + 1) * whole])
        for at, author in enumerate(authors)
    ]


def _stem(cell: str) -> str:
    return label(cell).rstrip("0123456789 ")


def _heads_others(cell: str) -> bool:
    return columns.heads_authors(cell) or columns.heads_asides(cell)


def _heads_half(cell: str) -> bool:
    return any(kind.fullmatch(label(cell)) for kind in (_FIRST, _SECOND, _PARTNER, _HALF))


def _heads_couples(cell: str) -> bool:
    return _heads_half(cell) or (bool(_WHOLE.search(label(cell))) and not columns.heads_asides(cell))


def _couple_columns(
    sheet: Sheet, header: Row, body: list[Row], others: list[int]
) -> tuple[tuple[tuple[int, int], ...], tuple[int, ...]]:
    """The pairs of columns that hold a half each, and the columns that hold whole couples."""
    halves = [column for column in others if _heads_half(header[column])]
    firsts = [column for column in halves if _FIRST.fullmatch(label(header[column]))]
    seconds = [column for column in halves if _SECOND.fullmatch(label(header[column]))]
    if firsts and len(firsts) == len(seconds) and not any(values(body, at) for at in {*halves} - {*firsts, *seconds}):
        return tuple(zip(firsts, seconds, strict=True)), ()
    if len(halves) < 2:
        unknown = [column for column in others if not columns.heads_asides(header[column]) and values(body, column)]
        halves = [column for column in unknown if not columns.holds_bookkeeping(values(body, column))]
        spoken_of = [column for column in halves if _heads_couples(header[column])]
        for chosen in (spoken_of, halves if len(halves) == 1 else []):
            if chosen and all(mostly(may_be_joined, values(body, column)) for column in chosen):
                unheaded = range(chosen[-1] + 1, columns.width(body)) if not any(header.cells[chosen[-1] + 1 :]) else ()
                return (), (*chosen, *unheaded)
        beside = [column + 1 for column in spoken_of if not header[column + 1] and values(body, column + 1)]
        if beside and len(beside) == len(spoken_of):  # a header that is merged over both halves
            return tuple(zip(spoken_of, beside, strict=True)), ()
        if len(halves) > 2 and len(spoken_of) == len(halves):
            return (in_pairs(halves), ()) if len(halves) % 2 == 0 else ((), ())
        if len(halves) != 2:
            return (), ()
    if len(halves) % 2:
        cause = f"Columns {listed(map(letter, halves))} are headed as halves, and one has no partner."
        raise sheet.refusal(f"{cause} Add it, or head that column Notes.", header.line)
    return in_pairs(halves), ()
