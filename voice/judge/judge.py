"""A recogniser made of ears, which only transcribe and score, and the odds that were fitted for them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice.audio import Samples, silence
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import Heard, Utterance
from voice.judge import items
from voice.judge.answers import hear_answer
from voice.judge.ears import Ear, Take, take_of
from voice.judge.odds import Odds
from voice.judge.recall import hear_words, review_words
from voice.phonetics import sayable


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

    def can_hear(self, text: str) -> bool:
        return sayable(text)

    def hear(
        self, take: Take, expectation: Expectation, samples: Samples, earlier: Sequence[Utterance] = ()
    ) -> tuple[str, list[Heard]]:
        """`take` is the first ear's."""
        if not expectation.words:
            return hear_answer(self.ears, take, expectation, samples, self.odds)
        text, heard = hear_words(self._list_ear, take, expectation, samples, earlier, self.odds)
        own = {one.intent for one in heard if one.start >= 0 and one.sure}
        if self.ears and own == {WAKE}:  # an ear that awaits a list makes little of a command
            called = replace(expectation, words=(), rivals=())
            again = hear_answer(self.ears, take_of(self.ears[0], called, samples), called, samples, self.odds)
            if any(one.intent in expectation.commands for one in again[1]):
                return again[0], [*(one for one in heard if one.start < 0), *again[1]]
        return text, heard


class _Decoding:
    def __init__(self, judge: Judge, expectation: Expectation) -> None:
        self._judge = judge
        self._expectation = expectation
        self._listening = judge.ears[0].listen(expectation)
        self._blocks = [silence(0)]
        self._earlier: Sequence[Utterance] = ()

    def follow(self, earlier: Sequence[Utterance], start: float) -> None:
        self._earlier = [replace(utterance, start=utterance.start - start) for utterance in earlier]

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples.copy())
        self._listening.feed(self._blocks[-1])

    def result(self) -> tuple[str, list[Heard]]:
        samples = np.concatenate(self._blocks)
        if not samples.any():
            return "", []
        return self._judge.hear(self._listening.take(), self._expectation, samples, self._earlier)
