import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.channels.stock import stock_sentences
from host.games.memory.word_bank import word_bank
from models import piper
from voice.synthesis.phonemes import phonemes


@pytest.fixture(scope="module")
def symbols():
    return set(json.loads(piper.ensure().with_suffix(".onnx.json").read_bytes())["phoneme_id_map"])


@pytest.mark.parametrize(
    ("text", "sounds"),
    [
        ("rabbit", "ɹˈabɪt"),
        ("abbot", "ˈabət"),
        ("The owl, the cat.", "ðɪ ˈaʊl, ðə kˈat."),
        ("lot palm thought", "lˈɒt pˈɒːm θˈɔːt"),
        ("lava larder", "lˈɒːvʌ lˈɑːdə"),
    ],
)
def test_words_sound_as_the_voice_learned_them(text, sounds):
    assert phonemes(text) == sounds


@pytest.mark.parametrize(
    ("written", "said"),
    [("25 points", "twenty five points"), ("the 3rd", "the third"), ("Zoë", "Zoe"), ("I'll read.", "I'll reed."),
     ("You have read.", "You have red."), ("the lead", "the leed")],
)  # fmt: skip
def test_text_is_read_as_a_person_would(written, said):
    assert phonemes(written) == phonemes(said)


@pytest.mark.parametrize("name", ["Oluwaseun", "Þóra", "Наташа", "李明", "JJ", "Blorptastic"])
def test_a_name_that_no_dictionary_has_is_still_said_with_a_stress(name):
    assert "ˈ" in phonemes(name)


def test_the_voice_has_every_sound_of_the_bank_and_the_stock_lines(symbols):
    sounds = [phonemes(text, american=True) for text in (*word_bank(clear_voice=True), *stock_sentences())]
    assert all(sounds) and set("".join(sounds)) <= symbols


@settings(derandomize=True, max_examples=150, deadline=None)
@given(text=st.text(max_size=30) | st.text("aeioy'-.é1 AXqz", max_size=20), american=st.booleans())
def test_any_text_gives_only_sounds_that_the_voice_has(symbols, text, american):
    assert set(phonemes(text, american=american)) <= symbols - set("^$_")
