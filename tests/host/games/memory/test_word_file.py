import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.errors import BadInput
from host.games.memory.word_file import read_words
from host.players.clean_text import MAX_ENTRIES, MAX_FILE_BYTES

WORDS = ["apple", "ice cream", "café", "baker's dozen"]
CLEAN = "apple\nice cream\ncafé\nbaker's dozen\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "words.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_words(path)

    return read


def each(template, between="\n"):
    return between.join(template.format(n=n, word=word, letter="abcd"[n - 1]) for n, word in enumerate(WORDS, 1))


LAYOUTS = [
    *(between.join(WORDS) for between in ("\n", "\r\n", "\r", "\n\n", ",", ", ", ";", "\t", ",\n", "\n---\n")),
    *(each(f"{mark}{{word}}") for mark in ("- ", "-", "* ", "• ", "•\t", "\uf0b7\t", "– ", "- [ ] ", "☐ ", "  ")),
    *(each(f"{mark}{{word}}") for mark in ("{n}. ", "{n}.", "{n}) ", "({n}) ", "{n} - ", "{n}: ", "{n} ", "{n}\t")),
    *(each(template) for template in ("{n},{word}", "{n}.\t{word}", "{letter}) {word}", '"{word}"', "{word},,")),
    each("{n}. {word}", between=" "),
    each('"{word}"', between=", "),
    "apple, ice cream\ncafé; baker's dozen",
    "Ann: apple, ice cream, café, and baker's dozen.",
    each("{n}. {word}") + "\n5.\n6.\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_like_the_clean_file(read, layout):
    assert read(layout) == WORDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", [WORDS, ["é"], ["Zoë", "piñata"], ["crème brûlée", "naïve", "façade"], ["ab"]])
def test_every_encoding_reads_alike(read, encoding, words):
    assert read("\r\n".join(words).replace("'", "’").encode(encoding)) == words


def test_big_endian_utf16_reads_alike(read):
    assert read(f"\ufeff{CLEAN}".encode("utf-16-be")) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        *(title + CLEAN for title in ("# Food\n", "Food:\n", "Food\n====\n", "Ann's words\n", "WORD LIST\n\n")),
        *(title + CLEAN for title in ("Word\n", "words\n", "Food\n\n", "party list\n\n", "Friday\n\nWord\n")),
        "food\n" + each("- {word}"),
        "Food\nFriday\n" + each("{n} {word}"),
        "Food\n" + ", ".join(WORDS),
        "No.,Word\n" + each("{n},{word}"),
        "Friday\nPlayer;Word;Notes\n" + each("Ann;{word};easy, too"),
        f"```\n{CLEAN}```",
        "Ann:\napple\nice cream\n\nBob:\ncafé\nbaker's dozen",
    ],
)
def test_titles_are_left_out(read, text):
    assert read(text) == WORDS


@pytest.mark.parametrize("first", ["Paris", "New York", "word", "shopping list", "Game of Thrones", "party", "list"])
def test_a_first_entry_is_not_mistaken_for_a_title(read, first):
    assert read(f"{first}\n{CLEAN}") == [first, *WORDS]
    assert read(f"{first}\n\n" + "\n\n".join(WORDS)) == [first, *WORDS]


def test_a_gap_alone_does_not_make_a_title(read):
    assert read(f"pear\n\n{CLEAN}") == ["pear", *WORDS]
    with pytest.raises(BadInput, match="line 1: This could be a title or an entry"):
        read("Paris\n\nRome\nOslo\n")


def test_entries_that_look_like_layout_are_kept(read):
    entries = ["7 Up", "101 Dalmatians", "3.14", "1984", "1,000 miles", "Dr. Who", "Star Wars: Hope", "#1 fan", "-5"]
    assert read("\n".join(entries)) == entries
    assert read('"Washington, D.C.", <b>pear</b>') == ["Washington, D.C.", "<b>pear</b>"]
    assert read("1\n2\n3\n") == ["1", "2", "3"]


def test_a_repeated_entry_counts_once(read):
    assert read(CLEAN + "Apple\n") == WORDS


def spreadsheet():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        zipped.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


REFUSALS = {
    "line 3: .*said aloud": "apple\n\n🎉\npear",
    "line 2: .*too long": "apple\n" + "pear " * 30,
    "no words": b"",
    "holds no words": "# Food\n\n",
    "spreadsheet cannot be read": spreadsheet(),
    "formatted document": rb"{\rtf1\ansi apple}",
    "not a text file": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "limit of 1 MB": b"a" * (MAX_FILE_BYTES + 1),
    "limit of 10,000 entries": "cat\n" * (MAX_ENTRIES + 1),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(read, cause):
    with pytest.raises(BadInput, match=rf"words\.txt.*{cause}"):
        read(REFUSALS[cause])


def test_a_folder_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(BadInput, match="is a folder"):
        read_words(tmp_path)
    with pytest.raises(BadInput, match=r"nope\.txt: There is no such file"):
        read_words(tmp_path / "nope.txt")


PIECES = [*'\n\n\n,;\t"#-:.) 12é\x1b', "Word", "apple", "Paris", "===", "and "]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=20).map(lambda p: "".join(p).encode()))
def test_any_file_gives_printable_words_or_a_refusal(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any-words.txt"
    path.write_bytes(content)
    try:
        texts = read_words(path)
    except BadInput as refusal:
        texts = [str(refusal)]
    assert texts
    assert all(text and text.isprintable() for text in texts)
