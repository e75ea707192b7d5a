"""Plays one long game of Memory in a simulated room, faster than life, and watches the memory that it takes.

python -m bench.long_game [MINUTES]
"""

import contextlib
import sys
import tempfile
from pathlib import Path
from typing import Any

import psutil

from bench.flite import speech
from host.context import Quit
from host.display.outputs import Output
from host.evening.evening import Evening
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.demo import PLAYERS, Players
from host.subcommands.simulation import Simulation
from voice.devices.simulated import SimulatedDevice
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

_REPORTS = 8


class _Gauge(Output):
    def __init__(self, device: SimulatedDevice, minutes: float) -> None:
        self._device = device
        self._marks = [minutes * 60 * (report + 1) / _REPORTS for report in range(_REPORTS)]
        self._peak = 0

    def emit(self, kind: str, /, **fields: Any) -> None:
        process = psutil.Process()
        now = sum(each.memory_info().rss for each in (process, *process.children()))
        self._peak = max(self._peak, now)
        if self._marks and self._device.now >= self._marks[0]:
            print(f"{self._marks.pop(0) / 60:5.0f} min: {now / 1e6:.0f} MB, peak {self._peak / 1e6:.0f} MB", flush=True)
            if not self._marks:
                raise Quit


def main(minutes: float = 120) -> None:
    device, flags = SimulatedDevice(), parse(["memory", "--rounds", "100", "--seed", "0"])
    players = Players(_Gauge(device, minutes))
    with contextlib.closing(Speaker()) as speaker, tempfile.TemporaryDirectory() as folder:
        recognizer = load_recognizer("whisper")
        players.table = Simulation(device, speaker, recognizer, players, Path(folder), flags, voices=speech)
        seat_from_flag(players.table.context.roster, ",".join(PLAYERS))
        Evening(players.table.context, flags).run("memory")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
