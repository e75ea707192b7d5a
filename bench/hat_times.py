"""Times two waits of a real hat's turn of twenty words, in a simulated room and with the compute counted in.

python -m bench.hat_times [--turns N] [--voice natural] [--rooms ROOMS]
"""

import argparse
import contextlib
import random
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from bench.acoustics import Acoustics, add_rooms_flag
from bench.flite import speech
from bench.host_voice import host_voice, reporting_peak_memory
from host.channels.inbox import Message
from host.context import Quit
from host.display.outputs import Output
from host.evening.evening import Evening
from host.games.memory.word_bank import word_bank
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.audio import RATE, duration
from voice.devices.simulated import Echo, SimulatedDevice
from voice.devices.sound_card import Capture
from voice.recognizers.registry import load_recognizer

_WORDS = 20
_READING_GAP_SECONDS = 1.3
_RECALL_GAP_SECONDS = 0.9
_DISTRACTION_SECONDS = 10
_ROOM_SECONDS = 150
_TAIL_SECONDS = 0.3  # of a reverberated sound
_LAST_WORDS = "I give up."


class _LaggingDevice(SimulatedDevice):
    """`lag` is how far a real room would have run ahead while the host was thinking."""

    lag = 0.0
    _returned = 0.0

    def read(self) -> Capture:
        thought, before = time.perf_counter() - self._returned if self._returned else 0.0, self.now
        capture = super().read()
        self.lag = max(self.lag + thought - (self.now - before), 0.0)
        self._returned = time.perf_counter()
        return capture

    def real_time(self) -> float:
        return self.now + self.lag + time.perf_counter() - self._returned

    def overlook(self, began: float) -> None:
        """Making the players' sound is no work of the host's."""
        self._returned += (time.perf_counter() - began) * bool(self._returned)


class _Turn(Output):
    """Every second turn forgets a word, and gives up. All that is not timed is typed."""

    table: Simulation

    def __init__(self, device: _LaggingDevice, acoustics: Acoustics, seed: int) -> None:
        self.waits: dict[str, float] = {}
        self._device, self._seed, self._place = device, seed, acoustics.place(seed)
        self._words = random.Random(seed).sample(word_bank(), _WORDS)
        self._answered: set[str] = set()
        self._quiet_at = 0.0
        device.add(np.resize(self._place.background, _ROOM_SECONDS * RATE))

    def emit(self, kind: str, /, **fields: Any) -> None:
        now, began = self._device.real_time(), time.perf_counter()
        if (
            kind == "say"
            and "slips" in self._answered
            and "reading" not in self.waits
            and self._device.now > self._quiet_at
        ):
            self.waits["reading"] = now - self._quiet_at
            self.waits["asked"] = "counted" in fields["text"]
        elif kind == "say" and "recall" in self._answered:
            self.waits["recall"] = now - self._quiet_at
            raise Quit
        elif kind == "listening":
            self._answer(fields["expect"])
        self._device.overlook(began)

    def _answer(self, expect: str) -> None:
        if typed := {"ready": "ready", "bid": str(_WORDS), "yesno": "yes"}.get(expect):
            self.table.channel.inbox.put(Message(typed))
        elif expect not in self._answered:
            self._answered.add(expect)
            if expect == "slips":
                self._say(self._words, self._seed, _READING_GAP_SECONDS)
            else:
                said = [*self._words[1:], _LAST_WORDS] if self._seed % 2 else self._words
                self._say(said, self._seed + 1, _RECALL_GAP_SECONDS)

    def _say(self, texts: list[str], voice: int, gap: float) -> None:
        self._quiet_at = self._device.now
        for text in texts:
            sound = self._place.reverberated(speech(text, voice))
            self._device.add(sound, self._quiet_at + gap)
            self._quiet_at += gap + duration(sound) - _TAIL_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--voice")
    add_rooms_flag(parser)
    options = parser.parse_args()
    recognizer, acoustics, turns = load_recognizer("whisper"), Acoustics.load(options.rooms), []
    flags = parse(["memory", "--paper", "--distraction", str(_DISTRACTION_SECONDS), "--recall", "45"])
    for seed in range(options.turns):
        device = _LaggingDevice(echo=Echo())
        turn = _Turn(device, acoustics, seed)
        with (
            host_voice(options.voice) as speaker,
            tempfile.TemporaryDirectory() as folder,
            contextlib.suppress(Quit),
        ):
            turn.table = Simulation(device, speaker, recognizer, turn, Path(folder), flags)
            seat_from_flag(turn.table.context.roster, "Alice,Robert,Dianne")
            Evening(turn.table.context, flags).run("memory")
        turns.append(turn.waits)
    for key, name in ("reading", "last slip to the host's call or question"), ("recall", "end of recall to its answer"):
        waits = [turn[key] for turn in turns if key in turn]
        print(f"{name}: median {median(waits):.2f} s; each turn", *(f"{wait:.1f}" for wait in waits))
    print(f"the count was asked about in {sum(turn.get('asked', 0) for turn in turns)} of {len(turns)} turns")


if __name__ == "__main__":
    with reporting_peak_memory():
        main()
