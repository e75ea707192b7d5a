"""The words that the host heckles with. None may remind the player of a word on the list, or be mistaken for one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from engine.chance import shuffled
from host.games.memory.heckler import decoys_that_fit
from host.games.memory.word_bank import word_bank
from host.phrases import common_commands, load_grammar
from host.phrases.expectations import expecting
from voice.phonetics import pronunciations, same_word, twins
from voice.phonetics.dictionary import Sound
from voice.phonetics.likeness import distance, features
from voice.phonetics.matching import parts
from voice.phonetics.saying import ways_to_say, without_note

_CLOSE_DISTANCE = 0.4  # of `distance`, at which 1 is nothing in common
_MISHEARD_DISTANCE = 0.25
_NEAR_RHYME_FEATURES = 3  # one consonant changed, added or dropped
_SHORTEST_INSIDE = 3  # letters or phonemes
_SAME_EDGE_LETTERS = 4  # snowman and snowball, ladybird and blackbird
_WEAK_VOWELS = ("AH", "ER", "IH", "IY", "OW")
_HEEDED = ("pause", "foul")


class Decoys:
    """One for each game. The same seed and the same calls give the same words, and no other draw is touched."""

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._picks = 0
        self._last_picked: dict[str, int] = {}

    def pick(
        self,
        words: Iterable[str],
        seconds: float,
        *,
        names: Iterable[str] = (),
        avoid: Iterable[str] = (),
        pool: Sequence[str] = (),
    ) -> tuple[str, ...]:
        """As many as a distraction of that length holds, or fewer if too few are fit.

        None is like one of `words`, `names` or the commands, and none counts as anything in `avoid`, such as the hat.
        They come from `pool` if it has enough, or else the bank, and are new to this game while there are new ones.
        """
        self._picks += 1
        unlike = (*words, *names, load_grammar().conventions.wake_phrase, *_HEEDED)
        candidates = dict.fromkeys(word for each in (pool, word_bank()) for word in self._stalest_first(each))
        avoided = _counting_as(tuple(sorted(candidates)), frozenset(avoid))
        fit = (word for word in candidates if word not in avoided and is_unlike_all(word, unlike))
        picked = tuple(islice(fit, decoys_that_fit(seconds)))
        self._last_picked.update(dict.fromkeys(picked, self._picks))
        return picked

    def _stalest_first(self, words: Sequence[str]) -> list[str]:
        return sorted(shuffled(words, self._seed, "decoys"), key=lambda word: self._last_picked.get(word, 0))


def is_unlike_all(decoy: str, entries: Iterable[str]) -> bool:
    return not any(
        _are_alike(ours, theirs) for entry in entries for ours, theirs in product(_shapes(decoy), _shapes(entry))
    )


def is_none_of(decoy: str, guesses: Iterable[str]) -> bool:
    """A looser test, for the hundreds of long shots at a real hat's slips: every word is a little like one of those."""
    return not any(distance(decoy, guess) <= _MISHEARD_DISTANCE or same_word(decoy, guess) for guess in guesses)


@lru_cache(maxsize=2)
def _counting_as(candidates: tuple[str, ...], entries: frozenset[str]) -> frozenset[str]:
    """The candidates that count as an entry, a word of one, or a word of a command."""
    taken = {*entries, *(word for entry in entries for word in entry.split()), *_command_words()}
    pairs = twins([*candidates, *taken.difference(candidates)])
    return frozenset(taken.union(*(pair for pair in pairs if not taken.isdisjoint(pair))))


@cache
def _command_words() -> frozenset[str]:
    awaited = replace(expecting("give_up", "more_slips"), commands=(*common_commands(), *_HEEDED))
    return frozenset(word for phrase in load_grammar().phrases(awaited) for word in phrase.split())


class _Shape(NamedTuple):
    text: str
    letters: str
    sounds: tuple[str, ...]
    """Phonemes with a space on either side of each, so that one sound can be looked for in another."""
    rhymes: tuple[Sound, ...]


@lru_cache(maxsize=4096)
def _shapes(entry: str) -> tuple[_Shape, ...]:
    """Of the whole, and of each word of a phrase as it is written and as it is said."""
    wholes = (entry, *ways_to_say(without_note(entry))[:1])
    words = (part for whole in wholes for part in parts(whole) if " " not in part)
    return tuple(
        _Shape(
            text,
            "".join(filter(str.isalnum, text)),
            tuple(f" {' '.join(sound)} " for sound in pronunciations(text)),
            tuple(rhyme for sound in pronunciations(text) for rhyme in _rhymes(sound)),
        )
        for text in dict.fromkeys(map(str.casefold, (*wholes, *words)))
    )


def _rhymes(sound: Sound) -> Iterator[Sound]:
    """From each vowel on that may be the last stressed one, since the dictionary keeps no stress."""
    vowels = [at for at, phoneme in enumerate(sound) if phoneme[0] in "AEIOU"]
    yield from (
        sound[at:] for at in vowels[-2:] if at == vowels[0] or at != vowels[-1] or sound[at] not in _WEAK_VOWELS
    )


def _are_alike(one: _Shape, other: _Shape) -> bool:
    return (
        _share_letters(one.letters, other.letters)
        or _holds_or_rhymes_with(one, other)
        or _holds_or_rhymes_with(other, one)
        or any(_nearly_rhyme(ours, theirs) for ours in one.rhymes for theirs in other.rhymes)
        or distance(one.text, other.text) <= _CLOSE_DISTANCE
        or same_word(one.text, other.text)
    )


def _share_letters(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < _SHORTEST_INSIDE:
        return False
    return short in long or long.startswith(short[:_SAME_EDGE_LETTERS]) or long.endswith(short[-_SAME_EDGE_LETTERS:])


def _holds_or_rhymes_with(one: _Shape, other: _Shape) -> bool:
    """A very short word is only heard in another at its start (eye, island) or as its rhyme (key, monkey)."""
    inside = (
        ours.startswith(theirs) or (theirs in ours and len(theirs.split()) >= _SHORTEST_INSIDE)
        for ours in one.sounds
        for theirs in other.sounds
    )
    return any(inside) or any(ours.endswith(f" {' '.join(rhyme)} ") for ours in one.sounds for rhyme in other.rhymes)


def _nearly_rhyme(one: Sound, other: Sound) -> bool:
    return one[0] == other[0] and Levenshtein.distance(features(one), features(other)) <= _NEAR_RHYME_FEATURES
