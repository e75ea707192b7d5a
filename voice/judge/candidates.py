"""Where in a stretch of sound the listed words may be, and what speaks for each.

The transcript is open. An entry that it lacks is then tried in the place of the word that it most likely was.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from voice.grammar.tokens import Break, written_words
from voice.grammar.words import find_words
from voice.judge.ears import Take, Trial
from voice.phonetics.likeness import distance, guessed, pronunciations
from voice.phonetics.saying import as_transcribed, entry_aloud
from voice.presence import Presence

_UNLIKE = 0.55  # a distance in sound beyond which one word is not another misheard
_SPARE_WORDS = 2
_EVERYDAY_RARITY = -1.2
_MOST_PLACES = 2  # for one entry
# A rough promise, as a log probability, picks the places that are worth a pass of the decoder.
_WORST_OPENING = -12.0
_USUAL_DISTANCE = 0.35
_PROMISE_A_DISTANCE = -12.0
_PROMISE_IF_CLAIMED = -3.0
_WORTH_AN_INSERTION = -5.0
# Beyond these, more of a feature tells nothing.
_WORST_FIT = -16.0
_WORST_RIVAL_FIT = -5.0
_MOST_PHONEMES = 7
_MOST_OUTBID = 4.0
_WORDS_OF_A_SENTENCE = 3


@dataclass(frozen=True)
class Candidate:
    entry: str
    text: str
    start: int
    end: int
    """A transcript, and the entry's place in it."""
    fit: float
    """The log probability that the model gives it there."""
    rarity: float
    written: bool = False
    """The first transcript has it."""
    rival_fit: float = 0.0
    """The log probability of what that transcript has there instead."""
    upset: float = 0.0
    """How much worse the next word then fits."""
    distance: float = 0.0
    """How unlike the two sound."""
    claimed: bool = False
    """The transcript has another entry there."""
    rival: str = ""
    rival_rarity: float = 0.0
    outbid: float = 0.0
    """How much better another entry fits there."""
    in_a_sentence: float = 0.0
    """From 0 to 1, by the everyday words around it. In running talk many a run of sounds is near some entry."""

    def features(self, presence: Presence) -> dict[str, float]:
        """Whisper favours common words, and hears a near miss clearly: so a rare word counts, and an unsure rival."""
        own = {
            "always": 1.0,
            "fit": max(self.fit, _WORST_FIT),
            "rarity": self.rarity,
            "phonemes": min(max(map(len, pronunciations(self.entry)), default=0), _MOST_PHONEMES),
            "noise": presence.noise,
            "in_background": presence.in_background,
            "speech": presence.speech,
            "in_a_sentence": self.in_a_sentence,
        }
        if self.written:
            return {f"written_{name}": value for name, value in own.items()}
        return own | {
            "rival_fit": max(self.rival_fit, _WORST_RIVAL_FIT),
            "rival_rarity": self.rival_rarity,
            "rival_made_up": bool(self.rival) and guessed(self.rival),
            "rival_in_pieces": len(written_words(self.rival)) > len(self.entry.split()),
            "upset": max(self.upset, _WORST_RIVAL_FIT),
            "distance": self.distance,
            "claimed": self.claimed,
            "outbid": min(self.outbid, _MOST_OUTBID),
        }


class _Hope(NamedTuple):
    promise: float
    entry: str
    spelling: str
    start: int
    end: int


def written(take: Take, entries: Sequence[str]) -> list[Candidate]:
    """In the transcript, or else in a runner-up."""
    candidates: list[Candidate] = []
    for rank, text in enumerate(take.transcribe()):
        had = {candidate.entry for candidate in candidates}
        found = [each for each in find_words(text, entries) if each.entry not in had]
        fits = take.score([Trial(text[each.start : each.end], text[: each.start], last=False) for each in found])
        for each, fit in zip(found, fits, strict=True):
            rarity = take.rarity(as_transcribed(each.entry))
            candidate = Candidate(each.entry, text, each.start, each.end, fit, rarity, written=not rank)
            candidate = replace(candidate, in_a_sentence=in_a_sentence(take, text, each.start, each.end))
            candidates.append(_with_its_rival(take, candidate) if rank else candidate)
    return candidates


def _with_its_rival(take: Take, candidate: Candidate) -> Candidate:
    """What the first transcript has where a runner-up has an entry."""
    first = take.text
    others = [word for word in written_words(first) if word.end > candidate.start] or written_words(first)[-1:]
    if not others:
        return replace(candidate, distance=1.0)
    said = first[others[0].start : others[0].end]
    [fit] = take.score([Trial(said, first[: others[0].start], last=False)])
    return _against(take, replace(candidate, rival_fit=fit), said, candidate.text[candidate.start : candidate.end])


def _against(take: Take, candidate: Candidate, rival: str, spelling: str) -> Candidate:
    rarity = take.rarity(rival) if rival else 0.0
    return replace(candidate, rival=rival, rival_rarity=rarity, distance=distance(rival, spelling))


def unwritten(
    take: Take, entries: Collection[str], taken: Sequence[Candidate], most: int, least: float
) -> list[Candidate]:
    """Tries the `most` promising of `entries`, where the promise is a rough log probability of at `least`."""
    text = take.text
    best = [hope for entry in entries for hope in _best_places(_hopes(take, text, entry, taken))]
    hopes = [hope for hope in sorted(best, reverse=True)[:most] if hope.promise >= least]
    fits = iter(take.score([trial for hope in hopes for trial in _trials(text, hope)]))
    candidates = []
    for _, entry, spelling, start, end in hopes:
        fit, with_next, rival_fit, rival_with_next = next(fits), next(fits), next(fits), next(fits)
        upset = min(0.0, (with_next - fit) - (rival_with_next - rival_fit))
        candidate = Candidate(entry, text, start, end, fit, take.rarity(spelling), False, rival_fit, upset)
        among = in_a_sentence(take, text, start, start)
        candidate = replace(candidate, claimed=_claimed(start, taken), in_a_sentence=among)
        candidates.append(_against(take, candidate, text[start:end], spelling))
    return [
        replace(each, outbid=max(other.fit for other in candidates if other.start == each.start) - each.fit)
        for each in candidates
    ]


def in_a_sentence(take: Take, text: str, start: int, end: int) -> float:
    """Counts the everyday words in the clause, apart from those between `start` and `end`."""
    words = written_words(text)
    clauses = [word.start for word in words if word.after >= Break.CLAUSE]
    first = max((at for at in clauses if at <= start), default=0)
    last = min((at for at in clauses if at > start), default=len(text))
    others = [word for word in words if first <= word.start < last and not start <= word.start < end]
    return min(sum(is_everyday(take, word.word) for word in others) / _WORDS_OF_A_SENTENCE, 1.0)


def is_everyday(take: Take, word: str) -> bool:
    return take.rarity(word) < _EVERYDAY_RARITY


def _best_places(hopes: Iterable[_Hope]) -> list[_Hope]:
    best_at = {hope.start: hope for hope in sorted(hopes)}
    return sorted(best_at.values(), reverse=True)[:_MOST_PLACES]


def _trials(text: str, hope: _Hope) -> Iterator[Trial]:
    """The entry and its rival, each alone and with the next word, which fits badly if some sound is unexplained."""
    following = next((word for word in written_words(text) if word.start >= hope.end), None)
    sequel = text[hope.end : following.end] if following else ""
    for said in (hope.spelling, text[hope.start : hope.end]):
        yield Trial(said, text[: hope.start], last=False)
        yield Trial(said + ", " * (hope.start == hope.end) + sequel, text[: hope.start], last=not following)


def _claimed(offset: int, taken: Sequence[Candidate]) -> bool:
    return any(other.written and other.start <= offset < other.end for other in taken)


def _hopes(take: Take, text: str, entry: str, taken: Sequence[Candidate]) -> Iterator[_Hope]:
    words, aloud = written_words(text), entry_aloud(entry)
    spellings = list(dict.fromkeys((as_transcribed(entry), aloud)))
    for index, word in enumerate(words):
        rough = take.score([Trial(spelling, text[: word.start], last=False) for spelling in spellings], math.inf)
        opening, spelling = max(zip(rough, spellings, strict=True))
        opening, claimed = max(opening, _WORST_OPENING), _claimed(word.start, taken)
        for last in words[index : index + len(aloud.split()) + _SPARE_WORDS]:
            if last is not word and last.after is Break.SENTENCE:
                break
            apart = distance(text[word.start : last.end], spellings[0])
            if last is word or apart < _UNLIKE:
                promise = opening + _PROMISE_A_DISTANCE * (apart - _USUAL_DISTANCE) + _PROMISE_IF_CLAIMED * claimed
                yield _Hope(promise, entry, spelling, word.start, last.end)
        if claimed and opening > _WORTH_AN_INSERTION:  # perhaps the transcript skipped it
            yield _Hope(opening + _PROMISE_IF_CLAIMED, entry, spelling, word.start, word.start)
