"""How well words fit a sound, however Whisper would spell and punctuate them."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from models.whisper_conversion import Tensor
from voice.judge.ears import Trial
from voice.recognizers.whisper.model import Model, Tokens, spellings
from voice.recognizers.whisper.tree import Branch, Tree

_WORD_AND_GAP = re.compile(r"([\s,.?!-]*)([^\s,.?!-]+)")

# Log probabilities.
_PUNCTUATION_SLACK = 1.5  # a comma, a full stop or none: the choice says little about the words
_UNREAD_TOKEN = -1.0  # a guess, for choosing between spellings
_PROMISING = -6.0
_MOST_FOR_GOING_ON = -3.0  # after a full stop, which Whisper does when it repeats itself


class _Plan(NamedTuple):
    start: Branch
    tokens: Tokens
    stop: int | None
    """The full stop or the like, if nothing may follow."""


class Scorer:
    def __init__(self, tree: Tree, model: Model) -> None:
        self._tree = tree
        self._model = model
        self._branches: dict[str, Branch] = {"": tree.root}
        self._written: dict[str, Tokens] = {}
        self._costs: dict[tuple[Branch, int], float] = {}

    def score(self, trials: Sequence[Trial], floor: float) -> list[float]:
        self._tree.read(self.branch(trial.after) for trial in trials)
        plans = [self._plan(trial) for trial in trials]
        guesses = [self._guess(plan.start, plan.tokens) for plan in plans]
        hopeful = [(plan, guess) for plan, guess in zip(plans, guesses, strict=True) if guess >= floor]
        if needed := [branch for plan, _ in hopeful if (branch := self._last_to_read(plan)).next is None]:
            # A pass costs far more than a token, and what fits well is often gone on from.
            self._tree.read([*needed, *(plan.start.then(plan.tokens) for plan, guess in hopeful if guess > _PROMISING)])
        return [self._exact(plan) if guess >= floor else guess for plan, guess in zip(plans, guesses, strict=True)]

    def branch(self, text: str) -> Branch:
        """Where `text` leads, in the spelling that the model likes best."""
        if text not in self._branches:
            self._branches[text] = self._tree.root.then(self._spelled(self._tree.root, text))
        return self._branches[text]

    def note_written(self, text: str, tokens: Tokens) -> None:
        """The model wrote it so, and its spelling needs no choosing."""
        while tokens and tokens[-1] in self._model.marks:
            tokens = tokens[:-1]
        self._written[text] = tokens

    def cost(self, branch: Branch, token: int) -> float:
        if (branch, token) not in self._costs:
            model, following = self._model, self._tree.next(branch)
            if token in model.marks:
                kind = model.pauses if token in model.pauses else model.stops
                cost = _mass(following, kind) + _PUNCTUATION_SLACK
            else:
                no_pause = max(1 - math.exp(_mass(following, model.pauses)), math.exp(-_PUNCTUATION_SLACK))
                cost = _mass(following, model.kin(token)) - math.log(no_pause)
            self._costs[branch, token] = min(cost, 0.0)
        return self._costs[branch, token]

    def _plan(self, trial: Trial) -> _Plan:
        start = self.branch(trial.after)
        written = None if trial.after else self._written.get(trial.text)
        tokens = written or self._spelled(start, trial.text, joined=bool(trial.after))
        if not trial.last:
            return _Plan(start, tokens, None)
        end, stops = start.then(tokens), self._model.stops
        given = self._model.encode("?" if trial.text.rstrip().endswith("?") else ".")[0]
        return _Plan(start, tokens, given if end.next is None else max(stops, key=end.next.__getitem__))

    def _last_to_read(self, plan: _Plan) -> Branch:
        return plan.start.then(plan.tokens[:-1] if plan.stop is None else (*plan.tokens, plan.stop))

    def _exact(self, plan: _Plan) -> float:
        total, branch = 0.0, plan.start
        for token in plan.tokens:
            total, branch = total + self.cost(branch, token), branch.then((token,))
        if plan.stop is None:
            return total
        following, end = self._tree.next(branch), self._model.end
        then_ends = max(float(self._tree.next(branch.then((plan.stop,)))[end]), _MOST_FOR_GOING_ON)
        return total + math.log(math.exp(following[end]) + math.exp(_mass(following, self._model.stops) + then_ends))

    def _guess(self, branch: Branch, tokens: Tokens) -> float:
        """With no more work from the decoder."""
        total = 0.0
        for at, token in enumerate(tokens):
            if branch.next is None:
                return total + _UNREAD_TOKEN * (len(tokens) - at)
            total += self.cost(branch, token)
            if at + 1 < len(tokens):
                branch = branch.then((token,))
        return total

    def _spelled(self, start: Branch, text: str, joined: bool = False) -> Tokens:
        branch = start
        for at, (gap, word) in enumerate(_WORD_AND_GAP.findall(text)):
            gap = gap if at else "" if joined and word.startswith("'") else gap.strip() * joined + " "
            ways = [self._model.encode(gap + word)]
            if branch.next is not None:
                ways = [self._model.encode(g + w) for g in self._gaps(branch, gap) for w in spellings(word)]
                ways.sort(key=lambda tokens: -self._preference(branch, tokens))
            branch = branch.then(ways[0])
        return branch.tokens[len(start.tokens) :]

    def _gaps(self, branch: Branch, gap: str) -> list[str]:
        """What may stand between two words: what was given, a space, or a mark that the model itself has tried."""
        if not gap:
            return [gap]
        tried = (token for token in self._model.marks if token in branch.children and branch.children[token].places)
        marks = (self._model.decode((token,)) for token in tried)
        return list(dict.fromkeys((gap, " ", *(mark if mark == "-" else f"{mark} " for mark in marks))))

    def _preference(self, branch: Branch, tokens: Tokens) -> float:
        """Spellings that score alike are told apart by which the model would have written."""
        assert branch.next is not None
        return self._guess(branch, tokens) + 0.1 * float(branch.next[tokens[0]])


def _mass(following: Tensor, tokens: Sequence[int]) -> float:
    return math.log(sum(math.exp(following[token]) for token in tokens))
