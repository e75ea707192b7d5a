"""The fitted weights and thresholds of the judge. `python -m bench.odds` writes the file that holds them."""

import json
import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

TABLE = Path(__file__).with_name("odds.json")

_CERTAIN = 12.0  # log odds

Features = Mapping[str, float]
Kind = TypeVar("Kind", bound=Hashable)


@dataclass(frozen=True)
class Odds:
    weights: Mapping[str, Features]
    """For each question, what one unit of each feature adds to the log odds."""
    bars: Mapping[str, float]
    """The log odds from which the judge acts."""

    def of(self, question: str, features: Features, about: object = None) -> float:
        """`about` names what is weighed, for whoever collects examples."""
        weights = self.weights[question]
        return sum(weights.get(name, 0.0) * value for name, value in features.items())

    def among(self, question: str, rivals: Iterable[tuple[Kind, Features]]) -> dict[Kind, float]:
        """The log odds of each kind against all the others, best first. Rivals of one kind pool their chances."""
        scores: dict[Kind, list[float]] = {}
        for kind, features in rivals:
            scores.setdefault(kind, []).append(self.of(question, features))
        totals = {kind: pooled(own) for kind, own in scores.items()}
        return {
            kind: min(totals[kind] - pooled(total for other, total in totals.items() if other != kind), _CERTAIN)
            for kind in sorted(totals, key=lambda kind: -totals[kind])
        }


def pooled(logarithms: Iterable[float]) -> float:
    """The logarithm of the sum."""
    listed = list(logarithms)
    top = max(listed, default=-math.inf)
    return top + math.log(sum(math.exp(each - top) for each in listed)) if listed else top


@cache
def load_odds(recognizer: str) -> Odds:
    return Odds(**json.loads(TABLE.read_bytes())[recognizer])
