"""The host's signals and music. They are pure bell tones, which the echo guard can tell from a voice."""

from collections.abc import Iterator
from itertools import count

from voice.audio import Samples
from voice.synthesis.music import Note, played, run

GOT = played([Note(0, "C7", 0.12)], peak=0.08)
"""One faint, narrow note: the next word is often being said over it."""
TICK = played([Note(0, "E7", 0.07)], peak=0.06)
"""Fainter and shorter still."""
WARNING = played(run("A7 A7", step=0.16, ring=0.08), peak=0.05)
"""Two pips, above the vowels. An octave lower, they would hide the word that they fell on."""
STRIKE = played(run("G5 C#5", step=0.12, ring=0.25), peak=0.25)
LOSE = played(run("C6 A5 F5", step=0.18, ring=0.4), peak=0.25)

STING = played(
    [Note(0, "A5 A6", 0.2, 0.8), Note(0.15, "A5 A6", 0.2, 0.8), Note(0.4, "A5 C6 D#6 F#6", 1.0, 0.7, shiver=9)],
    peak=0.25,
)
"""Two knocks, and a diminished chord that is left trembling."""
MATCH = played([*run("G6 C6", step=0.11, ring=0.2), Note(0.28, "C6 G6", 0.45, 0.8)], peak=0.25)
"""One note, another, and then the two together."""
THIRD_STRIKE = played([*run("G5 C#5", step=0.2, ring=0.25), Note(0.4, "G4 G#4", 0.8, 0.8)], peak=0.25)
"""A strike, slowed down, which falls once more and lands on a clash."""
WIN = played([*run("C6 E6 G6 C7", step=0.07, ring=0.25), Note(0.32, "E6 G6 C7 E7", 0.7, 0.5, shiver=7)], peak=0.3)
"""A run up to a bright chord."""
FANFARE = played(
    [
        *run("G5 G5 G5", step=0.11, ring=0.16, force=1.5),
        Note(0.33, "E5 G5 C6", 0.55),
        Note(0.77, "Ab5 C6 Eb6", 0.45),
        Note(1.1, "Bb5 D6 F6", 0.45),
        Note(1.43, "C5 C6 E6 G6 C7", 1.2, 0.8, shiver=6),
        *run("E7 G7 E7 G7", at=1.65, step=0.11, ring=0.25, force=0.35),
    ],
    peak=0.28,
)
"""A bugle call, and three major chords that climb home."""

COUNTDOWN = played(
    [
        *run("G7 D7 G7 D7 G7 D7", at=0.5, step=0.5, ring=0.05, force=0.7),
        *run("G#7 D#7 G#7 D#7", at=3.5, step=0.25, ring=0.05, force=0.85),
        *run("A7 E7 A7 E7 A7 E7", at=4.5, step=0.125, ring=0.05),
    ],
    peak=0.04,
    seconds=5.5,
)
"""A clock that hurries, and ends when time is up. Words are said over it, so it is faint and above their vowels."""

_BED_PEAK = 0.05
_BED_ATTACK_SECONDS = 0.025
_BED_LEAD_SECONDS = 0.2
_BED_BREAK_SECONDS = 0.6  # of silence at its end, in which the room stops ringing
_BED_BUILD_SECONDS = 30.0
_BED_STEP_SECONDS = 0.15, 0.3  # from one note to the next: at the end, and before it builds
# Bars of eight notes, from the last one back. A minor, with a top note that creeps up to the leading note.
_BED_LAST_BARS = (
    "E6 G#6 E6 G#6 E6 G#6 G#6 G#6",
    "B5 E6 G#6 E6 B5 E6 G#6 E6",
    *["A5 D#6 F#6 D#6 A5 D#6 F#6 D#6"] * 2,
    *["A5 C6 F6 C6 A5 F6 E6 C6"] * 2,
    *["A5 C6 E6 C6 A5 E6 D#6 E6"] * 2,
)
_BED_EARLY_BARS = ("A5 - C6 A5 - E6 D#6 E6", "A5 - C6 A5 - C6 B5 -")


def bed(seconds: float) -> Samples:
    """Music that quickens and swells. It is laid out from its end, so what is left after a pause goes on as before."""
    return played(_bed_notes(seconds - _BED_BREAK_SECONDS), peak=_BED_PEAK, seconds=seconds)


def _bed_notes(end: float) -> Iterator[Note]:
    at, (quickest, slowest) = end, _BED_STEP_SECONDS
    for bar in count():
        names = _BED_LAST_BARS[bar] if bar < len(_BED_LAST_BARS) else _BED_EARLY_BARS[bar % len(_BED_EARLY_BARS)]
        for place, name in reversed(list(enumerate(names.split()))):
            calm = min((end - at) / _BED_BUILD_SECONDS, 1)
            at -= quickest + calm * (slowest - quickest)
            if at < _BED_LEAD_SECONDS:
                return
            force = 1 - 0.4 * calm
            if name != "-":
                yield Note(at, name, 0.15, force * (0.75 if place % 2 else 1), attack=_BED_ATTACK_SECONDS)
            if place % 4 == 0:
                yield Note(at, "E3" if bar < 2 else "A3", 0.3, force, attack=_BED_ATTACK_SECONDS)
