"""The recogniser's work on the utterance in progress, which is ready by the time that the utterance has ended."""

from collections.abc import Sequence
from dataclasses import replace

from voice.expectation import Expectation
from voice.heard import Heard, Utterance
from voice.hearing.credibility import credible
from voice.hearing.endpointing import FRAME_SECONDS, Stretch
from voice.recognizers.protocol import FollowsOn, Glances, MindsTheRoom, Recognizer
from voice.understanding import Meaning, understand

_TAIL_FRAMES = 8


class Draft:
    def __init__(
        self, recognizer: Recognizer, stretch: Stretch, expectation: Expectation, earlier: Sequence[Utterance]
    ) -> None:
        self.fed = 0
        """Frames."""
        self.unfinished = False
        self.tries = 0
        self.glanced = False
        """The result is only the recogniser's first."""
        self.shown = False
        """The result has been offered as foreseen."""
        self._stretch = stretch
        self._expectation = expectation
        self._decoding = recognizer.begin(expectation)
        self._sound_end = -1
        self._text = ""
        self._heard: Sequence[Heard] = ()
        self._meaning: Meaning | None = None
        if isinstance(self._decoding, FollowsOn):
            self._decoding.follow(earlier, stretch.first * FRAME_SECONDS)

    @property
    def up_to_date(self) -> bool:
        """The result accounts for all the speech so far."""
        return self._sound_end == self._stretch.sound_end

    @property
    def is_an_answer(self) -> bool:
        return not (self._expectation.words or self.unfinished) and any(one.sure for one in self._heard)

    def stream(self, upto: int) -> None:
        """A recogniser that streams then has little left to do when the speech ends."""
        if upto > self.fed:
            self._decoding.feed(self._stretch.samples(self.fed, upto))
            self.fed = upto

    def decode(self, *, at_a_glance: bool) -> None:
        stretch, decoding = self._stretch, self._decoding
        if not self.up_to_date:
            tail = _TAIL_FRAMES + round(stretch.masked / FRAME_SECONDS)
            self.stream(min(len(stretch.frames), stretch.sound_end + tail))
            self._sound_end, self.tries = stretch.sound_end, self.tries + 1
            if isinstance(decoding, MindsTheRoom):
                decoding.mind(stretch.presence)
        first = decoding.first_result if at_a_glance and isinstance(decoding, Glances) else None
        self.glanced, before = first is not None, (self._text, self._heard)
        self._text, self._heard = (first or decoding.result)()
        self._meaning = None
        if (self._text, self._heard) != before:
            self.shown, self.unfinished = False, self._expectation.grammar.unfinished(self._text, self._expectation)

    def utterance(self) -> Utterance:
        stretch = self._stretch
        meaning = self._meaning = self._meaning or understand(self._text, self._expectation, self._heard)
        start, onset, end = ((stretch.first + frame) * FRAME_SECONDS for frame in (0, stretch.onset, stretch.end))
        heard = tuple(
            replace(one, start=start + one.start if one.start < 0 else max(start + one.start, onset))
            for one in credible(meaning.heard, stretch)
        )
        samples, lead = stretch.samples(0, self.fed), onset - start
        return Utterance(
            self._text, heard, onset, end, samples, lead, meaning.chatter, meaning.addressed, stretch.presence
        )
