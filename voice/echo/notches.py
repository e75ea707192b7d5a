"""Takes the pitches of the host's music out of what the microphone hears.

Even faint notes under a word change what a recogniser makes of it, while narrow gaps in its spectrum hardly do. Unlike
a canceller, this needs to know nothing of the room, and two sound cards may drift apart.
"""

import numpy as np

from voice.audio import Samples

_TAPS = 1024
_FRAME = 2048
_DEPTH_DB = 25.0  # at the strongest note


class Notches:
    def __init__(self, music: Samples) -> None:
        self._response = _minimum_phase(_gains(music))
        self._past = np.zeros(_TAPS - 1, dtype=np.float32)

    def filter(self, block: Samples) -> Samples:
        sound = np.concatenate([self._past, block])
        self._past = sound[len(block) :]
        return np.asarray(np.convolve(sound, self._response, "valid"), dtype=np.float32)


def _gains(music: Samples) -> Samples:
    """By pitch: the less, the louder that the music ever is there."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(music, _FRAME), _FRAME)[:: _FRAME // 2]
    power = np.max(np.abs(np.fft.rfft(frames * np.hanning(_FRAME))) ** 2, axis=0)
    return np.asarray((1 + 10 ** (_DEPTH_DB / 10) * power / (power.max() + 1e-12)) ** -0.5, dtype=np.float32)


def _minimum_phase(gains: Samples) -> Samples:
    """The filter with these gains that delays a voice least, by folding the cepstrum."""
    cepstrum = np.fft.irfft(np.log(gains))
    cepstrum[1 : _FRAME // 2] *= 2
    cepstrum[_FRAME // 2 + 1 :] = 0
    return np.asarray(np.fft.irfft(np.exp(np.fft.rfft(cepstrum)))[:_TAPS], dtype=np.float32)
