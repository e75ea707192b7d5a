"""Open transcription: the likeliest way to go on from some beginnings, and the likeliest ways to differ from it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from voice.grammar.tokens import Break, written_words
from voice.recognizers.whisper.model import Model, Tokens
from voice.recognizers.whisper.tree import Branch, Tree

_REACH = 3.5  # how far behind the best a runner-up may fall, as a log probability
_LONGEST_DRAFT_TOKENS = 5
_LONGEST_SPELLING_WORDS = 14  # with those that lead up to the letters


class Guess(NamedTuple):
    fit: float
    branch: Branch


class Search:
    def __init__(self, tree: Tree, model: Model, most_tokens: int, drafts: Sequence[Tokens]) -> None:
        """`drafts` are runs of tokens that may well come. They change nothing, but save a pass for each that does."""
        self._tree = tree
        self._model = model
        self._most_tokens = min(most_tokens, tree.room)
        self._drafts = list(drafts)

    def texts(self, beginnings: Sequence[Guess], width: int) -> list[Tokens]:
        """One for each beginning, then runners-up in other words, up to `width` in all."""
        firsts = self._finished(beginnings)
        self._drafts[:0] = [guess.branch.tokens for guess in firsts]
        forks = [fork for pair in zip(beginnings, firsts, strict=True) for fork in self._forks(*pair)]
        best = max(guess.fit for guess in beginnings)
        forks = sorted((fork for fork in forks if fork.fit > best - _REACH), key=lambda fork: -fork.fit)
        chosen = self._distinct([fork.branch.tokens for fork in forks])[: max(width - len(firsts), 0)]
        others = self._finished([Guess(0.0, self._tree.root.then(tokens)) for tokens in chosen])
        return self._distinct([_without_loop(guess.branch.tokens, self._model) for guess in (*firsts, *others)])

    def _finished(self, guesses: Sequence[Guess]) -> list[Guess]:
        """Each with the likeliest token added at every step."""
        guesses, going = list(guesses), set(range(len(guesses)))
        while going:
            unread = [guesses[at].branch for at in sorted(going) if guesses[at].branch.next is None]
            self._tree.read([*unread, *(branch.then(draft) for branch in unread for draft in self._sequels(branch))])
            for at in sorted(going):
                fit, branch = guesses[at]
                while branch.next is not None and at in going:
                    token = int(branch.next.argmax())
                    if token != self._model.end:
                        branch = branch.then((token,))
                    too_long = len(branch.tokens) >= self._most_tokens
                    if token == self._model.end or too_long or _loops(self._model.decode(branch.tokens)):
                        going.remove(at)
                guesses[at] = Guess(fit, branch)
        return guesses

    def _forks(self, beginning: Guess, finished: Guess) -> Iterator[Guess]:
        """Each other word that nearly took a token's place, and how much less likely it was."""
        model, path = self._model, self._tree.path(_without_loop(finished.branch.tokens, self._model))
        for branch, taken in pairwise(path[len(beginning.branch.tokens) :]):
            following = self._tree.next(branch)
            behind = following - following[taken.tokens[-1]]
            same = {model.end, *model.marks, *model.kin(taken.tokens[-1])}
            for token in set(np.flatnonzero(behind > -_REACH).tolist()) - same:
                yield Guess(beginning.fit + float(behind[token]), branch.then((token,)))

    def _sequels(self, branch: Branch) -> list[Tokens]:
        """How a draft goes on from the last token. A draft of one token may come anywhere."""
        if not branch.tokens:
            return []
        for draft in self._drafts:
            if branch.tokens[-1] in draft[:-1]:
                return [draft[draft.index(branch.tokens[-1]) + 1 :][:_LONGEST_DRAFT_TOKENS]]
        return [draft for draft in self._drafts if len(draft) == 1 and branch.tokens[-1] not in self._model.marks]

    def _distinct(self, texts: Sequence[Tokens]) -> list[Tokens]:
        """The first of those that differ only in case and punctuation."""
        by_words: dict[Tokens, Tokens] = {}
        for tokens in texts:
            words = tuple(self._model.kin(token)[0] for token in tokens if token not in self._model.marks)
            by_words.setdefault(words, tokens)
        return list(by_words.values())


def _loops(text: str) -> bool:
    """True once a sentence has been written twice, after which Whisper seldom stops."""
    kept = length_before_loop(text)
    return kept < len(text) and len(text) >= 2 * kept


def _without_loop(tokens: Tokens, model: Model) -> Tokens:
    kept = length_before_loop(model.decode(tokens))
    while tokens and len(model.decode(tokens[:-1])) >= kept:
        tokens = tokens[:-1]
    return tokens


def length_before_loop(text: str) -> int:
    """The length of `text` before it begins to repeat itself to the end, as Whisper may on a short window."""
    words = written_words(text)
    said = [word.word for word in words]
    for end in range(1, len(said)):
        for period in (period for period in range(1, min(end, len(said) - end) + 1) if said[end - period] == said[end]):
            again = " ".join(said[end:])  # its last word may be cut short, and a word said twice may be meant
            spelled = all(len(word) == 1 and word.isalpha() for word in said[end - period :])
            if spelled and len(said) <= _LONGEST_SPELLING_WORDS:
                continue  # Y-I-A-Y-I-A
            repeated = " ".join(said[end - period :]).startswith(again)
            if repeated and (" " in again or words[end].after is Break.SENTENCE):
                return words[end - 1].end + 1
    return len(text)
