import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from host.errors import BadInput
from host.games.couples.couples_file import read_couples
from host.games.memory.word_file import read_words
from tests.host.games.files.sheets import cases

WORDS, COUPLES = cases("word_sheets.txt"), cases("couple_sheets.txt")


def words_in(path):
    return "|".join(read_words(path))


def couples_in(path):
    couples = read_couples(path, ())
    return " / ".join(f"{author}: {', '.join(map('+'.join, own))}" for author, own in couples.items())


def check(read, path, expected):
    if expected.startswith("refused: "):
        with pytest.raises(BadInput, match=expected.removeprefix("refused: ")):
            read(path)
    else:
        assert read(path) == expected


@pytest.mark.parametrize("name", WORDS)
def test_a_word_file_gives_its_words_or_a_refusal(tmp_path, name):
    content, expected = WORDS[name]
    (tmp_path / "file").write_text(content, encoding="utf-8")
    check(words_in, tmp_path / "file", expected)


@pytest.mark.parametrize("name", COUPLES)
def test_a_couples_file_gives_its_couples_or_a_refusal(tmp_path, name):
    content, expected = COUPLES[name]
    (tmp_path / "file").write_text(content, encoding="utf-8")
    check(couples_in, tmp_path / "file", expected)


TABLES = [
    (read, *sheets[name])
    for read, sheets in ((words_in, WORDS), (couples_in, COUPLES))
    for name in sheets
    if name.startswith(("a form", "side by side", "a column for each", "a row", "two columns"))
    and "\t" not in sheets[name][0]
]


@pytest.mark.parametrize(("read", "content", "expected"), TABLES)
def test_a_table_reads_alike_with_any_separator_and_as_a_workbook(tmp_path, read, content, expected):
    rows, path = list(csv.reader(io.StringIO(content))), tmp_path / "file"
    for separator, quoting in ((";", csv.QUOTE_MINIMAL), ("\t", csv.QUOTE_MINIMAL), (",", csv.QUOTE_ALL)):
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
        check(read, path, expected)
    workbook = Workbook()
    for row in rows:
        workbook.active.append([cell or None for cell in row])
    workbook.save(path)
    check(read, path, expected.replace("line", "row"))


CELLS = [
    "",
    "",
    "Ida",
    "Tom",
    "Name",
    "Word",
    "Words",
    "first",
    "second",
    "Couple",
    "1",
    "2.",
    "#",
    "lock & key",
    "pen",
]
CELLS += ["Ida's couples", "Tom:", "3/14/2026 18:02", '"a\nb"', '"', "- ", "Total", "Timestamp", "Ida: ink", "---", "&"]
TEXTS = st.lists(st.lists(st.sampled_from(CELLS), max_size=5).map(",".join), max_size=5).map("\n".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(TEXTS, st.sampled_from([words_in, couples_in]))
def test_any_table_gives_entries_or_a_refusal(tmp_path_factory, text, read):
    path = tmp_path_factory.getbasetemp() / "any-table.csv"
    path.write_text(text, encoding="utf-8")
    try:
        result = read(path)
    except BadInput as refusal:
        result = str(refusal)
        assert "any-table.csv" in result
    assert result and result.isprintable()
