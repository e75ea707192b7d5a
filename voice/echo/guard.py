"""Takes the host's own speech out of what the microphone hears.

While the host speaks, the microphone is shut until one of two things is shown: that there is no echo (headphones, or
a system that cancels it), or that we can cancel it. Either finding is dropped as soon as the sound contradicts it.
"""

from collections import deque

import numpy as np

from voice.audio import BLOCK, RATE, Samples, loudness
from voice.devices.sound_card import Capture
from voice.echo.background import Background
from voice.echo.canceller import Canceller
from voice.echo.chime_gate import RINGS_FOR, ChimeGate
from voice.echo.late import LateEcho
from voice.echo.notches import Notches
from voice.echo.overtalk import Overtalk
from voice.echo.path import find_echo

LONGEST_DELAY = 1.0

# Durations are in blocks of 20 ms.
_USUAL_DELAY = 23  # how late an echo that we have not found may be, beyond what the device admits to
_FIRST_REFLECTIONS = 5
_REVERBERATION = 30
_SEARCH_EVERY = 3
_SEARCH_IN_NOISE = 100

_HEARD_KEPT = 12_000
_CLEAR_ECHO = 25  # another voice from the same synthesiser seldom scores above 20
_SAME_DELAY = RATE // 125
_FAINT = 0.001
_SLOWEST_FADE = 0.9  # a block, in a bare hall


class EchoGuard:
    """Costs next to nothing, and changes nothing, once the host's last word has died away."""

    def __init__(self, latency: float = 0.0) -> None:
        self.mistaken_seconds = 0.0
        """How much of what was passed on before the latest block has just proved to be the host. Nearly always 0."""
        self._unfound_delay = _USUAL_DELAY + round(latency * RATE / BLOCK)
        self._heard = np.zeros(_HEARD_KEPT, dtype=np.float32)
        self._speech = np.zeros(_HEARD_KEPT + round(LONGEST_DELAY * RATE), dtype=np.float32)
        self._played = np.zeros_like(self._speech)
        self._canceller: Canceller | None = None
        self._late = LateEcho(LONGEST_DELAY)
        self._no_echo = False
        self._since_speech = 10**6
        self._since_search = 0
        self._background = Background()
        self._chimes = ChimeGate()
        self._notches: Notches | None = None
        self._notched_for = 0
        self._line_levels: deque[float] = deque(maxlen=2 * _SEARCH_IN_NOISE)
        self._tail_levels: deque[float] = deque([0.0], maxlen=4)
        self._due: deque[Samples] = deque()
        self._overtalk = Overtalk()
        self._lull = 0
        self._fading = 0.0
        self._answering = False

    @property
    def full_duplex(self) -> bool:
        return self._canceller.proven if self._canceller else self._no_echo

    @property
    def delay(self) -> float:
        """Seconds from the mixer to the microphone, or 0 while no echo has been found."""
        return self._canceller.delay / RATE if self._canceller else 0.0

    @property
    def late_delay(self) -> float:
        """The same for an echo that is too late to cancel. The microphone is shut until that has passed too."""
        return self._late.delay

    def expect_music(self, music: Samples) -> None:
        """It begins now. Its pitches are taken out of the players' voices until it has died away."""
        self._notches = Notches(music)
        self._notched_for = len(np.trim_zeros(music, "b")) // BLOCK + RINGS_FOR

    def music_stopped(self) -> None:
        self._notched_for = min(self._notched_for, RINGS_FOR)

    def clean(self, capture: Capture) -> Samples:
        level, self.mistaken_seconds = loudness(capture.heard), 0.0
        _shift_in(self._heard, capture.heard)
        _shift_in(self._speech, capture.speech)
        _shift_in(self._played, capture.speech + capture.chimes)
        self._look_for_a_late_echo(capture)
        speaking, was_idle, was_ringing = loudness(capture.speech) > _FAINT, self._idle, self._chimes.ringing
        self._chimes.played(capture.chimes)
        if (was_idle or self._no_echo) and not was_ringing:  # no echo is back within the block that began it
            self._background.note(capture.heard, level)
        if (speaking and was_idle) or (self._chimes.ringing and not was_ringing):
            self._background.measure()
        if speaking and was_idle:
            self._line_levels.clear()
            if self._canceller:
                self._canceller.shut()
        if speaking and (was_idle or self._answering) and not self.full_duplex:
            # The microphone shuts now, so if this was a player's first instant it is of no use either.
            self._take_back(self._overtalk.head_start_seconds)
        self._since_speech = 0 if speaking else self._since_speech + 1

        others = [capture.heard] if self._idle else self._without_speech(capture.heard, level)
        voices = self._without_music(others)
        if others and self._chimes.only_chime(others[-1], self._background.floor, in_music=self._notched_for > 0):
            voices = []
        self._due.extend(voices)
        is_sound = any(loudness(block) > max(2 * self._background.usual, _FAINT) for block in voices)
        self._overtalk.note(is_sound=is_sound, over_host=not (self._idle or self._answering))
        return self._next_due(level)

    def _look_for_a_late_echo(self, capture: Capture) -> None:
        if not (self._canceller or self._late.is_settled):
            self._late.note(capture)
            if self._late.delay:
                self._unfound_delay, self._no_echo = round(self._late.delay * RATE / BLOCK) + 1, False

    def _without_music(self, blocks: list[Samples]) -> list[Samples]:
        self._notched_for = max(self._notched_for - 1, 0)
        return list(map(self._notches.filter, blocks)) if self._notches and self._notched_for else blocks

    def _next_due(self, level: float) -> Samples:
        """Someone who talks over the host is passed on a few blocks late. The next lull makes up the time."""
        self._lull = self._lull + 1 if level <= 2 * self._background.usual else 0
        while len(self._due) > 1 and self._lull > len(self._due):
            self._due.popleft()
        return self._due.popleft() if self._due else self._background.hiss()

    def _without_speech(self, heard: Samples, level: float) -> list[Samples]:
        self._line_levels.append(level)
        if not self._late.delay:
            self._search(level)
        if self._no_echo:
            return [heard]
        rest = heard
        player: list[Samples] = []
        if self._canceller:
            was_proven = self._canceller.proven
            rest, player = self._canceller.process(heard, self._played, self._background.floor)
            if was_proven and not self._canceller.proven:
                self._take_back(self._overtalk.doubtful_seconds)
        if not self._is_answer(level, loudness(rest)):
            return player
        if self._canceller:
            self._canceller.drop_withheld()
        return [heard if loudness(rest) > 2 * level else rest]  # the filter may predict more of a tail than there is

    @property
    def _idle(self) -> bool:
        return self._since_echo > _REVERBERATION

    @property
    def _since_echo(self) -> int:
        """Blocks since the end of the host's speech reached the microphone."""
        return self._since_speech - (self._canceller.delay // BLOCK + 1 if self._canceller else self._unfound_delay)

    def _search(self, level: float) -> None:
        self._since_search += 1
        if self._canceller and self._canceller.proven:
            due = self._canceller.hears_player and self._since_search >= _SEARCH_EVERY  # or has the echo moved?
        elif self._no_echo:
            # The speakers may be switched on at any moment, so look hardest when a sound has just begun.
            recent = list(self._line_levels)[-12:]
            due = level > _FAINT and (self._since_search >= 2 * _SEARCH_EVERY or level > 4 * min(recent))
        else:
            due = self._since_search >= _SEARCH_EVERY * (3 if self._canceller else 1)
        if due:
            self._since_search = 0
            delay, clarity = find_echo(self._heard, self._speech)
            if clarity > _CLEAR_ECHO and not (self._canceller and abs(delay - self._canceller.delay) < _SAME_DELAY):
                self._canceller = Canceller(delay, self._heard, self._played)
                self._no_echo = False
                self._take_back(self._overtalk.doubtful_seconds)
        if not (self._canceller or self._no_echo):
            self._no_echo = self._line_made_no_difference()

    def _take_back(self, seconds: float) -> None:
        """An echo that moves, as when a busy processor drops a buffer, passes for a player until that is noticed."""
        if seconds:
            self.mistaken_seconds = seconds
            self._due.clear()
            self._overtalk.forget()

    def _line_made_no_difference(self) -> bool:
        levels = self._line_levels
        if len(levels) <= self._unfound_delay + _FIRST_REFLECTIONS:
            return False
        if max(levels) < max(3 * min(levels), _FAINT):
            return True
        return len(levels) >= _SEARCH_IN_NOISE and float(np.percentile(levels, 75)) < 2 * self._background.usual

    def _is_answer(self, level: float, filtered: float) -> bool:
        """Once the host has stopped its echo can only fade, so a sound that leaps up or holds is somebody else."""
        self._fading *= _SLOWEST_FADE
        if self._since_echo < _FIRST_REFLECTIONS:
            self._answering = False
            self._fading = max(self._fading, level)
        elif not self._answering:
            leaps = filtered > 2.5 * max(self._tail_levels)
            self._answering = leaps or level > 1.5 * self._fading or level < 1.3 * self._background.floor
        self._tail_levels.append(filtered)
        return self._answering


def _shift_in(history: Samples, block: Samples) -> None:
    history[:-BLOCK] = history[BLOCK:]
    history[-BLOCK:] = block
