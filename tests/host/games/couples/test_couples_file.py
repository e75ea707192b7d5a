import pytest

from host.errors import BadInput
from host.games.couples.couples_file import read_couples
from host.players.clean_text import MAX_ENTRIES

PLAYERS = ["Ann", "Zoë", "O'Brien"]
COUPLES = {"Ann": [("salt", "pepper"), ("bat", "glove")], "Zoë": [("café", "milk")], "O'Brien": [("ball", "basket")]}
HEADER = "author,first,second\n"
ROWS = "Ann,salt,pepper\nZoë,café,milk\nAnn,bat,glove\nO'Brien,ball,basket\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "couples.csv"
        path.write_bytes(text.encode(encoding))
        return read_couples(path, PLAYERS)

    return read


def by_row(change, text=HEADER + ROWS):
    return "\n".join(",".join(change(line.split(","))) for line in text.splitlines())


EXPORTS = {
    "clean": HEADER + ROWS,
    "no header": ROWS,
    "header in capitals": " Author , FIRST,Second\n" + ROWS,
    "header in other words": "Player,Item 1,Item 2\n" + ROWS,
    "title": "Couples, for Friday, 8pm\n\n" + HEADER + ROWS,
    "title from Numbers": "Table 1\n" + HEADER + ROWS,
    "title and no header": "Ann's couples,,\n,,\n" + ROWS,
    "empty rows": ",,\n" + (HEADER + ROWS).replace("\n", "\n,,\n\n"),
    "empty columns": by_row(lambda cells: ["", *cells, "", ""], ROWS),
    "columns in another order": by_row(lambda cells: cells[::-1]),
    "a column of notes": by_row(lambda cells: [*cells, "notes"]),
    "row numbers": by_row(lambda cells: ["#" if cells[0] == "author" else "1", *cells]),
    "all in quotes": by_row(lambda cells: [f' "{cell}"' for cell in cells]),
    "two files joined": HEADER + ROWS.replace("Ann,bat", HEADER + "Ann,bat"),
    "Excel's hint": "sep=,\n" + HEADER + ROWS,
    "authors spelled loosely": ROWS.replace("Ann", "ANN").replace("Zoë", "zoe").replace("O'B", "o’b"),
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_reads_like_the_clean_file(read, export, separator):
    assert read(EXPORTS[export].replace(",", separator)) == COUPLES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_read_alike(read, encoding):
    assert read((HEADER + ROWS).replace("\n", "\r\n").replace("'", "’"), encoding) == COUPLES


def test_an_item_may_hold_a_separator_or_a_line_break(read):
    expected = {"Ann": [("Paris, Texas", "ice cream")]}
    assert read('Ann,"Paris, Texas","ice\ncream"\n') == read("Ann;Paris, Texas;ice cream\n") == expected
    assert read("Ann;one, two, three;go\n") == {"Ann": [("one, two, three", "go")]}


def test_two_authors_may_use_the_same_item(read):
    assert read("Ann,bat,ball\nZoë,ball,chain") == {"Ann": [("bat", "ball")], "Zoë": [("ball", "chain")]}


REFUSALS = [
    (HEADER + ROWS + "Dan,cup,saucer", 'line 6: The author "Dan" is not playing. The players are Ann, Zoë'),
    ("Dan,cup,saucer\n" + ROWS, 'line 1: The author "Dan"'),
    (ROWS + "\nann,Salt,sea", r'line 6: Ann uses "Salt" twice \(first on line 1\)'),
    ("Ann,pear,tree\nAnn,pair,shoes", 'line 2: Ann\'s "pair" sounds the same as "pear" on line 1'),
    ("Ann,mouse,mice", "line 1: .*sounds the same"),
    ("Ann,cup\n" + ROWS, "line 1: Three columns are needed"),
    ("Ann;cup;saucer\n" + ROWS, "line 1: Three columns are needed"),
    (ROWS + ",cup,saucer", "line 5: Three columns are needed"),
    ("salt\npepper\n", "line 1: Three columns are needed"),
    (HEADER + "Ann,Paris, Texas,film", "line 2: There are more than three columns"),
    ('Ann,"cup,saucer\n' + ROWS, "line 1: A quotation mark"),
    (HEADER + "Ann,🎉,party", "line 2: .*said aloud"),
    (HEADER, "no couples"),
    ("", "no couples"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSALS)
def test_a_refusal_names_the_line_and_the_cause(read, text, cause):
    with pytest.raises(BadInput, match=rf"couples\.csv.*{cause}"):
        read(text)


def test_a_file_beyond_the_limit_is_refused(read):
    with pytest.raises(BadInput, match="limit of 5,000 couples"):
        read("Ann,cup,saucer\n" * (MAX_ENTRIES // 2 + 1))
