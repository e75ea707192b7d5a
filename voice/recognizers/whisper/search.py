"""Open transcription: the likeliest ways to go on from some beginnings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice.grammar.tokens import Break, written_words
from voice.recognizers.whisper.model import Model, Tokens
from voice.recognizers.whisper.tree import Branch, Tree

_REACH = 4.5  # how far behind the best a runner-up may fall, as a log probability
_LONGEST_SPELLING_WORDS = 14  # with those that lead up to the letters


class Guess(NamedTuple):
    fit: float
    branch: Branch
    greedy: bool = False
    """It has taken the likeliest token at every step."""


def search(
    tree: Tree, model: Model, beginnings: Sequence[Guess], width: int, most_tokens: int, drafts: Sequence[Tokens]
) -> list[Tokens]:
    """Up to `width` texts in different words. One that began as greedy and stayed so comes first.

    `drafts` are runs of tokens that may well come. They change nothing, but save a pass for each token that does.
    """
    going, ended = list(beginnings), list[Guess]()
    while going:
        if unread := [guess.branch for guess in going if guess.branch.next is None]:
            tree.read([*unread, *(unread[0].then(draft) for draft in _sequels(unread[0].tokens, drafts))])
        longer = []
        for guess in going:
            following = tree.next(guess.branch)
            best = following.max()  # where Whisper would stop, going on is only ever repeating itself
            likely = np.flatnonzero(following >= (best if following[model.end] == best else best - _REACH))
            for rank, token in enumerate(likely[np.argsort(-following[likely])[: 2 * width]].tolist()):
                fit, greedy = guess.fit + float(following[token]), guess.greedy and not rank
                if token == model.end or len(guess.branch.tokens) >= min(most_tokens, tree.room):
                    ended.append(Guess(fit, guess.branch, greedy))
                elif _loops(model.decode((*guess.branch.tokens, token))):
                    ended.append(Guess(fit, guess.branch.then((token,)), greedy))
                else:
                    longer.append(Guess(fit, guess.branch.then((token,)), greedy))
        leader = max(guess.fit for guess in (*longer, *ended))
        going = _distinct([guess for guess in longer if guess.greedy or guess.fit > leader - _REACH], model)[:width]
    cut = [guess._replace(branch=tree.root.then(_without_loop(guess.branch.tokens, model))) for guess in ended]
    return [guess.branch.tokens for guess in _distinct(cut, model)[:width]]


def _sequels(tokens: Tokens, drafts: Sequence[Tokens]) -> list[Tokens]:
    """How the drafts go on from the last token. A draft of one token may come anywhere."""
    begun = [draft[draft.index(tokens[-1]) + 1 :] for draft in drafts if tokens and tokens[-1] in draft[:-1]]
    return begun[:1] or [draft for draft in drafts if tokens and len(draft) == 1]


def _distinct(guesses: Sequence[Guess], model: Model) -> list[Guess]:
    """The best of those that differ only in case and punctuation."""
    by_words: dict[Tokens, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: (not guess.greedy, -guess.fit)):
        words = tuple(model.kin(token)[0] for token in guess.branch.tokens if token not in model.marks)
        by_words.setdefault(words, guess)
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
