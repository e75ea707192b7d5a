"""The cheapest way to read a run of tokens as a path through an intent's graph."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from voice.grammar.conventions import Conventions, Phrases
from voice.grammar.fluency import fluent
from voice.grammar.graph import WILDCARDS, Edge, Ending, Node, Value
from voice.grammar.slots import item_text, name_distance, numbers
from voice.grammar.tokens import POSSESSIVE, Break, Token, tokenize, with_symbols
from voice.phonetics.likeness import same_sound

# Costs, against 1 for a word that is left unexplained.
FILLER = 0.05
_WILDCARD_WORD = 0.5
_CROSSING = {Break.JOINED: 0.0, Break.SPACE: 0.0, Break.CLAUSE: 0.02, Break.SENTENCE: 0.25}
_ITEM_CROSSING = {Break.JOINED: 0.0, Break.SPACE: 0.0, Break.CLAUSE: 1.6, Break.SENTENCE: 5.0}
_PARTIAL = 0.6
_LONGEST_ITEM = 7
_FARTHEST_NAME = 0.3
_MOST_TOKENS = 48  # matching is cubic, and no answer is as long
_LONGEST_AFTERTHOUGHT_TOKENS = 3
_REPLYING = frozenset({"i", "me", "we", "you", "he", "she", "they", "it", "not", "no", "nobody", "none", "sorry"})
_SAME_ENDING = {POSSESSIVE: ("is", "has", "us"), "is": (POSSESSIVE,), "has": (POSSESSIVE,), "us": (POSSESSIVE,)}

Way = tuple[int, float, Value, float]
"""One way to take an edge: the token after it, the cost, the value and the blur."""


class Step(NamedTuple):
    """An edge, taken over the tokens from `start` to `end`."""

    source: Node
    edge: Edge
    start: int
    end: int
    value: Value = None
    blur: float = 0.0
    """How unlike the edge the tokens sound."""


@dataclass(frozen=True)
class Path:
    ending: Ending
    start: int
    end: int
    cost: float
    steps: tuple[Step, ...]

    @property
    def blur(self) -> float:
        return max(step.blur for step in self.steps)

    @property
    def weight(self) -> int:
        """How many words had to be just so."""
        return sum(
            step.edge.kind in ("word", "player", "number") and step.edge.text != POSSESSIVE for step in self.steps
        )


class Matcher:
    def __init__(self, text: str, names: Mapping[str, str], conventions: Conventions) -> None:
        self.text = text
        self.tokens = _within_reach(fluent(tokenize(text, conventions.wake_phrase), text))
        self.words = tuple(token.word for token in self.tokens)
        self._names = names
        self._conventions = conventions
        self._ways: dict[tuple[str, str, int], list[Way]] = {}
        self.broken_off: list[tuple[int, int]] = []
        """For paths without a wildcard that ran out of tokens: where each began, and how many fixed words it had."""
        self.fillers = self.find(conventions.fillers)
        self.corrections = self.find(conventions.corrections)

    def find(self, phrases: Phrases) -> list[list[int]]:
        """For each position, the ends of those `phrases` that start there."""
        size = len(self.words)
        return [
            [
                end
                for end in range(at + 1, min(at + 6, size) + 1)
                if self.words[at:end] in phrases and self._whole(at, end)
            ]
            for at in range(size + 1)
        ]

    def before(self, at: int) -> Break:
        return self.tokens[at].after if at < len(self.tokens) else Break.SENTENCE

    def said(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def paths(self, root: Node, start: int) -> Iterator[Path]:
        """The best path from token `start` to each token where one can end."""
        order = count()
        queue: list[tuple[float, int, int, Node, tuple[Step, ...]]] = [(0.0, next(order), start, root, ())]
        seen: set[tuple[int, Node, bool]] = set()
        while queue:
            cost, _, at, node, steps = heapq.heappop(queue)
            key = (at, node, any(step.edge.kind in ("word", "player") for step in steps))
            if key in seen or self._hopeless(at, cost, steps):
                continue
            seen.add(key)
            if node.ends and at > start:
                yield Path(node.ends, start, at, cost + _PARTIAL * node.ends.partial, steps)
            if at == len(self.tokens) and not any(step.edge.kind in (*WILDCARDS, "stranger") for step in steps):
                self.broken_off.append((start, sum(step.edge.kind == "word" for step in steps)))
            crossing = _CROSSING[self.before(at)] if at > start else 0.0
            for edge in node.edges:
                for end, price, value, blur in self._remembered(edge, at):
                    step = Step(node, edge, at, end, value, blur)
                    total = cost + price + (crossing if end > at else 0.0)
                    heapq.heappush(queue, (total, next(order), end, edge.target, (*steps, step)))
            if at > start and not node.ends:
                for end in self.fillers[at]:
                    heapq.heappush(queue, (cost + FILLER + crossing, next(order), end, node, steps))
            for end, price in self._slips(at) if steps and not node.ends else ():
                heapq.heappush(queue, (cost + price, next(order), end, node, steps))
            for end in self.corrections[at]:
                # "Dianne's bat, I mean ball": go back, and fill a slot again.
                for index, step in enumerate(steps):
                    if step.edge.kind not in ("word", "value", "text") and self._marks_correction(at, end):
                        heapq.heappush(queue, (cost + FILLER, next(order), end, step.source, steps[:index]))

    def _slips(self, at: int) -> Iterable[tuple[int, float]]:
        """Tokens that may be passed over in mid-phrase, and at what cost."""
        return ()

    def _hopeless(self, at: int, cost: float, steps: tuple[Step, ...]) -> bool:
        return False

    def _marks_correction(self, start: int, end: int) -> bool:
        """A lone "no" corrects after a pause. In a new sentence it may be a reply instead: "No, I haven't"."""
        if self.words[start:end] != ("no",) or self.before(start) is Break.CLAUSE:
            return True
        rest = self.words[end:]
        afterthought = len(rest) <= _LONGEST_AFTERTHOUGHT_TOKENS and _REPLYING.isdisjoint(rest)
        return self.before(start) is Break.SENTENCE and afterthought

    def _whole(self, start: int, end: int) -> bool:
        return Break.JOINED not in (self.before(start), self.before(end))

    def _remembered(self, edge: Edge, at: int) -> Iterable[Way]:
        if edge.kind == "value" or edge.within:
            return self._take(edge, at)
        if (key := (edge.kind, edge.text, at)) not in self._ways:
            self._ways[key] = list(self._take(edge, at))
        return self._ways[key]

    def _take(self, edge: Edge, at: int) -> Iterable[Way]:
        if edge.kind == "value":
            return [(at, 0.0, edge.value, 0.0)]
        if edge.kind == "word":
            return self._word(edge, at)
        if at == len(self.tokens) or self.before(at) is Break.JOINED:
            return ()
        if edge.kind == "number":
            found = numbers(self.tokens, at)
            return [(end, 0.02, n, 0.0) for n, end in found if edge.within is None or n in edge.within]
        if edge.kind in WILDCARDS:
            return self._wildcard(edge, at)
        ends = [end for end in range(at + 1, min(at + 4, len(self.tokens)) + 1) if self._unbroken(at, end)]
        if edge.kind == "stranger":
            return [(end, 0.7 * (end - at), None, 0.0) for end in ends[:2]]
        return [way for end in ends for way in self._player(at, end)]

    def _unbroken(self, start: int, end: int) -> bool:
        return all(token.after <= Break.SPACE for token in self.tokens[start + 1 : end])

    def _word(self, edge: Edge, at: int) -> Iterator[Way]:
        end = at + len(edge.words)
        said = self.words[at:end]
        if len(said) == len(edge.words) and all(map(_fits, said, edge.words)):
            stretched = edge.text == POSSESSIVE and said != edge.words  # "Bob is" for Bob's
            yield end, 0.0 if said == edge.words else 0.03, None, 0.1 * stretched
        elif edge.words == (POSSESSIVE,) and at:
            # Chris' salt and "Bob spoon" hide the s; anywhere else its absence is a flaw.
            hidden = self.words[at - 1].endswith(("s", "z", "x", "ce")) or "".join(said).startswith(("s", "z"))
            yield at, 0.05 if hidden else 0.3, None, 0.0 if hidden else 0.1

    def _player(self, start: int, end: int) -> Iterator[Way]:
        said = self.said(start, end)
        ranked = sorted((name_distance(said, name, spoken), name) for name, spoken in self._names.items())
        if ranked and ranked[0][0] <= _FARTHEST_NAME:
            blur, name = ranked[0]
            tied = len(ranked) > 1 and blur > 0 and ranked[1][0] - blur < 0.06
            possessive = 0.01 if self.words[end - 1] == POSSESSIVE else 0.0
            yield end, 2.5 * blur * (end - start) + possessive, name, max(blur, _FARTHEST_NAME) if tied else blur

    def _wildcard(self, edge: Edge, at: int) -> Iterator[Way]:
        cost, length = 0.0, 0
        for end in range(at + 1, len(self.tokens) + 1):
            spelling = end - 1 > at and len(self.words[end - 1]) == len(self.words[end - 2]) == 1
            cost += _WILDCARD_WORD
            if edge.kind == "item" and not spelling:
                length += self.before(end - 1) is not Break.JOINED
                cost += _ITEM_CROSSING[self.before(end - 1)] if end - 1 > at else 0.0
                if length > _LONGEST_ITEM:
                    return
            if self.before(end) is not Break.JOINED and not all(map(is_hesitation, self.words[at:end])):
                yield end, cost, item_text(self._item(at, end)) if edge.kind == "item" else self.said(at, end), 0.0

    def item_span(self, start: int, end: int) -> tuple[int, int]:
        """Offsets in the text."""
        return with_symbols(self.text, self.tokens[start].start, self.tokens[end - 1].end)

    def _item(self, start: int, end: int) -> str:
        return self.text[slice(*self.item_span(start, end))]


def _within_reach(tokens: list[Token]) -> list[Token]:
    """Of a very long text, the beginning and the end."""
    half = _MOST_TOKENS // 2
    if len(tokens) <= _MOST_TOKENS:
        return tokens
    return [*tokens[:half], replace(tokens[-half], after=Break.SENTENCE), *tokens[1 - half :]]


def is_hesitation(word: str) -> bool:
    return bool(re.fullmatch("u+h*m+|u+h+|e+r+m*|h+m+|mm+|a+h+|eh", word))


@cache
def _openings(node: Node) -> frozenset[str] | None:
    """The words that a path from `node` can begin with. None if a slot can come first."""
    words: set[str] = set()
    for edge in node.edges:
        first = _openings(edge.target) if edge.kind == "value" else set(edge.words[:1]) - {POSSESSIVE} or None
        if first is None:
            return None
        words |= first
    return frozenset(words)


@lru_cache(maxsize=16_384)
def can_begin(root: Node, said: str) -> bool:
    """A quick test that spares most searches."""
    openings = _openings(root)
    return openings is None or any(_fits(said, word) for word in openings)


def _fits(said: str, word: str) -> bool:
    if said == word or said in _SAME_ENDING.get(word, ()):
        return True
    return min(len(said), len(word)) > 1 and POSSESSIVE not in (said, word) and same_sound(said, word)
