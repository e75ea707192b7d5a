"""Short signals. They are pure bell tones, which no recogniser takes for speech."""

import numpy as np

from voice.audio import RATE, Samples

_ATTACK = 0.012


def _bells(pitches: list[float], *, step: float, ring: float, peak: float) -> Samples:
    """Notes in hertz, struck `step` seconds apart, each dying away within `ring` seconds."""
    times = np.arange(round(ring * RATE)) / RATE
    envelope = np.sin(np.minimum(times / _ATTACK, 1) * np.pi / 2) ** 2 * (1 - times / ring) ** 3
    hop = round(step * RATE)
    sound = np.zeros(hop * (len(pitches) - 1) + len(times))
    for index, pitch in enumerate(pitches):
        sound[index * hop : index * hop + len(times)] += envelope * np.sin(2 * np.pi * pitch * times)
    result = np.asarray(sound * peak / np.abs(sound).max(), dtype=np.float32)
    result.flags.writeable = False
    return result


GOT = _bells([2093], step=0, ring=0.12, peak=0.08)
"""One faint, narrow note: the next word is often being said over it."""
TICK = _bells([2637], step=0, ring=0.07, peak=0.06)
"""Fainter and shorter still."""
WARNING = _bells([1568, 1568], step=0.16, ring=0.14, peak=0.16)
MATCH = _bells([1047, 1568], step=0.1, ring=0.3, peak=0.25)
STRIKE = _bells([784, 554], step=0.12, ring=0.25, peak=0.25)
WIN = _bells([1047, 1319, 1568, 2093], step=0.11, ring=0.45, peak=0.3)
LOSE = _bells([1047, 880, 698], step=0.18, ring=0.4, peak=0.25)
STING = _bells([1175, 1245, 1760], step=0.13, ring=0.4, peak=0.25)
THIRD_STRIKE = _bells([784, 740, 523], step=0.14, ring=0.35, peak=0.25)
FANFARE = _bells([1047, 1319, 1568, 2093, 1568, 2093], step=0.13, ring=0.5, peak=0.3)
COUNTDOWN = _bells([2637] * 5, step=1.0, ring=0.05, peak=0.06)


def bed(seconds: float) -> Samples:
    return _bells([1047, 1319, 1175, 1568] * max(1, round(seconds / 2)), step=0.5, ring=0.3, peak=0.05)
