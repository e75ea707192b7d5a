"""Judges the microphone and the room by the greeting and the first answers. It finds one fault at most."""

from typing import Literal

import numpy as np

from voice.audio import RATE, Samples
from voice.heard import Utterance
from voice.room import Room

Fault = Literal["silent", "faint", "clipped", "noisy", "echo_loud", "echo_late"]

# Each is about where answers begin to be missed. `python -m bench.sound_check` measures that.
FAINT_DB = -56.0
"""Of full scale, in the loudest tenth of a second."""
CLIPPED_SHARE = 0.3
"""Of the samples in the worst tenth of a second."""
DROWNED_DB = 17.0
"""Above the peaks of the room's own sound."""

PROMPT_SECONDS = 8.0
"""Whatever begins so soon after a question is taken for an answer. With none, it has gone unanswered."""

_HISS_DB = -55.0  # a background below this is the microphone's own
_DEAD_PEAK = 0.0005  # of full scale: less than any working microphone's hiss
_OVERLOADED_SECONDS = 1.0
_ENOUGH = 2  # answers that agree
_MOST_ANSWERS = 4
_TENTH = RATE // 10


def level_of(samples: Samples) -> float:
    return float(20 * np.log10(max(_tenths(samples).std(axis=1).max(initial=0), 1e-6)))


def fault_in(answer: Utterance) -> Fault | None:
    level, prominence = level_of(answer.samples), answer.presence.prominence
    if (np.abs(_tenths(answer.samples)) > Room.FULL_SCALE).mean(axis=1).max(initial=0) > CLIPPED_SHARE:
        return "clipped"
    if level < FAINT_DB or (prominence < DROWNED_DB and level - prominence < _HISS_DB):
        return "faint"
    return "noisy" if prominence < DROWNED_DB else None


class SoundCheck:
    def __init__(self, room: Room) -> None:
        self.is_over = False
        self.may_be_muted = False
        """No question has been answered, and the host has not heard its own voice."""
        self._room = room
        self._asked_at = -1.0
        self._is_open = False
        self._loudest: Utterance | None = None
        self._faults: list[Fault | None] = []
        self._answered = False

    def note_typing(self) -> None:
        self._is_open, self._answered, self.may_be_muted = False, True, False

    def follow(self, utterances: list[Utterance], asked_at: float, waited_seconds: float) -> Fault | None:
        """To be called while an answer is awaited. Of the talk after a question, the loudest is the player's."""
        if self.is_over:
            return None
        if asked_at != self._asked_at:
            self._close_question()
            self._asked_at, self._is_open = asked_at, True
        for utterance in (each for each in utterances if each.end > asked_at):
            self._answered, self.may_be_muted = True, False
            if self._is_open:
                self._loudest = max(self._loudest or utterance, utterance, key=lambda each: level_of(each.samples))
        unanswered = False
        if self._is_open and waited_seconds > PROMPT_SECONDS:
            unanswered = self._loudest is None
            self.may_be_muted = self._room.audible and not (self._answered or self._room.hears_itself)
            self._close_question()
        fault = self._fault(unanswered)
        self.is_over = bool(fault) or self._faults.count(None) >= _ENOUGH or len(self._faults) >= _MOST_ANSWERS
        self.may_be_muted &= not self.is_over
        return fault

    def _close_question(self) -> None:
        if self._loudest:
            self._faults.append(fault_in(self._loudest))
        self._loudest, self._is_open = None, False

    def _fault(self, unanswered: bool) -> Fault | None:
        room = self._room
        if unanswered and room.loudest < _DEAD_PEAK:
            return "faint" if room.loudest else "silent"
        if room.echoes_late:
            return "echo_late"
        if agreed := next((fault for fault in self._faults if fault and self._faults.count(fault) >= _ENOUGH), None):
            return agreed
        # A microphone that is set too high is overloaded by everything, so this waits for answers that are not.
        is_deafened = room.overloaded_seconds > _OVERLOADED_SECONDS and not room.full_duplex
        return "echo_loud" if is_deafened and self._faults.count(None) >= _ENOUGH else None


def _tenths(samples: Samples) -> Samples:
    return samples[: len(samples) // _TENTH * _TENTH].reshape(-1, _TENTH)
