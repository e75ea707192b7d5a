"""The room's own sound, as it is while the host is quiet."""

from collections import deque

import numpy as np

from voice.audio import BLOCK, RATE, Samples

_TAPER = np.hanning(BLOCK)
_LULL_SPREAD = 2.5  # times the level of the quietest blocks


class Background:
    def __init__(self) -> None:
        self.floor = 0.0
        """The level in the lulls."""
        self.usual = 0.0
        self._blocks: deque[tuple[float, Samples]] = deque(maxlen=250)
        self._hiss = np.zeros((1, BLOCK), dtype=np.float32)
        self._turn = 0

    def note(self, block: Samples, level: float) -> None:
        self._blocks.append((level, block))

    def measure(self) -> None:
        """Bring `floor`, `usual` and the hiss up to date with what has been noted."""
        if not self._blocks:
            return
        ranked = sorted(self._blocks, key=lambda each: each[0])
        # When the host answers at once, most of what has been noted is the player.
        most = _LULL_SPREAD * ranked[len(ranked) // 20][0]
        self.floor, self.usual = min(ranked[len(ranked) // 5][0], most), ranked[len(ranked) // 2][0]
        lulls = np.stack([block for level, block in ranked[: len(ranked) // 4 + 1] if level <= most])
        power = np.mean(np.abs(np.fft.rfft(lulls * _TAPER)) ** 2, axis=0) / np.sum(_TAPER**2)
        white = np.fft.rfft(np.random.default_rng(0).standard_normal(RATE))
        shape = np.interp(np.linspace(0, 1, len(white)), np.linspace(0, 1, len(power)), np.sqrt(power))
        self._hiss = np.fft.irfft(white * shape).astype(np.float32).reshape(-1, BLOCK)

    def hiss(self) -> Samples:
        """A block of this room's silence. After true zeros, a listener would take its ordinary noise for a voice."""
        self._turn += 1
        block: Samples = self._hiss[self._turn % len(self._hiss)].copy()
        return block
