"""Times the real command through PortAudio in the virtual room.

python -m bench.speed [ANSWERS] [--party] [--benchmark FOLDER] [FLAGS FOR UNPLUG]

A fifth of the answers are bids, and the rest asks. The speech benchmark's folder gives the peer, and measured rooms.
"""

import argparse
import contextlib
import json
import os
import pty
import signal
import subprocess
import sys
import tempfile
import termios
import threading
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import psutil

from bench.acoustics import Acoustics, Place
from bench.hearing import against_the_peer
from bench.process import COMMAND, ROOT, Unplug
from bench.reply_times import AUDIBLE, PLAYERS, Timed, answers, on_the_left
from bench.virtual_room import VirtualRoom
from host.games.memory.word_bank import word_bank
from voice.audio import RATE, Samples, write_audio
from voice.recognizers.registry import load_recognizer

_TABLE = ("--players", ",".join(PLAYERS), "--seed", "0")
_COUPLES, _MEMORY = ("couples", "--dealt", *_TABLE), ("memory", "--distraction", "0", *_TABLE)
_ANSWERS = 60
_SHARE_OF_BIDS = 0.2
_PARTY_SNR_DB = 10
_PARTY_PLACES = 3
_HISS = 0.002  # of full scale
_OPENING_SECONDS = 25
_QUIET_SECONDS = 25
_LAUNCHES = 5
_PEER_ASKS = 20
_TERMINAL_SIZE = 30, 100


@contextlib.contextmanager
def _launched(room: VirtualRoom, arguments: Sequence[str]) -> Iterator[Unplug]:
    with tempfile.TemporaryDirectory() as home, Unplug(arguments, {**room.env, "UNPLUG_HOME": home}) as game:
        yield game


def _family(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def _hiss() -> Samples:
    return np.random.default_rng(0).standard_normal(10 * RATE, dtype=np.float32) * np.float32(_HISS)


def _launch_to_greeting(flags: Sequence[str]) -> float:
    with VirtualRoom() as room, room.recording() as recording:
        time.sleep(1)
        recording()
        with _launched(room, [*_COUPLES, *flags]) as game:
            game.until("say")
            time.sleep(2)
            return float(np.flatnonzero(np.abs(recording()) > AUDIBLE)[0]) / RATE


def _replies(arguments: Sequence[str], count: int, place: Place | None) -> tuple[list[Timed], float]:
    """With the memory in use at the end, in bytes."""
    with VirtualRoom() as room, room.recording(channels=2) as recording:
        room.loop(on_the_left(place.background if place else _hiss()))
        with _launched(room, arguments) as game:
            timed = list(islice(answers(room, recording, game, place), count))
            return timed, sum(process.memory_info().rss for process in _family(game.process))


def _waiting_at_a_terminal(flags: Sequence[str]) -> None:
    if sys.platform == "win32":
        raise OSError("Windows has no pseudo-terminals.")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, _TERMINAL_SIZE)
    threading.Thread(target=lambda: all(iter(lambda: os.read(ours, 65536), b"")), daemon=True).start()
    with VirtualRoom() as room, tempfile.TemporaryDirectory() as home:
        room.loop(_hiss())
        variables = {**room.env, "UNPLUG_HOME": home, "TERM": "xterm"}
        command = [*COMMAND, *_COUPLES, *flags]
        with subprocess.Popen(command, cwd=ROOT, env=variables, stdin=theirs, stdout=theirs, stderr=theirs) as game:
            time.sleep(_OPENING_SECONDS)
            before = sum(sum(process.cpu_times()[:2]) for process in _family(game))
            time.sleep(_QUIET_SECONDS)
            spent = sum(sum(process.cpu_times()[:2]) for process in _family(game)) - before
            print(f"Waiting in a quiet room, with the terminal drawn: {spent / _QUIET_SECONDS:.1%} of a core")
            began = time.monotonic()
            game.send_signal(signal.SIGINT)
            game.wait()
            print(f"Ctrl-C to exit: {time.monotonic() - began:.2f} s")


def _summary(name: str, timed: Sequence[Timed]) -> str:
    seconds = [one.seconds for one in timed]
    median, slow = np.percentile(seconds, [50, 95], method="nearest")
    unanswered = seconds.count(np.inf)
    return f"{len(timed)} {name}: median {median:.2f} s, 95th percentile {slow:.2f} s, {unanswered} with no reply"


def _beside_the_peer(benchmark: Path, asks: Sequence[Timed]) -> str:
    bank = word_bank()
    cards = {player: list(bank[seat :: len(bank) // len(PLAYERS)]) for seat, player in enumerate(PLAYERS)}
    with tempfile.TemporaryDirectory() as folder, (listing := Path(folder, "asks.jsonl")).open("w", 1) as rows:
        for number, ask in enumerate(asks):
            write_audio(Path(folder, f"{number}.flac"), ask.sound)
            print(json.dumps({"id": number, "audio": f"{number}.flac", "expect": "ask", "cards": cards}), file=rows)
        return against_the_peer(benchmark, listing, load_recognizer("whisper"))


def read_arguments(arguments: Sequence[str] | None) -> tuple[argparse.Namespace, list[str]]:
    """The bench's own options, and the flags for unplug."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument(
        "--party", dest="noisy", action="store_true", help="only the replies, in reverberant rooms at 10 dB"
    )
    parser.add_argument("--benchmark", type=Path, help="the folder of the speech benchmark")
    options, flags = parser.parse_known_args(arguments)
    # No positional argument, since argparse would give it the value of a flag that it does not know.
    options.answers = int(flags.pop(0)) if flags and flags[0].isdecimal() else _ANSWERS
    return options, flags


def main(arguments: Sequence[str] | None = None) -> None:
    options, flags = read_arguments(arguments)
    acoustics = Acoustics.load(options.benchmark and options.benchmark / "clips")
    places = [acoustics.place(seed, _PARTY_SNR_DB) for seed in range(_PARTY_PLACES)] if options.noisy else [None]
    asks, bids, memory = list[Timed](), list[Timed](), 0.0
    for place in places if options.answers else ():
        count = round(options.answers * _SHARE_OF_BIDS / len(places))
        bids += _replies([*_MEMORY, *flags], count, place)[0]
        timed, memory = _replies([*_COUPLES, *flags], options.answers // len(places) - count, place)
        asks += timed
    for name, timed in (("asks", asks), ("bids", bids), ("answers in all", asks + bids)):
        print(_summary(name, timed) if timed else f"No {name}", flush=True)
    print(f"Memory, voice workers included: {memory / 1e6:.0f} MB")
    if options.benchmark and asks:
        print(f"The first {len(asks[:_PEER_ASKS])} asks, {_beside_the_peer(options.benchmark, asks[:_PEER_ASKS])}")
    if not options.noisy:
        launches = [_launch_to_greeting(flags) for _ in range(_LAUNCHES)]
        print(f"Launch to greeting: median {np.median(launches):.2f} s, worst {max(launches):.2f} s")
        _waiting_at_a_terminal(flags)


if __name__ == "__main__":
    main()
