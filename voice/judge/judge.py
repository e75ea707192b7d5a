"""A recogniser made of ears, which only transcribe and score, and the odds that were fitted for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voice.audio import Samples, silence
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import Heard, Utterance
from voice.judge import items
from voice.judge.answers import Ruling, hear_answer, rulings
from voice.judge.dictation import hear_entries, study
from voice.judge.ears import Ear, Take, take_of
from voice.judge.odds import Odds
from voice.judge.recall import hear_words, review_words
from voice.phonetics import sayable
from voice.presence import Presence, Sound


class Judge:
    def __init__(self, ears: Sequence[Ear], odds: Odds, list_ear: Ear | None = None) -> None:
        """The first of `ears` hears everything, and a second any doubt. `list_ear` hears listed words over again."""
        self.ears = ears
        self.odds = odds
        self._list_ear = list_ear

    def begin(self, expectation: Expectation) -> _Decoding:
        items.prepare(expectation)
        return _Decoding(self, expectation)

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        return review_words(self._list_ear, expectation, utterances, self.odds)

    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]:
        return study(self._list_ear, expectation, entries) if self._list_ear else entries

    def can_hear(self, text: str) -> bool:
        return sayable(text)

    def rulings(
        self, take: Take, expectation: Expectation, sound: Sound, earlier: Sequence[Utterance] = ()
    ) -> Iterator[Ruling]:
        """`take` is the first ear's. The last ruling stands, and each is worked out only when it is wanted."""
        if not expectation.is_of_a_list:
            yield from rulings(self.ears, take, expectation, sound.samples, self.odds)
            return
        if expectation.dictated_by:
            text, heard = hear_entries(self.ears[0], expectation, sound, earlier, self.odds)
        else:
            text, heard = hear_words(self._list_ear, take, expectation, sound, earlier, self.odds)
        own = {one.intent for one in heard if one.start >= 0 and one.sure}
        only_a_command = own and own <= {WAKE, *expectation.commands}
        if self.ears and only_a_command:  # an ear that awaits a list makes little of it
            called = expectation.without_list()
            retake = take_of(self.ears[0], called, sound.samples)
            again = hear_answer(self.ears, retake, called, sound.samples, self.odds)
            if any(one.intent in expectation.commands for one in again[1]):
                text, heard = again[0], [*(one for one in heard if one.start < 0), *again[1]]
        yield text, heard


class _Decoding:
    def __init__(self, judge: Judge, expectation: Expectation) -> None:
        self._judge = judge
        self._expectation = expectation
        self._listening = judge.ears[0].listen(expectation)
        self._blocks = [silence(0)]
        self._presence = Presence()
        self._earlier: Sequence[Utterance] = ()
        self._begun: tuple[Ruling, Iterator[Ruling]] | None = None

    def follow(self, earlier: Sequence[Utterance], start: float) -> None:
        self._earlier = [_earlier_by(start, utterance) for utterance in earlier]

    def mind(self, presence: Presence) -> None:
        self._presence = presence

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples.copy())
        self._listening.feed(self._blocks[-1])
        self._begun = None

    def first_result(self) -> Ruling:
        samples = np.concatenate(self._blocks)
        rest: Iterator[Ruling] = iter(())
        if samples.any():
            sound = Sound(samples, self._presence)
            rest = self._judge.rulings(self._listening.take(), self._expectation, sound, self._earlier)
        self._begun = next(rest, ("", [])), rest
        return self._begun[0]

    def result(self) -> Ruling:
        if self._begun is None:
            self.first_result()
        assert self._begun
        (first, rest), self._begun = self._begun, None
        return [first, *rest][-1]


def _earlier_by(seconds: float, utterance: Utterance) -> Utterance:
    heard = tuple(replace(one, start=one.start - seconds) for one in utterance.heard)
    return replace(utterance, heard=heard, start=utterance.start - seconds, end=utterance.end - seconds)
