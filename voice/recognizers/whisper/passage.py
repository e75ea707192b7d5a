"""What a Whisper model hears in a window: its take, as the judge calls it."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from voice.audio import duration
from voice.heard import Guesses
from voice.judge.ears import Trial
from voice.recognizers.whisper.model import Tokens, Window, spellings
from voice.recognizers.whisper.next_words import next_words
from voice.recognizers.whisper.scoring import Scorer
from voice.recognizers.whisper.search import Guess, Search
from voice.recognizers.whisper.timing import starts
from voice.recognizers.whisper.tree import Tree

UNLIKELY = -12.0
"""The log probability given to a token that is not among the options."""

_TOKENS_A_SECOND = 9
_SPARE_TOKENS = 5
_PARROTED_WORDS = 3
# Tokens are numbered from the commonest, and a rare word takes several.
_COMMONEST_RANK, _EVERYDAY_RANK = 1000, 5000
_RARITY_A_TOKEN = 2.0
_MOST_RARITY = 8.0


class Passage:
    def __init__(
        self, window: Window, prompt: str, *, width: int = 1, banned: Tokens = (), drafts: Sequence[str] = ()
    ) -> None:
        """`width` is how many transcripts to give. `banned` tokens are never written, and `drafts` often are."""
        self._window = window
        self._model = window.model
        self._width = width
        self._banned = banned
        self._drafts = [self._model.encode(draft) for draft in drafts]
        self._written: dict[str, Tokens] = {}
        self._starts: dict[str, list[float]] = {}
        self._prime(prompt)

    @cached_property
    def text(self) -> str:
        [text] = self._search([Guess(0.0, self._tree.root)], 1)
        # Whisper may write the end of its prompt in place of what was said, and is then asked again with none.
        if len(text.split()) >= _PARROTED_WORDS and self._prompt.endswith(text.strip()):
            self._prime("")
            [text] = self._search([Guess(0.0, self._tree.root)], 1)
        return text

    def transcribe(self, beginnings: Sequence[str] = ("",)) -> list[str]:
        if not any(beginnings) and not self.text:
            return [self.text]
        fits = self.score([Trial(text, last=False) for text in beginnings])
        guesses = [Guess(fit, self._scorer.branch(text)) for fit, text in zip(fits, beginnings, strict=True)]
        return self._search(guesses, self._width)

    def score(self, trials: Sequence[Trial], floor: float = -math.inf) -> list[float]:
        return self._scorer.score(trials, floor)

    def alternatives(self, text: str, offsets: Sequence[int]) -> list[Guesses]:
        tokens = self._tokens(text)
        places = [self._tree.root.then(tokens[: self._span(text, offset, offset + 1)[0]]) for offset in offsets]
        return next_words(self._tree, self._model, places)

    def rarity(self, word: str) -> float:
        tokens = min((self._model.encode(f" {spelling}") for spelling in (*spellings(word), word.title())), key=len)
        rank = math.log(max(tokens[0], _COMMONEST_RANK) / _EVERYDAY_RANK)
        return min(rank + _RARITY_A_TOKEN * (len(tokens) - 1), _MOST_RARITY)

    def time(self, text: str, offset: int) -> float:
        if not any(map(str.isalnum, text[:offset])):
            return 0.0
        if text not in self._starts:
            self._starts[text] = starts(self._tree, self._tokens(text), duration(self._window.samples))
        return self._starts[text][min(self._span(text, offset, offset + 1)[0], len(self._starts[text]) - 1)]

    def no_speech(self) -> float:
        self._tree.read([self._tree.root])
        return self._tree.no_speech

    def fit(self, start: int, end: int) -> float:
        """The log probability of a part of the transcript."""
        tokens = self._tokens(self.text)
        path = self._tree.path(tokens)
        return sum(self._scorer.cost(path[at], tokens[at]) for at in range(*self._span(self.text, start, end)))

    def options(self, start: int, most: int) -> list[tuple[str, float]]:
        """How else the transcript's word at `start` might have begun, with log probabilities."""
        tokens, first = self._tokens(self.text), self._span(self.text, start, start + 1)[0]
        if first >= len(tokens):
            return []
        following = self._tree.next(self._tree.root.then(tokens[:first]))
        best = np.argpartition(following, -most)[-most:]
        return [(self._model.decode((token,)), float(following[token])) for token in best[np.argsort(-following[best])]]

    def _prime(self, prompt: str) -> None:
        self._prompt = prompt
        self._tree = Tree(self._window, prompt, self._banned)
        self._scorer = Scorer(self._tree, self._model)

    def _search(self, beginnings: list[Guess], width: int) -> list[str]:
        most = _SPARE_TOKENS + round(_TOKENS_A_SECOND * duration(self._window.samples))
        texts = Search(self._tree, self._model, most, self._drafts).texts(beginnings, width)
        found = {self._model.decode(tokens): tokens for tokens in texts}
        self._written |= found
        for text, tokens in found.items():
            self._scorer.note_written(text, tokens)
        return list(found)

    def _tokens(self, text: str) -> Tokens:
        return self._written[text] if text in self._written else self._model.encode(text)

    def _span(self, text: str, start: int, end: int) -> tuple[int, int]:
        """From offsets in a transcript to indexes of its tokens."""
        tokens = self._tokens(text)
        offsets = list(accumulate((len(self._model.decode(tokens[:count])) for count in range(len(tokens) + 1)), max))
        return min(bisect_right(offsets, start) - 1, len(tokens)), min(bisect_left(offsets, end), len(tokens))
