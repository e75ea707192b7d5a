"""The rest of a sentence, after the place where an item begins: which of its words are the speaker's own?"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from voice.grammar.conventions import Conventions, Phrases
from voice.grammar.matcher import is_hesitation
from voice.grammar.slots import name_distance
from voice.grammar.tokens import Break, Token, tokenize, with_symbols, words_of

Span = tuple[int, int]
"""Offsets in the text."""

_LONGEST_ITEM_LETTERS = 300  # even with its numbers written out
_LONGEST_PHRASE_TOKENS = 4
_LONGEST_UNBROKEN_TOKENS = 8
_FEW_TOKENS = 3
_QUOTED = re.compile(r"""\s*["“](.*\w.*)["”][?.!\s]*""")
_BEGINS_WITH_A_PAUSE = re.compile(r"\s*(?:[,;:?!…—–]|\.\.|[.-]\s)")
_OF_A_REMARK = frozenset(words_of("I you we it he she they am is are do does did have has if or any please maybe"))
_NO_PARTING_FILLER = ("well", "like", "so", "just", "and")  # a wishing well
_OPENS_AN_ASIDE = frozenset(
    words_of("at by in on for or with among to as that there here any some yet again still though too either today")
)


class Rest:
    def __init__(self, text: str, cut: int, names: Mapping[str, str], conventions: Conventions) -> None:
        self.text, self.conventions = text, conventions
        self._cut, self._names = cut, names
        self._tokens = [token for token in tokenize(text, conventions.wake_phrase) if token.start >= cut]
        self._words = tuple(token.word for token in self._tokens)
        self._start, self._end = len(text) - len(text[cut:].lstrip()), len(text.rstrip("?!. "))
        self._pauses = [at for at, token in enumerate(self._tokens) if at and token.after > Break.SPACE]
        self._clauses = list(pairwise([*self._pauses, len(self._tokens)]))
        """All but the first."""

    @property
    def is_question(self) -> bool:
        return self.text.rstrip().endswith("?")

    @property
    def quotation(self) -> Span | None:
        quoted = _QUOTED.fullmatch(self.text, self._cut)
        return quoted.span(1) if quoted else None

    @property
    def is_one_thought(self) -> bool:
        """The speaker does not falter, take anything back, go on after the question, or turn to the host."""
        if _BEGINS_WITH_A_PAUSE.match(self.text, self._cut) or self._end - self._start > _LONGEST_ITEM_LETTERS:
            return False
        turns = self.conventions.corrections | {words_of(self.conventions.wake_phrase)}
        return "?" not in self.text[self._tokens[0].start : self._tokens[-1].start] and not any(
            self._phrase_ends(turns, at) or is_hesitation(self._words[at]) for at in self._pauses
        )

    @property
    def before_remarks(self) -> Span:
        """Without those at its end: "ball please, Bob"."""
        return self._start, self._end if self._size == len(self._tokens) else self._end_before(self._size)

    @cached_property
    def _size(self) -> int:
        """How many tokens come before the remarks."""
        size = len(self._tokens)
        for first, after in reversed(self._clauses):
            if not self._is_a_remark(first, after):
                break
            size = first
        if self._words[size - 1] in _NO_PARTING_FILLER:
            return size
        plain = (
            at
            for at in range(1, size)
            if self._tokens[at].after is Break.SPACE and not self._is_titled(self._tokens[at])
        )
        return next((at for at in plain if self._are_all(self.conventions.fillers, at, size)), size)

    @property
    def is_a_title(self) -> bool:
        """It is written as one to its last word: The Good, the Bad and the Ugly."""
        tokens = [token for token in self._tokens[: self._size] if token.after is not Break.JOINED]
        unbroken = all(token.after < Break.SENTENCE for token in tokens)
        return len(tokens) > 1 and unbroken and self._is_titled(tokens[0]) and self._is_titled(tokens[-1])

    @property
    def is_short(self) -> bool:
        """A few words with no pause, which are more than a stalling for time."""
        idle = self._are_all(self.conventions.fillers | self.conventions.corrections, 0)
        return len(self._words) <= _FEW_TOKENS and not (self._pauses or idle or any(map(is_hesitation, self._words)))

    @property
    def may_hold_a_filler(self) -> bool:
        """As in "um ball" and "ball at all", where no pause or capital letter tells."""
        words = self._words[: self._size]
        if not 1 < len(words) <= _LONGEST_UNBROKEN_TOKENS or any(at < len(words) for at in self._pauses):
            return False
        return any(
            is_hesitation(word)
            or (at < len(words) - 1 and (word,) in self.conventions.swear_words)
            or (at and word in _OPENS_AN_ASIDE)
            for at, word in enumerate(words)
            if not self._is_titled(self._tokens[at])
        )

    def spans(self) -> Iterator[Span]:
        """What the item could be, the longest first."""
        if self._end - self._start > _LONGEST_ITEM_LETTERS:
            return
        yield self._start, self._end
        yield from filter(None, [self.quotation])
        for at in range(len(self._tokens) - 1, 0, -1):
            if self._tokens[at].after is not Break.JOINED and self._are_all(self.conventions.fillers, at):
                yield self._start, self._end_before(at)

    def _end_before(self, at: int) -> int:
        return with_symbols(self.text, self._start, self._tokens[at - 1].end)[1]

    def _is_a_remark(self, first: int, after: int) -> bool:
        tokens = self._tokens[first:after]
        if any(map(self._is_titled, tokens)) or self.text.startswith((")", '"'), tokens[-1].end):
            return False
        idle = self._are_all(self.conventions.fillers | self.conventions.lead_ins, first, after)
        return idle or all(map(self._is_a_name, tokens)) or not _OF_A_REMARK.isdisjoint(self._words[first:after])

    def _is_titled(self, token: Token) -> bool:
        """It has a capital letter that neither a sentence's start nor a player's name explains."""
        capital = self.text[token.start : token.end][:1].isupper() and token.word != "i"
        return capital and token.after in (Break.SPACE, Break.CLAUSE) and not self._is_a_name(token)

    def _is_a_name(self, token: Token) -> bool:
        return any(not name_distance(self.text[token.start : token.end], *name) for name in self._names.items())

    def _phrase_ends(self, phrases: Phrases, at: int) -> list[int]:
        ends = range(at + 1, min(at + _LONGEST_PHRASE_TOKENS, len(self._words)) + 1)
        return [end for end in ends if self._words[at:end] in phrases]

    def _are_all(self, phrases: Phrases, start: int, end: int | None = None) -> bool:
        reached = {start}
        for at in range(start, len(self._words)):
            reached.update(self._phrase_ends(phrases, at) if at in reached else ())
        return (end or len(self._words)) in reached
