"""Hearing listed words among other talk.

The quick model hears each utterance as it ends, for the chime. A lone word is hard to hear, though, and much easier
among others by the same speaker. So every few seconds of speech the careful model hears them all again, end to end.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice.audio import RATE, Samples, duration
from voice.expectation import Expectation
from voice.grammar.tokens import written_words
from voice.heard import WORD, Heard, Utterance
from voice.judge.agreement import Agreement, agreements
from voice.judge.candidates import Candidate, unwritten, written
from voice.judge.ears import Ear, Take, take_of
from voice.judge.odds import Odds
from voice.presence import STANDS_OUT, Sound

_BATCH_SECONDS = 7.0
_FULLEST_BATCH_SECONDS = 9.0
_LEAD_SECONDS = 0.2  # kept before each utterance of a batch
_CLIP_MARGIN_SECONDS = 0.2
_SHORTEST_WORD_SECONDS = 0.4
_NEARBY_SECONDS = 1.0
# How many entries to try in a transcript, and the least promise worth the work.
_QUICK_TRIALS = 3, -7.0
_CAREFUL_TRIALS = 10, -14.0
_WORST_EARLIER_ODDS = -5.0  # log odds, for a word that was never tried there

_Found = Candidate | Agreement


def hear_words(
    careful: Ear | None,
    take: Take,
    expectation: Expectation,
    sound: Sound,
    earlier: Sequence[Utterance],
    odds: Odds,
) -> tuple[str, list[Heard]]:
    """`earlier` is on a clock at which `sound` begins at zero. So is the result, which may reach back into it."""
    found, missing = written(take, expectation.words), _missing(expectation, earlier)
    unheard = missing - {candidate.entry for candidate in found if candidate.written}
    found += unwritten(take, sorted(missing - {candidate.entry for candidate in found}), found, *_QUICK_TRIALS)
    heard = []
    for candidate in found:
        start, end = _bounds(take, candidate, sound.seconds)
        features = candidate.features(sound.presence) | _progress(candidate, expectation, unheard)
        chance = odds.of("quick.word", features, (candidate.entry, start))
        heard.append(_heard(candidate, chance, chance >= odds.bars["plain_listed"], start, end, sound.samples))
    text = take.text
    for reading in expectation.grammar.read(text, expectation):
        if reading.heard.intent != WORD:
            heard.append(replace(reading.heard, start=take.time(text, reading.start), odds=0.0))
    latest = Utterance(text.strip(), tuple(heard), 0.0, sound.seconds, sound.samples, presence=sound.presence)
    utterances = [one for one in (*earlier, latest) if _is_the_players(one, odds)]
    if careful and _is_the_players(latest, odds) and _due(expectation, utterances, odds):
        heard += _reconsider(careful, expectation, utterances, odds)
    return text.strip(), _best_of_each(heard, odds)


def review_words(
    careful: Ear | None, expectation: Expectation, utterances: Sequence[Utterance], odds: Odds
) -> list[Heard]:
    heard = [one for utterance in utterances for one in utterance.heard if one.intent == WORD]
    own = [utterance for utterance in utterances if _is_the_players(utterance, odds)]
    if careful and _open_batch(own):
        heard += _reconsider(careful, expectation, own, odds)
    return [one for one in _best_of_each(heard, odds) if one.slots["word"] in expectation.words]


def _is_the_players(utterance: Utterance, odds: Odds) -> bool:
    """The talk behind the player would only mislead the careful model, and keep it busy."""
    hopeful = any(one.intent == WORD and one.odds >= odds.bars["faint_listed"] for one in utterance.heard)
    return hopeful or utterance.presence.prominence >= STANDS_OUT


def _progress(candidate: _Found, expectation: Expectation, unheard: set[str]) -> dict[str, float]:
    """Until some words have come, this may be no recall at all but other talk."""
    got = len(expectation.words) - len(unheard | {candidate.entry})
    return {"no_word_yet": got == 0, "one_word_yet": got == 1, "only_talk_yet": (got == 0) * candidate.in_a_sentence}


def _best_of_each(heard: Sequence[Heard], odds: Odds) -> list[Heard]:
    """For each word the first time that it was sure, or else its best chance."""
    best: dict[object, Heard] = {}
    for one in sorted(heard, key=lambda one: (not one.sure, one.start if one.sure else -one.odds)):
        if one.intent != WORD or one.sure or one.odds >= odds.bars["possible_listed"]:
            best.setdefault(one.slots["word"] if one.intent == WORD else id(one), one)
    return sorted(best.values(), key=lambda one: one.start)


def _missing(expectation: Expectation, utterances: Sequence[Utterance]) -> set[str]:
    got = {one.slots["word"] for u in utterances for one in u.heard if one.intent == WORD and one.sure}
    return {entry for entry in expectation.words if entry not in got}


def _sound(utterance: Utterance) -> Samples:
    return utterance.samples[round(max(0.0, utterance.lead - _LEAD_SECONDS) * RATE) :]


def _open_batch(utterances: Sequence[Utterance]) -> list[Utterance]:
    """The utterances since the last full batch."""
    batch: list[Utterance] = []
    for utterance in utterances:
        batch.append(utterance)
        if sum(duration(one.samples) for one in batch) >= _BATCH_SECONDS:
            batch = []
    return batch


def _words(utterance: Utterance) -> list[Heard]:
    """Without those that the careful model then found in earlier utterances."""
    return [one for one in utterance.heard if one.intent == WORD and one.start >= utterance.start]


def _due(expectation: Expectation, utterances: Sequence[Utterance], odds: Odds) -> bool:
    """True when a batch is full, or when a second opinion may well complete the list."""
    batch = [*_open_batch(utterances[:-1]), utterances[-1]]
    likely = {one.slots["word"] for u in batch for one in _words(u) if one.odds >= odds.bars["likely_listed"]}
    missing = _missing(expectation, utterances)
    nearly_done = bool(_words(utterances[-1])) and missing <= likely
    if expectation.guesses:  # the quick model knows only the first guess at each word
        unexplained = [one for one in batch if not any(heard.sure for heard in one.heard)]
        nearly_done |= 0 < len(missing) <= len(unexplained) and batch[-1].presence.prominence >= STANDS_OUT
    return nearly_done or not _open_batch(utterances)


def _reconsider(ear: Ear, expectation: Expectation, utterances: Sequence[Utterance], odds: Odds) -> list[Heard]:
    """The careful model's view of the last batch, which is filled up with what came before."""
    if not (missing := _missing(expectation, utterances)):
        return []
    size = len(_open_batch(utterances[:-1])) + 1
    while (
        size < len(utterances) and sum(duration(u.samples) for u in utterances[-size - 1 :]) <= _FULLEST_BATCH_SECONDS
    ):
        size += 1
    batch = utterances[-size:]
    sounds = [_sound(utterance) for utterance in batch]
    edges = np.cumsum([0.0, *map(duration, sounds)])
    take = take_of(ear, expectation, np.concatenate(sounds))
    found, unheard = _candidates(take, expectation, missing)
    question, bar = ("careful.agreement", "sure_agreement") if expectation.guesses else ("careful.word", "sure_listed")
    heard = []
    for candidate in (candidate for candidate in found if candidate.entry in missing):
        start, end = _bounds(take, candidate, edges[-1])
        at = int(np.argmax(np.minimum(edges[1:], end) - np.maximum(edges[:-1], start)))
        start, end = max(0.0, start - edges[at]), end - edges[at]
        began = batch[at].start + max(0.0, start - min(batch[at].lead, _LEAD_SECONDS))
        features = candidate.features(batch[at].presence) | _progress(candidate, expectation, unheard)
        chance = odds.of(question, features | _before(candidate.entry, began, batch), (candidate.entry, began))
        one = _heard(candidate, chance, chance >= odds.bars[bar], start, end, sounds[at])
        settled = {candidate.word: candidate.shared} if isinstance(candidate, Agreement) else {}
        heard.append(replace(one, start=began, guesses=settled))
    return heard


def _candidates(take: Take, expectation: Expectation, missing: set[str]) -> tuple[Sequence[_Found], set[str]]:
    """And the missing entries that no transcript has."""
    if expectation.guesses:
        agreed = agreements(take, dict(zip(expectation.words, expectation.guesses, strict=True)))
        return agreed, missing - {each.entry for each in agreed if not each.apart}
    found = written(take, expectation.words)
    unheard = missing - {candidate.entry for candidate in found}
    return found + unwritten(take, sorted(unheard), found, *_CAREFUL_TRIALS), unheard


def _before(entry: str, began: float, batch: Sequence[Utterance]) -> dict[str, float]:
    """What has already been made of the sound at that time."""
    words = [one for utterance in batch for one in utterance.heard if one.intent == WORD]
    same = [one.odds for one in words if one.slots["word"] == entry and abs(one.start - began) < _NEARBY_SECONDS]
    return {
        "earlier_odds": max([*same, _WORST_EARLIER_ODDS]) - _WORST_EARLIER_ODDS,
        "explained": any(one.sure and abs(one.start - began) < _SHORTEST_WORD_SECONDS for one in words),
    }


def _bounds(take: Take, candidate: _Found, seconds: float) -> tuple[float, float]:
    text, start = candidate.text, take.time(candidate.text, candidate.start)
    following = next((word.start for word in written_words(text) if word.start >= candidate.end), None)
    return start, seconds if following is None else max(take.time(text, following), start + _SHORTEST_WORD_SECONDS)


def _heard(candidate: _Found, odds: float, sure: bool, start: float, end: float, samples: Samples) -> Heard:
    clip = samples[max(0, round((start - _CLIP_MARGIN_SECONDS) * RATE)) : round((end + _CLIP_MARGIN_SECONDS) * RATE)]
    return Heard(WORD, {"word": candidate.entry}, sure, float(start), clip if len(clip) else samples, odds)
