"""Lists as people type them: an entry a line or several, perhaps numbered, bulleted or explained."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from host.games.files.columns import is_lower_case, is_person, is_theme, mostly, nearly_all, repeats
from host.games.files.marks import RULE, is_note, may_be_marked, unmarked, without_emphasis, without_note
from host.games.files.reading import Reading
from host.games.files.sheet import Sheet
from host.players.clean_text import plain

_SUFFIX = r" (?:[JS]n?r|Inc|Ltd|Esq|Ph\.?D|M\.D|D\.C)\b\.?"  # a comma before one of these never ends an entry
_CELL = re.compile(
    rf'[ ]*["“]((?:[^"”]|"")*)["”][ ]*(?=[,;\t]|$)|((?:\([^()\t]*\)|[^,;\t]|(?<=\d),(?=\d{{3}}\b)|,(?={_SUFFIX}))+)'
)
_BARE_NUMBER = re.compile(r"(\d{1,5})(?: (.+))?")
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] )")
_LABEL = re.compile(r"(?:[\w']+|[^:]*\b(?:words|list)): (?=.)", re.IGNORECASE)
_HEADING = re.compile(r".*:|([=*~-])\1+ .* \1+")
_ANY_LABEL = re.compile(r"[^:]+: (?=.)")
_COUNTED = re.compile(r"(\D+) \d[\d.]*")
_EXPLAINED = re.compile(r"(.+?)(?: [-–—=] |: |—)(.+)")
_JOINING_WORD = re.compile(
    r"\b(?:the|an?|and|or|of|in|on|to|for|with|at|by|from|my|your|is|are|it|i|you|me|we|not|no|up|out)\b"
    r"|['&:(]| [-–—] ",
    re.IGNORECASE,
)
_FEWEST_LINES_FOR_A_HABIT = 3
_FEWEST_WORDS_IN_A_RUN = 4


@dataclass
class Line:
    number: int
    cells: list[str]
    typed: str = ""
    """As it stood, unless quotation marks or a spreadsheet's cells show where its entries end."""
    marked: bool = False
    """It has a number or a bullet."""

    @property
    def text(self) -> str:
        return ", ".join(self.cells)


def typed_lines(texts: Iterable[tuple[int, str]]) -> list[Line]:
    """The lines that may hold entries: not blank, and not marked as a heading or a note."""
    lines = []
    for number, text in texts:
        if text and not is_layout(plain(text).strip(',;" ')):
            text = text if '"' in text else without_note(text)
            found = _CELL.findall(text)
            cells = [cell for quoted, bare in found if (cell := plain(quoted.replace('""', '"') or bare))]
            is_quoted = any(quoted for quoted, _ in found)
            lines += [Line(number, cells, "" if is_quoted else plain(text))] if cells else []
    return lines


def is_layout(text: str) -> bool:
    return not text or is_note(text) or bool(RULE.fullmatch(text) or _HEADING.fullmatch(text))


def without_marks(lines: list[Line]) -> list[Line]:
    for line in lines:
        if may_be_marked(line.cells[0]):
            line.cells = [part for cell in line.cells for part in _NEXT_NUMBER.split(cell)]
    bare = iter(unmarked([cell for line in lines for cell in line.cells]))
    for line in lines:
        cells = [next(bare) for _ in line.cells]
        line.marked = cells[0] != line.cells[0]
        line.cells = [without_emphasis(cell) for cell in cells if cell]
    return _without_row_numbers([line for line in lines if line.cells])


def entries_in(sheet: Sheet, lines: list[Line], reading: Reading) -> list[Line]:
    """For lines that have lost their marks and headings."""
    if _drop_explanations(lines):
        reading.explained = True
        return lines
    _refuse_runs_of_words(sheet, lines)
    several = [line for line in lines if len(line.cells) > 1]
    if len(lines) - len(several) >= max(_FEWEST_LINES_FOR_A_HABIT, len(several) + 1):
        _query_commas(sheet, several, reading)
    all_labelled = len(several) > 1 and all(_ANY_LABEL.match(line.cells[0]) for line in several)
    for line in several:
        _read_as_a_sentence(line.cells, _ANY_LABEL if all_labelled else _LABEL)
    return lines


def _query_commas(sheet: Sheet, several: list[Line], reading: Reading) -> None:
    """In a list of one entry a line, only plain words or a long run of them are plainly several."""
    for line in several:
        if "," not in line.typed or _LABEL.match(line.cells[0]):
            continue
        is_plain = all(map(is_lower_case, line.cells)) and not _JOINING_WORD.search(line.text)
        if not is_plain and len(line.cells) < _FEWEST_WORDS_IN_A_RUN:
            cure = "Put quotation marks round one entry, or give each its own line."
            raise sheet.refusal(f"This could be one entry with a comma in it, or several. {cure}", line.number)
        reading.split.append(line.number)


def _read_as_a_sentence(cells: list[str], labels: re.Pattern[str]) -> None:
    """Such as "Ann: apple, pear, and plum."."""
    cells[0] = cells[0][label.end() :] if (label := labels.match(cells[0])) else cells[0]
    cells[-1] = re.sub(r"^([^.,]+)\.$", r"\1", cells[-1].removeprefix("and "))


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """Bare numbers are entries ("7 Up", "1984"), unless they count the lines from one."""
    numbered = [(line, match) for line in lines if (match := _BARE_NUMBER.fullmatch(line.cells[0]))]
    counts = [int(match[1]) for _, match in numbered]
    if len(counts) < max(2, len(lines) - 2) or counts != list(range(1, len(counts) + 1)):
        return lines
    if all(match[2] or len(line.cells) > 1 for line, match in numbered[:2]):
        for line, match in numbered:
            line.cells[:1] = [match[2]] if match[2] else []
            line.marked = True
    return [line for line in lines if line.cells]


def _drop_explanations(lines: list[Line]) -> bool:
    """True for a list of "anchor - holds a ship" or "anchor 120". A list of "Ann - anchor" loses its names instead."""
    counted = [match for line in lines if (match := _COUNTED.fullmatch(line.text)) and match[1].islower()]
    if len(counted) == len(lines) >= _FEWEST_LINES_FOR_A_HABIT and not repeats([match[1] for match in counted]):
        for line, count in zip(lines, counted, strict=True):
            line.cells = [count[1]]
        return True
    parts = [(line, match) for line in lines if (match := _EXPLAINED.fullmatch(line.cells[0]))]
    if len(parts) < 2 or 2 * len(parts) <= len(lines):
        return False
    before, after = ([match[side] for _, match in parts] for side in (1, 2))
    if mostly(lambda name: (is_person(name) and " " not in name and not name.islower()) or is_theme(name), before):
        for line, match in parts:
            line.cells[0] = match[2]
        return False
    is_prose = mostly(lambda text: " " in text and text.split()[-1].islower() and _JOINING_WORD.search(text), after)
    is_glossed = (
        len(parts) == len(lines) and all(map(is_lower_case, after)) and not any(line.cells[1:] for line in lines)
    )
    is_glossed = is_glossed and not repeats(before)
    if (is_prose or is_glossed) and not nearly_all(lambda text: len(text.split()) > 2, before):
        for line, match in parts:
            line.cells = [match[1]]
        return True
    return False


def _refuse_runs_of_words(sheet: Sheet, lines: list[Line]) -> None:
    """A phrase of four words nearly always has a small one that joins them."""
    runs = [
        line
        for line in lines
        if line.typed
        and len(line.cells) == 1
        and len(line.text.split()) >= _FEWEST_WORDS_IN_A_RUN
        and not _JOINING_WORD.search(line.text)
    ]
    if 2 * len(runs) > len(lines):
        cure = "Put commas between words, or quotation marks round a phrase."
        raise sheet.refusal(f"This could be one long entry, or words with only spaces between. {cure}", runs[0].number)
