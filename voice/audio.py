"""The one sound format used everywhere: mono float32 at 16 kHz."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
import soundfile
import soxr

RATE = 16_000
BLOCK = RATE // 50
"""The samples in one read of a device: 20 ms."""

_OPPOSED = -0.5  # a correlation

Samples = npt.NDArray[np.float32]


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), dtype=np.float32)


def duration(samples: Samples) -> float:
    return len(samples) / RATE


def mono(frames: Samples) -> Samples:
    """A channel that is wired the other way round is turned over first, or it would cancel the rest."""
    if frames.shape[1] == 1:
        return frames[:, 0]
    powers = np.einsum("tc,tc->c", frames, frames)
    agreement = np.einsum("t,tc->c", frames[:, powers.argmax()], frames)
    opposed = agreement < _OPPOSED * np.sqrt(powers * powers.max())
    return np.asarray(np.where(opposed, -frames, frames).mean(axis=1), dtype=np.float32)


def conform(samples: Samples, rate: int) -> Samples:
    """Any rate and channel count, as mono at RATE."""
    if samples.ndim > 1:
        samples = mono(samples)
    return np.asarray(samples if rate == RATE else soxr.resample(samples, rate, RATE), dtype=np.float32)


def read_audio(path: Path) -> Samples:
    return conform(*soundfile.read(path, dtype="float32"))


def write_audio(path: Path, samples: Samples) -> None:
    soundfile.write(path, samples, RATE, subtype="PCM_16")


def loudness(samples: Samples) -> float:
    """Root mean square, where 1 is full scale."""
    return float(np.sqrt(np.dot(samples, samples) / len(samples))) if len(samples) else 0.0
