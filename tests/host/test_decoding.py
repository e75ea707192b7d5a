import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.decoding import decoded

PIECES = ["apple", "Zoë", "crème", "baker’s", "€", "£5", "½", "…", "R2-D2", "!!!", "# coding: cp1252", "\x1b[31m"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
)
def test_a_list_that_is_unlike_prose_reads_back_as_written(entries, encoding):
    text = "\n".join(entries)
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides(encoding):
    text = "apple\n" * 100_000 + "café\n"
    assert decoded(text.encode(encoding)) == text


def test_bytes_in_no_known_encoding_give_none():
    assert decoded(b"M\x81ller") is None
