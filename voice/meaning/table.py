"""The fitted numbers, and the file that holds them."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import numpy.typing as npt

Vector = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Linear:
    """A logistic regression over named features that are present or absent."""

    labels: Sequence[str]
    features: npt.NDArray[np.uint32]
    """Their checksums, in order: the names themselves would take four times the memory of the weights."""
    weights: npt.NDArray[np.int8]
    """A row for each feature, in units of `step`."""
    step: float
    bias: Vector

    def scores(self, present: Iterable[str]) -> Vector:
        wanted = np.array([checksum(feature) for feature in present], np.uint32)
        places = np.searchsorted(self.features, wanted) % len(self.features)
        rows = places[self.features[places] == wanted]
        total: Vector = self.weights[rows].sum(axis=0, dtype=np.float32)
        total *= self.step / sentence_norm(len(rows))
        total += self.bias
        return total


def checksum(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


def sentence_norm(features: int) -> float:
    """A long sentence must not be surer for its length alone, nor its one telling word be drowned."""
    return float(max(features, 1) ** 0.25)


def shares(scores: Vector) -> Vector:
    raised: Vector = np.exp(scores - scores.max())
    raised /= raised.sum()
    return raised


@dataclass(frozen=True)
class Table:
    kind_of_sentence: Linear
    """The kinds of example, such as `no @ more`."""
    slot_of_word: Linear
    slots: Mapping[str, Mapping[str, bool]]
    """For each intent, its slots and whether it must have them."""
    known: frozenset[str]
    """The words that have features of their own."""
    everyday: frozenset[str]
    """Those that are common."""
    around_slots: frozenset[str]
    """Those that `slot_of_word` knows. Any other word may well be an item."""
    no_items: frozenset[str]
    """Those that the examples never use as a thing: "right", "cheating"."""
    fitted_to: str
    """A digest of the examples."""

    def save(self, path: Path) -> None:
        parts = {"kind_of_sentence": self.kind_of_sentence, "slot_of_word": self.slot_of_word}
        notes: dict[str, object] = {"slots": self.slots, "known": sorted(self.known), "everyday": sorted(self.everyday)}
        notes |= {"around_slots": sorted(self.around_slots), "no_items": sorted(self.no_items)}
        notes |= {name: [part.labels, part.step, part.bias.tolist()] for name, part in parts.items()}
        np.savez_compressed(
            path,
            notes=np.frombuffer(json.dumps({**notes, "fitted_to": self.fitted_to}).encode(), np.uint8),
            kind_of_sentence=self.kind_of_sentence.weights,
            kind_of_sentence_features=self.kind_of_sentence.features,
            slot_of_word_features=self.slot_of_word.features,
            slot_of_word=self.slot_of_word.weights,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            notes = json.loads(arrays["notes"].tobytes())

            def linear(name: str) -> Linear:
                labels, step, bias = notes[name]
                return Linear(labels, arrays[f"{name}_features"], arrays[name], step, np.array(bias, np.float32))

            return cls(
                linear("kind_of_sentence"),
                linear("slot_of_word"),
                notes["slots"],
                frozenset(notes["known"]),
                frozenset(notes["everyday"]),
                frozenset(notes["around_slots"]),
                frozenset(notes["no_items"]),
                notes["fitted_to"],
            )
