"""When time is up."""

import math
from dataclasses import dataclass
from typing import Self

from host.channels.protocol import Channel
from host.conversation.announcer import Speech
from host.display.board import Countdown

_NOTICING_SPEECH_SECONDS = 0.3
_HEARING_OUT_SECONDS = 3.0


@dataclass
class Timer:
    seconds: float
    deadline: float
    """On the channel's clock. It moves back for as long as a command takes."""
    label: str = ""
    """Shown with a countdown, if there is one."""
    hears_out: bool = True
    """Whether speech that began before the deadline is heard to its end."""

    @classmethod
    def after(cls, speech: Speech, seconds: float, label: str = "", *, hears_out: bool = True) -> Self:
        """A timer that starts when the host stops speaking."""
        return cls(seconds, speech.silent_from + seconds, label, hears_out)

    def seconds_left(self, channel: Channel) -> float:
        return self.deadline - channel.now

    def is_up(self, channel: Channel) -> bool:
        late = -self.seconds_left(channel)
        if not (self.hears_out and channel.listens):
            return late >= 0
        return late >= (_HEARING_OUT_SECONDS if self.is_hearing_out(channel) else _NOTICING_SPEECH_SECONDS)

    def is_hearing_out(self, channel: Channel) -> bool:
        """Whether somebody who began in time is still speaking."""
        began = channel.speech_began if self.hears_out else None
        return began is not None and began <= self.deadline

    def give_back(self, since: float, speech: Speech) -> None:
        """The time from `since` to the end of the host's speech does not count."""
        self.deadline += speech.silent_from - since

    def restart(self, speech: Speech) -> None:
        self.deadline = speech.silent_from + self.seconds

    def countdown(self, channel: Channel) -> Countdown:
        whole = math.ceil(self.seconds)
        return Countdown(self.label, min(whole, max(0, math.ceil(self.seconds_left(channel)))), whole)
