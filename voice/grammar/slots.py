"""What a run of tokens can mean as a number, a player or an item."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from voice.grammar.tokens import Break, Token
from voice.phonetics.likeness import distance, guessed
from voice.phonetics.spelling import NUMBERS, fold, plain_words

NUMBER_HOMOPHONES = {"to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8, "won": 1}
_DOZENS = {("dozen",): 12, ("half", "a", "dozen"): 6, ("half", "dozen"): 6, ("baker", "'s", "dozen"): 13}
_TITLES = frozenset(
    {"uncle", "aunt", "auntie", "aunty", "cousin", "doctor", "mister", "missus", "miss", "little", "big"}
)
_PART_OF_NAME = 0.08  # what it costs to say Mary for Mary Jane


def numbers(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, int]]:
    """Each number that starts at token `at`, with the index after it."""
    word = tokens[at].word
    if tokens[at].after is Break.JOINED:
        return
    if word.isdecimal() and len(word) <= 6:
        yield int(word), at + 1
    elif word in NUMBER_HOMOPHONES:
        yield NUMBER_HOMOPHONES[word], at + 1
    for words, dozens in _DOZENS.items():
        if word == words[0] and tuple(token.word for token in tokens[at : at + len(words)]) == words:
            yield dozens, at + len(words)
    total, room = 0, 100
    for end in range(at, min(at + 5, len(tokens))):
        word = tokens[end].word
        if end > at and tokens[end].after > Break.SPACE:
            return
        if word == "hundred" and total < 10:
            total, room = 100 * (total or 1), 100
        elif word in NUMBERS and NUMBERS[word] < room:
            total, room = total + NUMBERS[word], 10 if NUMBERS[word] >= 20 else 0
        elif (word == "a" and end == at) or (word == "and" and total >= 100):
            continue
        else:
            return
        yield total, end + 1


@lru_cache(maxsize=8192)
def name_distance(said: str, name: str, spoken: str) -> float:
    """How far `said` is from a name, its spoken form or a part of it, with or without 's."""
    forms = dict.fromkeys((name, spoken or name), 0.0)
    if len(words := plain_words(name)) > 1:
        forms |= {word: _PART_OF_NAME for word in words if word not in _TITLES and len(word) > 1}
    if fold(said) in (fold(name), f"{fold(name)}'s"):
        return 0.0
    # A little for any other spelling, so that typing tells Jon from John.
    best = 0.01 + min(
        min(distance(said, form), distance(said, f"{form}'s") + 0.02) + cost for form, cost in forms.items()
    )
    return best * 0.75 if guessed(said) or guessed(spoken or name) else best


def item_text(said: str) -> str:
    """The item as said; letters that spell a word are joined."""
    if re.fullmatch(r"(?:[^\W\d_][ ,.-]+){2,}[^\W\d_]", said):
        return re.sub(r"\W", "", said).lower()
    return said
