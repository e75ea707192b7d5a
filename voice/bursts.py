"""Where in an utterance the nearest voice is. Loudness tells that better than a recogniser, which hears a crowd too."""

from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples

_FRAME = 512
_HOP_SECONDS = 0.02
_VOWEL_BAND = slice(150 * _FRAME // RATE, 3000 * _FRAME // RATE)
_SYLLABLE = np.hanning(15)  # in hops: a clink is too short to count for much
_ABOVE_THE_ROOM_DB = 5.0
_DEPTHS_DB = 7.0, 18.0  # the least and most below the peak that is still a part of the voice
_LULLS_SHARE = 0.1
_PAUSE_SECONDS = 0.34


class Burst(NamedTuple):
    start: float
    end: float
    """In seconds."""
    level: float
    """Of its loudest syllable, in dB."""


def bursts(samples: Samples, prominence: float) -> list[Burst]:
    """`prominence` is how far the utterance stands above the room, in dB."""
    levels = _levels(samples)
    # The room's level is not known in the first seconds of a stream, but the lulls show it.
    above = min(prominence, float(levels.max() - np.quantile(levels, _LULLS_SHARE)))
    depth = float(np.clip(above - _ABOVE_THE_ROOM_DB, *_DEPTHS_DB))
    loud = np.flatnonzero(levels > levels.max() - depth)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) * _HOP_SECONDS > _PAUSE_SECONDS) + 1)
    return [
        Burst(float(run[0] * _HOP_SECONDS), float(run[-1] * _HOP_SECONDS), float(levels[run].max())) for run in runs
    ]


def peak_level(samples: Samples) -> float:
    """As a `Burst` gives it."""
    return float(_levels(samples).max())


def _levels(samples: Samples) -> Samples:
    padded = np.pad(samples, _FRAME // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[:: round(_HOP_SECONDS * RATE)]
    powers = np.square(np.abs(np.fft.rfft(frames * np.hanning(_FRAME))[:, _VOWEL_BAND])).sum(axis=1)
    smooth = np.convolve(powers, _SYLLABLE)[len(_SYLLABLE) // 2 :][: len(powers)]
    return np.asarray(10 * np.log10(smooth + 1e-10), dtype=np.float32)
