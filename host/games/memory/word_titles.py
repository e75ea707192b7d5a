"""Titles and section headings that have no mark. Leaving one out takes evidence, since it may be an entry."""

import re
from itertools import pairwise

from host.errors import BadInput
from host.games.files.columns import is_capitalised, is_lower_case, is_person, is_theme, label, mostly
from host.games.files.marks import RULE
from host.games.files.sheet import Sheet
from host.games.memory.word_list import Line

_SOMEONES_LIST = re.compile(
    r"(?:.+'s?|my|our) (?:\d+ )?(?:words|list|entries)|words (?:for|from|by) .+|.*\b(?:word ?list|list of words)\b.*",
    re.IGNORECASE,
)
_SPEAKS_OF_WORDS = re.compile(r".*\bwords\b.*|entries", re.IGNORECASE)
_WORD_COLUMN = re.compile(r"words?|entry|entries|items?", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(?:list|memory|game|party|round|hat|table|sheet)\d*\b", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^\]]{2,}\]")
_LONGEST_TITLE_LINES = 3


def without_headings(sheet: Sheet, lines: list[Line]) -> list[Line]:
    if len(lines) < 2:
        return lines
    headings = _underlined(sheet, lines) or _above_bullets(lines) or _opening_sections(sheet, lines)
    headings = headings or _running_sections(sheet, lines)
    headings |= {line.number for line in lines if _BRACKETED.fullmatch(line.text)}
    if lines[0].number not in headings:
        headings |= {line.number for line in lines[: _title_lines(sheet, lines)]}
    if headings:  # Where one section has a heading, the next has too.
        headings |= {line.number for line in lines[:-1] if not line.marked and is_someones_list(line.text)}
    *kept, last = [line for line in lines if line.number not in headings] or lines[-1:]
    signs_off = (
        len(kept) > 1 and not last.marked and all(line.marked for line in kept) and last.number > kept[-1].number + 1
    )
    return kept if signs_off or last.number in headings else [*kept, last]


def is_someones_list(text: str) -> bool:
    """Such as "Ann's words" or "Easy words", but not "Famous last words"."""
    if "," in text or not re.search(r"words|list|entries", text, re.IGNORECASE):
        return False
    others = [word for word in label(text).split() if word not in ("words", "the", "some") and not word.isdigit()]
    has_a_theme = any(map(is_theme, others)) or all(map(is_person, others))
    if _SOMEONES_LIST.fullmatch(text):
        return "words" in text.casefold() or "word" in label(text) or is_person(text.split("'")[0])
    return bool(_SPEAKS_OF_WORDS.fullmatch(text)) and has_a_theme


def _underlined(sheet: Sheet, lines: list[Line]) -> set[int]:
    """None if the list has rules between all its entries."""
    rules = {number for number, text in enumerate(sheet.text or (), start=1) if RULE.fullmatch(text.strip(',;" \t'))}
    taken = {line.number for line in lines}
    return {
        line.number
        for line in lines
        if line.number + 1 in rules
        and not line.marked
        and not taken & {line.number - 1, line.number - 2 if line.number - 1 in rules else 0}
        and line.number + 3 not in rules
    }


def _above_bullets(lines: list[Line]) -> set[int]:
    """In a list with bullets or numbers, a line without is a heading, if the list opens with one."""
    top = next((index for index, line in enumerate(lines) if line.marked), 0)
    plain = [line for line in lines[:-1] if not line.marked]
    each_heads_some = all(line.marked or after.marked for line, after in pairwise(lines[top:]))
    if 0 < top <= _LONGEST_TITLE_LINES and 2 * len(plain) <= len(lines) and each_heads_some:
        return {line.number for line in plain}
    return set()


def _opening_sections(sheet: Sheet, lines: list[Line]) -> set[int]:
    """The first line of every block between blank lines, where all of those are unlike the entries under them."""
    starts = [0, *(index for index in range(1, len(lines)) if lines[index].number > lines[index - 1].number + 1)]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    title = blocks.pop(0) if len(blocks[0]) == 1 else []
    if len(blocks) < 2 or any(len(block) < 2 or len(block[0].cells) > 1 or block[0].marked for block in blocks):
        return set()
    heads = [block[0].text for block in blocks]
    entries = [cell for block in blocks for line in block[1:] for cell in line.cells]
    capitals = all(map(is_capitalised, heads))
    lower_below = mostly(is_lower_case, entries)
    named = mostly(lambda head: is_person(head) or is_theme(head) or is_someones_list(head), heads)
    shouted = all(map(str.isupper, heads)) and not mostly(str.isupper, entries)
    if shouted or (named and (capitals or not any(map(is_capitalised, heads))) and not mostly(is_person, entries)):
        return {line.number for line in (*title, *(block[0] for block in blocks))}
    if capitals and lower_below:
        raise _could_be_either(sheet, blocks[-1][0])
    return set()


def _running_sections(sheet: Sheet, lines: list[Line]) -> set[int]:
    """Headings with no blank line above: the only capitalised lines, each a theme or a name over several entries."""
    heads = [at for at, line in enumerate(lines) if not is_lower_case(line.text)]
    if len(heads) < 2 or heads[0] or any(end - start < 3 for start, end in pairwise([*heads, len(lines)])):
        return set()
    if all(is_theme(lines[at].text) for at in heads):
        return {lines[at].number for at in heads}
    if all(is_person(lines[at].text) and " " not in lines[at].text for at in heads):
        raise _could_be_either(sheet, lines[heads[-1]])
    return set()


def _title_lines(sheet: Sheet, lines: list[Line]) -> int:
    """How many lines at the top are a title or a column's name."""
    first, second, rest = lines[0], lines[1], lines[1:]
    if first.marked:
        return 0
    over_a_column = len(rest) > 1 and _names_a_column(second, rest[1:])
    speaks_of_words = len(first.cells) == 1 and bool(_SPEAKS_OF_WORDS.fullmatch(first.text))
    if over_a_column and (second.number > first.number + 1 or speaks_of_words):
        return 2
    if _names_a_column(first, rest) or is_someones_list(first.text):
        return 2 if over_a_column else 1
    if len(first.cells) > 1 or all(": " in line.cells[0] for line in lines):
        return 0
    if not _stands_apart(first, rest):
        if speaks_of_words and not (sheet.text and not first.typed):
            raise _could_be_either(sheet, first)
        return 0
    if speaks_of_words or (_TITLE_WORD.search(first.text) and not (first.text.islower() and " " not in first.text)):
        return 1
    if not is_capitalised(first.text):
        return 0
    if _mostly_lower_case(rest):
        return 1
    raise _could_be_either(sheet, first)


def _could_be_either(sheet: Sheet, line: Line) -> BadInput:
    cure = "Put # before a title, or move an entry down among the others."
    return sheet.refusal(f"This could be a title or an entry. {cure}", line.number)


def _names_a_column(line: Line, rest: list[Line]) -> bool:
    if not _WORD_COLUMN.fullmatch(line.text):
        return False
    return line.text.casefold() in ("words", "entries") or (is_capitalised(line.text) and _mostly_lower_case(rest))


def _stands_apart(first: Line, rest: list[Line]) -> bool:
    if all(len(line.cells) > 1 for line in rest):
        return True
    gap = rest[0].number - first.number
    return len(rest) > 1 and gap > rest[1].number - rest[0].number


def _mostly_lower_case(lines: list[Line]) -> bool:
    return mostly(is_lower_case, [cell for line in lines for cell in line.cells])
