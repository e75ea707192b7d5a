"""Which answer an utterance most likely was, and the odds that acting on it would be right.

No secret has a part in this. So being asked again, or kept waiting, says nothing about what the secrets are.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from voice.judge.items import Item, likeliest
from voice.judge.odds import Features, Odds, pooled
from voice.judge.sentences import Sentence

STAGES = ("quick", "careful")
"""The judgement on the first model alone, and on both."""

_SHORT_WORDS = 3  # the most fixed words in an answer that any sound might be mistaken for
# Beyond these, more of a feature tells nothing.
_CLEAR_ODDS = 8.0
_WORST_FIT = -12.0
_MOST_SPARE_SECONDS = 1.5
_SECONDS_AROUND_WORDS = 0.9
_SECONDS_A_WORD = 0.35


@dataclass(frozen=True)
class Meaning:
    sentences: list[Sentence]
    """All that say it. The likeliest is first, and is a whole answer if any is."""
    odds: float
    """Against the other meanings that were tried."""
    odds_as_an_answer: float
    """Against only those that are whole answers."""
    behind: float
    """How much better the best of all sentences fits the sound."""

    @property
    def complete(self) -> bool:
        return self.sentences[0].wording.complete


def meanings(sentences: Sequence[Sentence], odds: Odds) -> list[Meaning]:
    """The likeliest first."""
    question = f"{stage_of(sentences[0])}.sentence"
    rows = [(sentence, sentence.features) for sentence in sentences]
    rows.sort(key=lambda row: (not row[0].wording.complete, -odds.of(question, row[1])))
    chances = odds.among(question, ((sentence.wording.gist, features) for sentence, features in rows))
    answers = odds.among(question, ((s.wording.gist, features) for s, features in rows if s.wording.complete))
    best, found = max(fmean(sentence.fits) for sentence in sentences), []
    for gist, chance in chances.items():
        own = [sentence for sentence, _ in rows if sentence.wording.gist == gist]
        found.append(Meaning(own, chance, answers.get(gist, chance), best - max(fmean(each.fits) for each in own)))
    return found


def stage_of(sentence: Sentence) -> str:
    return STAGES[len(sentence.fits) - 1]


@dataclass(frozen=True)
class Verdict:
    meaning: Meaning
    items: Sequence[Item]
    """What its item could be, if it has one."""
    has_secrets: bool
    """Then the item need only be told from them. Without, it has to be got right."""
    seconds: float
    no_speech: float

    @property
    def kind(self) -> str:
        wording = self.meaning.sentences[0].wording
        if self.items:
            return "guess" if self.has_secrets else "unaided"
        return "short" if wording.weight <= _SHORT_WORDS else "long"

    @property
    def bar(self) -> str:
        """The name of the odds from which it is acted on."""
        is_a_number = self.kind == "short" and self.meaning.sentences[0].wording.pieces("number")
        return "sure_number" if is_a_number else f"sure_{self.kind}"

    @property
    def models(self) -> str:
        return stage_of(self.meaning.sentences[0])

    def odds(self, odds: Odds) -> float:
        return odds.of(f"{self.models}.{self.kind}", self.features(odds))

    def features(self, odds: Odds) -> Features:
        sentences, best = self.meaning.sentences, self.meaning.sentences[0]
        words = len(best.wording.text.split())
        features = {
            "always": 1.0,
            "lead": _within(self.meaning.odds),
            "lead_over_answers": _within(self.meaning.odds_as_an_answer),
            "behind": _within(self.meaning.behind),
            "fit": _fit([sentence.fits for sentence in sentences]),
            "unlike": min(best.unlike, _CLEAR_ODDS),
            "stray_words": best.features["stray_words"],
            "no_speech": self.no_speech,
        }
        if not self.items:
            spare = self.seconds - _SECONDS_AROUND_WORDS - _SECONDS_A_WORD * words
            return features | {
                "spare_seconds": min(max(spare, 0.0), _MOST_SPARE_SECONDS),
                "fixed_words": min(best.wording.weight, _CLEAR_ODDS),
                "unusual_number": best.unusual,
                "called": any(reading.woken for reading in best.wording.readings),
            }
        alike, lead = likeliest(self.items, odds, self.models)
        return features | {
            "item_lead": _within(lead),
            "item_fit": _fit([item.fits for item in alike]),
            "item_known": alike[0].likely or alike[0].mentioned,
            "item_rarity": alike[0].rarity,
        }


def _within(odds: float) -> float:
    return max(-_CLEAR_ODDS, min(odds, _CLEAR_ODDS))


def _fit(fits: Sequence[tuple[float, ...]]) -> float:
    """Of several texts together, on average over the models."""
    totals = [max(min(pooled(own), 0.0), _WORST_FIT) for own in zip(*fits, strict=True)]
    return sum(totals) / len(totals)
