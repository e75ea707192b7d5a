"""Places dry speech in the `room` condition: reverberant, 20 dB above the noise."""

import argparse
import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from voice.audio import BLOCK, RATE, Samples, loudness, read_audio, silence
from voice.devices.simulated import Echo

ROOM_SNR_DB = 20.0
SPEECH_LOUDNESS = 0.05  # root mean square, where 1 is full scale

_REVERBERATION_SECONDS = (0.3, 0.45, 0.6)
_NOISE_SECONDS = 30
_LOWEST_NOISE_HZ = 50
_TAIL_SECONDS = 0.3
_SPEECH_RANGE_DB = 20


@dataclass(frozen=True)
class Place:
    """One room with one noise."""

    response: Samples
    background: Samples
    """Already at its level below `reverberated` speech. It may be looped."""

    def reverberated(self, dry: Samples) -> Samples:
        """At SPEECH_LOUDNESS, without the noise."""
        size = 1 << (len(dry) + len(self.response) + round(_TAIL_SECONDS * RATE)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(self.response, size), size)
        wet = wet[: len(dry) + round(_TAIL_SECONDS * RATE)]
        return np.asarray(wet * SPEECH_LOUDNESS / _speech_loudness(wet), dtype=np.float32)

    def recording(self, dry: Samples, *, before: float = 0.5, after: float = 1.0) -> Samples:
        """With the noise, and that many seconds of it alone at either end."""
        wet = np.concatenate([silence(before), self.reverberated(dry), silence(after)])
        return np.asarray(wet + np.resize(self.background, len(wet)), dtype=np.float32)


@dataclass(frozen=True)
class Acoustics:
    responses: list[Samples]
    noises: list[Samples]

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Synthetic, or measured: the folder's clips.tsv gives each `path` a `kind`, of which room and noise count."""
        if folder is None:
            return cls([Echo(reverberation=seconds).response() for seconds in _REVERBERATION_SECONDS], [_pink_noise()])
        with (folder / "clips.tsv").open(encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        responses, noises = (
            [read_audio(folder / row["path"]) for row in rows if row["kind"] == kind] for kind in ("room", "noise")
        )
        return cls(responses, noises)

    def place(self, seed: int, snr_db: float = ROOM_SNR_DB) -> Place:
        random = np.random.default_rng(seed)
        response = self.responses[random.integers(len(self.responses))]
        noise = self.noises[random.integers(len(self.noises))]
        gain = SPEECH_LOUDNESS / 10 ** (snr_db / 20) / loudness(noise)
        return Place(response, np.roll(noise, -random.integers(len(noise))) * np.float32(gain))


def add_rooms_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rooms", type=Path, help="a folder whose clips.tsv lists measured rooms and noises")


def _speech_loudness(samples: np.ndarray) -> float:
    """Pauses do not count."""
    powers = (samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK) ** 2).mean(axis=1)
    return float(np.sqrt(powers[powers > powers.max() / 10 ** (_SPEECH_RANGE_DB / 10)].mean()))


def _pink_noise() -> Samples:
    white = np.random.default_rng(0).standard_normal(_NOISE_SECONDS * RATE)
    hertz = np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), _LOWEST_NOISE_HZ)
    return np.fft.irfft(np.fft.rfft(white) / np.sqrt(hertz)).astype(np.float32)
