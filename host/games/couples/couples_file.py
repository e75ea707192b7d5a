"""Couples files: the columns author, first and second, as a spreadsheet exports them or a person types them."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host.errors import BadInput
from host.games.text_file import at_line, read_lines, refusal
from host.players.clean_text import MAX_ENTRIES, clean_entry, plain, quoted
from voice.phonetics import twins

_SEPARATORS = "\t;|,"  # of two that fit equally well, the one less likely inside an item comes first
_COLUMN_NAMES = (
    re.compile(r"authors?|players?|names?|who|by"),
    re.compile(r"(first|1st)(item|card|half|word)?|(item|card|half|word)(1|one|a)"),
    re.compile(r"(second|2nd)(item|card|half|word)?|(item|card|half|word)(2|two|b)|partner"),
)


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class _Columns:
    wanted: tuple[int, ...]
    """Where the author, the first and the second stand."""
    ignored: frozenset[int] = frozenset()
    """Other columns that the header names, such as notes."""


def read_couples(path: Path, players: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """The couples of each author in the file, under the name that `players` gives them."""
    rows = _without_title(_rows(path), players)
    if sum(_header(row) is None for row in rows[: MAX_ENTRIES + 1]) > MAX_ENTRIES // 2:
        raise refusal(path, f"It has more than the limit of {MAX_ENTRIES // 2:,} couples. Use a shorter list.")
    margin = min((row.cells.index(row.filled[0]) for row in rows), default=0)
    columns = _Columns((margin, margin + 1, margin + 2))
    couples: dict[str, list[tuple[str, str]]] = {}
    lines: dict[str, list[int]] = {}
    for row in rows:
        if header := _header(row):
            columns = header
            continue
        with at_line(path, row.line):
            author, first, second = _couple(row, columns, players)
        couples.setdefault(author, []).append((first, second))
        lines.setdefault(author, []).append(row.line)
    if not couples:
        raise refusal(path, "It holds no couples. Write a line such as Ann,salt,pepper for each.")
    for author in couples:
        _refuse_twins(path, author, couples[author], lines[author])
    return couples


def _rows(path: Path) -> list[_Row]:
    lines = [f"{line}\n" for line in read_lines(path)]
    separator = max(_SEPARATORS, key=lambda mark: sum(min(line.count(mark), 2) for line in lines))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cell.count("\n") > 1 for cell in cells):
                raise refusal(path, "A quotation mark is opened and not closed. Close it or remove it.", line)
            rows.append(_Row(line, [plain(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, "A cell is far too long. Look for a quotation mark that is not closed.", line) from error
    return [row for row in rows if row.filled and (_header(row) or not row.filled[0].startswith("#"))]


def _header(row: _Row) -> _Columns | None:
    names = ["".join(filter(str.isalnum, cell.casefold())) for cell in row.cells]
    found = [[index for index, name in enumerate(names) if column.fullmatch(name)] for column in _COLUMN_NAMES]
    if not all(found):
        return None
    wanted = tuple(places[0] for places in found)
    named = {index for index, cell in enumerate(row.cells) if cell or index < min(wanted)}
    return _Columns(wanted, frozenset(named))


def _without_title(rows: list[_Row], players: Sequence[str]) -> list[_Row]:
    """Above a header, all that is no couple is a title. With no header, only a row of one cell can be."""
    header = next((index for index, row in enumerate(rows) if _header(row)), 0)
    for index, row in enumerate(rows):
        opening = re.split(f"[{_SEPARATORS}]", row.filled[0])[0]
        if _player(opening.strip(), players) or (index >= header and len(row.filled) > 1):
            return rows[index:]
    return rows


def _couple(row: _Row, columns: _Columns, players: Sequence[str]) -> tuple[str, str, str]:
    author, first, second = (row.cells[index] if index < len(row.cells) else "" for index in columns.wanted)
    if any(
        cell and index not in columns.wanted and index not in columns.ignored for index, cell in enumerate(row.cells)
    ):
        raise BadInput(
            "There are more than three columns (author, first, second). "
            "Put quotation marks round an item that has a comma in it."
        )
    if not (author and first and second):
        count = sum(map(bool, (author, first, second)))
        raise BadInput(
            f"Three columns are needed (author, first, second), but {count} {'is' if count == 1 else 'are'} filled. "
            "Separate them with commas, semicolons or tabs, the same on every line."
        )
    player = _player(author, players)
    if player is None:
        raise BadInput(f"The author {quoted(author)} is not playing. The players are {', '.join(players)}.")
    return player, clean_entry(first), clean_entry(second)


def _player(author: str, players: Sequence[str]) -> str | None:
    for spelling in (str.casefold, _bare_letters):
        matches = [player for player in players if spelling(player) == spelling(author)]
        if len(matches) == 1:
            return matches[0]
    return None


def _bare_letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _refuse_twins(path: Path, author: str, couples: list[tuple[str, str]], lines: list[int]) -> None:
    cure = "An ask could not tell the cards apart, so change one."
    line_of: dict[str, int] = {}
    for couple, line in zip(couples, lines, strict=True):
        for item in couple:
            if earlier := line_of.get(item.casefold()):
                raise refusal(path, f"{author} uses {quoted(item)} twice (first on line {earlier}). {cure}", line)
            line_of[item.casefold()] = line
    for pair in twins([item for couple in couples for item in couple]):
        (earlier, one), (line, other) = sorted((line_of[item.casefold()], item) for item in pair)
        cause = f"{author}'s {quoted(other)} sounds the same as {quoted(one)} on line {earlier}."
        raise refusal(path, f"{cause} {cure}", line)
