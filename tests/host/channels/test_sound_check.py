"""The greeting and the first answers are the sound check."""

import sys
from typing import get_args

import numpy as np
import pytest

from bench.flite import speech
from host.channels.inbox import Message
from host.channels.sound_advice import advice_on
from host.lines import Lines
from tests.host.table import play
from voice.devices import advice
from voice.devices.simulated import Echo, SimulatedDevice
from voice.hearing.sound_check import Fault
from voice.recognizers.deaf import Deaf
from voice.room import Room

MEMORY = "memory --players Alice,Robert"
ADVICE = {key: Lines().variants(f"sound.{key}")[0][:20] for key in get_args(Fault)}


def advice_given(table):
    return [key for key, opening in ADVICE.items() for _ in range(table.said.count(opening))]


def three_answers(device, gain):
    """The check needs no words, so the answers are typed once they have been spoken."""

    def script(table):
        for seat in range(3):
            ends = device.add(speech("Game master, what is the score?", seat) * np.float32(gain), device.now + 0.5)
            yield ends - device.now + 1.5
            yield Message("game master, score")

    return script


@pytest.mark.parametrize(
    ("room", "gain", "expected"),
    [
        ({"echo": Echo()}, 1, []),
        ({"noise": 0.00002}, 0.003, ["faint"]),
        ({}, 40, ["clipped"]),
        ({"noise": 0.05}, 1, ["noisy"]),
        ({"echo": Echo(gain=20)}, 1, ["echo_loud"]),
    ],
)
def test_only_what_would_spoil_the_game_is_mentioned_once_and_the_question_is_put_again(room, gain, expected):
    device = SimulatedDevice(**room)
    table = play(MEMORY, three_answers(device, gain), recognizer=Deaf(), device=device)
    assert advice_given(table) == expected
    said = [event["text"] for event in table.of("say")]
    for key in expected:
        [at] = [at for at, line in enumerate(said) if line.startswith(ADVICE[key])]
        assert "Alice" in said[at + 1]


@pytest.mark.parametrize("delay", [1.3, 2.5])
def test_a_speaker_whose_sound_comes_too_late_to_cancel_is_named_and_never_taken_for_a_player(delay):
    def script(table):
        table.context.conversation.on_utterance = lambda question, utterance: heard.append(utterance)
        yield Message("game master, score")
        yield 4
        assert heard == []
        yield table.simulation.device.add(speech("I'll try three words.")) - table.now + 2
        assert len(heard) == 1

    heard = []
    table = play(MEMORY, script, recognizer=Deaf(), device=SimulatedDevice(echo=Echo(delay=delay)))
    assert advice_given(table) == ["echo_late"] and advice.use_own_speaker() in table.said


def test_zeros_are_blamed_only_once_a_question_has_gone_unanswered():
    def script(table):
        yield 6
        assert advice_given(table) == []
        yield 4
        assert "'simulated' gives nothing but silence" in table.reply
        yield 20

    assert advice_given(play(MEMORY, script, recognizer=Deaf(), device=SimulatedDevice(noise=0))) == ["silent"]


def test_a_microphone_that_suppresses_a_quiet_room_to_zeros_is_not_blamed():
    device = SimulatedDevice(noise=0)

    def script(table):
        yield 4
        yield from three_answers(device, 1)(table)
        yield 20

    assert advice_given(play(MEMORY, script, recognizer=Deaf(), device=device)) == []


@pytest.mark.parametrize(("echo", "hinted"), [(None, True), (Echo(), False)])
def test_a_host_that_neither_hears_itself_nor_gets_an_answer_asks_for_volume_on_the_screen(echo, hinted):
    def script(table):
        yield 10
        assert ("turn up this laptop's volume" in table.board.scene.footnote) == hinted
        yield table.simulation.device.add(speech("Sorry, I was miles away.")) - table.now + 2
        assert table.board.scene.footnote == ""

    play(MEMORY, script, recognizer=Deaf(), device=SimulatedDevice(echo=echo))


@pytest.mark.parametrize("fault", ["silent", "faint", "clipped", "echo_late"])
def test_the_cure_is_in_each_systems_own_terms(monkeypatch, fault):
    room = Room(SimulatedDevice(noise=0))
    while not room.warning:
        room.read()
    for system, settings in {
        "darwin": "System Settings,",
        "win32": "Open Settings,",
        "linux": "sound settings",
    }.items():
        monkeypatch.setattr(sys, "platform", system)
        assert settings in advice_on(fault, room)
