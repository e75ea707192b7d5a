import unicodedata

import pytest

from host.errors import BadInput
from host.players.clean_text import MAX_ENTRY_LENGTH, MAX_NAME_LENGTH, clean_entry, clean_name


@pytest.mark.parametrize("clean", [clean_entry, clean_name])
@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary \t\u00a0Jane\r\n", "Mary Jane"),
        ("O’Brien", "O'Brien"),
        (unicodedata.normalize("NFD", "Zoë"), "Zoë"),
        ("\x1b[31mBob\x1b[0m", "Bob"),
        ("\x1b]0;title\x07Bob\x07", "Bob"),
        ("\u202eAnn\u200b\ufeff\udcff", "Ann"),
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        ("[bold red]Cy[/]", "[bold red]Cy[/]"),
        ("R2-D2", "R2-D2"),
        ("1984", "1984"),
    ],
)
def test_text_is_tidied_and_stays_text(clean, typed, kept):
    assert clean(typed) == kept
    assert clean(kept) == kept


@pytest.mark.parametrize("clean", [clean_entry, clean_name])
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("🎉🎉", "said aloud"),
        ("™", "said aloud"),
        ("℃", "said aloud"),
        ("?!...", "said aloud"),
        (" ", "empty"),
        ("\x1b[2J", "empty"),
    ],
)
def test_what_nobody_can_say_is_refused(clean, typed, cause):
    with pytest.raises(BadInput, match=cause):
        clean(typed)


@pytest.mark.parametrize(("clean", "limit"), [(clean_entry, MAX_ENTRY_LENGTH), (clean_name, MAX_NAME_LENGTH)])
def test_the_limit_is_stated_in_a_short_message(clean, limit):
    assert clean("a" * limit) == "a" * limit
    for length in (limit + 1, 100_000):
        with pytest.raises(BadInput, match=f"at most {limit} characters") as refusal:
            clean("a" * length)
        assert len(str(refusal.value)) < 120
