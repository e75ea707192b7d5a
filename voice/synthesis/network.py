"""A Piper voice on ONNX Runtime alone: phonemes in, sound out."""

import json
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from models import visual_cpp
from models.piper_parts import SETTINGS
from voice.audio import RATE, Samples, conform

_SAMPLES_A_FRAME = 256
# How far to either side a stage must see for a stretch to come out as it would within the whole.
_FLOW_REACH_FRAMES = 10
_SOUND_REACH_FRAMES = 10
_ERRORS_ONLY = 3

Frames = npt.NDArray[np.float32]


class Plan(NamedTuple):
    """A text laid out in time, which is the cheap part of saying it."""

    frames: Frames
    starts: list[int]
    """The frame at which each phoneme begins to form, and then the same for the end."""

    @property
    def length(self) -> int:
        return int(self.frames.shape[2])


class Network:
    def __init__(self, parts: Path) -> None:
        settings = json.loads((parts / SETTINGS).read_bytes())
        self._rate: int = settings["audio"]["sample_rate"]
        self._ids: dict[str, int] = {symbol: ids[0] for symbol, ids in settings["phoneme_id_map"].items()}
        self._text, self._flow, self._sound = (_Stage(parts / f"{stage}.onnx") for stage in ("text", "flow", "sound"))

    def plan(self, phonemes: str, slowness: float, variety: float, seed: int = 0) -> Plan:
        """The same arguments give the same sound. `variety` is how far it strays from the voice's average."""
        ids = [self._ids[symbol] for phoneme in f"^{phonemes}" for symbol in (phoneme, "_")] + [self._ids["$"]]
        scales = np.array([0, slowness, 0], dtype=np.float32)
        means, spreads, lengths = self._text(np.array([ids], np.int64), np.array([len(ids)], np.int64), scales)
        counts = np.ceil(lengths.ravel()).astype(np.int64)
        means, spreads = (np.repeat(each, counts, axis=2) for each in (means, np.exp(spreads)))
        noise = np.random.default_rng(seed).standard_normal(means.shape, dtype=np.float32)
        # A phoneme's sound begins in the padding before it.
        return Plan(means + noise * spreads * np.float32(variety), np.cumsum(counts)[::2].tolist()[:-1])

    def sound(self, plan: Plan, start: int, end: int) -> Samples:
        """Those frames. Stretches that meet join without a click."""
        near, far = max(start - _SOUND_REACH_FRAMES, 0), max(start - _SOUND_REACH_FRAMES - _FLOW_REACH_FRAMES, 0)
        frames = np.ascontiguousarray(plan.frames[:, :, far : end + _SOUND_REACH_FRAMES + _FLOW_REACH_FRAMES])
        [flowed] = self._flow(frames, np.ones((1, 1, frames.shape[2]), dtype=np.float32))
        [samples] = self._sound(np.ascontiguousarray(flowed[:, :, near - far : end + _SOUND_REACH_FRAMES - far]))
        # Resampling starts where the two rates have a sample in common, so that every stretch falls on one grid.
        skipped = -near * _SAMPLES_A_FRAME % (self._rate // math.gcd(self._rate, RATE))
        origin, first, last = (
            position * RATE // self._rate
            for position in (near * _SAMPLES_A_FRAME + skipped, start * _SAMPLES_A_FRAME, end * _SAMPLES_A_FRAME)
        )
        return conform(samples.ravel()[skipped:], self._rate)[first - origin : last - origin]


class _Stage:
    def __init__(self, path: Path) -> None:
        visual_cpp.require()
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are the recogniser's
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # both keep the most that was ever needed
        options.log_severity_level = _ERRORS_ONLY
        self._session = onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, *inputs: np.ndarray) -> list[Frames]:
        return list(self._session.run(None, dict(zip(self._inputs, inputs, strict=True))))
