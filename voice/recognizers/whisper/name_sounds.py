"""A list of names, searched by sound."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.phonetics.likeness import features, sound_keys

_PHONEME = 3  # characters of a sound key
_AND = tuple(features(sound) for sound in (("AH", "N", "D"), ("AE", "N", "D"), ("AH", "N"), ("N",)))

# Distances, in phonetic features that differ.
_FURTHEST = 8
_FURTHEST_PART = 2  # for each of two names that were written as one word
_LETTER = 2  # what a differing letter counts for: the guessed sound of a foreign name is often wrong
_SHORTEST_PART_PHONEMES = 2


@dataclass(frozen=True)
class Likeness:
    """Words that some sound might have been: a name, two names, or either with its "and"."""

    words: tuple[str, ...]
    distance: int


class NameSounds:
    def __init__(self, priors: Mapping[str, float]) -> None:
        self.priors = priors

    @cached_property
    def _names(self) -> list[str]:
        return list(self.priors)

    @cached_property
    def _letters(self) -> list[str]:
        return [name.lower() for name in self._names]

    @cached_property
    def _sounds(self) -> tuple[list[str], list[str]]:
        pairs = [(key, name) for name in self._names for key in sound_keys(name)]
        return [key for key, _ in pairs], [name for _, name in pairs]

    def like(self, written: str) -> Iterator[Likeness]:
        """Single names. One may come more than once."""
        for key in sound_keys(written)[:2]:
            yield from (Likeness((name,), distance) for name, distance in self._near(key, _FURTHEST))
        for at, letters in _within(written.lower().replace(" ", ""), self._letters, _FURTHEST // _LETTER - 1):
            yield Likeness((self._names[at],), _LETTER * letters)

    def run_together(self, written: str, *, before_a_name: bool) -> Iterator[Likeness]:
        """ "Lillian Tom" may be "Lily and Tom", and "Tomanita" may be "Tom, Anita"."""
        for key in sound_keys(written)[:2]:
            shortest = _PHONEME * _SHORTEST_PART_PHONEMES
            for cut in range(shortest, len(key), _PHONEME):
                rests = list(self._rests(key[cut:], before_a_name))
                for name, distance in self._likeliest(key[:cut]) if rests else ():
                    yield from (Likeness((name, *rest.words), distance + rest.distance) for rest in rests)

    def _rests(self, key: str, before_a_name: bool) -> Iterator[Likeness]:
        yield from (Likeness((name,), distance) for name, distance in self._likeliest(key))
        for joint in _AND:
            slip = Levenshtein.distance(key[: len(joint)], joint)
            if slip > _FURTHEST_PART:
                continue
            if len(key) == len(joint) and before_a_name:
                yield Likeness(("and",), slip)
            yield from (Likeness(("and", name), slip + far) for name, far in self._likeliest(key[len(joint) :]))

    def _likeliest(self, key: str) -> list[tuple[str, int]]:
        near = self._near(key, _FURTHEST_PART) if len(key) >= _PHONEME * _SHORTEST_PART_PHONEMES else []
        return sorted(near, key=lambda pair: pair[1] - self.priors[pair[0]])[:2]

    def _near(self, key: str, furthest: int) -> list[tuple[str, int]]:
        keys, names = self._sounds
        return [(names[at], distance) for at, distance in _within(key, keys, furthest)]


def _within(text: str, choices: Sequence[str], furthest: int) -> list[tuple[int, int]]:
    found = process.extract(text, choices, scorer=Levenshtein.distance, score_cutoff=furthest, limit=None)
    return [(at, int(distance)) for _, distance, at in found]


_last: list[NameSounds] = []


def name_sounds(priors: Mapping[str, float]) -> NameSounds:
    """Sounding out thousands of names takes a moment, so the last list is kept."""
    if not _last or _last[0].priors is not priors:
        _last[:] = [NameSounds(priors)]
    return _last[0]
