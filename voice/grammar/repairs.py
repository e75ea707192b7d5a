"""Awaited sentences that sound like a misheard one: "Anybody got" for "And a buddy got"."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from rapidfuzz.distance import Levenshtein

from voice.grammar.awaited import Awaited
from voice.grammar.conventions import Conventions
from voice.grammar.graph import WILDCARDS, Edge, Node, Value
from voice.grammar.matcher import Matcher, Path, Step, Way
from voice.grammar.reading import nearest_wake
from voice.grammar.tokens import POSSESSIVE, Break
from voice.phonetics.likeness import sound_keys
from voice.phonetics.spelling import number_words

_PER_FEATURE = 0.15  # a phoneme has three
_MOST_FOR_A_WORD = 1.4
_MOST_BLUR = 2.4
_BEAM = 1.6
_FIXED = ("word", "player", "number")
_FARTHEST_WAKE = 0.4
_LONGEST = 16  # tokens
_LEFT_OUT = 0.6  # the cost of each token before or after the sentence
_MOST = 3


@lru_cache(maxsize=16_384)
def _edits(said: str, meant: str) -> float:
    pairs = ((a, b) for a in sound_keys(said) or ("",) for b in sound_keys(meant) or ("",))
    return _PER_FEATURE * min(Levenshtein.distance(a, b) for a, b in pairs)


class _LooseMatcher(Matcher):
    """Takes any word for any other, at the price of their difference in sound."""

    @cached_property
    def _cheapest(self) -> dict[int, float]:
        return {}

    def _hopeless(self, at: int, cost: float, steps: tuple[Step, ...]) -> bool:
        """Too far from the text, or far dearer than another way of getting to the same token."""
        self._cheapest[at] = min(cost, self._cheapest.get(at, cost))
        return cost > self._cheapest[at] + _BEAM or sum(step.blur for step in steps) > _MOST_BLUR

    def _slips(self, at: int) -> Iterable[tuple[int, float]]:
        return [(at + 1, 0.1 + _edits(self.words[at], ""))] if at < len(self.words) else ()

    def _take(self, edge: Edge, at: int) -> Iterable[Way]:
        ways = list(super()._take(edge, at))
        if edge.kind not in ("word", "number", "player") or any(not blur for *_, blur in ways):
            return ways
        if edge.text == POSSESSIVE:
            return [(at, 0.1, None, 0.1)]
        for end in range(at + (edge.kind != "word"), min(at + 3, len(self.words)) + 1):
            said = " ".join(self.words[at:end]).replace(f" {POSSESSIVE}", POSSESSIVE)
            if meanings := list(self._meanings(edge, said)):
                price, value = min(meanings, key=lambda meaning: meaning[0])
                if price < _MOST_FOR_A_WORD:
                    ways.append((end, price + 0.05, value, price))
        return ways

    def _meanings(self, edge: Edge, said: str) -> Iterator[tuple[float, Value]]:
        if edge.kind == "word":
            yield _edits(said, edge.text), None
        elif edge.kind == "number":
            usual = self._conventions.usual_numbers
            yield from ((_edits(said, number_words(n)), n) for n in usual if n in (edge.within or (n,)))
        else:
            for name, spoken in self._names.items():
                yield min(_edits(said, spoken or name), _edits(said, f"{spoken or name}{POSSESSIVE}")), name

    def wording(self, path: Path) -> str:
        words = []
        for step in path.steps:
            if step.edge.kind in WILDCARDS:
                words.append(self.said(step.start, step.end))
            elif step.edge.kind != "value":
                words.append(step.edge.text or str(step.value))
        return " ".join(words).replace(f" {POSSESSIVE}", POSSESSIVE)


def _sentences(text: str, roots: list[Node], names: Mapping[str, str], conventions: Conventions) -> list[str]:
    matcher = _LooseMatcher(text, names, replace(conventions, corrections=frozenset()))
    size = len(matcher.tokens)
    if not 0 < size <= _LONGEST:
        return []
    starts = [at for at in range(size) if matcher.before(at) >= Break.CLAUSE][:3]
    starts += [end for end in matcher.fillers[0] if end < size and end not in starts]
    found = []
    for start in starts:
        for path in (path for root in roots for path in matcher.paths(root, start)):
            fixed = [step.edge.text or str(step.value) for step in path.steps if step.edge.kind in _FIXED]
            near = sum(step.blur for step in path.steps) <= 0.45 * _edits("", " ".join(fixed))
            whole = path.end == size or (matcher.before(path.end) is Break.SENTENCE and path.weight > 2)
            if path.weight and near and whole and not (path.ending.partial or path.ending.tentative):
                found.append((path.cost + _LEFT_OUT * (start + size - path.end), path))
    sentences = []
    for cost, path in sorted(found, key=lambda pair: pair[0]):
        before, after = text[: matcher.tokens[path.start].start], text[matcher.tokens[path.end - 1].end :]
        wording = matcher.wording(path)
        if cost <= min(pair[0] for pair in found) + 1:
            sentences.append(
                before + (wording[0].upper() + wording[1:] if text[len(before)].isupper() else wording) + after
            )
    return list(dict.fromkeys(sentences))[:_MOST]


def repairs(text: str, awaited: Awaited, graphs: Mapping[str, Node], conventions: Conventions) -> list[str]:
    matcher = Matcher(text, {}, conventions)
    blur, start, end = nearest_wake(matcher.words, conventions.wake_phrase) if awaited.commands else (1.0, 0, 0)
    if blur > _FARTHEST_WAKE:
        return _sentences(text, [graphs[intent] for intent in awaited.intents], awaited.names, conventions)
    opening = f"{text[: matcher.tokens[start].start]}{conventions.wake_phrase.capitalize()}"
    rest = text[matcher.tokens[end - 1].end :].lstrip(" ,.?!")
    roots = [graphs[intent] for intent in (*awaited.commands, *awaited.intents)]
    endings = [rest, *_sentences(rest, roots, awaited.names, conventions)]
    return list(dict.fromkeys(f"{opening}, {ending}" if ending else f"{opening}." for ending in endings))
