"""The real host in a simulated room, which a bench drives a line at a time.

The host has a thread of its own, but it and the bench never run together, and time passes only on the audio clock.
"""

import contextlib
import json
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bench.acoustics import Place
from host.channels.inbox import Inbox, Message
from host.display.outputs import Output
from host.evening.evening import Evening
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.audio import BLOCK, Samples
from voice.devices.simulated import Echo, SimulatedDevice
from voice.devices.sound_card import Capture
from voice.recognizers.protocol import Recognizer
from voice.synthesis.speaker import Speaker

Event = dict[str, Any]

_THINKING_SECONDS = 0.5
_NOTICING_SECONDS = 0.5  # after a sound ends, until the host can be said to have let it pass
_STUCK_SECONDS = 300.0
_STEPS = np.float32(2**15)


class _TableLeft(Exception):
    """Ends the evening without waiting for a goodbye."""


@dataclass(frozen=True)
class Laptop:
    echo: Echo | None = field(default_factory=Echo)
    gain_db: float = 0.0
    """Of its microphone, which then clips, and rounds to 16 bits."""


class _NoisyDevice(SimulatedDevice):
    def __init__(self, background: Samples, laptop: Laptop) -> None:
        super().__init__(echo=laptop.echo)
        self._gain = np.float32(10 ** (laptop.gain_db / 20))
        self._background = background
        self._played = 0

    def read(self) -> Capture:
        self.add(self._background[np.arange(self._played, self._played + BLOCK) % len(self._background)])
        self._played += BLOCK
        capture = super().read()
        if self._gain == 1:
            return capture
        return capture._replace(heard=np.round((capture.heard * self._gain).clip(-1, 1) * _STEPS) / _STEPS)


class LiveHost(Output, Inbox):
    """`events` holds the JSON lines so far. Get one from `hosting`."""

    def __init__(
        self,
        arguments: str,
        place: Place,
        speaker: Speaker,
        recognizer: Recognizer,
        home: Path,
        laptop: Laptop | None = None,
    ) -> None:
        Inbox.__init__(self)
        self.events: list[Event] = []
        self.expect: str | None = None
        """What the host last listened for. None once the evening is over."""
        self._flags = parse(arguments.split())
        self._place = place
        self._device = _NoisyDevice(place.background, laptop or Laptop())
        simulation = Simulation(self._device, speaker, recognizer, self, home, self._flags)
        self._context, self._channel = simulation.context, simulation.channel
        self._channel.inbox = self
        self._typed: Message | None = None
        self._until: Callable[[], bool] = lambda: True
        self._stuck_at = 0.0
        self._over = self._leaving = False
        self._hosts_turn, self._benchs_turn = threading.Semaphore(0), threading.Semaphore(0)
        threading.Thread(target=self._host, name="host", daemon=True).start()

    @property
    def seated(self) -> dict[str, str]:
        """Each name, in order, with its spoken form."""
        return self._context.roster.spoken

    @property
    def words(self) -> list[str]:
        """The list that was last read."""
        return next((event["words"] for event in reversed(self.events) if event["type"] == "words"), [])

    @property
    def question(self) -> int | None:
        """Changes whenever the host puts a question afresh."""
        prompt = self._context.board.scene.prompt
        return prompt.id if prompt else None

    @property
    def player(self) -> str | None:
        """Who is being asked."""
        prompt = self._context.board.scene.prompt
        return prompt.player if prompt else None

    def type(self, text: str) -> None:
        """Returns when the host listens again."""
        self._typed = Message(text)
        self.settle()

    def speak(self, dry: Samples) -> None:
        """Returns when the host listens again, or has let it pass. No silence follows that could count as an answer."""
        self.play(dry, _THINKING_SECONDS, _NOTICING_SECONDS)
        self.settle()

    def play(self, dry: Samples, before: float, after: float) -> None:
        """A sound between so many seconds of quiet, whatever the host does meanwhile."""
        ends = self._device.add(self._place.reverberated(dry), self._device.now + before)
        self._run(lambda: self._device.now >= ends + after)

    def settle(self) -> None:
        self._run(self._is_listening)

    def leave(self) -> None:
        self._leaving = True
        self._run(lambda: False)

    def emit(self, kind: str, /, **fields: Any) -> None:
        self.events.append(json.loads(json.dumps({"type": kind, **fields})))
        if kind == "listening":
            self.expect = fields["expect"]

    def take(self, wait: float = 0.0) -> Message | None:
        """The host asks after each block of sound, which is the bench's chance to act."""
        while not self._typed and self._until():
            self._benchs_turn.release()
            self._hosts_turn.acquire()
        if self._leaving:
            raise _TableLeft
        if self._device.now > self._stuck_at:
            raise TimeoutError(f"The host has not listened for {_STUCK_SECONDS:.0f} seconds.")
        message, self._typed = self._typed, None
        return message

    def _is_listening(self) -> bool:
        # No fresh `listening` line follows a sound that the host took for noise, so the last one may still stand.
        prompt, channel = self._context.board.scene.prompt, self._channel
        is_quiet = channel.now >= channel.quiet_at and channel.speech_began is None
        return is_quiet and prompt is not None and prompt.expect == self.expect

    def _run(self, until: Callable[[], bool]) -> None:
        if not self._over:
            self._until, self._stuck_at = until, self._device.now + _STUCK_SECONDS
            self._hosts_turn.release()
            self._benchs_turn.acquire()

    def _host(self) -> None:
        """A crash prints its traceback and ends this evening only, as it would end a process."""
        self._hosts_turn.acquire()
        try:
            with contextlib.suppress(_TableLeft), contextlib.closing(self._context.sharing):
                seat_from_flag(self._context.roster, self._flags.players or "")
                Evening(self._context, self._flags).run(self._flags.command)
        finally:
            self.expect, self._over = None, True
            self._benchs_turn.release()


@contextlib.contextmanager
def hosting(
    arguments: str, place: Place, speaker: Speaker, recognizer: Recognizer, laptop: Laptop | None = None
) -> Iterator[LiveHost]:
    """`unplug ARGUMENTS` with nothing saved, at its first question."""
    with tempfile.TemporaryDirectory() as home:
        host = LiveHost(arguments, place, speaker, recognizer, Path(home), laptop)
        host.settle()
        yield host
        host.leave()


def texts(events: list[Event], kind: str) -> list[str]:
    """Of the `say` or the `heard` lines."""
    return [event["text"] for event in events if event["type"] == kind]
