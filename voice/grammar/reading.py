"""A whole utterance read as answers, commands, fillers and other talk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voice.grammar.awaited import Awaited
from voice.grammar.conventions import Conventions
from voice.grammar.graph import WILDCARDS, Node, Value
from voice.grammar.matcher import FILLER, Matcher, Path, Step, can_begin, is_hesitation
from voice.grammar.tokens import POSSESSIVE, Break, Token
from voice.heard import Heard
from voice.phonetics.likeness import distance
from voice.phonetics.matching import find_item

WAKE = "wake"
"""The intent of the wake phrase with nothing understood after it."""

_WAKE_SLACK = 0.17
_ANSWER = 0.2  # the cost of each answer, so that one long answer beats two short ones
_LEAD_IN = 0.3
_CUT_SHORT = 0.9  # more than two words of an item cost, and less than three: "ball Bob has it"
_STRONG = 4  # an answer of so many fixed words is no accident, whatever is said around it
_CLEAR_NAME = 0.2
_NEGATIONS = frozenset({"not", "never", "no"})


@dataclass(frozen=True)
class Piece:
    """A slot's place in the text."""

    kind: str
    slot: str
    start: int
    end: int


@dataclass(frozen=True)
class Reading:
    heard: Heard
    start: int
    end: int
    """Offsets in the text."""
    pieces: tuple[Piece, ...] = ()
    weight: int = 0
    woken: bool = False
    partial: bool = False
    blur: float = 0.0
    """How unlike the template it sounds."""
    open_slots: tuple[str, ...] = ()
    """The slots that hold free text, or follow from it."""
    firm: bool = True
    """It would be sure even if it had been spoken."""
    alone: bool = True
    """Nothing else was said but other answers and fillers."""
    fitted: tuple[tuple[int, int], ...] = ()
    """The stretches of the text that the template took, without the fillers and slips among them."""
    verbatim: bool = False
    """Its item is just as it was given, and no word of that means anything else."""

    @property
    def fixed_slots(self) -> dict[str, Value]:
        return {slot: value for slot, value in self.heard.slots.items() if slot not in self.open_slots}


def nearest_wake(words: Sequence[str], wake_phrase: str) -> tuple[float, int, int]:
    """How far from the wake phrase the likest run of words sounds, and where that run starts and ends."""
    spans = [(at, end) for at in range(len(words)) for end in range(at + 1, min(at + 3, len(words)) + 1)]
    return min(((distance(" ".join(words[a:b]), wake_phrase), a, b) for a, b in spans), default=(1.0, 0, 0))


def find_wake(tokens: Sequence[Token], wake_phrase: str) -> tuple[int, int] | None:
    """Where the wake phrase starts and ends, if it was said."""
    blur, start, end = nearest_wake([token.word for token in tokens], wake_phrase)
    if blur > _WAKE_SLACK:
        return None
    return start, end + (end < len(tokens) and tokens[end].after is Break.JOINED and tokens[end].word == POSSESSIVE)


class Reader:
    def __init__(self, text: str, awaited: Awaited, graphs: Mapping[str, Node], conventions: Conventions, typed: bool):
        self._matcher = Matcher(text, awaited.names, conventions)
        self._awaited = awaited
        self._graphs = graphs
        self._conventions = conventions
        self._typed = typed
        self._lead_ins = self._matcher.find(conventions.lead_ins | conventions.corrections)
        self._size = len(self._matcher.tokens)

    def read(self) -> list[Reading]:
        intents, commands = self._awaited.intents, self._awaited.commands
        wake = find_wake(self._matcher.tokens, self._conventions.wake_phrase) if commands else None
        if wake is None:
            return self._stretch(0, self._size, (*intents, *commands) if self._typed else intents, woken=False)
        start, end = wake
        after = self._stretch(end, self._size, (*commands, *intents), woken=True)
        # The wake phrase may also end the sentence.
        trailing = not after and self._matcher.before(start) < Break.SENTENCE
        before = self._stretch(0, start, (*intents, *commands) if trailing else intents, woken=False, bare=False)
        if after or (trailing and before):
            return before + after
        tokens = self._matcher.tokens
        return [*before, Reading(Heard(WAKE), tokens[start].start, tokens[end - 1].end, weight=2, woken=True)]

    def unfinished(self) -> bool:
        """True if the speaker has plainly more to say."""
        matcher, readings = self._matcher, self.read()
        if any(self._size in ends and matcher.words[at:] != ("no",) for at, ends in enumerate(matcher.corrections)):
            return True
        if readings:
            last = readings[-1]
            return last.heard.intent == WAKE or last.partial or any(piece.kind == "text" for piece in last.pieces)
        if not self._size or self._awaited.words or not self._awaited.intents:
            return False
        begun = any(words >= 2 or (words and not start) for start, words in matcher.broken_off)
        return begun or not self._cover([[]] * self._size, 0, self._size, FILLER)[1]

    def _stretch(self, start: int, end: int, intents: Sequence[str], woken: bool, bare: bool = True) -> list[Reading]:
        paths = [
            [
                replace(path, cost=path.cost + 0.001 * rank + _CUT_SHORT * self._cuts_an_item_short(path))
                for rank, intent in enumerate(dict.fromkeys(intents))
                if can_begin(self._graphs[intent], self._matcher.words[at])
                for path in self._matcher.paths(self._graphs[intent], at)
                if path.end <= end and self._matcher.before(path.end) is not Break.JOINED
            ]
            if start <= at and self._matcher.before(at) is not Break.JOINED
            else []
            for at in range(end)
        ]
        full = [[path for path in here if path.weight and not path.ending.tentative] for here in paths]
        chosen, stray = self._cover(full, start, end, FILLER)
        if not chosen and not stray:  # nothing but fillers, and "okay" can be an answer
            chosen, stray = self._cover(full, start, end, _LEAD_IN)
        readings = [r for path in self._uncorrected(chosen) if (r := self._judge(path, stray, woken))]
        if bare and (not readings or (stray and not woken and max(r.weight for r in readings) < 2)):
            loose = [path for here in paths for path in here if not path.weight or path.ending.tentative]
            readings = self._whole(loose, start, end, woken) or readings
        readings = [r for index, r in enumerate(readings) if not index or r.heard != readings[index - 1].heard]
        # "One, two, three" is counting, and two answers of one kind are two people.
        repeated = Counter(reading.heard.intent for reading in readings if not self._typed and not woken)
        return [replace(r, heard=replace(r.heard, sure=False)) if repeated[r.heard.intent] > 1 else r for r in readings]

    def _whole(self, paths: list[Path], start: int, end: int, woken: bool) -> list[Reading]:
        """A bare wildcard or a tentative wording counts only as the whole of what was said."""
        nothing: list[list[Path]] = [[]] * end
        starts = {at for at in {p.start for p in paths} if not self._cover(nothing, start, at, FILLER)[1]}
        ends = {at for at in {p.end for p in paths} if not self._cover(nothing, at, end, FILLER)[1]}
        for path in sorted(paths, key=lambda path: path.cost):
            tentative = path.ending.tentative
            plain = not tentative or self._typed or (path.blur <= 0.05 and path.end - path.start <= 5)
            if path.start in starts and path.end in ends and plain:
                return [self._reading(path, not tentative, woken)]
        return []

    def _cover(self, paths: list[list[Path]], start: int, end: int, filler: float) -> tuple[list[Path], list[int]]:
        """The cheapest sequence of answers, and the tokens that it leaves unexplained."""
        best: dict[int, tuple[float, list[Path], list[int]]] = {start: (0.0, [], [])}
        for at in range(start, end):
            cost, chosen, stray = best[at]
            idle = is_hesitation(self._matcher.words[at])
            moves = [(at + 1, cost + FILLER, chosen, stray) if idle else (at + 1, cost + 1, chosen, [*stray, at])]
            moves += [(to, cost + filler, chosen, stray) for to in self._matcher.fillers[at]]
            moves += [(to, cost + _LEAD_IN, chosen, stray) for to in self._lead_ins[at]]
            moves += [(path.end, cost + _ANSWER + path.cost, [*chosen, path], stray) for path in paths[at]]
            for to, total, answers, left in moves:
                if to not in best or total < best[to][0]:
                    best[to] = (total, answers, left)
        return best[end][1:]

    def _uncorrected(self, paths: list[Path]) -> list[Path]:
        """Without the answers that were taken back: "yes, I mean no"."""
        return [
            path
            for path, following in zip(paths, [*paths[1:], None], strict=False)
            if following is None or not any(
                to <= following.start for at in range(path.end, following.start) for to in self._matcher.corrections[at]
            )
        ]  # fmt: skip

    def _around(self, path: Path, stray: list[int], limit: Break) -> list[int]:
        """The stray tokens that no break as strong as `limit` parts from the answer."""
        first, last = path.start, path.end
        while first > 0 and self._matcher.before(first) < limit:
            first -= 1
        while self._matcher.before(last) < limit:
            last += 1
        return [at for at in stray if first <= at < last]

    def _judge(self, path: Path, stray: list[int], woken: bool) -> Reading | None:
        """An answer counts for less the more other talk surrounds it, and the nearer."""
        close = self._around(path, stray, Break.CLAUSE)
        if any(self._matcher.words[at] in _NEGATIONS and path.start - 4 <= at < path.start for at in close):
            return None
        ends_a_list = self._awaited.words and path.weight >= 2 and path.end == self._size and (self._typed or not close)
        if path.weight >= _STRONG or (woken and len(close) <= 3) or ends_a_list:
            sure = True
        elif len(close) >= path.weight:
            return None
        else:
            nearby = len(self._around(path, stray, Break.SENTENCE))
            if nearby > 4 * path.weight + 2:
                return None
            sure = not close and nearby <= 2 * path.weight and len(stray) <= 4 * path.weight
        reading = self._reading(path, sure and path.blur <= _CLEAR_NAME and not path.ending.partial, woken)
        return replace(reading, alone=not stray)

    def _reading(self, path: Path, sure: bool, woken: bool) -> Reading:
        tokens = self._matcher.tokens
        filled = [step for step in path.steps if step.edge.slot]
        slots: dict[str, Value] = {**path.ending.slots}
        slots |= {step.edge.slot: step.value for step in filled if step.edge.kind != "stranger"}
        pieces = tuple(
            Piece(step.edge.kind, step.edge.slot, *self._span(step)) for step in filled if step.end > step.start
        )
        secret_slot = self._conventions.secret_item_slot
        if "item" in slots and (items := owned_items(slots, self._awaited)) is not None:
            slots[secret_slot] = find_item(str(slots["item"]), items)
        heard = Heard(path.ending.intent, slots, sure or self._typed)
        return Reading(
            heard,
            tokens[path.start].start,
            tokens[path.end - 1].end,
            pieces,
            path.weight,
            woken,
            path.ending.partial,
            path.blur,
            (*WILDCARDS, secret_slot),
            firm=sure,
            fitted=tuple((tokens[s.start].start, tokens[s.end - 1].end) for s in path.steps if s.end > s.start),
        )

    def _span(self, step: Step) -> tuple[int, int]:
        if step.edge.kind == "item":
            return self._matcher.item_span(step.start, step.end)
        return self._matcher.tokens[step.start].start, self._matcher.tokens[step.end - 1].end

    def _cuts_an_item_short(self, path: Path) -> bool:
        """With no pause, what follows an item is more of it, even if it is an answer too: "Bob's boarding pass"."""
        matcher, last = self._matcher, next(step for step in reversed(path.steps) if step.end > step.start)
        runs_on = matcher.before(path.end) is Break.SPACE and not matcher.fillers[path.end]
        return runs_on and (last.edge.kind == "item" or (path.ending.partial and last.edge.text == POSSESSIVE))


def owned_items(slots: Mapping[str, Value], awaited: Awaited) -> tuple[str, ...] | None:
    """The secret items that the `item` slot could be, if their owner is known."""
    if awaited.items is None:
        return None
    if "player" in slots:
        return awaited.items.get(str(slots["player"]), ())
    return next(iter(awaited.items.values())) if len(awaited.items) == 1 else None
