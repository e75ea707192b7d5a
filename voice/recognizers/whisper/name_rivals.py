"""The names that a word of the transcript might really have been."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rapidfuzz.distance import Levenshtein

from voice.expectation import Expectation
from voice.phonetics.spelling import fold
from voice.recognizers.whisper.model import Model
from voice.recognizers.whisper.name_places import Kind, Word, sentence
from voice.recognizers.whisper.name_sounds import Likeness, NameSounds, name_sounds
from voice.recognizers.whisper.passage import UNLIKELY, Passage

# Log priors, on the scale of `Expectation.likely_names`.
_SEATED = -5.5
_UNLISTED = -15.5
_STRAY_AMONG_NAMES = -14.0
_STRAY_ALONE = -10.0  # "I'm hungry" is said as often as many a name
_DENIED = -20.0  # for the first of "It's Ellie, not Ellie"
_FURTHER_NAME = 1.5  # won back by a second name, since a list is expected to have several
_LEAST_FOR_TWO = -17.0  # two odd words side by side are one slip, not two

# What counts toward a rival's promise, in log odds for each unit.
_PER_PRIOR, _PER_FIT, _PER_FEATURE, _PER_LETTER = 0.75, 0.6, 0.6, 0.45
_LEAST_PROMISE = -5.0

_PLAIN_FIT = -0.1  # a listed name that scores better than this is left alone
OPTIONS = 100  # tokens
_MOST_GUESSES = 60
_MOST_RIVALS = 5
_MOST_RIVALS_OF_A_LISTED_NAME = 3


@dataclass(frozen=True)
class Rival:
    """Other words for `words[first:last]`."""

    first: int
    last: int
    words: tuple[Word, ...]
    prior: float
    """The log odds that players are called so, against what was written."""
    promise: float
    """A guess at its score, good enough to choose which to try."""


class Names:
    """The likely names and the seated ones."""

    def __init__(self, expectation: Expectation) -> None:
        self.likely = name_sounds(expectation.likely_names)
        self._spoken = {spoken or name: name for name, spoken in expectation.names.items()}
        self.seated = NameSounds(dict.fromkeys(self._spoken, _SEATED))
        self._seated_keys = {fold(part) for name in expectation.names.items() for part in " ".join(name).split()}

    def is_listed(self, text: str) -> bool:
        return fold(text) in self._seated_keys or fold(text).capitalize() in self.likely.priors

    def prior(self, text: str) -> float:
        likely = self.likely.priors.get(fold(text).capitalize(), _UNLISTED)
        return max(likely, _SEATED) if fold(text) in self._seated_keys or text in self._spoken else likely


class _Openings:
    """What the model thought of other tokens as it wrote the transcript, which costs nothing to ask."""

    def __init__(self, passage: Passage, model: Model) -> None:
        self._model = model
        self._options = cache(lambda start: dict(passage.options(start, OPTIONS)))

    def fit_at_most(self, start: int, text: str) -> float:
        """The log probability of `text` at `start`, as far as its first token that the transcript does not have."""
        fit = 0.0
        for token in self._model.encode(text):
            options, piece = self._options(max(start, 0)), self._model.decode((token,))
            fit += options.get(piece, min(options.values(), default=UNLIKELY) - 1)
            if piece != next(iter(options), None):
                break
            start += len(piece)
        return fit


def rivals(words: Sequence[Word], passage: Passage, model: Model, names: Names) -> list[Rival]:
    """The most promising first."""
    found: dict[tuple[int, int, tuple[Word, ...]], Rival] = {}
    openings = _Openings(passage, model)
    for at, word in enumerate(words):
        listed = word.kind is Kind.NAME and names.is_listed(word.text) and not _is_denied(words, at)
        if word.kind is Kind.OTHER or (listed and _fit(passage, [word]) > _PLAIN_FIT):
            continue
        guesses = sorted(_guesses(words, at, listed, names), key=_by_promise)[:_MOST_GUESSES]
        checked = sorted((_checked(guess, words, passage, openings) for guess in guesses), key=_by_promise)
        for rival in checked[: _MOST_RIVALS_OF_A_LISTED_NAME if listed else _MOST_RIVALS]:
            found[rival.first, rival.last, rival.words] = rival
    return sorted((rival for rival in found.values() if rival.promise > _LEAST_PROMISE), key=_by_promise)


def _by_promise(rival: Rival) -> float:
    return -rival.promise


def _is_denied(words: Sequence[Word], at: int) -> bool:
    return [word.key for word in words[at + 1 : at + 3]] == ["not", words[at].key]


def _fit(passage: Passage, words: Sequence[Word]) -> float:
    return passage.fit(words[0].start, words[-1].start + len(words[-1].text))


def _guesses(words: Sequence[Word], at: int, listed: bool, names: Names) -> Iterator[Rival]:
    """From the lists alone."""
    taken = {word.text for word in words if word.kind is Kind.NAME}
    for first, last in [(at, at + 1)] if listed else _spans(words, at):
        written = " ".join([*(word.written for word in words[first : last - 1]), words[last - 1].text])
        likenesses = list(names.likely.like(written))
        leads_on = not words[last - 1].tail and [word.kind for word in words[last : last + 1]] == [Kind.NAME]
        tail = "," if leads_on and words[last - 1].kind is Kind.STRAY else words[last - 1].tail
        if not listed:  # A listed name stays apart from a seated one: "No, it's Allie" is about Ellie, and is not her.
            likenesses += [*names.seated.like(written), *names.likely.run_together(written, before_a_name=leads_on)]
        nearest = {each.words: each for each in sorted(likenesses, key=lambda each: -each.distance)}
        was = _together([_prior(words, each, names) for each in range(first, last)])
        for likeness in nearest.values():
            if taken.isdisjoint(likeness.words):
                prior = _together([names.prior(text) for text in likeness.words if text != "and"]) - was
                letters = Levenshtein.distance(written.lower(), " ".join(likeness.words).lower())
                promise = _PER_PRIOR * prior - _PER_FEATURE * likeness.distance - _PER_LETTER * letters
                yield Rival(first, last, _worded(likeness, tail), prior, promise)


def _checked(guess: Rival, words: Sequence[Word], passage: Passage, openings: _Openings) -> Rival:
    """With what the transcript already knows of how else it might have gone on."""
    fit = openings.fit_at_most(words[guess.first].start - 1, f" {sentence(guess.words)}")
    return replace(guess, promise=guess.promise + _PER_FIT * (fit - _fit(passage, words[guess.first : guess.last])))


def _together(priors: Sequence[float]) -> float:
    return max(sum(priors) + _FURTHER_NAME * (len(priors) - 1), min(*priors, _LEAST_FOR_TWO))


def _prior(words: Sequence[Word], at: int, names: Names) -> float:
    if _is_denied(words, at):
        return _DENIED
    if words[at].kind is Kind.NAME:
        return names.prior(words[at].text)
    return _STRAY_AMONG_NAMES if any(word.kind is Kind.NAME for word in words) else _STRAY_ALONE


def _spans(words: Sequence[Word], at: int) -> Iterator[tuple[int, int]]:
    """The word alone, and with a neighbour: Eleanor may be written "a leaner"."""
    yield at, at + 1
    for first in range(max(at - 1, 0), min(at + 1, len(words) - 1)):
        if not words[first].tail and Kind.OTHER not in (words[first].kind, words[first + 1].kind):
            yield first, first + 2


def _worded(likeness: Likeness, tail: str) -> tuple[Word, ...]:
    words = [Word(text, kind=Kind.OTHER if text == "and" else Kind.NAME) for text in likeness.words]
    if [word.kind for word in words] == [Kind.NAME, Kind.NAME]:
        words[0] = replace(words[0], tail=",")
    return (*words[:-1], replace(words[-1], tail=tail if words[-1].kind is Kind.NAME else ""))
