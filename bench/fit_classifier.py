"""Fits host/phrases/classifier/table.npz to the example sentences, and checks it on those that are held apart.

python -m bench.fit_classifier
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from bench import examples, understanding
from bench.examples import SLOTS, Example, Filled
from bench.variations import varied
from host.phrases import CLASSIFIER_TABLE, load_grammar, load_manners
from voice.grammar.graph import Node
from voice.grammar.tokens import words_of
from voice.meaning import features
from voice.meaning.classifier import CHATTER
from voice.meaning.sentence import NUMBER, PLAYER, Sentence, parse
from voice.meaning.table import Linear, Table, checksum, sentence_norm

_LEAST_USES = 2  # in different examples, for a word or feature to be kept; rarer words teach what an unknown one means
_LEAST_SLOT_USES = 4
_EVERYDAY_USES = 5
_FAINTEST_WEIGHT = 0.06  # a smaller one is stored as 0, which keeps the file small
_WORDS_LOOSENESS = 8.0  # scikit-learn's C
_SLOT_LOOSENESS = 5.0
_PASSES = 15  # over the examples; stopping short of convergence keeps the fit to minutes


@dataclass(frozen=True)
class Row:
    example: Example
    filled: Filled
    sentence: Sentence


def main() -> None:
    fit(list(examples.read(examples.EXAMPLES))).save(CLASSIFIER_TABLE)
    understanding.report()


def fit(written: Sequence[Example]) -> Table:
    known, everyday = _vocabulary(written, _LEAST_USES), _vocabulary(written, _EVERYDAY_USES)
    rows = list(_rows(written, everyday))
    kinds, sources = [row.example.kind for row in rows], [row.example for row in rows]
    kind_of_sentence = _linear(
        [features.of_sentence(row.sentence, known) for row in rows], kinds, sources, _WORDS_LOOSENESS, _LEAST_USES
    )
    slots = _slots(written)
    around_slots = _vocabulary([example for example in written if slots[example.intent]], _LEAST_SLOT_USES)
    return Table(
        kind_of_sentence,
        _tagger([row for row in rows if slots[row.example.intent]], around_slots),
        slots,
        known,
        everyday,
        around_slots,
        known - examples.nouns(),
        examples.digest(examples.EXAMPLES),
    )


def _vocabulary(written: Sequence[Example], least_uses: int) -> frozenset[str]:
    uses = Counter(word for example in written for word in set(words_of(re.sub(r"\{\w+\}", "x", example.template))))
    return frozenset({PLAYER, NUMBER, *(word for word, count in uses.items() if count >= least_uses)})


def _rows(written: Sequence[Example], everyday: frozenset[str]) -> Iterator[Row]:
    conventions = load_grammar().conventions
    for example, wording in varied(written):
        filled = examples.fill(wording, random.Random(wording))
        sentence = parse(filled.text, filled.players, conventions, everyday)
        if sentence.words:
            yield Row(example, filled, sentence)


def _slots(written: Sequence[Example]) -> dict[str, dict[str, bool]]:
    """An intent has the slots of its templates, and needs those that all of them fill. A question may have any."""
    graphs, harmless = load_grammar().graphs, load_manners().harmless
    slots: dict[str, dict[str, bool]] = {CHATTER: {}}
    for example in (example for example in written if example.intent != CHATTER):
        ways, own = _ways_to_fill(graphs[example.intent]), slots.setdefault(example.intent, {})
        for slot in sorted(example.slots):
            if example.intent in harmless or any(slot in way for way in ways):
                own[slot] = all(slot in way for way in ways)
    return slots


@cache
def _ways_to_fill(node: Node) -> frozenset[frozenset[str]]:
    """The sets of slots that a whole wording can fill."""
    ways = {frozenset[str]()} if node.ends and not node.ends.partial else set()
    return frozenset(ways | {way | ({edge.slot} - {""}) for edge in node.edges for way in _ways_to_fill(edge.target)})


def _tagger(rows: Sequence[Row], known: frozenset[str]) -> Linear:
    present, labels, sources = [], [], []
    for row in rows:
        for at, word in enumerate(row.sentence.words):
            inside = [name for name, start, end in row.filled.spans if start <= word.start < end]
            present.append(features.of_word(row.sentence, at, row.example.intent, known))
            labels.append(SLOTS.get(inside[0], "") if inside else "")
            sources.append(row.example)
    return _linear(present, labels, sources, _SLOT_LOOSENESS, _LEAST_SLOT_USES)


def _linear(
    present: Sequence[set[str]], labels: Sequence[str], sources: Sequence[Example], looseness: float, least: int
) -> Linear:
    in_example: dict[Example, set[str]] = defaultdict(set)
    for source, found in zip(sources, present, strict=True):
        in_example[source] |= found
    uses = Counter(feature for found in in_example.values() for feature in found)
    # A short clause is worth knowing from a single example: it may be an idiom.
    worthy = (f for f, count in uses.items() if count >= least or (f.startswith("clause:") and f.count(" ") < 4))
    by_checksum = dict(sorted((checksum(feature), feature) for feature in worthy))
    kept = list(by_checksum.values())
    columns = {feature: column for column, feature in enumerate(kept)}
    rows = [[columns[feature] for feature in found if feature in columns] for found in present]
    values = np.concatenate([np.full(len(row), 1 / sentence_norm(len(row)), np.float32) for row in rows])
    matrix = csr_matrix((values, np.concatenate(rows), np.cumsum([0, *map(len, rows)])), (len(rows), len(kept)))
    model = LogisticRegression(C=looseness, solver="saga", max_iter=_PASSES, random_state=0).fit(matrix, labels)
    weights = np.where(abs(model.coef_.T) < _FAINTEST_WEIGHT, 0, model.coef_.T)
    step = float(abs(weights).max() / 127)
    bias = model.intercept_.astype(np.float32)
    checksums = np.array(list(by_checksum), np.uint32)
    return Linear(model.classes_.tolist(), checksums, np.rint(weights / step).astype(np.int8), step, bias)


if __name__ == "__main__":
    main()
