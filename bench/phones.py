"""How soon an update reaches twelve phones, and whether a stalled or flooding phone delays the host's voice.

The real host plays dealt Couples in a simulated room, with the real recogniser and voice. Phones are sockets on
loopback, so Wi-Fi and drawing are not counted. A thread stands in for the sound card's callback.
"""

import argparse
import contextlib
import itertools
import multiprocessing
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bench.phone_crowd import NAMES, Crowd
from host.context import Context, Quit
from host.display.outputs import Output
from host.evening.evening import Evening
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.audio import BLOCK, RATE, Samples
from voice.devices.mixer import Mixer
from voice.devices.simulated import SimulatedDevice
from voice.devices.sound_card import Capture
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import fetch_models, load_recognizer
from voice.synthesis.speaker import Speaker

UPDATE_TARGET_MS = 100
TOLERATED_DELAY_MS = 50
TROUBLES = ("none", "stalled", "flooding")

_QUESTION = "Game master, whose turn is it?"
_BETWEEN_UPDATES = 0.05
_SECONDS_TO_SIT = 60
_UPDATES_TO_FILL_BUFFERS = 1500


@dataclass
class Timings:
    """In seconds."""

    updates: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    callbacks: list[float] = field(default_factory=list)


class _PacedDevice(SimulatedDevice):
    """Keeps to the wall clock from a player's first word to the host's reply, and skips through the rest."""

    offset: float | None = None

    def read(self) -> Capture:
        if self.offset is not None:
            time.sleep(max(0.0, self.offset + self.now + BLOCK / RATE - time.perf_counter()))
        return super().read()


class _TappedMixer(Mixer):
    def __init__(self, on_speech: Callable[[], None]) -> None:
        super().__init__()
        self._on_speech = on_speech

    def say(self, samples: Samples) -> None:
        self._on_speech()
        super().say(samples)


class _Questioner(Output):
    """Asks the same question again and again, and times the first sound of each reply."""

    table: Simulation

    def __init__(self, device: _PacedDevice, count: int, timings: Timings) -> None:
        self._device, self._count, self._timings = device, count, timings
        self._answering = False
        self._asked = itertools.count()
        device.mixer = _TappedMixer(self._host_speaks)

    def _host_speaks(self) -> None:
        if self._answering and self._device.offset is not None:
            self._timings.replies.append(time.perf_counter() - self._device.offset - self.table.quiet_at)
        self._answering, self._device.offset = False, None

    def emit(self, kind: str, /, **fields: Any) -> None:
        if kind == "say":
            self._answering = "turn" in fields["text"]
        elif kind == "listening" and not self.table.talking:
            if next(self._asked) > 3 * (self._count + 1):
                sys.exit(f"The host does not understand {_QUESTION!r}.")
            if len(self._timings.replies) > self._count:
                del self._timings.replies[0]  # it warmed the recogniser up
                raise Quit
            self.table.speak(_QUESTION)
            self._device.offset = time.perf_counter() - self._device.now


@contextlib.contextmanager
def _sound_card(device: _PacedDevice, lateness: list[float]) -> Iterator[None]:
    stop = threading.Event()

    def call_back() -> None:
        while not stop.is_set():
            paced, due = device.offset is not None, time.perf_counter() + BLOCK / RATE
            time.sleep(BLOCK / RATE)
            if paced and device.offset is not None:
                lateness.append(time.perf_counter() - due)

    thread = threading.Thread(target=call_back)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _send_updates(context: Context, label: str, count: int, gap: float) -> dict[str, float]:
    sent = {}
    for number in range(count):
        sent[f"{label} {number}"] = time.perf_counter()
        context.board.update(title=f"{label} {number}")
        time.sleep(gap)
    time.sleep(1)
    return sent


def measure(
    trouble: str, recognizer: Recognizer, speaker: Speaker, replies: int, updates: int, http: bool = False
) -> Timings:
    timings, device, processes = Timings(), _PacedDevice(), multiprocessing.get_context("spawn")
    flags = parse(["couples", "--dealt", "--seed", "1", "--address", "127.0.0.1", "--port", "0"])
    questioner = _Questioner(device, replies, timings)
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        questioner.table = Simulation(device, speaker, recognizer, questioner, Path(folder), flags)
        context = questioner.table.context
        stack.callback(context.sharing.close)
        seat_from_flag(context.roster, ",".join(NAMES))
        context.sharing.open_phones()
        context.sharing.phones = False  # or the host would wait for twelve players to write
        context.form.open(NAMES[-1:], lambda player: (), "Something for the flood to have checked", "", 20, 1)
        assert context.board.scene.invitation
        url, done, results = context.board.scene.invitation.url, processes.Event(), processes.Queue()
        well = "polling" if http else "none"
        groups = {well: NAMES} if trouble == "none" else {well: NAMES[:-1], trouble: NAMES[-1:]}
        for group, names in groups.items():
            seated = processes.Event()
            process = processes.Process(target=Crowd(url, names, group).run, args=(seated, done, results), daemon=True)
            process.start()
            stack.callback(process.kill)
            if not seated.wait(_SECONDS_TO_SIT):
                sys.exit("The phones could not take their seats.")
        if trouble == "stalled":
            _send_updates(context, "filler " * 500, _UPDATES_TO_FILL_BUFFERS, 0.002)
            context.board.update(title="Couples")
        with _sound_card(device, timings.callbacks):
            Evening(context, flags).run("couples")
        sent = _send_updates(context, "update", updates, _BETWEEN_UPDATES)
        done.set()
        arrivals = results.get(timeout=_SECONDS_TO_SIT)
    titles = list(sent)
    for index, title in enumerate(titles):
        # An update that was overtaken arrives with the next one.
        last = max(min(phone.get(later, np.inf) for later in titles[index:]) for phone in arrivals.values())
        timings.updates.append(last - sent[title])
    return timings


def _ms(seconds: list[float], percentile: float) -> float:
    return float(np.percentile(seconds, percentile)) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    # The defaults keep a row under the 40 s after which the server gives a stalled phone up.
    parser.add_argument("--replies", type=int, default=8, help="spoken questions for each row (8)")
    parser.add_argument("--updates", type=int, default=100, help="board updates for each row (100)")
    parser.add_argument("--http", action="store_true", help="the good phones use plain HTTP (not on macOS)")
    options = parser.parse_args()
    fetch_models("whisper")
    recognizer = load_recognizer("whisper")
    print("Milliseconds. An update has arrived when the last phone has it. A reply is timed from the question's end.")
    print("| Twelfth phone | Update, median | Update, worst | Reply, median | Reply, worst | Sound thread late, p99 |")
    print("|---|---|---|---|---|---|")
    rows = {}
    with contextlib.closing(Speaker()) as speaker:
        for trouble in TROUBLES:
            row = rows[trouble] = measure(trouble, recognizer, speaker, options.replies, options.updates, options.http)
            figures = [_ms(series, at) for series in (row.updates, row.replies) for at in (50, 100)]
            cells = " | ".join(f"{figure:.0f}" for figure in (*figures, _ms(row.callbacks, 99)))
            print(f"| {'well' if trouble == 'none' else trouble} | {cells} |", flush=True)
    slowest = max(_ms(row.updates, 100) for row in rows.values())
    delay = max(_ms(rows[trouble].replies, 50) for trouble in TROUBLES[1:]) - _ms(rows["none"].replies, 50)
    print(f"Slowest update: {slowest:.0f} ms (target {UPDATE_TARGET_MS}).")
    print(f"Delay to the median reply: {delay:+.0f} ms (at most {TOLERATED_DELAY_MS}).")
    sys.exit(slowest > UPDATE_TARGET_MS or delay > TOLERATED_DELAY_MS)


if __name__ == "__main__":
    main()
