"""How an utterance stands out from its room, which a recogniser cannot tell: it makes words of anything."""

from typing import NamedTuple

from voice.audio import Samples, duration

STANDS_OUT = 7.0
"""dB above the background's peaks, from which a voice is in the foreground."""

_CLEAR = 24.0  # dB, above which the room takes nothing from a word
_SURELY_IN_FRONT = STANDS_OUT + 2
_SURELY_BEHIND = STANDS_OUT - 2


class Presence(NamedTuple):
    """The default is a clear voice."""

    prominence: float = _CLEAR
    """dB above the background's peaks."""
    speech: float = 1.0
    """Silero's probability, on average."""
    loud_seconds: float = 0.0
    """How long it was near its peak."""

    @property
    def noise(self) -> float:
        """From 0 for a clear voice to 1 for one that only just stands out."""
        return _share(self.prominence, _CLEAR, STANDS_OUT)

    @property
    def in_background(self) -> float:
        """From 0 for a player to 1 for the talk behind them."""
        return _share(self.prominence, _SURELY_IN_FRONT, _SURELY_BEHIND)


class Sound(NamedTuple):
    samples: Samples
    presence: Presence = Presence()

    @property
    def seconds(self) -> float:
        return duration(self.samples)


def _share(value: float, none_at: float, all_at: float) -> float:
    return min(max((value - none_at) / (all_at - none_at), 0.0), 1.0)
