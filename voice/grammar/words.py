"""Listed words, found among other talk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from voice.grammar.tokens import Break, Token, with_symbols, written_words
from voice.phonetics.matching import counts_as, may_begin
from voice.phonetics.saying import ways_to_say

_SPARE_WORDS = 2  # a mention may have so many more than its entry: "the car pet"
# Comparing by sound is slow. So a run of more than a few words must begin as the entry does, and half the words of
# a long one must be the entry's own.
_FEW_WORDS = 2
_ANY_SPELLING_WORDS = 5
_MOST_DIVISIONS = 24


@dataclass(frozen=True)
class Found:
    entry: str
    start: int
    end: int
    """Offsets in the text."""


class _Mention(NamedTuple):
    found: Found
    first: int
    after: int
    """Indexes of words."""
    flaws: int
    """One if it is not written as the entry is, and one for each pause that it then runs across."""


class _Division(NamedTuple):
    """One way to cut the text so far into mentions. The least is the best."""

    wasted: int = 0
    """Words that are no entry, or one that was said already."""
    stray: int = 0
    flaws: int = 0
    pieces: int = 0
    found: tuple[Found, ...] = ()


def find_words(text: str, entries: Sequence[str]) -> list[Found]:
    """Every mention of an entry, in order.

    No word is in two mentions, and as many as can be go to entries not yet said. So "ice cream" is not also cream,
    unless it is said twice.
    """
    words = written_words(text) if entries else []
    wide = [with_symbols(text, word.start, word.end) for word in words]
    starting: list[list[_Mention]] = [[] for _ in words]
    for entry in entries:
        for mention in (*_as_written(text, words, entry), *_as_said(text, words, wide, entry)):
            starting[mention.first].append(mention)
    reaching: list[list[_Division]] = [[_Division()], *([] for _ in words)]
    for at, mentions in enumerate(starting):
        mentions.sort(key=lambda mention: mention.found.start - mention.found.end)  # C++ before C
        for wasted, stray, flaws, pieces, found in _best(reaching[at]):
            reaching[at + 1].append(_Division(wasted + 1, stray + 1, flaws, pieces, found))
            said = {each.entry for each in found}
            for mention in _closest(mentions):
                lost = (mention.after - at) * (mention.found.entry in said)
                longer = _Division(wasted + lost, stray, flaws + mention.flaws, pieces + 1, (*found, mention.found))
                reaching[mention.after].append(longer)
    return list(_best(reaching[-1])[0].found)


def _best(divisions: list[_Division]) -> list[_Division]:
    """One for each set of entries."""
    by_entries: dict[frozenset[str], _Division] = {}
    for division in sorted(divisions, key=lambda division: division[:-1]):
        by_entries.setdefault(frozenset(found.entry for found in division.found), division)
    return list(by_entries.values())[:_MOST_DIVISIONS]


def _closest(mentions: list[_Mention]) -> list[_Mention]:
    """Words that spell one entry are not another that only sounds like it."""
    exact = {mention.after for mention in mentions if not mention.flaws}
    return [mention for mention in mentions if not mention.flaws or mention.after not in exact]


def _as_written(text: str, words: Sequence[Token], entry: str) -> Iterator[_Mention]:
    for place in re.finditer(rf"(?=((?<![^\W_]){re.escape(entry)}(?![^\W_])))", text, re.IGNORECASE):
        start, end = place.span(1)
        inside = [at for at, word in enumerate(words) if start < word.end and word.start < end]
        if inside and start <= words[inside[0]].start and words[inside[-1]].end <= end:
            yield _Mention(Found(entry, start, end), inside[0], inside[-1] + 1, 0)


def _as_said(text: str, words: Sequence[Token], wide: Sequence[tuple[int, int]], entry: str) -> Iterator[_Mention]:
    """`wide` is each word's place with its symbols."""
    length, own_words = _wording(entry)
    for first, opening in enumerate(words):
        promising = wide[first][0] < opening.start or may_begin(opening.word, entry)
        pauses = shared = 0
        for size, word in enumerate(words[first : first + (length + _SPARE_WORDS if promising else _FEW_WORDS)], 1):
            pauses += size > 1 and word.after > Break.SPACE
            shared += word.word in own_words or not word.word.isalpha()
            # Across punctuation only a phrase can carry on: "car, pet" is no carpet.
            if (pauses and size > length) or (size > _ANY_SPELLING_WORDS and 2 * shared < size):
                break
            places = [(wide[first][0], wide[first + size - 1][1]), (opening.start, word.end)]
            for start, end in dict.fromkeys(places):
                if counts_as(text[start:end], entry):
                    yield _Mention(Found(entry, start, end), first, first + size, 1 + pauses)
                    break


@lru_cache(maxsize=256)
def _wording(entry: str) -> tuple[int, frozenset[str]]:
    """The most words that an entry is said in, and which they can be."""
    ways = [way.split() for way in ways_to_say(entry)]
    return max(map(len, ways), default=0), frozenset(word for way in ways for word in way)
