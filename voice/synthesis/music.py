"""Notes into sound. Each is a sine of steady pitch: a glide or a stack of overtones would sound like a vowel."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples

_SEMITONES_ABOVE_C = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_A4_HERTZ, _A4_SEMITONES = 440, 57


class Note(NamedTuple):
    at: float
    """Seconds from the start."""
    names: str
    """Such as "C6", or "A5 D#6" for a chord."""
    ring: float
    """Seconds in which it dies away."""
    force: float = 1.0
    shiver: float = 0.0
    """Hertz at which its loudness wavers."""
    attack: float = 0.012
    """Seconds in which it rises. The longer, the narrower its spectrum."""


def hertz(name: str) -> float:
    semitones = 12 * int(name[-1]) + _SEMITONES_ABOVE_C[name[0]] + name.count("#") - name.count("b")
    return float(_A4_HERTZ * 2 ** ((semitones - _A4_SEMITONES) / 12))


def run(names: str, *, step: float, ring: float, at: float = 0.0, force: float = 1.0) -> list[Note]:
    """One note after another, `step` seconds apart."""
    return [Note(at + index * step, name, ring, force) for index, name in enumerate(names.split())]


def played(notes: Iterable[Note], *, peak: float, seconds: float = 0.0) -> Samples:
    """Filled up with silence to `seconds`."""
    struck = [
        (round(note.at * RATE), note.force * _struck(note.names, note.ring, note.shiver, note.attack)) for note in notes
    ]
    sound = np.zeros(max([round(seconds * RATE), *(start + len(each) for start, each in struck)]), dtype=np.float32)
    for start, each in struck:
        sound[start : start + len(each)] += each
    sound *= peak / np.abs(sound).max(initial=1e-9)
    sound.flags.writeable = False  # it is shared
    return sound


@lru_cache(maxsize=64)
def _struck(names: str, ring: float, shiver: float, attack: float) -> Samples:
    times = np.arange(round(ring * RATE)) / RATE
    envelope = np.sin(np.minimum(times / attack, 1) * np.pi / 2) ** 2 * (1 - times / ring) ** 3
    envelope *= 1 - 0.6 * np.sin(np.pi * shiver * times) ** 2
    chord = np.sum([np.sin(2 * np.pi * hertz(name) * times) for name in names.split()], axis=0)
    return np.asarray(envelope * chord, dtype=np.float32)
