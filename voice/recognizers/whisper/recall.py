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
from voice.recognizers.whisper.candidates import Candidate, list_passage, unwritten, written
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.odds import DOUBTFUL, SURE, careful_odds, quick_odds
from voice.recognizers.whisper.passage import Passage

_QUICK_WINDOW = 4.0
_BATCH_SECONDS = 7.0
_CAREFUL_MARGIN = 3.0
_CAREFUL_WINDOW = 8.0
_LEAD = 0.2  # seconds kept before each utterance of a batch
# How many entries to try in a transcript, and the least promise worth the work.
_QUICK_TRIALS = 2, -4.0
_CAREFUL_TRIALS = 8, -12.0
_LIKELY = -2.0


def hear_words(
    stages: Sequence[Model], expectation: Expectation, samples: Samples, earlier: Sequence[Utterance]
) -> tuple[str, list[Heard]]:
    """`earlier` is on a clock at which `samples` begin at zero. So is the result, which may reach back into it."""
    passage = list_passage(Window(stages[0], samples, max(_QUICK_WINDOW, duration(samples) + 2)), expectation)
    found = written(passage, expectation)
    missing = _missing(expectation, earlier) - {candidate.entry for candidate in found}
    found += unwritten(passage, missing, found, *_QUICK_TRIALS)
    got = len(expectation.words) - len(missing)
    heard = [_heard(c, quick_odds(c, got), *_bounds(passage, c, duration(samples)), samples) for c in found]
    for reading in expectation.grammar.read(passage.text, expectation):
        if reading.heard.intent != WORD:
            heard.append(replace(reading.heard, start=passage.time(reading.start)))
    text = passage.text.strip()
    utterances = [*earlier, Utterance(text, tuple(heard), 0.0, duration(samples), samples)]
    if _due(expectation, utterances):
        heard += _reconsider(stages[-1], expectation, utterances)
    return text, _best_of_each(heard)


def review_words(stages: Sequence[Model], expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
    heard = [one for utterance in utterances for one in utterance.heard if one.intent == WORD]
    if _open_batch(utterances):
        heard += _reconsider(stages[-1], expectation, utterances)
    return [one for one in _best_of_each(heard) if one.slots["word"] in expectation.words]


def _best_of_each(heard: Sequence[Heard]) -> list[Heard]:
    """For each word the first time that it was sure, or else its best chance."""
    best: dict[object, Heard] = {}
    for one in sorted(heard, key=lambda one: (not one.sure, one.start if one.sure else -one.odds)):
        if one.intent != WORD or one.sure or one.odds >= DOUBTFUL:
            best.setdefault(one.slots["word"] if one.intent == WORD else id(one), one)
    return sorted(best.values(), key=lambda one: one.start)


def _missing(expectation: Expectation, utterances: Sequence[Utterance]) -> set[str]:
    got = {one.slots["word"] for u in utterances for one in u.heard if one.intent == WORD and one.sure}
    return {entry for entry in expectation.words if entry not in got}


def _sound(utterance: Utterance) -> Samples:
    return utterance.samples[round(max(0.0, utterance.lead - _LEAD) * RATE) :]


def _open_batch(utterances: Sequence[Utterance]) -> list[Utterance]:
    """The utterances since the last full batch."""
    batch: list[Utterance] = []
    for utterance in utterances:
        batch.append(utterance)
        if sum(duration(one.samples) for one in batch) >= _BATCH_SECONDS:
            batch = []
    return batch


def _words(utterance: Utterance) -> list[Heard]:
    return [one for one in utterance.heard if one.intent == WORD and one.start >= utterance.start]


def _due(expectation: Expectation, utterances: Sequence[Utterance]) -> bool:
    """True when a batch is full, or when a second opinion may well complete the list."""
    batch = [*_open_batch(utterances[:-1]), utterances[-1]]
    likely = {one.slots["word"] for utterance in batch for one in _words(utterance) if one.odds >= _LIKELY}
    nearly_done = bool(_words(utterances[-1])) and _missing(expectation, utterances) <= likely
    return nearly_done or not _open_batch(utterances)


def _reconsider(model: Model, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
    """The careful model's view of the last batch, which is filled up with what came before."""
    missing = _missing(expectation, utterances)
    size = len(_open_batch(utterances[:-1])) + 1
    while size < len(utterances) and sum(duration(u.samples) for u in utterances[-size - 1 :]) <= _BATCH_SECONDS + 2:
        size += 1
    batch = utterances[-size:]
    if not missing:
        return []
    sounds = [_sound(utterance) for utterance in batch]
    edges = np.cumsum([0.0, *map(duration, sounds)])
    window = Window(model, np.concatenate(sounds), max(_CAREFUL_WINDOW, edges[-1] + _CAREFUL_MARGIN))
    passage = list_passage(window, expectation)
    found = written(passage, expectation)
    unheard = missing - {candidate.entry for candidate in found}
    found += unwritten(passage, unheard, found, *_CAREFUL_TRIALS)
    heard = []
    for candidate in found:
        if candidate.entry in missing:
            start, end = _bounds(passage, candidate, edges[-1])
            index = int(np.argmax(np.minimum(edges[1:], end) - np.maximum(edges[:-1], start)))
            quick = [one.odds for u in batch for one in u.heard if one.slots.get("word") == candidate.entry]
            got = len(expectation.words) - len(unheard) - candidate.written
            odds = careful_odds(candidate, got, max(quick, default=None))
            one = _heard(candidate, odds, max(0.0, start - edges[index]), end - edges[index], sounds[index])
            began = batch[index].start
            heard.append(replace(one, start=began + max(0.0, one.start - min(batch[index].lead, _LEAD))))
    return heard


def _bounds(passage: Passage, candidate: Candidate, seconds: float) -> tuple[float, float]:
    start = passage.time(candidate.start)
    following = next((word.start for word in written_words(passage.text) if word.start >= candidate.end), None)
    return start, seconds if following is None else max(passage.time(following), start + 0.4)


def _heard(candidate: Candidate, odds: float, start: float, end: float, samples: Samples) -> Heard:
    clip = samples[max(0, round((start - 0.2) * RATE)) : round((end + 0.2) * RATE)]
    return Heard(WORD, {"word": candidate.entry}, odds >= SURE, float(start), clip if len(clip) else samples, odds)
