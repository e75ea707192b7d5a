"""A stalled sound card breaks the pairing of what was played with what was heard."""

from collections import deque

import numpy as np
import pytest

from bench.flite import speech
from tests.voice.listening import loudest_block
from voice.audio import BLOCK, RATE, silence
from voice.devices.simulated import Echo, SimulatedDevice
from voice.room import Room

LINE = "Look at your cards, and tell me when everybody at the table is ready to begin."
HISS = 0.005


class Stalling(SimulatedDevice):
    def __init__(self):
        super().__init__(echo=Echo(delay=0.02, reverberation=0.05))
        self.unpaired = deque()

    def fall_behind(self, blocks):
        self.unpaired.extend([silence(BLOCK / RATE)] * blocks)

    def read(self):
        capture = super().read()
        self.unpaired.append(capture.speech)
        return capture._replace(speech=self.unpaired.popleft())


def kept_until(room, time):
    """What the room gives, less what it takes back."""
    blocks = []
    while room.now < time:
        block = room.read()
        del blocks[max(len(blocks) - round(room.mistaken_seconds * RATE / BLOCK), 0) :]
        blocks.append(block)
    return np.concatenate(blocks)


def line():
    sound = speech(LINE)
    return sound[np.argmax(np.abs(sound) > 0.05) :]


@pytest.mark.parametrize("blocks", [2, 4])
def test_an_echo_that_is_read_before_its_line_is_taken_back(blocks):
    room = Room(device := Stalling())
    kept_until(room, 1)
    device.fall_behind(blocks)
    assert loudest_block(kept_until(room, room.play(line()) + 1)) < HISS


@pytest.mark.parametrize("after", [0.8, 1.5, 2.2])
def test_what_got_through_is_taken_back_when_cancelling_stops_working(after):
    room = Room(device := Stalling())
    kept_until(room, room.play(line()) + 1)
    ends = room.play(line())
    kept_until(room, room.now + after)
    assert room.full_duplex
    device.fall_behind(4)
    assert loudest_block(kept_until(room, ends + 1)) < HISS
    assert not room.full_duplex


def test_a_player_who_began_well_before_the_host_is_not_taken_back():
    room = Room(device := Stalling())
    kept_until(room, 1)
    device.add(line())
    kept_until(room, 1.3)
    room.play(line())
    while room.playing:
        room.read()
        assert not room.mistaken_seconds
