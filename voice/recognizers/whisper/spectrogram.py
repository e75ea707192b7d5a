"""Whisper's log-mel input."""

from functools import cache

import numpy as np
import numpy.typing as npt

from voice.audio import RATE, Samples

HOP = 160
_SIZE = 400
_TAPER = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_LOUDNESS = 0.15  # of the loud frames, so that a whisper and a shout look alike


@cache
def _filters(bands: int) -> npt.NDArray[np.float32]:
    """Triangles on Slaney's mel scale, which is linear up to 1 kHz (15 mel)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_SIZE, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)))
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)


def log_mel(samples: Samples, frames: int, bands: int) -> npt.NDArray[np.float32]:
    """`samples` followed by silence, as `bands` by `frames`."""
    padded = np.pad(samples[: frames * HOP], (_SIZE // 2, _SIZE))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _SIZE)[::HOP][:frames]
    gain = _LOUDNESS / max(float(np.percentile(windows.std(axis=1), 95)), 1e-5)
    power = np.abs(np.fft.rfft(windows * _TAPER * gain)) ** 2
    mel = np.zeros((bands, frames), dtype=np.float32)
    # einsum, because a matrix product wakes BLAS threads that then spin on the model's cores.
    mel[:, : len(power)] = np.einsum("bf,tf->bt", _filters(bands), power.astype(np.float32))
    logs = np.log10(np.maximum(mel, 1e-10))
    return np.asarray((np.maximum(logs, logs.max() - 8) + 4) / 4, dtype=np.float32)
