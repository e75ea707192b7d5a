"""Reads a Whisper model's weights from CTranslate2's model.bin, one at a time."""

import struct
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import ml_dtypes
import numpy as np
import numpy.typing as npt

from models.whisper_conversion import Tensor, quantise

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16, ml_dtypes.bfloat16)


class _Place(NamedTuple):
    offset: int
    shape: tuple[int, ...]
    kind: int


def _numbers(file: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(f"<{layout}", file.read(struct.calcsize(f"<{layout}")))


def _name(file: BinaryIO) -> str:
    return file.read(*_numbers(file, "H")).rstrip(b"\0").decode()


class Weights:
    """The library that writes this file has no call that reads it back."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, _Place] = {}
        with path.open("rb") as file:
            _numbers(file, "I")
            if _name(file) != "WhisperSpec":
                raise ValueError("it is not a Whisper model")
            for _ in range(_numbers(file, "II")[1]):
                name, shape = _name(file), _numbers(file, "I" * _numbers(file, "B")[0])
                kind, size = _numbers(file, "BI")
                self._places[name] = _Place(file.tell(), shape, kind)
                file.seek(size, 1)
            for _ in range(*_numbers(file, "I")):
                alias = _name(file)
                self._places[alias] = self._places[_name(file)]

    def layers(self, side: str) -> list[str]:
        count = len({name.split("/")[1] for name in self._places if name.startswith(f"{side}/layer_")} - {"layer_norm"})
        return [f"{side}/layer_{index}" for index in range(count)]

    def shape(self, name: str) -> tuple[int, ...]:
        return self._places[name].shape

    def floats(self, name: str) -> Tensor:
        values = self._stored(name).astype(np.float32)
        if f"{name}_scale" in self._places:
            values /= self.floats(f"{name}_scale").reshape(-1, *[1] * (values.ndim - 1))
        return values

    def bytes_and_steps(self, name: str) -> tuple[npt.NDArray[np.int8], Tensor]:
        """A matrix in eight bits, and what one unit is worth in each row."""
        stored = self._stored(name)
        rows, scale = (stored, self.floats(f"{name}_scale")) if stored.dtype == np.int8 else quantise(self.floats(name))
        return rows, np.float32(1) / scale

    def _stored(self, name: str) -> npt.NDArray[Any]:
        offset, shape, kind = self._places[name]
        return np.fromfile(self._path, _TYPES[kind], int(np.prod(shape)), offset=offset).reshape(shape)
