"""Lines of text as a table: CSV with any usual separator, or a table in Markdown."""

import csv
import re
from pathlib import Path

from host.games.files.marks import RULE
from host.games.files.sheet import Row, Sheet, refusal, row_of

SEPARATORS = "\t;|,"  # of two that fit equally well, the one less likely inside an entry comes first

_QUOTED = re.compile(r'"[^"]*"')
_EXCELS_HINT = re.compile(r'"?sep=.?"?\s*')
_CHAT_STAMP = re.compile(
    r"^\[?[\d/.:, -]{10,24}(?:\s?[AP]M)?(?:[\d/., ]{8,12})?(?:\]| -) (?=[^:]{1,40}: )", re.IGNORECASE
)


def sheet_of_text(path: Path, lines: list[str]) -> Sheet:
    lines = ["" if _EXCELS_HINT.fullmatch(line) else _CHAT_STAMP.sub("", line) for line in lines]
    # The blank line at the end is swallowed only by a quotation mark that is still open.
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=separator_of(lines), skipinitialspace=True)
    rows: list[Row] = []
    line, open_quote = 1, None
    try:
        for cells in reader:
            runs_on = any("\n" in cell and cell.count('"') % 2 for cell in cells)
            if runs_on or (cells and reader.line_num > len(lines)):
                open_quote = open_quote or line
            rows.append(row_of(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, "A cell is far too long. Look for a quotation mark that is not closed.", line) from error
    rows = [row for row in rows if not all(RULE.fullmatch(cell.strip(":")) for cell in row.filled)]
    return Sheet(str(path), rows, text=lines, open_quote=open_quote)


def separator_of(lines: list[str]) -> str:
    """The mark that most lines have."""
    bare = _QUOTED.sub("", "\n".join(lines)).splitlines()

    def fit(mark: str) -> tuple[int, bool, int]:
        counts = [line.count(mark) for line in bare if mark in line]
        steady = mark != "," and len(counts) > 1 and len(set(counts)) == 1
        return len(counts), steady, sum(min(count, 2) for count in counts)

    return max(SEPARATORS, key=fit) if any(fit(mark)[0] for mark in SEPARATORS) else ","
