import datetime
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

from host.errors import BadInput
from host.games.couples.couples_file import read_couples
from host.games.files.opening import MAX_UNZIPPED_BYTES
from host.games.memory.word_file import read_word_file, read_words


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


def book(path, change=lambda workbook: None, **sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row if isinstance(row, list) else [row])
    change(workbook)
    workbook.save(path)
    return path


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))


def test_cells_read_as_the_spreadsheet_shows_them(path):
    cells = {
        "1984": (1984.0, "General"),
        "3.14": (3.14, "General"),
        "007": (7, "000"),
        "50%": (0.5, "0%"),
        "$5": (5, '"$"#,##0'),
        "£5": (5, "[$£-809]#,##0"),
        "4 July": (datetime.date(2026, 7, 4), "d-mmm"),
        "12:00": (datetime.time(12), "h:mm"),
        "Paris, Texas": ("Paris, Texas", "General"),
    }

    def set_formats(workbook):
        for (cell,), (_, layout) in zip(workbook["Sheet"], cells.values(), strict=False):
            cell.number_format = layout

    assert read_words(book(path, set_formats, Sheet=[*(value for value, _ in cells.values()), "#N/A"])) == list(cells)


def test_a_formula_gives_its_result_or_a_cure(path):
    book(path, Sheet=["walrus", '=LOWER("OTTER")'])
    with pytest.raises(BadInput, match="Cell A2 has a formula with no result"):
        read_words(path)
    rewrite(path, b'<c r="A2">', b'<c r="A2" t="str">')
    rewrite(path, b"<v />", b"<v>otter</v>")
    assert read_words(path) == ["walrus", "otter"]


@pytest.mark.parametrize(
    ("sheets", "numbers"),
    [
        ({"Ida": ["walrus"], "Tom": ["otter"], "Sheet3": []}, ["1", "2"]),
        ({"Instructions": ["Fill it in"], "Sheet1": ["walrus", "otter"]}, ["2"]),
        ({"Guests": ["Ida"], "Shopping": ["crisps"], "Our words": ["walrus", "otter"]}, ["3"]),
        ({"Sheet1": [["Name", "Word"], ["Ida", "walrus"], ["Tom", "otter"]], "Sheet2": ["crisps"]}, ["1"]),
    ],
)
def test_the_sheets_with_words_are_found_and_named(path, sheets, numbers):
    words, reading = read_word_file(book(path, **sheets))
    assert (words, reading.sheets) == (["walrus", "otter"], numbers)


def test_sheets_that_cannot_be_told_apart_are_refused_unless_hidden(path):
    sheets = {"Sheet1": ["walrus"], "Sheet2": ["crisps"]}
    with pytest.raises(BadInput, match=r'2 sheets.*Put "Words" in the name'):
        read_words(book(path, **sheets))
    assert read_words(book(path, lambda book: setattr(book["Sheet2"], "sheet_state", "hidden"), **sheets)) == ["walrus"]


def test_one_workbook_serves_both_games_and_a_tab_may_name_an_author(path):
    book(path, Words=["walrus"], Couples=[["Ida", "lock", "key"]])
    assert (read_words(path), read_couples(path, ["Ida"])) == (["walrus"], {"Ida": [("lock", "key")]})
    book(path, Ida=[["lock", "key"]], Tom=["pen & ink"])
    assert read_couples(path, ["Tom", "Ida"]) == {"Ida": [("lock", "key")], "Tom": [("pen", "ink")]}


def test_a_refusal_names_the_sheet_and_the_row(path):
    with pytest.raises(BadInput, match=r'book\.xlsx, sheet "Tom", row 2: .*said aloud'):
        read_words(book(path, Ida=["walrus"], Tom=["otter", "🎉"]))


def test_a_wrong_size_in_the_file_loses_no_rows(path):
    rewrite(book(path, Sheet=["walrus", "otter"]), b'ref="A1:A2"', b'ref="A1:A1"')
    assert read_words(path) == ["walrus", "otter"]


def test_a_workbook_that_unzips_too_large_or_is_cut_short_is_refused(path):
    rewrite(book(path, Sheet=["walrus"]), b"walrus", b"w" * MAX_UNZIPPED_BYTES)
    with pytest.raises(BadInput, match="unzips to more than the limit of 10 MB"):
        read_words(path)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(BadInput, match="damaged, or only partly copied"):
        read_words(path)


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        ("word/document.xml", "Word document.*Plain Text"),
        ("content.xml", r"\.ods.*Save it as \.xlsx"),
        ("Index/Document.iwa", "Numbers.*Export To"),
        ("words.txt", "Unzip it"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls.*Save it as \.xlsx"),
        (b"%PDF-1.7", "PDF.*plain text"),
        (rb"{\rtf1 walrus}", "Make Plain Text"),
    ],
)
def test_each_other_kind_of_document_has_its_own_cure(path, content, cure):
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(content, "walrus")
    with pytest.raises(BadInput, match=cure):
        read_words(path)


def test_the_spreadsheet_library_is_not_imported_for_a_text_file(tmp_path):
    (tmp_path / "words.txt").write_text("walrus")
    program = (
        "import pathlib, sys; from host.games.files.opening import read_sheets; "
        "read_sheets(pathlib.Path(sys.argv[1])); sys.exit('openpyxl' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "words.txt"], check=True)
