"""When the host says its decoys. Many laptops cannot hear over their own voice, so most of the time is left free."""

from collections import deque
from collections.abc import Callable, Sequence

from host.context import Context
from host.conversation.question import Cue
from host.conversation.timer import Timer

_MOST_DECOYS = 12  # a slow voice takes a second to render each
_FIRST_AFTER_SECONDS = 1.0
_LEAST_GAP_SECONDS = 2.5  # long enough for a whole command
_USUAL_WORD_SECONDS = 1.4  # with the silence that follows a word
_LAST_BEFORE_SECONDS = 3.0
_ECHO_SECONDS = 0.4

Revision = Callable[[Sequence[str]], Sequence[str]]


def decoys_that_fit(seconds: float) -> int:
    span = seconds - _FIRST_AFTER_SECONDS - _LAST_BEFORE_SECONDS
    return min(1 + int(span / (_USUAL_WORD_SECONDS + _LEAST_GAP_SECONDS)), _MOST_DECOYS) if span > 0 else 0


class Heckler:
    def __init__(self, context: Context, timer: Timer, decoys: Sequence[str], revise: Revision | None) -> None:
        self.cues = Cue(lambda: bool(decoys), self._revise), Cue(self._is_due, self._heckle, once=False)
        self._channel = context.channel
        self._announcer = context.announcer
        self._timer = timer
        self._decoys = deque(decoys)
        self._revision = revise
        self._not_before = self._channel.now + _FIRST_AFTER_SECONDS
        self._gap = _FIRST_AFTER_SECONDS

    def _revise(self) -> None:
        if self._revision:
            self._decoys = deque(self._revision(tuple(self._decoys)))
            self._channel.prepare(words=self._decoys)

    def _is_due(self) -> bool:
        channel = self._channel
        if not self._decoys or self._timer.seconds_left(channel) < _LAST_BEFORE_SECONDS:
            return False
        # Whoever has just begun to speak may be saying a command.
        may_be_a_command = channel.speech_began is not None and channel.now - channel.speech_began < _LEAST_GAP_SECONDS
        is_time = channel.now >= max(channel.quiet_at + self._gap, self._not_before)
        return is_time and channel.audible and not may_be_a_command

    def _heckle(self) -> None:
        channel, decoy = self._channel, self._decoys.popleft()
        channel.speak_word(decoy, 0)
        # A slow computer or a slow voice may have put it later than the clock had shown.
        if channel.quiet_at > self._timer.deadline - _ECHO_SECONDS:
            channel.hush()
            self._decoys.clear()
            return
        self._announcer.tell(f"{decoy.capitalize()}!", aside=True, aloud=False)
        span = self._timer.deadline - _LAST_BEFORE_SECONDS - channel.quiet_at
        self._gap = max(_LEAST_GAP_SECONDS, span / max(len(self._decoys), 1) - _USUAL_WORD_SECONDS)
