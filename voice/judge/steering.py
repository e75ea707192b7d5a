"""Decoding under the grammar: a word at a time, along only those ways that an awaited sentence can go."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.grammar.graph import WILDCARDS, Edge, Node
from voice.grammar.tokens import POSSESSIVE, Break, written_words
from voice.judge.ears import Take, Trial

_HESITATION = "Um,"
_WAYS = 4
_MOST_ENDED = 14
_MOST_OPENED = 3
_MOST_LEAD_INS = 2
_MOST_WORDS = 30
# Log probabilities.
_WORST_WORD = -11.0
_BEHIND_THE_BEST_WAY = 7.0
_USUAL_WORD = -1.5


class _Way(NamedTuple):
    fit: float
    text: str
    nodes: frozenset[Node]
    named: bool = False
    """It ends with a player's name, or with its 's."""


def steered(take: Take, expectation: Expectation, floor: float) -> list[str]:
    """The awaited sentences that fit the sound best, and no worse than `floor`. Wildcards are left to the model."""
    roots = _roots(expectation.grammar, expectation.intents, expectation.commands)
    going = [_Way(0.0, lead_in, roots) for lead_in in _lead_ins(take.text)]
    ended, opened = list[_Way](), list[_Way]()
    for _ in range(_MOST_WORDS):
        longer = sorted((way for way in _longer(take, going, expectation) if way.fit > floor), key=_worst_last)
        if not longer:
            break
        longer = [way for way in longer if way.fit > longer[0].fit - _BEHIND_THE_BEST_WAY]
        ended += [way for way in longer if any(_is_whole(node) for node in way.nodes)]
        opened += [way for way in longer if way.named and any(edge.kind in WILDCARDS for edge in _edges(way))]
        going = [way for way in longer if any(edge.kind not in WILDCARDS for edge in _edges(way))][:_WAYS]
    # A long sentence has paid for more words than one that stops early, which is yet to pay for what it left out.
    ended.sort(key=lambda way: _USUAL_WORD * len(way.text.split()) - way.fit)
    closed = [f"{way.text}." for way in ended[:_MOST_ENDED]]
    beginnings = [way.text for way in sorted(opened, key=_worst_last) if way.text.endswith(POSSESSIVE)][:_MOST_OPENED]
    return [*closed, *(take.transcribe(beginnings) if beginnings else ())]


def _worst_last(way: _Way) -> float:
    return -way.fit


def _is_whole(node: Node) -> bool:
    return node.ends is not None and not (node.ends.partial or node.ends.tentative)


def _lead_ins(transcript: str) -> list[str]:
    """An answer may begin after any pause, or after a hesitation that the transcript took for a word."""
    starts = [word.start for word in written_words(transcript)[1:] if word.after >= Break.CLAUSE]
    return ["", _HESITATION, *(transcript[:start].strip() for start in starts[:_MOST_LEAD_INS])]


def _edges(way: _Way) -> Iterator[Edge]:
    return (edge for node in way.nodes for edge in node.edges if edge.kind != "value")


def _longer(take: Take, ways: Iterable[_Way], expectation: Expectation) -> Iterator[_Way]:
    steps: dict[tuple[_Way, str], list[Edge]] = {}
    for way in ways:
        for word, edge in sorted(((w, e) for e in _edges(way) for w in _words(e, expectation)), key=lambda p: p[0]):
            steps.setdefault((way, word), []).append(edge)
    fits = take.score([Trial(word, way.text, last=False) for way, word in steps], _WORST_WORD)
    for ((way, word), edges), fit in zip(steps.items(), fits, strict=True):
        if fit > _WORST_WORD:
            joint = "" if word == POSSESSIVE else " "
            text = f"{way.text}{joint}{word}" if way.text else word[0].upper() + word[1:]
            named = any(edge.kind == "player" for edge in edges) or (way.named and word == POSSESSIVE)
            yield _Way(way.fit + fit, text, _reach(frozenset(edge.target for edge in edges)), named)


def _words(edge: Edge, expectation: Expectation) -> list[str]:
    if edge.kind == "player":
        return [spoken or name for name, spoken in expectation.names.items()]
    if edge.kind == "number":
        return [str(n) for n in expectation.grammar.conventions.usual_numbers if n in (edge.within or (n,))]
    return [edge.text] if edge.kind == "word" else []


@lru_cache(maxsize=4096)
def _reach(nodes: frozenset[Node]) -> frozenset[Node]:
    """With all that can be got to from them without a word."""
    beyond = frozenset(edge.target for node in nodes for edge in node.edges if edge.kind == "value")
    return nodes | _reach(beyond) if beyond else nodes


@lru_cache(maxsize=64)
def _roots(grammar: Grammar, intents: tuple[str, ...], commands: tuple[str, ...]) -> frozenset[Node]:
    called = Node([Edge(grammar.graphs[intent], "value") for intent in (*commands, *intents)])
    for word in reversed(grammar.conventions.wake_phrase.split()):
        called = Node([Edge(called, "word", word)])
    return _reach(frozenset([*(grammar.graphs[intent] for intent in intents), *([called] if commands else ())]))
