"""The channel with no sound. Speaking takes no time, and the clock is the wall's."""

import time
from collections.abc import Callable, Sequence

from host.channels.inbox import Inbox
from host.channels.naps import WakingClock
from host.channels.piped import PipedLines
from host.channels.protocol import Arrival, Channel, Chime
from voice.expectation import Expectation
from voice.heard import Heard, Utterance

_POLL_SECONDS = 0.02


class TypedChannel(Channel):
    audible = False
    listens = False
    level = 0.0
    speech_began = None

    def __init__(self, inbox: Inbox, piped: PipedLines | None = None, clock: Callable[[], float] | None = None) -> None:
        super().__init__(inbox)
        self._piped = piped
        self._clock = clock or WakingClock()

    @property
    def now(self) -> float:
        return self._clock()

    def poll(self, expectation: Expectation, *, awaited: bool) -> list[Arrival]:
        if message := self.inbox.take() or (self._piped.take() if self._piped and awaited else None):
            return [message]
        message = self.inbox.take(_POLL_SECONDS)
        return [message] if message else []

    def idle(self) -> None:
        time.sleep(_POLL_SECONDS)

    def flush(self) -> list[Utterance]:
        return []

    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        return []

    def can_hear(self, text: str) -> bool:
        return True

    def speak(self, text: str) -> None:
        pass

    def speak_word(self, word: str, seconds: float) -> None:
        pass

    def prepare(self, lines: Sequence[str] = (), words: Sequence[str] = ()) -> None:
        pass

    def play_back(self, sound: Heard | Utterance) -> None:
        pass

    def chime(self, chime: Chime) -> None:
        pass

    def tune(self, pace: float, volume: float) -> None:
        pass
