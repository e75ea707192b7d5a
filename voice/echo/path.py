"""The way from our speaker to our microphone: how long it takes, and what it does to the sound."""

import numpy as np

from voice.audio import BLOCK, RATE, Samples

_BAND = (200, 5000)
_TAPS = 26
"""Blocks of reverberation that the filter models."""
_MEMORY = 0.9995
_NOISE_MEMORY = 0.6


def find_echo(heard: Samples, played: Samples) -> tuple[int, float]:
    """How many samples `heard` lags behind `played`, which is longer and ends at the same moment, and how clearly.

    Clarity is the height of the whitened cross-correlation's peak in standard deviations. Whitening keeps two voices
    of the same pitch apart.
    """
    size = 1 << (len(played) - 1).bit_length()
    fade = np.minimum(np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1]) / 64, 1).astype(np.float32)
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard * fade, size).conj()
    cross /= np.abs(cross) + 1e-12
    cross[: _BAND[0] * size // RATE] = cross[_BAND[1] * size // RATE :] = 0
    correlation = np.abs(np.fft.irfft(cross, size))
    by_lag = correlation[: len(played) - len(heard) + 1][::-1]
    lag = int(by_lag.argmax())
    return lag, float(by_lag[lag] / (np.sqrt(np.mean(correlation**2)) + 1e-12))


class EchoFilter:
    """Learns the room's response and subtracts the echo that it predicts: a Kalman filter for each frequency.

    It leaves some echo behind, but unlike WebRTC's suppressor it does no harm to a player who talks over the host.
    """

    def __init__(self, gain: float) -> None:
        shape = (_TAPS, BLOCK + 1)
        self._played = np.zeros(2 * BLOCK, dtype=np.float32)
        self._spectra = np.zeros(shape, dtype=np.complex64)
        self._response = np.zeros(shape, dtype=np.complex64)
        self._doubt = (gain**2 * 0.7 ** np.arange(_TAPS)[:, None] * np.ones(shape)).astype(np.float32)
        self._noise = np.zeros(BLOCK + 1, dtype=np.float32)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        self._played = np.concatenate([self._played[BLOCK:], played])
        self._spectra = np.vstack([np.fft.rfft(self._played), self._spectra[:-1]])
        predicted = np.fft.irfft((self._spectra * self._response).sum(axis=0))[BLOCK:]
        rest = np.asarray(heard - predicted, dtype=np.float32)

        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        self._noise += (1 - _NOISE_MEMORY) * (np.abs(error) ** 2 - self._noise)
        power = np.abs(self._spectra) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._noise + 1e-9)
        change = np.fft.irfft(step * self._spectra.conj() * error)
        self._response += np.fft.rfft(change[:, :BLOCK], 2 * BLOCK)
        self._doubt *= _MEMORY * (1 - 0.25 * step * power)
        self._doubt += (1 - _MEMORY) * np.abs(self._response) ** 2
        return rest
