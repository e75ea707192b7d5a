"""Logistic regression, for the judge's three kinds of question: which sentence, which item, and is that right?"""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from bench.odds.examples import Answer, Word
from bench.odds.policy import BARS
from voice.judge.items import likeliest, likeliest_given
from voice.judge.odds import Features, Odds
from voice.judge.verdict import STAGES, Verdict
from voice.phonetics import find_item

KINDS = ("short", "long", "guess", "unaided")

_SHRINKAGE = 1.0  # a pull towards 0, which keeps a rare feature modest
_DIGITS = 3
_UNUSUAL_NUMBER = -3.0  # log odds at most: no scene bids fifty, so the fit cannot learn how seldom people do
_IN_FAVOUR = ("fit", "lead", "lead_over_answers", "upset", "fixed_words", "item_known")
_AGAINST = frozenset(
    [
        "behind",
        "blur",
        "claimed",
        "distance",
        "explained",
        "fainter",
        "fainter_in_noise",
        "in_a_sentence",
        "in_background",
        "made_up",
        "made_up_item",
        "no_speech",
        "no_word_yet",
        "one_word_yet",
        "only_talk_yet",
        "outbid",
        "rival_fit",
        "spare_seconds",
        "stray_words",
        "unlike",
        "written_in_a_sentence",
        "written_in_background",
    ]
)

Choice = Sequence[tuple[Features, bool]]
"""Rivals, and whether each is right."""


def choose(choices: Iterable[Choice]) -> dict[str, float]:
    """The weights under which the right rivals are likeliest."""
    telling = [choice for choice in choices if len({right for _, right in choice}) == 2]
    names = sorted({name for choice in telling for features, _ in choice for name in features})
    values = np.zeros((len(telling), max(map(len, telling)), len(names)))
    present, right = (np.full(values.shape[:2], -np.inf) for _ in range(2))
    for row, choice in enumerate(telling):
        for column, (features, is_right) in enumerate(choice):
            values[row, column] = [features.get(name, 0.0) for name in names]
            present[row, column], right[row, column] = 0, 0 if is_right else -np.inf

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        surprise = (logsumexp(scores + present, axis=1) - logsumexp(scores + right, axis=1)).sum()
        excess = softmax(scores + present, axis=1) - softmax(scores + right, axis=1)
        return surprise + _SHRINKAGE * weights @ weights / 2, np.einsum(
            "cr,crf->f", excess, values
        ) + _SHRINKAGE * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=list(map(_bounds, names))).x
    return {name: round(float(weight), _DIGITS) for name, weight in zip(names, weights, strict=True)}


def _bounds(name: str) -> tuple[float | None, float | None]:
    """A few odd examples must not turn a feature round."""
    if name == "unusual_number":
        return None, _UNUSUAL_NUMBER
    if name in _AGAINST:
        return None, 0
    return (0, None) if name.endswith(_IN_FAVOUR) else (None, None)


def yes_or_no(examples: Iterable[tuple[Features, bool]]) -> dict[str, float]:
    return choose([(features, true), ({}, not true)] for features, true in examples)


def is_right(answer: Answer, stage: int, verdict: Verdict, odds: Odds) -> bool:
    """Whether acting on the verdict would do what the speaker meant."""
    if not (answer.intent and answer.means_it(verdict.meaning.sentences[0].wording)):
        return False
    if not verdict.items:
        return True
    if answer.secrets is None:
        return answer.is_its_item(likeliest(verdict.items, odds, verdict.models)[0][0])
    return answer.counts_alike(likeliest_given(answer.secrets, answer.stages[stage].with_secrets, odds, verdict.models))


def fit_answers(answers: Sequence[Answer]) -> dict[str, Features]:
    weights: dict[str, Features] = {}
    at_tables = [each for answer in answers for each in answer.at_each_table()]
    for at, stage in enumerate(STAGES):
        cases = [(answer, answer.stages[at]) for answer in answers if at < len(answer.stages)]
        weights[f"{stage}.sentence"] = choose(
            [(s.features, a.means_it(s.wording)) for s in e.sentences] for a, e in cases
        )
        weights[f"{stage}.item"] = choose(
            [(item.features(), a.is_its_item(item)) for item in e.items] for a, e in cases
        )
        weights[f"{stage}.secret"] = choose(
            [
                (item.features(find_item(item.text, a.secrets) is not None), a.counts_alike(item))
                for item in e.with_secrets
            ]
            for a, e in ((answer, answer.stages[at]) for answer in at_tables if at < len(answer.stages))
            if a.secrets
        )
        odds = Odds(weights, BARS)
        verdicts = [(answer, verdict) for answer in at_tables if (verdict := answer.verdict(at, odds))]
        for kind in KINDS:
            weights[f"{stage}.{kind}"] = yes_or_no(
                (verdict.features(odds), is_right(answer, at, verdict, odds))
                for answer, verdict in verdicts
                if verdict.kind == kind
            )
    return weights


def fit_words(words: Sequence[Word]) -> dict[str, Features]:
    questions = sorted({word.question for word in words})
    return {
        each: yes_or_no((word.features, word.said) for word in words if word.question == each) for each in questions
    }
