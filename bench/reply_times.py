"""Times the host's replies off a recording of the virtual room.

The players and the noise are on the left channel only. So the right one holds the host alone, on the same clock.
"""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.signal import correlate

from bench.acoustics import Place
from bench.flite import speech
from bench.process import Unplug
from bench.virtual_room import VirtualRoom
from host.games.memory.word_bank import word_bank
from voice.audio import RATE, Samples
from voice.phonetics.spelling import number_words

PLAYERS = ("Alice", "Robert", "Dianne", "Michael")
AUDIBLE = 0.01  # of full scale

_ASKS = ("Does anyone have {}'s {}?", "Who has {}'s {}?", "Has anybody got {}'s {}?")
_BIDS = ("{}.", "I'll try {}.", "{} words.")
_SHORT_LISTS = range(2, 7)  # so that the turn is soon over
_MOVING_ON = {"pass": "any card", "recall": "I give up", "yesno": "no"}
_THINKING_SECONDS = 0.4
_LONGEST_WAIT_SECONDS = 4.0


@dataclass(frozen=True)
class Timed:
    kind: str
    sound: Samples
    seconds: float
    """From the last sound of the answer to the first of the reply. Infinite if none came."""


def on_the_left(samples: Samples) -> Samples:
    """Twice as loud, since the microphone gets the mean of the channels."""
    return np.stack([2 * samples, np.zeros_like(samples)], axis=1)


def answers(room: VirtualRoom, recording: Callable[[], Samples], game: Unplug, place: Place | None) -> Iterator[Timed]:
    """Asks or bids, whichever the game awaits, for as long as they are wanted."""
    chance = random.Random(0)
    prompt = game.until("listening")
    while True:
        if prompt["expect"] in ("ask", "bid"):
            dry = speech(_line(prompt["expect"], prompt["player"], chance), chance.randrange(3)) / np.float32(2)
            time.sleep(_THINKING_SECONDS)
            timed = _timed(prompt["expect"], dry, place.reverberated(dry) if place else dry, room, recording)
            yield timed
            if timed.seconds == np.inf:
                continue
        else:
            game.type(_MOVING_ON.get(prompt["expect"], "ready"))
        prompt = game.until("listening")


def _line(kind: str, player: str, chance: random.Random) -> str:
    if kind == "bid":
        return chance.choice(_BIDS).format(number_words(chance.choice(_SHORT_LISTS)))
    return chance.choice(_ASKS).format(
        chance.choice([one for one in PLAYERS if one != player]), chance.choice(word_bank())
    )


def _timed(kind: str, dry: Samples, wet: Samples, room: VirtualRoom, recording: Callable[[], Samples]) -> Timed:
    recording()
    room.play(on_the_left(wet))
    sound, deadline = recording(), time.monotonic() + _LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline and np.abs(sound[-RATE // 2 :, 1]).max() < AUDIBLE:
        time.sleep(0.25)
        sound = np.concatenate([sound, recording()])
    time.sleep(0.5)
    sound = np.concatenate([sound, recording()])
    table, host = (sound[:, 0] - sound[:, 1]) / 2, sound[:, 1]
    began = int(correlate(table, wet, "valid").argmax())
    ended = began + int(np.flatnonzero(np.abs(dry) > AUDIBLE / 2)[-1])
    replies = np.flatnonzero(np.abs(host[ended:]) > AUDIBLE)
    return Timed(kind, table, replies[0] / RATE if len(replies) else np.inf)
