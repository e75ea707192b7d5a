"""The words that could come next at places in a transcript."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice.heard import Guesses
from voice.recognizers.whisper.model import Model
from voice.recognizers.whisper.tree import Branch, Tree

_OPENINGS = 60  # first tokens that are kept at each place
_MOST_FINISHED = 5  # of those, how many are followed to the end of their word
_WORTH_FINISHING = -4.5  # log probability
_LONGEST_WORD_TOKENS = 5
_SECOND_ENDING = -1.5  # log probability from which a word is taken both as ended and as going on


class _Word(NamedTuple):
    place: int
    fit: float
    branch: Branch


def next_words(tree: Tree, model: Model, places: Sequence[Branch]) -> list[Guesses]:
    """In lower case. An unlikely one may be only the beginning of a word."""
    tree.read(places)
    chances: list[dict[str, float]] = [{} for _ in places]

    def note(word: _Word) -> None:
        text = model.decode(word.branch.tokens[len(places[word.place].tokens) :]).strip().lower()
        if text[:1].isalnum():
            chances[word.place][text] = chances[word.place].get(text, 0.0) + math.exp(word.fit)

    going = []
    for at, place in enumerate(places):
        following = tree.next(place)
        best = np.argpartition(following, -_OPENINGS)[-_OPENINGS:]
        for rank, token in enumerate(best[np.argsort(-following[best])].tolist()):
            word = _Word(at, float(following[token]), place.then((token,)))
            if rank < _MOST_FINISHED and word.fit > _WORTH_FINISHING and token != model.end:
                going.append(word)
            else:
                note(word)
    for _ in range(_LONGEST_WORD_TOKENS):
        tree.read(word.branch for word in going)
        words, going = going, []
        for word in words:
            following = tree.next(word.branch)
            sequels = [token for token in np.flatnonzero(following > _SECOND_ENDING).tolist() if _joins(model, token)]
            going += [_Word(word.place, word.fit + following[token], word.branch.then((token,))) for token in sequels]
            if (ending := 1 - float(np.exp(following[sequels]).sum())) > 0:
                note(word._replace(fit=word.fit + math.log(ending)))
    return [{text: math.log(own[text]) for text in sorted(own, key=own.__getitem__, reverse=True)} for own in chances]


def _joins(model: Model, token: int) -> bool:
    return token != model.end and model.decode((token,))[:1].isalpha()
