"""How likely two names are to be one person's, heard twice."""

from itertools import product

from rapidfuzz.distance import Levenshtein

from host.players.clean_text import MAX_NAME_LENGTH
from host.players.sentence import key_of
from voice.phonetics.likeness import distance, pronunciations

# Sound distances, from 0 for the same sound to 1 for nothing in common.
SAME_PERSON = 0.25
"""A name that is said again may be written this differently."""
_MISHEARD_A_LITTLE = 0.26
"""Letters alone never make two names the same person: Mark and Mary."""
MISHEARD = 0.45
"""A name that is insisted on may have been heard this badly."""


def apart(one: str, other: str) -> float:
    """A part of a name stands for the whole: Bob for Uncle Bob."""
    one, other = one[:MAX_NAME_LENGTH], other[:MAX_NAME_LENGTH]
    words, others = set(key_of(one).split()), set(key_of(other).split())
    if (sound := distance(one, other)) <= SAME_PERSON or words < others or others < words:
        return min(sound, SAME_PERSON)
    # Any two short names have a like shape, and the dictionary says some names oddly, so the letters count too.
    letters = Levenshtein.normalized_distance(key_of(one), key_of(other))
    return max(min(sound, letters), _MISHEARD_A_LITTLE) if letters <= SAME_PERSON or _share_sounds(one, other) else 1.0


def _share_sounds(one: str, other: str) -> bool:
    """Whether half the sounds of the shorter are in the longer."""
    pairs = product(map(set, pronunciations(one)), map(set, pronunciations(other)))
    return any(2 * len(first & second) >= min(len(first), len(second)) for first, second in pairs)
