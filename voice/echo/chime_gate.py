"""Tells a chime on its own from a chime with somebody speaking over it."""

import numpy as np

from voice.audio import BLOCK, Samples

_TAPER = np.hanning(BLOCK).astype(np.float32)

# Durations are in blocks of 20 ms.
RINGS_FOR = 70
_HANGOVER = 8
_HANGOVER_IN_MUSIC = 30  # longer than the gap at a comma, or a note would hide the soft start of the next word


class ChimeGate:
    """A chime is a few pure notes, so sound at any other pitch is a player's, however the room has changed them."""

    def __init__(self) -> None:
        self._notes = np.zeros(BLOCK // 2 + 1, dtype=np.float32)
        self._ringing_for = 0
        self._open_for = 0

    @property
    def ringing(self) -> bool:
        return self._ringing_for > 0

    def played(self, chimes: Samples) -> None:
        if chimes.any():
            self._notes = np.maximum(self._notes * self.ringing, _power(chimes))
            self._ringing_for = RINGS_FOR
        elif self.ringing:
            self._ringing_for -= 1
        self._open_for = max(self._open_for - 1, 0)

    def only_chime(self, heard: Samples, floor: float, *, in_music: bool = False) -> bool:
        if not self.ringing:
            return False
        power = _power(heard)
        elsewhere = float(power[self._notes < self._notes.max() * 1e-4].sum())
        if elsewhere > max(0.02 * float(power.sum()), 4 * floor**2):
            self._open_for = _HANGOVER_IN_MUSIC if in_music else _HANGOVER
        return not self._open_for and float(power.sum()) > 2 * elsewhere


def _power(block: Samples) -> Samples:
    """By pitch, scaled so that it sums to the block's mean square."""
    return np.asarray(np.abs(np.fft.rfft(block * _TAPER)) ** 2 * 2 / (BLOCK * np.sum(_TAPER**2)), dtype=np.float32)
