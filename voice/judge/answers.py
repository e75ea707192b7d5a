"""Hearing an answer or a command.

The transcript and the awaited sentences that sound like it are each scored against the sound. Unless one meaning
plainly wins, the careful model is asked too, or the table if there is none.
Only an answer that is already sure is held against the secret items.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voice.audio import Samples, duration
from voice.expectation import Expectation
from voice.grammar.reading import owned_items
from voice.heard import Heard
from voice.judge.ears import Ear, Take, take_of
from voice.judge.items import Gap, likeliest, likeliest_given
from voice.judge.odds import Odds
from voice.judge.second_thoughts import free_wording, free_wording_alone, last_try, needs_a_second_opinion
from voice.judge.sentences import Sentence, sentences
from voice.judge.verdict import Meaning, Verdict, meanings
from voice.judge.wordings import Wording

Ruling = tuple[str, list[Heard]]
"""A transcript that is safe to show, and its meaning."""


@dataclass(frozen=True)
class Case:
    """All that the takes so far make of an utterance."""

    takes: Sequence[Take]
    sentences: list[Sentence]
    likeliest: Meaning
    """It may be talk, or half an answer."""
    verdict: Verdict | None = None
    """On the likeliest whole answer, if there is any."""
    gap: Gap | None = None
    chance: float = -math.inf
    """The verdict's log odds."""

    @classmethod
    def of(
        cls, takes: Sequence[Take], expectation: Expectation, seconds: float, odds: Odds, earlier: Case | None = None
    ) -> Case:
        tried = sentences(takes, expectation, earlier.sentences if earlier else ())
        ranked = meanings(tried, odds)
        if (answer := next((meaning for meaning in ranked if meaning.complete), None)) is None:
            return cls(takes, tried, ranked[0])
        wordings = [sentence.wording for sentence in answer.sentences]
        gap = Gap(takes, wordings, expectation) if wordings[0].item else None
        items = gap.public_items() if gap else []
        verdict = Verdict(answer, items, expectation.items is not None, seconds, takes[-1].no_speech())
        return cls(takes, tried, ranked[0], verdict, gap, verdict.odds(odds))


def hear_answer(ears: Sequence[Ear], first: Take, expectation: Expectation, samples: Samples, odds: Odds) -> Ruling:
    """`first` is the take of the first of `ears`."""
    return list(rulings(ears, first, expectation, samples, odds))[-1]


def rulings(
    ears: Sequence[Ear], first: Take, expectation: Expectation, samples: Samples, odds: Odds
) -> Iterator[Ruling]:
    """The last one stands. Before it comes the quick model's, if that is sure enough to begin a reply with."""
    seconds = duration(samples)
    case = Case.of([first], expectation, seconds, odds)
    if len(ears) > 1 and _is_doubtful(case, expectation, seconds, odds):
        text, heard = _ruling(case, replace(expectation, items=None), odds)
        if case.verdict and any(one.sure for one in heard):
            yield text.strip(), heard
        case = Case.of([first, take_of(ears[-1], expectation, samples)], expectation, seconds, odds, case)
    text, heard = _ruling(case, expectation, odds)
    if not any(one.sure for one in heard):
        if len(case.takes) > 1:
            heard = free_wording(first, text, expectation, heard)
        elif "unchecked_word" in odds.bars and not any(one.likely for one in heard):
            heard = free_wording_alone(first, expectation, heard, odds)
    elif ears:
        heard[-1] = last_try(ears[len(case.takes) - 1], case.takes[-1], expectation, samples, heard[-1], odds)
    yield text.strip(), heard


def _is_doubtful(case: Case, expectation: Expectation, seconds: float, odds: Odds) -> bool:
    if case.verdict and case.chance >= odds.bars["hopeless"]:
        return case.chance < odds.bars[f"plain_{case.verdict.kind}"]
    return needs_a_second_opinion(case.takes[0], expectation, seconds, odds)


def _ruling(case: Case, expectation: Expectation, odds: Odds) -> Ruling:
    transcript, verdict, chance = case.takes[-1].text, case.verdict, case.chance
    if verdict and chance >= odds.bars[verdict.bar] and not _leaves_words_unexplained(verdict, expectation):
        wording = _with_its_item(verdict, case.gap, expectation, odds)
        public = likeliest(verdict.items, odds, verdict.models)[0][0].text if verdict.items else ""
        heard = [replace(reading.heard, odds=chance, public_item=public) for reading in wording.readings]
        if chance < odds.bars.get(f"unchecked_{verdict.kind}", -math.inf):
            return transcript, [_for_checking(one, expectation) for one in heard]
        return wording.text, heard
    if verdict and chance >= odds.bars["possible"]:
        return transcript, _doubted(Wording.of(verdict.meaning.sentences[0].wording.text, expectation), chance)
    if case.likeliest.complete:
        return transcript, []
    # Half an answer, or only the wake phrase: either earns no more than a question.
    wording = Wording.of(case.likeliest.sentences[0].wording.text, expectation)
    clear = case.likeliest.odds >= odds.bars["clear_half"]
    last_of_each = {reading.heard.intent: reading.heard for reading in wording.readings}.values()
    return transcript, [replace(heard, sure=heard.sure and clear, odds=0.0) for heard in last_of_each]


def _for_checking(heard: Heard, expectation: Expectation) -> Heard:
    """An item with no owner answers a question that has just been put, and another would only go round in circles."""
    is_a_follow_up = "item" in heard.slots and "player" not in heard.slots
    checked = heard.sure and heard.intent in expectation.intents and not is_a_follow_up
    return replace(heard, sure=False, likely=True) if checked else heard


def _leaves_words_unexplained(verdict: Verdict, expectation: Expectation) -> bool:
    """They may be a slot that the grammar lacks. Where there is a classifier, it reads them afterwards."""
    readings = verdict.meaning.sentences[0].wording.readings
    is_read = expectation.classifier is not None or verdict.kind != "long"
    return not is_read and not all(reading.alone or reading.woken for reading in readings)


def _doubted(wording: Wording, chance: float) -> list[Heard]:
    """Whoever has called the host is asked whether that is what they meant. An item never is, as it may be secret."""
    return [replace(r.heard, sure=False, odds=chance, likely=r.woken and not wording.item) for r in wording.readings]


def _with_its_item(verdict: Verdict, gap: Gap | None, expectation: Expectation, odds: Odds) -> Wording:
    frame = verdict.meaning.sentences[0].wording
    if not (gap and verdict.items):
        return frame
    item = likeliest(verdict.items, odds, verdict.models)[0][0]
    if secrets := next(owned_items(r.heard.slots, expectation) for r in frame.readings if "item" in r.heard.slots):
        item = likeliest_given(secrets, gap.with_secrets(verdict.items, secrets), odds, verdict.models)
    wording = Wording.of(item.sentence, expectation)
    return wording if wording.gist == frame.gist and wording.complete else Wording.of(frame.text, expectation)
