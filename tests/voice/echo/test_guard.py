"""The host's own voice, coming back through the microphone, on audio and through the real recogniser."""

import contextlib
from dataclasses import replace

import numpy as np
import pytest

from host.phrases.expectations import for_ask, for_bid, for_recall
from tests import systems
from tests.voice.listening import damage, loudest_block, read_until
from voice.audio import RATE, duration, silence
from voice.devices.simulated import Echo, SimulatedDevice
from voice.hearing.utterances import Hearing
from voice.room import Room
from voice.synthesis import chimes
from voice.synthesis.players import player_speech
from voice.synthesis.speaker import Speaker

pytestmark = systems.espeak_as_host

ASK = replace(for_ask({"Dianne": "Dianne", "Bob": "Bob"}), commands=("pause", "score"))
NEAR, FAR = Echo(delay=0.05), Echo(delay=0.4, reverberation=0.6)
SMALL_SPEAKER, BUZZING = Echo(delay=0.2, distortion=0.7), Echo(delay=0.2, reverberation=0.6, distortion=10)


@pytest.fixture(scope="module")
def lines():
    texts = {
        "greeting": "Welcome to Unplug Play. Who is playing tonight? Tell me your names in seating order.",
        "help": "Ask for a card, like this. Does anyone have Dianne's ball? Or say: game master, pause.",
        "prompt": "Your bid?",
    }
    with contextlib.closing(Speaker(patience=60)) as speaker:
        return {name: speaker.render(text) for name, text in texts.items()}


def utterances_in(sound, recognizer, expectation=ASK):
    hearing = Hearing(recognizer)
    hearing.expect(expectation)
    return hearing.feed(sound) + hearing.flush()


def meanings(utterances):
    return [(heard.intent, *heard.slots.values()) for utterance in utterances for heard in utterance.heard]


def furnished(echo, **options):
    device = SimulatedDevice(echo=echo, **options)
    return device, Room(device)


@pytest.mark.parametrize("echo", [NEAR, FAR, SMALL_SPEAKER, BUZZING], ids=["near", "far", "small", "buzzing"])
def test_the_host_never_hears_itself_from_the_first_line_on(echo, lines, recognizer):
    _, room = furnished(echo)
    clip = player_speech("Game master, pause.", 2)
    sounds = [lines["prompt"], lines["help"], clip, lines["help"]]
    heard = np.concatenate([read_until(room, room.play(sound) + 1.2) for sound in sounds])
    assert utterances_in(heard, recognizer) == []


def test_without_the_room_it_would(lines, recognizer):
    device = SimulatedDevice(echo=NEAR)
    device.mixer.say(lines["prompt"])
    assert utterances_in(np.concatenate([device.read().heard for _ in range(100)]), recognizer)


@pytest.mark.parametrize("echo", [None, NEAR, Echo(delay=0.4)], ids=["headphones", "near", "far"])
def test_a_player_is_heard_over_the_host(echo, lines, recognizer):
    device, room = furnished(echo)
    assert not room.full_duplex
    read_until(room, room.play(lines["greeting"]) + 1)
    assert room.full_duplex
    end = room.play(lines["greeting"])
    command = player_speech("Game master, pause.", 3)
    assert device.add(command, at=room.now + 1.5) < end
    heard = read_until(room, end + 1)
    assert damage(heard[round(1.5 * RATE) :], command) < 0.15
    assert meanings(utterances_in(heard, recognizer)) == [("pause",)]
    assert room.full_duplex


@pytest.mark.parametrize("echo", [None, NEAR, FAR, BUZZING], ids=["headphones", "near", "far", "buzzing"])
@pytest.mark.parametrize("first_line", [True, False])
def test_an_answer_begun_200_ms_after_the_host_stops_is_whole(echo, first_line, lines):
    device, room = furnished(echo)
    if not first_line:
        read_until(room, room.play(lines["greeting"]) + 1)
    stops = room.now + duration(lines["prompt"]) + (echo.delay if echo else 0)
    room.play(lines["prompt"])
    read_until(room, stops + 0.19)
    answer = player_speech("Five, please.")
    device.add(answer)
    heard = read_until(room, room.now + 2)
    assert damage(heard, answer) < 0.05


def test_a_quick_answer_is_understood(lines, recognizer):
    device, room = furnished(FAR)
    heard = read_until(room, room.play(lines["greeting"]))
    device.add(player_speech("Seven."), at=room.play(lines["prompt"]) + 0.2)
    heard = np.concatenate([heard, read_until(room, room.now + 4)])
    assert meanings(utterances_in(heard, recognizer, for_bid())) == [("bid", 7)]


def test_where_cancelling_fails_the_microphone_is_shut_while_the_host_speaks(lines):
    device, room = furnished(None)
    garble = lines["help"][::-1]  # as loud as an echo, and like nothing that was played
    for _ in range(2):
        end = room.play(lines["help"])
        device.add(garble, at=room.now + 0.3)
        assert loudest_block(read_until(room, end + 0.3)) < 0.001
        assert not room.full_duplex
        read_until(room, end + 2)


@pytest.mark.parametrize(
    ("before", "after"),
    [(None, NEAR), (Echo(gain=0.1), Echo()), (NEAR, FAR), (FAR, NEAR)],
    ids=["unmuted", "turned up", "to bluetooth", "from bluetooth"],
)
def test_a_change_of_speaker_makes_no_move_and_is_learned(before, after, lines, recognizer):
    device, room = furnished(before)
    read_until(room, room.play(lines["greeting"]) + 1.5)
    device.echo = after
    assert meanings(utterances_in(read_until(room, room.play(lines["help"]) + 1), recognizer)) == []
    assert loudest_block(read_until(room, room.play(lines["greeting"]) + 1)) < 0.01
    assert room.full_duplex


def test_steady_noise_does_not_keep_the_microphone_shut(lines):
    _, room = furnished(NEAR, noise=0.01)
    read_until(room, 1)
    read_until(room, room.play(lines["greeting"]))
    assert room.full_duplex


def test_chimes_are_not_taken_for_speech(recognizer):
    _, room = furnished(FAR)
    room.volume = 2
    heard = [silence(0)]
    for name in ("GOT", "GOT", "WARNING", "WIN", "LOSE", "MATCH", "STRIKE"):
        room.chime(getattr(chimes, name))
        heard.append(read_until(room, room.now + 1.5))
    for expectation in (ASK, for_recall(["bell", "ring"])):
        assert utterances_in(np.concatenate(heard), recognizer, expectation) == []


def test_a_word_said_over_its_neighbours_chime_still_counts(recognizer):
    device, room = furnished(NEAR)
    read_until(room, 0.5)
    device.add(player_speech("Umbrella."))
    room.chime(chimes.GOT)
    heard = np.concatenate([silence(0.5), read_until(room, 3)])
    assert meanings(utterances_in(heard, recognizer, for_recall(["umbrella", "tiger"]))) == [("word", "umbrella")]
