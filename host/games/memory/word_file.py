"""Word lists: an entry a line or several, perhaps numbered or bulleted, perhaps under a title."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from host.errors import BadInput
from host.games.text_file import at_line, read_lines, refusal
from host.players.clean_text import MAX_ENTRIES, clean_entry, plain

_CELL = re.compile(r'[ ]*["“]((?:[^"”]|"")*)["”][ ]*(?=[,;\t]|$)|((?:[^,;\t]|(?<=\d),(?=\d{3}\b))+)')
_MARKER = re.compile(
    r"(?:[-*+>]\s+)?\[[ xX]?\]\s*"  # a tick box
    r"|[•·◦▪■●○‣⁃☐☑✓✔→]\s*|[*+>]\s+|[-–—](?:\s+|(?=[^\W\d]))|\*(?=[^*]+$)"
    r"|\(?(?:\d{1,5}|[a-z])\)\s*|#?\d{1,5}(?:[.:](?!\d)\)?\s*|\s+[-–—]\s+)"
)
_BARE_NUMBER = re.compile(r"(\d{1,5})(?: (.+))?")
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] )")
_LABEL = re.compile(r"(?:[\w']+|[^:]*\b(?:words|list)): (?=.)", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~ ]{3,}")
_HEADING = re.compile(r"#+(?: .*|[^\d#].*)?|.*:|sep=|([=*~-])\1+ .* \1+")
_CALLS_ITSELF_A_LIST = re.compile(r".*\bwords\b.*|.*\bword ?list\b.*|entries", re.IGNORECASE)
_WORD_COLUMN = re.compile(r"words?|entry|entries|items?", re.IGNORECASE)
_OTHER_COLUMN = re.compile(r"|#|no\.?|number|notes?|remarks?|comments?|category|author|player|name", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(?:list|memory|game|party|round|hat|table|sheet)\d*\b", re.IGNORECASE)
_HEADER_LINES = 5  # how far down a header may stand, under a title
_LONGEST_ROW = 10_000


@dataclass
class _Line:
    number: int
    cells: list[str]
    marked: bool
    """It has a number or a bullet."""

    @property
    def text(self) -> str:
        return ", ".join(self.cells)


def read_words(path: Path) -> list[str]:
    """The file's entries in order, each once."""
    lines = _lines(_only_the_word_column(read_lines(path)))
    if sum(len(line.cells) for line in lines) > MAX_ENTRIES:
        raise refusal(path, f"It has more than the limit of {MAX_ENTRIES:,} entries. Use a shorter list.")
    if len(lines) > 1:
        with at_line(path, lines[0].number):
            lines = lines[_title_lines(lines) :]
    words: dict[str, str] = {}
    for line in lines:
        with at_line(path, line.number):
            for word in map(clean_entry, line.cells):
                words.setdefault(word.casefold(), word)
    if not words:
        raise refusal(path, "It holds no words. Write one on each line.")
    return list(words.values())


def _only_the_word_column(texts: list[str]) -> list[str]:
    """A sheet whose header names other columns too, with all but the words blanked out."""
    for top, text in enumerate(texts[:_HEADER_LINES]):
        names = [name.strip('" ') for name in re.split("[,;\t]", text)]
        ours = [index for index, name in enumerate(names) if not _OTHER_COLUMN.fullmatch(name)]
        if len(ours) == 1 and _WORD_COLUMN.fullmatch(names[ours[0]]) and sum(map(bool, names)) > 1:
            separator = max(",;\t", key=text.count)
            rows = (next(csv.reader([row[:_LONGEST_ROW]], delimiter=separator)) for row in texts[top + 1 :])
            words = ("".join(row[ours[0] : ours[0] + 1]).replace('"', '""') for row in rows)
            return [""] * top + ["#"] + [f'"{word}"' for word in words]
    return texts


def _lines(texts: list[str]) -> list[_Line]:
    """The lines that may hold entries: not blank, and not marked as a heading."""
    lines: list[_Line] = []
    for number, text in enumerate(texts, start=1):
        bare = plain(text).strip(',;" ') if text else ""
        if _RULE.fullmatch(bare):
            if len(lines) == 1 and lines[0].number == number - 1 and _is_underlined(lines[0], texts[number:]):
                lines.clear()
        elif bare and not _HEADING.fullmatch(bare) and (line := _split(number, text)).cells:
            lines.append(line)
    _drop_row_numbers(lines)
    return lines


def _is_underlined(line: _Line, following: list[str]) -> bool:
    """Not so if the list has rules between all its entries."""
    return not line.marked and not (len(following) > 1 and _RULE.fullmatch(following[1]))


def _split(number: int, text: str) -> _Line:
    cells = [plain(in_quotes.replace('""', '"') or bare) for in_quotes, bare in _CELL.findall(text)]
    cells = [cell for cell in cells if cell]
    marked = bool(cells and _MARKER.match(cells[0]))
    if marked:
        cells = [part for cell in cells for part in _NEXT_NUMBER.split(cell)]
    cells = [cell[marker.end() :] if (marker := _MARKER.match(cell)) else cell for cell in cells]
    cells = [cell for cell in cells if cell]
    if len(cells) > 1:  # written as a sentence: "Ann: apple, pear, and plum."
        cells[0] = cells[0][label.end() :] if (label := _LABEL.match(cells[0])) else cells[0]
        cells[-1] = re.sub(r"^([^.]+)\.$", r"\1", cells[-1].removeprefix("and "))
    return _Line(number, cells, marked)


def _drop_row_numbers(lines: list[_Line]) -> None:
    """Bare numbers are entries ("7 Up", "1984"), unless they count the lines from one."""
    numbered = [(line, match) for line in lines if (match := _BARE_NUMBER.fullmatch(line.cells[0]))]
    counts = [int(match[1]) for _, match in numbered]
    if len(counts) < max(2, len(lines) - 2) or counts != list(range(1, len(counts) + 1)):
        return
    if all(match[2] or len(line.cells) > 1 for line, match in numbered[:2]):
        for line, match in numbered:
            line.cells[:1] = [match[2]] if match[2] else []
            line.marked = True
        lines[:] = [line for line in lines if line.cells]


def _title_lines(lines: list[_Line]) -> int:
    """How many lines at the top are a title or a column's name. It takes evidence: they may be entries."""
    unmarked = next((index for index, line in enumerate(lines) if line.marked), len(lines))
    if 0 < unmarked <= min(3, len(lines) // 2) and all(line.marked for line in lines[unmarked:]):
        return unmarked
    first, second, rest = lines[0], lines[1], lines[1:]
    if first.marked:
        return 0
    if len(rest) > 1 and _names_a_column(second, rest[1:]) and second.number > first.number + 1:
        return 2
    if _names_a_column(first, rest) or (len(first.cells) == 1 and _CALLS_ITSELF_A_LIST.fullmatch(first.text)):
        return 2 if len(rest) > 1 and _names_a_column(second, rest[1:]) else 1
    if len(first.cells) > 1 or not _stands_apart(first, rest):
        return 0
    if _TITLE_WORD.search(first.text) and not (first.text.islower() and " " not in first.text):
        return 1
    if not first.text[0].isupper():
        return 0
    if _mostly_lower_case(rest):
        return 1
    raise BadInput("This could be a title or an entry. Put # before a title, or lay out an entry like the others.")


def _names_a_column(line: _Line, rest: list[_Line]) -> bool:
    unlike_the_entries = line.text[0].isupper() and _mostly_lower_case(rest)
    return bool(_WORD_COLUMN.fullmatch(line.text)) and (unlike_the_entries or line.text.casefold() == "words")


def _stands_apart(first: _Line, rest: list[_Line]) -> bool:
    if all(len(line.cells) > 1 for line in rest):
        return True
    gap = rest[0].number - first.number
    return len(rest) > 1 and gap > rest[1].number - rest[0].number


def _mostly_lower_case(lines: list[_Line]) -> bool:
    cells = [cell for line in lines for cell in line.cells]
    return sum(cell[0].islower() for cell in cells) > len(cells) / 2
