"""Music that ends when a timer does."""

from collections.abc import Callable

from host.channels.protocol import Channel
from host.conversation.question import Cue
from host.conversation.timer import Timer
from voice.audio import duration
from voice.synthesis import chimes

_SHORTEST_BED_SECONDS = 2.0
_LONGEST_BED_SECONDS = 120.0  # it is made in one piece, and a distraction may be set to hours
_LATEST_COUNTDOWN_SECONDS = 0.25  # any later, and its last ticks would come after the deadline


class ClockMusic:
    """A command stops it, by hushing the host or by moving the deadline. It comes back once the host is quiet."""

    def __init__(
        self, channel: Channel, timer: Timer, fits: Callable[[float], bool], start: Callable[[float], None]
    ) -> None:
        """`fits` and `start` are given the seconds that are left."""
        self.cues = Cue(self._is_out_of_time, self.stop, once=False), Cue(self._is_due, self._begin, once=False)
        self._channel = channel
        self._timer = timer
        self._fits = fits
        self._start = start
        self._ends_at: float | None = None

    def stop(self) -> None:
        if self._ends_at is not None:
            self._ends_at = None
            self._channel.stop_bed()

    def _is_out_of_time(self) -> bool:
        return self._ends_at not in (None, self._timer.deadline)

    def _is_due(self) -> bool:
        is_quiet = self._ends_at is None and self._channel.now >= self._channel.quiet_at
        return is_quiet and self._fits(self._timer.seconds_left(self._channel))

    def _begin(self) -> None:
        self._ends_at = self._timer.deadline
        self._start(self._timer.seconds_left(self._channel))


def bed(channel: Channel, timer: Timer) -> ClockMusic:
    return ClockMusic(
        channel, timer, lambda left: _SHORTEST_BED_SECONDS <= left <= _LONGEST_BED_SECONDS, channel.start_bed
    )


def countdown(channel: Channel, timer: Timer) -> ClockMusic:
    """Only ever from its beginning: after a pause in the very last seconds, it would promise too much time."""
    seconds = duration(chimes.COUNTDOWN)
    return ClockMusic(
        channel,
        timer,
        lambda left: 0 <= seconds - left <= _LATEST_COUNTDOWN_SECONDS,
        lambda _: channel.chime("COUNTDOWN"),
    )
