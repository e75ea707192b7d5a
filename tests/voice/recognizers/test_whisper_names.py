"""Names through the real models, from synthetic players."""

from dataclasses import replace

import numpy as np
import pytest

import models.whisper
from bench.flite import speech
from host.phrases import common_commands
from host.players.expectations import for_names, for_names_check
from host.players.names import split_names
from tests import systems
from voice.audio import RATE, silence
from voice.grammar.tokens import words_of
from voice.hearing.utterances import Hearing
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.name_places import Kind, read, sentence
from voice.recognizers.whisper.name_rivals import Names, rivals
from voice.recognizers.whisper.name_trials import best_words
from voice.recognizers.whisper.passage import Passage

pytestmark = systems.flite

SEATED = {"Ellie": "Ellie", "Marcus": "Marcus"}


@pytest.fixture
def listen(recognizer):
    def run(expectation, *parts):
        """Texts to say and seconds of silence, over a faint hiss."""
        sound = np.concatenate([speech(p) if isinstance(p, str) else silence(p) for p in (0.6, *parts, 1.5)])
        hearing = Hearing(recognizer)
        hearing.expect(replace(expectation, commands=common_commands()))
        return hearing.feed(sound + np.random.default_rng(0).normal(0, 0.0005, len(sound)).astype(np.float32))

    return run


def test_a_list_keeps_its_names_across_a_pause_and_one_that_is_on_no_list(listen):
    assert "Kestrel" not in for_names().likely_names
    [utterance] = listen(for_names(), "Henry, Kestrel,", 0.7, "Khalid and Grandma.")
    assert split_names(utterance.text, spoken=True) == ["Henry", "Kestrel", "Khalid", "Grandma"]
    assert [(one.intent, one.sure) for one in utterance.heard] == [("names", True)]


def test_a_misspelt_name_loses_to_the_listed_one_that_was_said():
    model = Model(models.whisper.ensure_one(models.whisper.QUICK))
    window = Window(model, speech("My name is Jennifer."), 5)
    passage, names = Passage(window, ""), Names(for_names())
    passage.text = " My name is Jennafur."
    words = read(passage.text, names.is_listed, "game master")
    assert "Jennafur" in sentence(words)
    assert sentence(best_words([window], words, rivals(words, passage, model, names))) == "My name is Jennifer."


def test_a_correction_is_not_drawn_to_the_name_that_it_corrects(listen):
    [utterance] = listen(for_names_check(SEATED), "No, it's Molly, not Ellie.")
    assert words_of(utterance.text) == words_of("No, it's Molly, not Ellie.")


@pytest.mark.parametrize(
    ("expectation", "said", "intent"),
    [
        (for_names_check, "Yes.", "yes"),
        (for_names_check, "No.", "no"),
        (for_names, "That's everyone.", "everyone"),
    ],
)
def test_a_set_answer_keeps_its_meaning(listen, expectation, said, intent):
    [utterance] = listen(expectation(SEATED), said)
    assert [(one.intent, one.sure) for one in utterance.heard] == [(intent, True)]


def test_noise_introduces_nobody(recognizer):
    decoding = recognizer.begin(for_names())
    decoding.feed(np.random.default_rng(0).normal(0, 0.02, 3 * RATE).astype(np.float32))
    assert decoding.result() == ("", [])


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("We've got a leaner, Gordon and Lily.", ["a", "leaner", "Gordon", "Lily"]),
        ("Hi, I'm dead.", ["dead"]),
        ("Zoe-Maya-Fatima.", ["Zoe", "Maya", "Fatima"]),
        ("Grandma's not playing.", ["Grandma"]),
        ("Game master, Lucy wants to play too.", ["Lucy"]),
        ("No, it's P-R-I-Y-A.", []),
        ("Nobody else.", []),
        ("Pizza?", []),
        ("... ♪", []),
    ],
)
def test_only_what_stands_where_a_name_could_is_open_to_change(text, places):
    words = read(text, Names(for_names()).is_listed, "game master")
    assert [word.text for word in words if word.kind is not Kind.OTHER] == places
