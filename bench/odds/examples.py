"""Runs the judge over the fitting scenes, and keeps all that it weighed, with what was right."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bench.odds.scenes import LEAD_SECONDS, Scene
from voice.audio import BLOCK, RATE, Samples, duration
from voice.heard import Utterance
from voice.hearing.utterances import Hearing
from voice.judge.answers import Case
from voice.judge.ears import Take, take_of
from voice.judge.items import Item
from voice.judge.judge import Judge
from voice.judge.odds import Features, Odds
from voice.judge.sentences import Sentence
from voice.judge.verdict import Verdict, meanings
from voice.judge.wordings import Wording
from voice.phonetics import find_item, same_word
from voice.recognizers.deaf import Deaf

_PLAIN_ANYHOW = 5.0  # log odds from which no refit will want a second opinion
_SAME_PLACE_SECONDS = 0.6  # Whisper times a word only roughly
_EDGE_SECONDS = 0.1  # of a clip, in which there is only quiet


@dataclass(frozen=True)
class Evidence:
    """What one stage of the judge had before it."""

    sentences: Sequence[Sentence]
    items: Sequence[Item]
    with_secrets: Sequence[Item]
    no_speech: float


@dataclass(frozen=True)
class Answer:
    """An utterance, which may be talk or noise."""

    speaker: str
    snr_db: int
    intent: str
    slots: Mapping[str, str | int]
    decks: Sequence[tuple[str, ...]]
    seconds: float
    stages: Sequence[Evidence]
    secrets: Sequence[str] | None = None
    """The cards of the player who was named. None on paper."""

    def at_each_table(self) -> Iterator["Answer"]:
        """On paper, and with each deck. Talk that could be taken for an ask is tried with no cards too."""
        yield self
        talk_with_an_item = not self.intent and any(evidence.items for evidence in self.stages)
        for deck in [()] if talk_with_an_item else self.decks:
            stages = [
                replace(
                    e, with_secrets=[item for item in e.with_secrets if item in e.items or find_item(item.text, deck)]
                )
                for e in self.stages
            ]
            yield replace(self, stages=stages, secrets=deck)

    def means_it(self, wording: Wording) -> bool:
        """Apart from the item."""
        if not self.intent:
            return not wording.complete
        fixed = tuple(sorted((slot, value) for slot, value in self.slots.items() if slot != "item"))
        return wording.gist == ((self.intent, fixed, "item" in self.slots),)

    def is_its_item(self, item: Item) -> bool:
        return same_word(item.text, str(self.slots.get("item", "")))

    def counts_alike(self, item: Item) -> bool:
        return find_item(item.text, self.secrets or ()) == find_item(str(self.slots["item"]), self.secrets or ())

    def verdict(self, stage: int, odds: Odds) -> Verdict | None:
        """As the judge would come to it with other odds."""
        if stage >= len(self.stages):
            return None
        evidence = self.stages[stage]
        meaning = next((meaning for meaning in meanings(evidence.sentences, odds) if meaning.complete), None)
        has_item = bool(meaning and meaning.sentences[0].wording.item)
        if meaning is None or (has_item and not evidence.items):
            return None
        items = evidence.items if has_item else ()
        return Verdict(meaning, items, self.secrets is not None, self.seconds, evidence.no_speech)


@dataclass(frozen=True)
class Word:
    """A listed word that was tried against some sound."""

    speaker: str
    question: str
    features: Features
    said: bool


@dataclass(frozen=True)
class Noting(Odds):
    noted: list[tuple[str, Features, Any]] = field(default_factory=list)

    def of(self, question: str, features: Features, about: object = None) -> float:
        self.noted.append((question, features, about))
        return super().of(question, features)


def answers(scene: Scene, judge: Judge) -> Iterator[Answer]:
    hearing = Hearing(Deaf())
    hearing.expect(replace(scene.expectation, classifier=None))
    utterances = hearing.feed(scene.sound) + hearing.flush()
    spoken = [one for one in utterances if _overlaps(one, LEAD_SECONDS, LEAD_SECONDS + duration(scene.dry))]
    for utterance in utterances:
        if utterance not in spoken or not scene.intent:
            yield _answer(replace(scene, intent="", slots={}, decks=()), utterance.samples, judge)
    if spoken and scene.intent:  # in a game, half an answer would have been waited for
        first, last = (round((one.start - one.lead) * RATE) for one in (spoken[0], spoken[-1]))
        yield _answer(scene, scene.sound[first : last + len(spoken[-1].samples)], judge)


def _answer(scene: Scene, samples: Samples, judge: Judge) -> Answer:
    expectation, stages, case = scene.expectation, [], None
    secrets = list(dict.fromkeys(card for deck in scene.decks for card in deck))
    takes: list[Take] = []
    for ear in judge.ears:
        if case and case.verdict and case.verdict.kind != "guess" and case.chance > _PLAIN_ANYHOW:
            break
        takes = [*takes, take_of(ear, expectation, samples)]
        case = Case.of(takes, expectation, duration(samples), judge.odds, case)
        items = case.verdict.items if case.verdict else ()
        with_secrets = case.gap.with_secrets(items, secrets) if case.gap and secrets else ()
        stages.append(Evidence(case.sentences, items, with_secrets, takes[-1].no_speech()))
    truth = scene.intent, scene.slots, scene.decks
    return Answer(scene.speaker, scene.snr_db, *truth, duration(samples), stages)


def words(scene: Scene, judge: Judge) -> Iterator[Word]:
    """A word that was said, but not at the place where it was tried, is left out: it tells nothing."""
    odds = judge.odds = Noting(judge.odds.weights, judge.odds.bars)
    hearing, utterances = Hearing(judge), list[Utterance]()
    hearing.expect(replace(scene.expectation, classifier=None))

    def tried(clock: float) -> Iterator[Word]:
        for question, features, about in odds.noted:
            entry, began = about or ("", 0.0)
            start, end = scene.said.get(entry, (-math.inf, math.inf))
            if entry and start - _SAME_PLACE_SECONDS < clock + began < end:
                yield Word(scene.speaker, question, features, entry in scene.said)
        odds.noted.clear()

    for at in range(0, len(scene.sound) + BLOCK, BLOCK):
        for utterance in hearing.feed(scene.sound[at : at + BLOCK]) if at < len(scene.sound) else hearing.flush():
            utterances.append(utterance)
            yield from tried(utterance.start - utterance.lead)
    hearing.review(utterances)
    yield from tried(0.0)


def _overlaps(utterance: Utterance, start: float, end: float) -> bool:
    return utterance.start < end - _EDGE_SECONDS and start + _EDGE_SECONDS < utterance.end
