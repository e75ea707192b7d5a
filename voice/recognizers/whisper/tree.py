"""Every text that has been tried against one sound. Texts that begin alike share the decoder's work."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from models.whisper_conversion import Tensor
from voice.recognizers.whisper.model import Tokens, Window
from voice.recognizers.whisper.network import Memory

_HIDDEN = np.float32(-1e9)
_NEVER = np.float32(-60)  # a log probability


@dataclass(eq=False, slots=True)
class Branch:
    """A text, as far as one token."""

    tokens: Tokens
    children: dict[int, Branch] = field(default_factory=dict)
    places: tuple[int, ...] = ()
    """Where the decoder's memory holds its tokens, the prompt's first. Empty until the decoder has read it."""
    next: Tensor | None = None
    """The log probability of each token that could follow."""
    gaze: Tensor | None = None
    """Where in the sound the decoder looks for that token."""

    def then(self, tokens: Tokens) -> Branch:
        branch = self
        for token in tokens:
            if token not in branch.children:
                branch.children[token] = Branch((*branch.tokens, token))
            branch = branch.children[token]
        return branch


class Tree:
    def __init__(self, window: Window, prompt: str, banned: Tokens = ()) -> None:
        self._window = window
        self._unwritten = [*window.model.unwritten, *banned]
        self._model = window.model
        self._opening = window.model.opening(prompt)
        self._memory: list[Memory] = []
        self._size = 0
        self.root = Branch(())
        self.no_speech = 0.0
        """The chance that nobody spoke. Known once anything has been read."""
        self.room = window.model.network.longest_text - len(self._opening)
        """The most tokens in a text."""

    def next(self, branch: Branch) -> Tensor:
        if branch.next is None:
            self.read([branch])
        assert branch.next is not None
        return branch.next

    def path(self, tokens: Tokens) -> list[Branch]:
        """From the root to the last of `tokens`."""
        path = [self.root]
        for token in tokens:
            path.append(path[-1].then((token,)))
        return path

    def fits(self, tokens: Tokens) -> list[float]:
        """The log probability of each token, just as it is written."""
        path = self.path(tokens)[:-1]
        self.read(path[-1:])
        return [float(self.next(branch)[token]) for branch, token in zip(path, tokens, strict=True)]

    def read(self, wanted: Iterable[Branch]) -> None:
        """Puts the branches, and all that leads up to them, through the decoder in one pass."""
        fresh: list[Branch] = []
        rows: list[tuple[int, tuple[int, ...]]] = []  # each token, and the places that it may see
        for tip in (branch for branch in wanted if not branch.places):
            if not self.root.places:
                rows += [(token, tuple(range(at + 1))) for at, token in enumerate(self._opening)]
                self.root.places = rows[-1][1]
                fresh.append(self.root)
            path = self.path(tip.tokens)
            for parent, branch in pairwise(path):
                if not branch.places:
                    branch.places = (*parent.places, self._size + len(rows))
                    rows.append((branch.tokens[-1], branch.places))
                    fresh.append(branch)
        if fresh:
            self._decode(rows, fresh)

    def _decode(self, rows: list[tuple[int, tuple[int, ...]]], fresh: list[Branch]) -> None:
        model, sound, first = self._model, self._window.sound, not self._size
        self._memory = self._memory or [(keys[:, :0], values[:, :0]) for keys, values in sound]
        self._size += len(rows)
        mask = np.full((len(rows), self._size), _HIDDEN)
        for row, (_, places) in zip(mask, rows, strict=True):
            row[list(places)] = 0
        positions = [min(len(places), model.network.longest_text) - 1 for _, places in rows]
        states, gazes = model.network.decode([token for token, _ in rows], positions, mask, self._memory, sound)
        start = [len(self._opening) - len(model.task)] * first  # where it says whether anyone spoke
        logits = model.network.logits(states[[*start, *range(len(rows) - len(fresh), len(rows))]])
        if first:
            self.no_speech = math.exp(_normalised(logits[:1])[0, model.no_speech])
        text = logits[first:, : model.end + 1]
        text[:, self._unwritten] = _HIDDEN
        if first:
            text[0, [model.end, *model.encode(" ")]] = _HIDDEN
        for branch, following, gaze in zip(fresh, _normalised(text), gazes[-len(fresh) :], strict=True):
            branch.next, branch.gaze = following, gaze


def _normalised(logits: Tensor) -> Tensor:
    """In place, as log probabilities."""
    logits -= logits.max(axis=1, keepdims=True)
    np.maximum(logits, _NEVER, out=logits)
    logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
    return logits
