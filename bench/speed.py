"""Times the real command through PortAudio in the virtual room, from a recording of the room's sound.

python -m bench.speed [ASKS] [FLAGS FOR UNPLUG]
"""

import contextlib
import random
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import psutil

from bench.flite import speech
from bench.process import Unplug
from bench.virtual_room import VirtualRoom
from host.games.memory.word_bank import word_bank
from voice.audio import RATE, Samples, duration

PLAYERS = ("Alice", "Robert", "Dianne", "Michael")
_WORDINGS = ("Does anyone have {}'s {}?", "Who has {}'s {}?", "Has anybody got {}'s {}?")
_AUDIBLE = 0.01
_QUIET_SECONDS = 25
_LAUNCHES = 5

Recording = Callable[[], Samples]


@contextlib.contextmanager
def _launched(room: VirtualRoom, flags: Sequence[str]) -> Iterator[Unplug]:
    arguments = ["couples", "--dealt", "--players", ",".join(PLAYERS), "--seed", "0", *flags]
    with tempfile.TemporaryDirectory() as home, Unplug(arguments, {**room.env, "UNPLUG_HOME": home}) as game:
        yield game


def _first_sound(sound: Samples, after: float = 0.0) -> float:
    return after + float(np.flatnonzero(np.abs(sound[round(after * RATE) :]) > _AUDIBLE)[0]) / RATE


def _family(game: Unplug) -> list[psutil.Process]:
    parent = psutil.Process(game.process.pid)
    return [parent, *parent.children(recursive=True)]


def _launch_to_greeting(room: VirtualRoom, recording: Recording, flags: Sequence[str]) -> float:
    time.sleep(1)
    recording()
    with _launched(room, flags) as game:
        game.until("say")
        time.sleep(2)
        return _first_sound(recording())


def _reply_times(room: VirtualRoom, recording: Recording, game: Unplug, asks: int) -> list[float]:
    chance, times = random.Random(0), list[float]()
    prompt = game.until("listening")
    while len(times) < asks:
        if prompt["expect"] != "ask":
            game.type("any card" if prompt["expect"] == "pass" else "ready")
            prompt = game.until("listening")
            continue
        author = chance.choice([player for player in PLAYERS if player != prompt["player"]])
        ask = speech(chance.choice(_WORDINGS).format(author, chance.choice(word_bank())), len(times))
        time.sleep(0.4)
        recording()
        room.play(ask)
        prompt = game.until("listening")
        sound = recording()
        loud = np.flatnonzero(np.abs(ask) > _AUDIBLE)
        ended = _first_sound(sound) + duration(ask[loud[0] : loud[-1]])
        with contextlib.suppress(IndexError):  # an ask that was not noticed has no reply to time
            times.append(_first_sound(sound, ended + 0.1) - ended)
    return times


def _share_of_a_core(room: VirtualRoom, game: Unplug) -> float:
    def spent() -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in _family(game)))

    hiss = np.random.default_rng(0).standard_normal(_QUIET_SECONDS * RATE, dtype=np.float32) * np.float32(0.002)
    before, began = spent(), time.monotonic()
    room.play(hiss)
    return (spent() - before) / (time.monotonic() - began)


def main(arguments: list[str]) -> None:
    asks, flags = int(arguments[0]) if arguments else 40, arguments[1:]
    with VirtualRoom() as room, room.recording() as recording:
        launches = [_launch_to_greeting(room, recording, flags) for _ in range(_LAUNCHES)]
        print(f"Launch to greeting: median {np.median(launches):.2f} s, worst {max(launches):.2f} s (target 3)")
        with _launched(room, flags) as game:
            times = _reply_times(room, recording, game, asks)
            median, slow = np.percentile(times, [50, 95])
            print(f"Ask to reply, {asks} asks: median {median:.2f} s (0.7), 95th percentile {slow:.2f} s (1.4)")
            print(f"Waiting in a quiet room: {_share_of_a_core(room, game):.1%} of a core (10%)")
            memory = sum(process.memory_info().rss for process in _family(game))
            print(f"Memory, voice workers included: {memory / 1e6:.0f} MB (1000)")
            began = time.monotonic()
            game.process.send_signal(signal.SIGINT)
            game.process.wait()
            print(f"Ctrl-C to exit: {time.monotonic() - began:.2f} s (1)")


if __name__ == "__main__":
    main(sys.argv[1:])
