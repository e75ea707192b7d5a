"""Whether a word that is said now is one that was dictated before.

Neither sound need have been heard right. Each has its guesses, and they agree as far as one word fits them both.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from voice.grammar.tokens import written_words
from voice.grammar.words import find_words
from voice.heard import Guesses
from voice.judge.candidates import in_a_sentence
from voice.judge.ears import Take, Trial
from voice.judge.odds import pooled
from voice.phonetics import pronunciations, same_word
from voice.phonetics.likeness import distance, guessed, plain_sound_key
from voice.presence import Presence

_LEADING_GUESSES = 4  # these are also compared by how alike they sound
_MOST_PLACES = 2  # for one entry
_FIT_A_DISTANCE = -16.0  # a log probability
# Beyond these, more of a feature tells nothing.
_WORST_FIT = -10.0
_WORST_AGREEMENT = -14.0
_MOST_OUTBID = 6.0
_MOST_PHONEMES = 7


class _Mention(NamedTuple):
    start: int
    end: int
    guesses: Guesses


@dataclass(frozen=True)
class Agreement:
    entry: str
    text: str
    start: int
    end: int
    """A transcript, and the place in it."""
    word: str
    """What fits both sounds best."""
    fits: tuple[float, float]
    """Its log probability as dictated, and as said now."""
    shared: float
    """The log probability that both were one word."""
    alike: float
    """The same for words that only sound alike."""
    firsts: tuple[float, float]
    """The log probability of each sound's best guess."""
    apart: float
    """How unlike those two sound."""
    rarity: float = 0.0
    outbid: float = 0.0
    """How much better another entry agrees with this place."""
    in_a_sentence: float = 0.0

    def features(self, presence: Presence) -> dict[str, float]:
        """Two clear sounds that differ are two words, however alike."""
        return {
            "always": 1.0,
            "shared_fit": max(self.shared, _WORST_AGREEMENT),
            "alike_fit": max(self.alike, _WORST_AGREEMENT),
            "weaker_fit": max(min(self.fits), _WORST_FIT),
            "same": not self.apart,
            "distance": self.apart,
            "dictated_clearly": bool(self.apart) * self.firsts[0],
            "said_clearly": bool(self.apart) * self.firsts[1],
            "rarity": self.rarity,
            "phonemes": min(max(map(len, pronunciations(self.word)), default=0), _MOST_PHONEMES),
            "outbid": min(self.outbid, _MOST_OUTBID),
            "noise": presence.noise,
            "in_background": presence.in_background,
            "speech": presence.speech,
            "in_a_sentence": self.in_a_sentence,
        }

    @property
    def strength(self) -> float:
        return pooled((self.shared, self.alike))


def agreements(take: Take, dictated: Mapping[str, Guesses]) -> list[Agreement]:
    """For each entry, the places in the transcript that agree with it best."""
    text = take.text
    mentions = list(_mentions(take, text, dictated))
    found = [_compared(entry, own, text, mention) for entry, own in dictated.items() if own for mention in mentions]
    best: list[Agreement] = []
    for entry in dictated:
        own = sorted((each for each in found if each.entry == entry), key=lambda each: -each.strength)
        for each in (each for each in own[:_MOST_PLACES] if each.strength > _WORST_AGREEMENT):
            rivals = (other for other in found if other.start < each.end and each.start < other.end)
            outbid = max(other.strength for other in rivals) - each.strength
            among = in_a_sentence(take, text, each.start, each.end)
            best.append(replace(each, rarity=take.rarity(each.word), outbid=outbid, in_a_sentence=among))
    return best


def _mentions(take: Take, text: str, dictated: Mapping[str, Guesses]) -> Iterator[_Mention]:
    """Each word, and each run of words that is a dictated guess: a phrase, or a long word that was written as two."""
    words = written_words(text)
    for word, others in zip(words, take.alternatives(text, [word.start for word in words]), strict=True):
        yield _Mention(word.start, word.end, others or {word.word: 0.0})
    runs = [each for each in find_words(text, _firsts(dictated)) if len(written_words(text[each.start : each.end])) > 1]
    fits = take.score([Trial(text[run.start : run.end], text[: run.start], last=False) for run in runs])
    for run, fit in zip(runs, fits, strict=True):
        yield _Mention(run.start, run.end, {run.entry: fit})


def _firsts(dictated: Mapping[str, Guesses]) -> list[str]:
    return [first for guesses in dictated.values() for first in islice(guesses, 1)]


def _compared(entry: str, dictated: Guesses, text: str, mention: _Mention) -> Agreement:
    said = mention.guesses
    ours, theirs = (_by_sound(tuple(each.items())) for each in (dictated, said))
    common = [(word, fit, theirs[sound][1]) for sound, (word, fit) in ours.items() if sound in theirs]
    leading = list(product(_leading(dictated), _leading(said)))
    common += [(a, dictated[a], said[b]) for a, b in leading if _sound(a) != _sound(b) and _are_one_word(a, b)]
    first, other = leading[0]
    word, *fits = max(common, key=lambda each: each[1] + each[2], default=(first, _WORST_FIT, _WORST_FIT))
    return Agreement(
        entry,
        text,
        mention.start,
        mention.end,
        word,
        (fits[0], fits[1]),
        shared=pooled(a + b for _, a, b in common),
        alike=pooled(dictated[a] + said[b] + _FIT_A_DISTANCE * _apart(a, b) for a, b in leading),
        firsts=(max(dictated[first], _WORST_FIT), max(said[other], _WORST_FIT)),
        apart=0.0 if _are_one_word(first, other) else _apart(first, other),
    )


def _leading(guesses: Guesses) -> Sequence[str]:
    return list(islice(guesses, _LEADING_GUESSES))


@lru_cache(maxsize=256)
def _by_sound(guesses: tuple[tuple[str, float], ...]) -> dict[str, tuple[str, float]]:
    """Pear and pair pool their chances. A mere beginning of a word is left out, unless nothing was likelier."""
    sounds: dict[str, tuple[str, float]] = {}
    for at, (word, fit) in enumerate(guesses):
        if at < _LEADING_GUESSES or not guessed(word):
            spelling, before = sounds.get(_sound(word), (word, None))
            sounds[_sound(word)] = spelling, fit if before is None else pooled((before, fit))
    return sounds


_sound = lru_cache(maxsize=8192)(plain_sound_key)
_are_one_word = lru_cache(maxsize=8192)(same_word)
_apart = lru_cache(maxsize=8192)(distance)
