"""The natural voice, and the system's standing in for it."""

import contextlib

import numpy as np
import psutil
import pytest

from host.phrases.expectations import for_bid, for_recall
from models import piper, piper_parts
from tests import systems
from tests.voice.synthesis.test_speaker import eventually, heard_in
from voice.audio import duration
from voice.synthesis import Order
from voice.synthesis import speaker as speaking
from voice.synthesis.network import Network
from voice.synthesis.phonemes import phonemes
from voice.synthesis.shelf import Shelf
from voice.synthesis.speaker import Speaker
from voice.synthesis.voices import Voices

STOCK = "Shall we play another game?"


def said(voices, text):
    return np.concatenate(list(voices.stream(text)))


@pytest.fixture
def voices(tmp_path):
    with contextlib.closing(Voices(Speaker(patience=120), tmp_path, lambda: [STOCK], patience=120)) as voices:
        yield voices


def natural_worker(voices):
    before = set(psutil.Process().children())
    voices.use_natural()
    voices.at_a_pause()
    (worker,) = set(psutil.Process().children()) - before
    return worker


@systems.espeak_as_host
def test_it_is_understood_and_keeps_only_stock_lines_on_disk(voices, recognizer, tmp_path):
    worker = natural_worker(voices)
    voices.prepare(["Ann, you missed umbrella."])
    voices.prepare_words(["umbrella"])
    stretches, word = list(voices.stream("I'll try seven.")), voices.render_word("umbrella")
    assert len(stretches) > 1 and heard_in(np.concatenate(stretches), recognizer, for_bid()) == [7]
    assert duration(word) < 1.5, "the phrase around it is cut off"
    assert heard_in(word, recognizer, for_recall(["umbrella", "word"])) == ["umbrella"]
    assert not [part for part in worker.memory_maps() if "espeak" in part.path], "espeak-ng is under the GPL"

    eventually(lambda: voices.is_prepared)
    assert len(list(tmp_path.rglob("*.flac"))) == 1
    worker.kill()
    assert len(said(voices, STOCK)) and not voices.setbacks

    assert len(said(voices, "This one is new.")) and len(voices.render_word("tiger"))
    assert [setback.kind for setback in voices.setbacks] == ["failed"] and voices.is_robotic


@systems.espeak_as_host
def test_when_it_is_too_slow_the_system_talks_and_it_only_reads_the_lists(voices, monkeypatch):
    plain = said(voices, "Good evening.")
    natural_worker(voices)
    natural, word = said(voices, "Good evening."), voices.render_word("tiger")
    monkeypatch.setattr(speaking, "SECONDS_TO_RENDER_A_SECOND", -1000)
    said(voices, "Hello.")
    voices.at_a_pause()
    assert [setback.kind for setback in voices.setbacks] == ["too_slow"]
    assert len(said(voices, "Good evening.")) == len(plain) != len(natural)
    assert np.array_equal(voices.render_word("tiger"), word)


def test_stretches_join_into_the_sound_of_the_whole():
    network = Network(piper_parts.ensure(piper.ensure()))
    plan = network.plan(phonemes("Seven words, for forty-nine points."), 1, 0.4)
    whole = network.sound(plan, 0, plan.length)
    cuts = [0, 24, 72, 101, plan.length]
    joined = np.concatenate([network.sound(plan, *cuts[at : at + 2]) for at in range(len(cuts) - 1)])
    assert np.abs(joined - whole).max() < np.abs(whole).max() / 10


def test_the_shelf_refuses_all_but_stock_and_survives_a_damaged_file(tmp_path):
    shelf, sound = Shelf(tmp_path, "a voice", [STOCK]), np.full(800, 0.25, np.float32)
    assert not shelf.put(Order("sentence", "Tiger.", 1), sound) and not shelf.put(Order("word", STOCK, 1), sound)
    assert shelf.put(order := Order("sentence", STOCK, 1), sound)
    assert np.array_equal(Shelf(tmp_path, "a voice", [STOCK]).take(order), sound)
    assert Shelf(tmp_path, "another voice", [STOCK]).take(order) is shelf.take(order._replace(pace=1.2)) is None
    [file] = tmp_path.rglob("*.flac")
    file.write_bytes(b"cut")
    assert shelf.take(order) is None and not shelf.has(order)
