"""What a column is for, judged by its header and by what it holds."""

import re
from collections.abc import Callable, Iterable, Sequence

from host.games.files.sheet import Row
from host.players.given_names import is_likely_name

HEADER_ROWS = 8
"""How far down a header may stand, under a title."""

_AUTHORS = re.compile(
    r"(?:(?:what s|what is|enter|type|please enter|please type) )?(?:your )?"
    r"(?:(?:first|full|given|nick|guest|player|author|user)(?: s)? ?)?names?(?: please)?"
    r"|(?:author|player|guest|person|owner|contributor|writer|participant|respondent)s?|who(?: are you| is this)?|whose"
    r"|(?:(?:added|written|submitted|suggested|sent|chosen|created) )?by|from"
)
_ASIDES = re.compile(
    r"(?:\w+ ){0,2}(?:time ?stamp|time|date|e ?mail(?: address)?|id|score|notes?|comments?|remarks?|status)(?: \w+)?"
    r"|no|nr|num|number|index|row|rank|count|frequency|freq|length|letters|points?|team|surname|last name|phone"
    r"|category|categories|theme|topic|type|kind|group|tags?|difficulty|level|rating|round|language|source|used|done"
    r"|definitions?|meanings?|descriptions?|hints?|clues?|examples?|translation|part of speech|pos|connection|link"
    r"|(?:submitted|created|updated)(?: at| on)?|(?:why|how|any|anything|are you|do you|will you|can you come)\b.*"
)
_ENTRIES = re.compile(
    r"(?:(?:the|my|our|all|secret) )?(?:word|entry|entries|item|term|phrase|couple|pair|first|second|card|data|list)s?"
    r"(?: ?list| \d+| [ab])?"
)
# Model-written: what lists are sorted or named by.
_THEMES = re.compile(
    r"(?:easy|medium|hard|simple|tricky|difficult|expert|funny|random|misc|other|extra|bonus|spare|new|more|kid|adult"
    r"|animal|food|drink|fruit|vegetable|people|place|thing|object|action|noun|verb|adjective|colou?r|sport|job|film"
    r"|movie|book|song|music|countries|cities|celebrities|nature|household|kitchen|garden|school|travel|clothes|toy"
    r"|christmas|xmas|halloween|easter|holiday|birthday|wedding|family|summer|winter|spring|autumn|english|spelling"
    r"|memory|game|party|hat|secret|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?"
    r"|(?:round|set|list|team|player|group|column|col|level) (?:\d+|[a-z])"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}"
_STAMP = re.compile(
    rf"(?:\w+day,? )?(?:{_DATE})(?:[ T,]+(?:at )?\d\d?[:.]\d\d.*)?|\d\d?:\d\d:\d\d.*|[^\s@]+@[^\s@]+\.\w+|https?://\S+",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"#?[-+]?\d[\d.,:/ ]*%?|yes|no|maybe|true|false|[ynx✓✔-]|n/a", re.IGNORECASE)
_GRADE = re.compile(r"(?:very )?(?:easy|medium|hard|simple|tricky|difficult)|noun|verb|adjective", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub)?totals?|sum|count")
_NEARLY_ALL = 0.8
_FEWEST_TO_JUDGE = 2
_LONGEST_NAME_WORDS = 3
_LONGEST_HEADER = 200


def label(cell: str) -> str:
    """A header in lower-case words, whether it was written `firstItem`, `item_1` or "Item 1 (any)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z]\b)", " ", cell[:_LONGEST_HEADER])
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=\S)\s*\([^)]{3,}\)", "", spaced).casefold()))


def heads_authors(cell: str) -> bool:
    return bool(_AUTHORS.fullmatch(label(cell)))


def heads_asides(cell: str) -> bool:
    """Whether it names what is kept beside the entries: times, addresses, scores, notes."""
    return cell == "#" or bool(_ASIDES.fullmatch(label(cell)))


def is_about_entries(name: str) -> bool:
    """A key or tab such as "words" or "pairs", which names no person and no theme."""
    return bool(_ENTRIES.fullmatch(label(name)))


def is_theme(text: str) -> bool:
    return bool(_THEMES.fullmatch(label(text)))


def is_person(text: str) -> bool:
    words = text.split()
    capitals = all(word[0].isupper() for word in words[1:])
    return 0 < len(words) <= _LONGEST_NAME_WORDS and capitals and is_likely_name(words[0])


def is_total(row: Row) -> bool:
    first, *rest = row.filled
    return bool(rest and _TOTAL.fullmatch(label(first)) and all(map(_FIGURE.fullmatch, rest)))


def values(rows: Iterable[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row[column])]


def width(rows: Iterable[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def mostly(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)


def nearly_all(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return bool(texts) and sum(bool(test(text)) for text in texts) >= _NEARLY_ALL * len(texts)


def is_lower_case(text: str) -> bool:
    return text[:1].islower()


def is_capitalised(text: str) -> bool:
    return text[:1].isupper()


def holds_stamps(texts: Sequence[str]) -> bool:
    """Dates, times, and e-mail or web addresses."""
    return nearly_all(_STAMP.fullmatch, texts)


def holds_bookkeeping(texts: Sequence[str]) -> bool:
    """Stamps, or nothing but figures, ticks or grades."""
    if holds_stamps(texts):
        return True
    return len(texts) >= _FEWEST_TO_JUDGE and any(all(map(kind.fullmatch, texts)) for kind in (_FIGURE, _GRADE))


def repeats(texts: Sequence[str]) -> bool:
    """Entries differ, but a third or more of a column of names or categories is repeats."""
    return bool(texts) and 3 * len(set(map(str.casefold, texts))) <= 2 * len(texts)


def letter(column: int) -> str:
    """As a spreadsheet names it."""
    ahead, last = divmod(column, 26)
    return (letter(ahead - 1) if ahead else "") + chr(ord("A") + last)
