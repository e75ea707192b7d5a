"""Listening to the slips again, with more care than there was time for as they were read."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from host.games.memory.slip_talk import clauses_of
from host.games.memory.slips import Slip, Student, heard_again
from voice.audio import duration
from voice.heard import Guesses, Heard

_BATCH_SECONDS = 9.0
_FIRST_HEARING_SHARE = 0.12


class Study:
    """A batch at a time, so that the host can listen in between."""

    def __init__(self, student: Student, slips: Sequence[Slip]) -> None:
        self._student = student
        self._slips = list(slips)
        heard = [(at, duration(slip.clip)) for at, slip in enumerate(slips) if slip.clip is not None]
        count = min(math.ceil(sum(seconds for _, seconds in heard) / _BATCH_SECONDS), len(heard))
        self._batches = [part.tolist() for part in np.array_split([at for at, _ in heard], count)] if count else []

    @property
    def is_unfinished(self) -> bool:
        return bool(self._batches)

    def step(self) -> None:
        batch, slips = self._batches.pop(0), self._slips
        for at, entry in zip(batch, heard_again(self._student, [slips[at] for at in batch]), strict=True):
            slips[at] = _improved(slips[at], entry)

    def finish(self) -> list[Slip]:
        while self.is_unfinished:
            self.step()
        return self._slips


def _improved(slip: Slip, entry: Heard) -> Slip:
    text, guesses = str(entry.slots["text"]), entry.guesses
    clauses = [clause for clause in clauses_of(text) if clause.text and not clause.is_talk]
    # The sound may also hold what led up to the slip, or a first try at it.
    if clauses and clauses[-1].text != text and (len(clauses) == 1 or clauses[-1].corrects):
        text, guesses = clauses[-1].text, {clauses[-1].text.lower(): 0.0}
    return replace(slip, text=text.rstrip("-"), guesses=_mixed(guesses, slip.guesses))


def _mixed(careful: Guesses, first: Guesses) -> Guesses:
    chances = {
        word: (1 - _FIRST_HEARING_SHARE) * math.exp(careful.get(word, -math.inf))
        + _FIRST_HEARING_SHARE * math.exp(first.get(word, -math.inf))
        for word in {**careful, **first}
    }
    return {word: math.log(chances[word]) for word in sorted(chances, key=lambda word: -chances[word]) if chances[word]}
