"""Cancels one echo, whose delay is known, and keeps watch on how well that is going."""

import statistics
from collections import deque

import numpy as np

from voice.audio import BLOCK, RATE, Samples, loudness
from voice.echo.path import EchoFilter

_LEAD = RATE // 100  # the reference runs a little ahead, in case the strongest echo is not the first
_SPEECH = 0.01

# Durations are in blocks of 20 ms, and levels are fractions of the echo's.
_PROOF = 50
_HANGOVER = 25  # longer than the gap at a comma
_RUN_UP = 4
_LONGEST_RUN_UP = 24
_STIR = 0.08
_CANCELLED = 0.05
_PLAYER = 0.15
_LOUD_PLAYER = 0.45
_WORST_LEAK = 0.45
_LEAK_FADE = 0.9995
_WELL_FILTERED = 0.3
_ECHO_FADE = 0.9
_MEMORY = 0.98


class Canceller:
    """WebRTC's canceller leaves almost nothing of the host, so what it does leave shows when a player speaks.

    It also tears holes in that player's words. Wherever the linear filter does well enough, they come from there.
    """

    def __init__(self, delay: int, heard: Samples, played: Samples) -> None:
        """`heard` and `played` are the recent past, up to and including the block that `process` gets next."""
        from pywebrtc_audio import EchoCanceller

        self.delay = delay
        self.proven = False
        self._lag = max(delay - _LEAD, 0)
        reference = played[: len(played) - self._lag][-len(heard) :]
        self._filter = EchoFilter(min(loudness(heard) / (loudness(reference) + 1e-6), 10))
        self._webrtc = EchoCanceller(RATE)
        self._energies = np.full(2, 1e-9)  # of the reference and of its echo
        self._left: deque[float] = deque([1.0], maxlen=75)
        self._envelope = 0.0
        self._in_speech = False
        self._proof_needed = _PROOF
        self._clean_blocks = 0
        self._open_for = 0
        self._withheld: deque[Samples] = deque(maxlen=_LONGEST_RUN_UP)
        self._since_stir = 0
        self._leak = 0.0
        self._likeness: deque[tuple[float, float, float]] = deque(maxlen=15)
        for start in range(len(heard) % BLOCK, len(heard) - BLOCK, BLOCK):
            self._cancel(heard[start : start + BLOCK], reference[start : start + BLOCK])

    @property
    def hears_player(self) -> bool:
        return self._open_for > 0

    @property
    def _usual_echo(self) -> float:
        return float(np.sqrt(self._energies[1] * (1 - _MEMORY)))

    def shut(self) -> None:
        """Any player must show themselves again."""
        self._open_for = 0
        self._withheld.clear()

    def drop_withheld(self) -> None:
        """It has been passed on some other way."""
        self._withheld.clear()

    def process(self, heard: Samples, played: Samples, floor: float) -> tuple[Samples, list[Samples]]:
        """The block after the linear filter, and any blocks that we can now be sure hold a player's voice.

        WebRTC can hide a voice for a whole syllable, so the blocks that led up to that come with it.
        """
        rest, suppressed = self._cancel(heard, played[: len(played) - self._lag][-BLOCK:])
        level = loudness(suppressed)
        if not self.proven:
            self._seek_proof(level, floor)
            return rest, []

        well_filtered = statistics.median(self._left) < _WELL_FILTERED
        self._watch(min(level, loudness(rest)), floor, well_filtered)  # each has lapses; a player gets through both
        self._withheld.append(rest if well_filtered else suppressed)
        self._since_stir = 0 if loudness(rest) > max(_STIR * self._envelope, 2 * floor) else self._since_stir + 1
        if self._open_for:
            voice = list(self._withheld)
            self._withheld.clear()
            return rest, voice
        while self._since_stir > _RUN_UP and len(self._withheld) > _RUN_UP:
            self._withheld.popleft()
        return rest, []

    def _watch(self, level: float, floor: float, well_filtered: bool) -> None:
        self._open_for = max(self._open_for - 1, 0)
        self._leak *= _LEAK_FADE
        if well_filtered:
            echo, bar = self._envelope, _PLAYER
        else:  # a speaker that distorts can be loud where the reference is faint
            echo, bar = max(self._envelope, self._usual_echo), _LOUD_PLAYER
        if level > max(max(bar, 1.5 * self._leak) * echo, 2 * floor, 1e-3):
            if self._in_speech and self._resembles_echo(blocks=15):
                self._note_leak(level / echo)
            elif self._open_for or not self._resembles_echo(blocks=3):
                self._open_for = _HANGOVER

    def _cancel(self, heard: Samples, reference: Samples) -> tuple[Samples, Samples]:
        rest = self._filter.subtract(heard, reference)
        suppressed = self._webrtc.process(heard, reference)
        predicted = heard - rest
        self._likeness.append((float(rest @ predicted), float(rest @ rest), float(predicted @ predicted)))
        sounding = loudness(reference)
        self._in_speech = sounding > _SPEECH
        if self._in_speech and not self._open_for:
            self._energies = _MEMORY * self._energies + np.square([sounding, loudness(heard)])
            self._left.append(loudness(rest) / (loudness(heard) + 1e-9))
        gain = float(np.sqrt(self._energies[1] / self._energies[0]))
        self._envelope = max(gain * max(sounding, 4 * _SPEECH), _ECHO_FADE * self._envelope)
        return rest, suppressed

    def _seek_proof(self, level: float, floor: float) -> None:
        if self._in_speech:
            cancelled = level < max(_CANCELLED * self._envelope, 1.5 * floor, 5e-4)
            self._clean_blocks = self._clean_blocks + 1 if cancelled else max(self._clean_blocks - 10, 0)
            self.proven = self._clean_blocks >= self._proof_needed

    def _note_leak(self, fraction: float) -> None:
        """A player must now be louder than that, or, if that is too much to ask, wait for the host to finish."""
        self.shut()
        self._leak = fraction
        if fraction > _WORST_LEAK:
            self.proven, self._clean_blocks, self._leak = False, 0, 0.0
            self._proof_needed = min(2 * self._proof_needed, 8 * _PROOF)

    def _resembles_echo(self, blocks: int) -> bool:
        """A player's voice has nothing to do with the predicted echo. What a changed room leaves behind does."""
        product, rest, predicted = np.sum(list(self._likeness)[-blocks:], axis=0)
        return bool(abs(product) > 0.5 * np.sqrt(rest * predicted))
