"""The simulated room as its players know it: who said what and when, and for how long the host has talked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bench.flite import speech_by
from host.channels.inbox import Inbox, Message
from host.context import Context
from host.display.outputs import Output
from voice.audio import BLOCK, RATE, Samples
from voice.devices.simulated import Echo, SimulatedDevice
from voice.devices.sound_card import Capture
from voice.synthesis.players import player_speech

Script = Iterator[Callable[[], bool]]
"""Each step yields what it waits for."""

HOST = "HOST"
TYPED = "(types)"
_FLITE_VOICES = ("slt", "rms", "awb", "kal16")
_LONGEST_GAME_SECONDS = 1200


@dataclass
class Line:
    who: str
    text: str
    start: float
    end: float


class _Device(SimulatedDevice):
    host_seconds = 0.0
    """From the start to the end of all that it says in one go."""
    breath_seconds = 0.0
    """The part of that which is dead silence, as between its sentences."""

    @cached_property
    def sounded_at(self) -> list[float]:
        """The end of each block that held any of its speech."""
        return []

    def read(self) -> Capture:
        has_the_floor, capture = self.mixer.queued > 0, super().read()
        self.host_seconds += BLOCK / RATE * has_the_floor
        self.breath_seconds += BLOCK / RATE * (has_the_floor and not capture.speech.any())
        if capture.speech.any():
            self.sounded_at.append(self.now)
        return capture

    @property
    def tally(self) -> tuple[float, float, float]:
        return self.host_seconds, self.breath_seconds, self.now


class Room(Output, Inbox):
    context: Context
    script: Script

    def __init__(self, seed: int, longest_seconds: float = _LONGEST_GAME_SECONDS) -> None:
        Inbox.__init__(self)
        self._longest_seconds = longest_seconds
        self.device = _Device(echo=Echo(), seed=seed)
        self.lines: list[Line] = []
        self.events: list[dict[str, Any]] = []
        self.players_quiet_at = 0.0
        self._awaited: Callable[[], bool] = lambda: True
        self._sounding: Line | None = None

    @property
    def now(self) -> float:
        return self.device.now

    @property
    def quiet_at(self) -> float:
        return max(self.players_quiet_at, self.context.channel.quiet_at)

    @property
    def host_lines(self) -> list[Line]:
        return [line for line in self.lines if line.who == HOST]

    def speak(self, who: str, voice: int, text: str) -> Line:
        self.lines.append(line := Line(who, text, self.now, self.device.add(_speech(voice, text))))
        self.players_quiet_at = max(self.players_quiet_at, line.end)
        return line

    def type(self, who: str, text: str) -> Line:
        self.lines.append(line := Line(who, f"{TYPED} {text}", self.now, self.now))
        self.put(Message(text))
        return line

    def emit(self, kind: str, /, **fields: Any) -> None:
        self.time_last_line()
        at = {"at": self.now, "tally": self.device.tally, "host_lines": len(self.host_lines)}
        self.events.append({"type": kind, **at, **fields})
        if kind == "say":
            start = max(self.now, self.context.channel.quiet_at)
            self._sounding = Line(HOST, fields["text"], start, start)
            self.lines.append(self._sounding)

    def time_last_line(self) -> None:
        """A line's length is known only once it is queued, and it may be cut short after that."""
        quiet_at = self.context.channel.quiet_at
        if self._sounding:
            self._sounding.end, self._sounding = quiet_at, None
        for line in self.lines[-10:]:
            if line.who == HOST and line.end > max(quiet_at, self.now):
                line.start, line.end = min(line.start, self.now), self.now

    def take(self, wait: float = 0.0) -> Message | None:
        """The host looks for typing after each block of sound, which is the players' chance to act."""
        if self.now > self._longest_seconds:
            raise TimeoutError("The game did not end.")
        self.time_last_line()
        if self._awaited():
            self._awaited = next(self.script, lambda: False)
        return Inbox.take(self)


def _speech(voice: int, text: str) -> Samples:
    return speech_by(_FLITE_VOICES[voice], text) if voice < len(_FLITE_VOICES) else player_speech(text, voice)
