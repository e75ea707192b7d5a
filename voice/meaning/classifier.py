"""How likely each meaning of a sentence is, at one moment. Chatter is a meaning like any other."""

from collections import defaultdict
from collections.abc import Collection

from voice.meaning import features
from voice.meaning.manners import Manners
from voice.meaning.sentence import Sentence
from voice.meaning.table import Table, Vector, shares

CHATTER = "chatter"
MISPLACED = "misplaced"
"""An answer to some other question."""

# How often a kind of sentence is said out of its place, against in it.
_STRAY_ANSWER = 0.03
_STRAY_COMMAND = 0.05
_STRAY_CHATTER = 0.5
_STAND_IN = 0.5
_CHATTER_TO_THE_HOST = 0.25
_SHARPNESS = 1.2  # a penalised fit is too modest


class Classifier:
    def __init__(self, table: Table, manners: Manners) -> None:
        self.table = table
        self.manners = manners
        self._kinds = [label.partition(" @ ")[::2] for label in table.kind_of_sentence.labels]
        self.intents = frozenset(intent for intent, _ in self._kinds)

    def chances(
        self, sentence: Sentence, awaited: Collection[str], commands: Collection[str], moment: str
    ) -> dict[str, float]:
        """Of the answers, commands, CHATTER and MISPLACED. After the wake phrase even an unheeded command counts."""
        totals: dict[str, float] = defaultdict(float)
        for (intent, own_moment), share in zip(self._kinds, shares(self._scores(sentence)).tolist(), strict=True):
            meant, rate = self._here(intent, own_moment, awaited, moment)
            if not sentence.addressed:
                meant = self.manners.softened.get(meant, meant)
                if meant not in (CHATTER, MISPLACED) and meant not in awaited and meant not in commands:
                    meant, rate = CHATTER, min(rate, _STRAY_COMMAND)
            totals[meant] += (
                share * rate * (_CHATTER_TO_THE_HOST if sentence.addressed and meant in (CHATTER, MISPLACED) else 1)
            )
        return normalised(totals)

    def _scores(self, sentence: Sentence) -> Vector:
        return self.table.kind_of_sentence.scores(features.of_sentence(sentence, self.table.known)) * _SHARPNESS

    def _here(self, intent: str, own_moment: str, awaited: Collection[str], moment: str) -> tuple[str, float]:
        """What a kind of sentence means at this moment, and how often it is said then."""
        in_place = own_moment in ("", moment)
        if intent == CHATTER:
            return CHATTER, 1.0 if in_place else _STRAY_CHATTER
        stand_in = self.manners.at(moment).stand_ins.get(intent)
        if in_place and stand_in and (stand_in in awaited or stand_in == CHATTER):
            return stand_in, 1.0 if intent in awaited or intent not in self.manners.answers else _STAND_IN
        if in_place and (intent in awaited or intent not in self.manners.answers):
            return intent, _STRAY_COMMAND if intent in self.manners.at(moment).unlikely else 1.0
        meant = stand_in if stand_in and stand_in in awaited else intent
        return (meant if meant in awaited else MISPLACED), _STRAY_ANSWER


def normalised(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {intent: weight / total for intent, weight in weights.items()}
