"""Hearing an answer or a command.

The transcript and the awaited sentences that sound like it are each scored against the sound. If one meaning does
not clearly win, the careful model is asked too, and the scores are pooled.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice.audio import Samples, duration
from voice.expectation import Expectation
from voice.grammar.slots import name_distance
from voice.grammar.tokens import written_words
from voice.heard import Heard
from voice.recognizers.whisper.items import settle_item
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.priming import answer_prompt
from voice.recognizers.whisper.second_thoughts import free_wording, last_try
from voice.recognizers.whisper.wordings import Gist, Wording, wordings

_WINDOW = 5.0
_LONE_WORD_WINDOW = 8.0  # for the second opinion: slower, and better in noise
_MARGIN = 3.0  # seconds of silence after the speech, without which Whisper repeats itself
_SHORT = 3  # the most fixed words in an answer that any sound might be mistaken for
_SHORT_SECONDS = 2.2

# Log odds of the best answer against the next best meaning.
_PLAIN = 3.0  # needs no second opinion
_SURE = 1.0
_POSSIBLE = -0.7  # worth asking again
_WORTH_A_SECOND_OPINION = -3.0
_SET_PHRASE = 5.0  # the most that one can earn, less for a poor fit
_CAREFUL_SHARE = 0.65


@dataclass(frozen=True)
class _Verdict:
    wording: Wording
    odds: float


def hear_answer(stages: Sequence[Model], expectation: Expectation, samples: Samples) -> tuple[str, list[Heard]]:
    passages: list[Passage] = []
    proposals: list[list[Wording]] = []
    text, heard = "", list[Heard]()
    for model in stages:
        lone_word = passages and duration(samples) < 2
        window = Window(model, samples, max(_LONE_WORD_WINDOW if lone_word else _WINDOW, duration(samples) + _MARGIN))
        passages.append(Passage(window, answer_prompt(expectation)).unless_parroted())
        proposals.append(wordings(passages[-1], expectation))
        text, heard = passages[-1].text, []
        verdict = _weigh(passages, proposals)
        if verdict is None or verdict.odds < _WORTH_A_SECOND_OPINION:
            if _garbled_with_a_name(passages[-1], expectation):
                continue
            break
        verdict = _cross_checked(verdict, passages, expectation)
        framed = [
            _best_of(verdict.wording.gist, *pair, verdict.wording) for pair in zip(passages, proposals, strict=True)
        ]
        item = settle_item(passages, framed, expectation, _shares(passages), verdict.odds >= _SURE)
        if verdict.odds >= _POSSIBLE:
            sure = verdict.odds >= _SURE and item.sure
            text = item.wording.text if sure else text
            heard = [replace(r.heard, sure=r.heard.sure and sure, odds=verdict.odds) for r in item.wording.readings]
        unfinished = not verdict.wording.complete and passages[-1].score(text) > -1.5
        other_talk = not heard and verdict.wording.weight < _SHORT and duration(samples) > _SHORT_SECONDS
        if (verdict.odds >= _PLAIN and item.plain) or unfinished or other_talk:
            break
    if any(one.sure for one in heard):
        heard[-1] = last_try(model, passages[-1], expectation, samples, heard[-1])
    elif text == passages[-1].text:
        text, heard = free_wording(stages, passages, expectation, heard)
    return text.strip(), heard


def _garbled_with_a_name(passage: Passage, expectation: Expectation) -> bool:
    words = [word.word for word in written_words(passage.text)]
    named = any(name_distance(word, *name) < 0.2 for word in words for name in expectation.names.items())
    awaited = expectation.grammar.takes(expectation.intents, "player")
    return awaited and named and len(words) <= 10 and passage.score(passage.text) < -0.4 * len(words)


def _cross_checked(verdict: _Verdict, passages: list[Passage], expectation: Expectation) -> _Verdict:
    """A primed model hears "two" in "to be fair" and stops there, so a short answer is listened to again unprimed."""
    wording = verdict.wording
    if wording.weight != 1 or not wording.complete or wording.pieces("player") or verdict.odds < _POSSIBLE - 1:
        return verdict
    bare = passages[-1].unprimed
    if Wording.of(bare.text, expectation).gist == wording.gist:
        return _Verdict(wording, verdict.odds + 1)
    words = len({word.word for word in written_words(bare.text)})
    if words > len(written_words(wording.text)) and bare.score(bare.text) > -0.8 * words:
        return _Verdict(wording, min(verdict.odds - 3, 0.0))
    return _Verdict(wording, verdict.odds - 0.5)


def _shares(passages: Sequence[Passage]) -> list[float]:
    return [1.0] if len(passages) == 1 else [1 - _CAREFUL_SHARE, _CAREFUL_SHARE]


def _best_of(gist: Gist, passage: Passage, proposed: list[Wording], otherwise: Wording) -> Wording:
    """How one model would word a meaning."""
    alike = [wording for wording in proposed if wording.gist == gist]
    return max(alike, key=lambda wording: passage.score(wording.text) + wording.expected, default=otherwise)


def _weigh(passages: list[Passage], proposals: list[list[Wording]]) -> _Verdict | None:
    """The likeliest answer, if any was proposed."""
    answers: dict[Gist, Wording] = {}
    for passage, proposed in zip(passages, proposals, strict=True):
        ranked = sorted((w for w in proposed if w.gist), key=lambda w: -passage.score(w.text) - w.expected)
        top = passage.score(ranked[0].text) + ranked[0].expected if ranked else 0.0
        near = [w for w in ranked[:3] if passage.score(w.text) + w.expected > top - 4]
        answers |= {wording.gist: wording for wording in reversed(near)}
    if not answers:
        return None
    totals = dict.fromkeys([(), *answers], 0.0)
    for passage, proposed, share in zip(passages, proposals, _shares(passages), strict=True):
        worded = {gist: _best_of(gist, passage, proposed, wording) for gist, wording in answers.items()}
        for gist, wording in worded.items():
            totals[gist] += share * (passage.score(wording.text) + wording.expected)
        totals[()] += share * _no_answer(passage, proposed, list(worded.values()))
    best = max(answers, key=totals.__getitem__)
    odds = totals[best] - max(total for gist, total in totals.items() if gist != best)
    if not answers[best].open:  # winning is not enough for a set phrase that Whisper could have made of any mumble
        own = _best_of(best, passages[-1], proposals[-1], answers[best])
        odds = min(odds, _SET_PHRASE + 2 * passages[-1].score(own.text) + 0.5 * own.weight)
    return _Verdict(answers[best], odds)


def _no_answer(passage: Passage, proposed: list[Wording], answers: list[Wording]) -> float:
    """The log probability that something else was said."""
    longest = max(answers, key=lambda wording: wording.weight)
    if longest.weight <= _SHORT and not any(wording.open for wording in answers):
        meanings = {wording.gist: wording for wording in (*reversed(proposed), *answers) if wording.gist}
        left = 1 - sum(math.exp(passage.score(wording.text)) for wording in meanings.values())
        return math.log(max(left, 0.02)) - 0.5 * (len(longest.text.split()) - 1)
    return passage.score(passage.text) - (3.0 if proposed[0].gist else 0.0)
