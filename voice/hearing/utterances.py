"""From a stream of sound to utterances and their meaning.

Everything happens inside `feed`, on the audio clock. So a slow computer is late but never wrong, and a recording
gives the same result at any speed.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from voice.audio import RATE, Samples, silence
from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.hearing.credibility import worth_hearing
from voice.hearing.drafts import Draft
from voice.hearing.endpointing import FRAME, FRAME_SECONDS, Frame, Meter, Stretch, begins_speech
from voice.hearing.holding import Hold
from voice.recognizers.protocol import Recognizer, Studies

# Pauses, in seconds. Decoding starts at the first, so that the answer is ready by the time the second has passed.
_EARLY_PAUSE = 0.12
_PAUSE = 0.44
_UNFINISHED_PAUSE = 1.2
_EARLY_TRIES = 3
_LIST_BEGUN = 1.5  # seconds of speech, while names are awaited

# The longest utterance, in seconds: speech that never pauses is cut, and the rest begins the next one.
_LONGEST_ANSWER = 7.0
_LONGEST_FREE_TEXT = 16.0
_LONGEST_OTHER = 5.0

_GOING_ON_SECONDS = 0.2  # of speech after a held answer
_LEAD_FRAMES = 12
_REMEMBERED = 200


class Hearing:
    """For one thread only. Nothing is heard until `expect` has been called."""

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._meter = Meter()
        self._expectation: Expectation | None = None
        self._rest = silence(0)
        self._frames = 0
        self._discarding = False
        self._lead: deque[Frame] = deque(maxlen=_LEAD_FRAMES)
        self._stretch: Stretch | None = None
        self._draft: Draft | None = None
        self._hold: Hold | None = None
        self._listed: tuple[tuple[str, ...], ...] = ()
        self._earlier: deque[Utterance] = deque(maxlen=_REMEMBERED)
        """What was said under the last list of words. A command in mid-recall does not wipe it."""

    @property
    def now(self) -> float:
        """Seconds of sound fed so far."""
        return (self._frames * FRAME + len(self._rest)) / RATE

    @property
    def speech_began(self) -> float | None:
        """When the utterance in progress began."""
        stretch = self._stretch
        return (stretch.first + stretch.onset) * FRAME_SECONDS if stretch and stretch.audible else None

    @property
    def in_speech(self) -> bool:
        """Some sound has begun that may be an utterance."""
        return self._stretch is not None

    @property
    def went_on(self) -> bool:
        """Somebody has spoken since the answer that is being held."""
        return self._hold is not None and self._hold.spoken_since >= _GOING_ON_SECONDS

    def foreseen(self) -> Utterance | None:
        """The utterance in progress as it would be if it ended now, if that is sure. Each result is given once."""
        stretch, draft, expectation = self._stretch, self._draft, self._expectation
        if not (stretch and draft and expectation) or draft.shown or not draft.up_to_date:
            return None
        draft.shown = True
        if not stretch.answered:
            return None
        utterance = draft.utterance()
        return self._hold.settle(utterance, expectation) if self._hold else utterance

    def hold(self, answer: Utterance, until: float) -> None:
        """Keeps a foreseen answer open until then, so that whatever its speaker adds is a part of it."""
        self._hold = self._hold.then(answer, until) if self._hold else Hold(answer, until)

    def change_to(self, recognizer: Recognizer) -> None:
        """The clock, and what is known of the room, carry on."""
        self._recognizer, self._draft = recognizer, None

    def expect(self, expectation: Expectation) -> None:
        """An utterance in progress will be judged by the new expectation."""
        if expectation is self._expectation or expectation == self._expectation:
            return
        listed = (expectation.words, expectation.intents) if expectation.words else ((expectation.dictated_by,),)
        if expectation.is_of_a_list and listed != self._listed:
            self._listed = listed
            self._earlier.clear()
        self._expectation, self._draft, self._hold = expectation, None, None

    def feed(self, samples: Samples) -> list[Utterance]:
        """Takes any amount of sound, and returns the utterances that ended in it."""
        sound = np.concatenate([self._rest, np.nan_to_num(samples, posinf=0, neginf=0)], dtype=np.float32)
        whole = len(sound) // FRAME * FRAME
        self._rest = sound[whole:].copy()
        utterances = []
        for start in range(0, whole, FRAME):
            frame = sound[start : start + FRAME].copy()
            if frame.any() or not self._discarding:  # silence that only keeps the clock says nothing of the room
                utterances += self._advance(self._meter.measure(frame))
            self._frames += 1
        self._discarding = False
        return utterances

    def flush(self) -> list[Utterance]:
        """Ends the utterance in progress now."""
        return self._finish()

    def discard(self) -> None:
        """Drops the utterance in progress and all buffered sound. The clock runs on."""
        self._stretch = self._draft = self._hold = None
        self._lead.clear()
        self._discarding = True
        self._rest = np.zeros_like(self._rest)

    def take_back(self, seconds: float) -> list[Utterance]:
        """The last so many seconds were no player's. Whatever was said before them ends there."""
        self._lead.clear()
        self._rest = np.zeros_like(self._rest)
        if (stretch := self._stretch) is None:
            return []
        kept = len(stretch.frames) - math.ceil(seconds / FRAME_SECONDS)
        if kept <= stretch.onset:
            self._stretch = self._draft = self._hold = None
            return []
        if self._hold:
            self._hold.spoken_since = max(self._hold.spoken_since - seconds, 0.0)
        return self._finish(kept)

    def review(self, utterances: Sequence[Utterance]) -> list[Heard]:
        """The careful judgement of a whole recall: at most one Heard for each word."""
        return self._recognizer.review(self._expectation, utterances) if self._expectation else []

    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]:
        """Dictated entries, heard again with care."""
        return self._recognizer.study(expectation, entries) if isinstance(self._recognizer, Studies) else entries

    def _advance(self, frame: Frame) -> list[Utterance]:
        expectation, finished = self._expectation, []
        if expectation is None:
            return []
        whispers = expectation.is_of_a_list
        if self._stretch and self._stretch.overtaken_by(frame):
            lead = self._stretch.frames[-_LEAD_FRAMES:]
            finished = self._finish(max(len(self._stretch.frames) - _LEAD_FRAMES, 1))
            self._stretch = Stretch(lead, self._frames - len(lead), frame.background)
        elif self._stretch is None and begins_speech(frame, whispers):
            self._stretch = Stretch(list(self._lead), self._frames - len(self._lead), frame.background)
        if (stretch := self._stretch) is None:
            self._lead.append(frame)
            return finished
        stretch.add(frame, whispers)
        if self._draft and self._draft.glanced and self._draft.up_to_date:
            self._decode(stretch, expectation)  # a frame later, so that the reply could begin meanwhile
        if not self._is_held(stretch) and self._has_ended(stretch, expectation):
            return finished + self._finish()
        if stretch.seconds > _longest(expectation) and not stretch.pause:
            return finished + self._cut(stretch, whispers)
        if stretch.audible and not stretch.pause:
            self._drafted(stretch, expectation).stream(stretch.end)
        return finished

    def _is_held(self, stretch: Stretch) -> bool:
        if (hold := self._hold) is None:
            return False
        hold.outlasted_a_pause |= not hold.spoken_since and stretch.pause - stretch.masked >= _PAUSE
        hold.spoken_since += FRAME_SECONDS * (not stretch.pause)
        return self._frames * FRAME_SECONDS < hold.until and not self.went_on

    def _has_ended(self, stretch: Stretch, expectation: Expectation) -> bool:
        pause = stretch.pause - stretch.masked
        if pause < _EARLY_PAUSE or not worth_hearing(stretch, expectation):
            return pause >= _PAUSE
        if expectation.likely_names and stretch.seconds - stretch.pause > _LIST_BEGUN:
            return stretch.pause >= _UNFINISHED_PAUSE  # or every breath would have the whole list decoded again
        if pause >= _PAUSE:
            unfinished = self._decode(stretch, expectation).unfinished and stretch.seconds < _longest(expectation)
            return not unfinished or stretch.pause >= _UNFINISHED_PAUSE
        tries = self._draft.tries if self._draft else 0
        if expectation.intents and not expectation.words and tries < _EARLY_TRIES:
            self._decode(stretch, expectation, at_a_glance=True)
        return False

    def _drafted(self, stretch: Stretch, expectation: Expectation) -> Draft:
        self._draft = self._draft or Draft(self._recognizer, stretch, expectation, self._earlier)
        return self._draft

    def _decode(self, stretch: Stretch, expectation: Expectation, *, at_a_glance: bool = False) -> Draft:
        draft = self._drafted(stretch, expectation)
        if draft.glanced or not draft.up_to_date:
            draft.decode(at_a_glance=at_a_glance)
            stretch.answered = draft.is_an_answer
            if self._hold and not self._hold.spoken_since:
                self._hold.answer = draft.utterance()
        return draft

    def _cut(self, stretch: Stretch, whispers: bool) -> list[Utterance]:
        at = stretch.quietest()
        rest = stretch.frames[at:]
        finished = self._finish(at)
        self._stretch = Stretch([], stretch.first + at, rest[0].background)
        for frame in rest:
            self._stretch.add(frame, whispers)
        return finished

    def _finish(self, upto: int | None = None) -> list[Utterance]:
        """Ends the utterance in progress, at frame `upto` if one is given."""
        stretch, expectation = self._stretch, self._expectation
        if stretch is None or expectation is None:
            return []
        if upto is not None:
            del stretch.frames[upto:]
            stretch.end, stretch.sound_end = min(stretch.end, upto), min(stretch.sound_end, upto)
            if self._draft and self._draft.fed > upto:
                self._draft = None
        draft = self._decode(stretch, expectation) if worth_hearing(stretch, expectation) else None
        hold, self._stretch, self._draft, self._hold = self._hold, None, None, None
        self._lead = deque(stretch.frames[stretch.end :], maxlen=_LEAD_FRAMES)
        if draft is None:
            return []
        utterance = draft.utterance()
        if expectation.is_of_a_list:
            self._earlier.append(utterance)
        return [hold.settle(utterance, expectation) if hold else utterance]


def _longest(expectation: Expectation) -> float:
    if expectation.is_of_a_list or not expectation.intents:
        return _LONGEST_OTHER
    return _LONGEST_FREE_TEXT if expectation.grammar.takes(expectation.intents, "text") else _LONGEST_ANSWER
