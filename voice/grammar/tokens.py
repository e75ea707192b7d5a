"""Text cut into tokens. Templates and utterances are cut alike, so "I'm" fits "I am"."""

import re
from dataclasses import dataclass
from enum import IntEnum

from voice.phonetics.saying import SYMBOLS
from voice.phonetics.spelling import ABBREVIATIONS, fold

POSSESSIVE = "'s"

_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*(?:['’‘ʼ`][^\W_]+)*|&")
_WITHIN_A_NUMBER = re.compile(r"(?<=\d)(?::\d\d|,\d{3})(?!\d)")  # 12:00 and 1,000 hold no pause
_SAID_BEFORE = re.compile(rf"(?<![^\s,;])(?:[-−.](?=\d)|-?[{SYMBOLS}]+ ?)")
_SAID_AFTER = re.compile(rf"(?:[{SYMBOLS}♯℃℉]| [{SYMBOLS}](?!\w))+")
_ENDING = re.compile(r"(.+?)(n't|'s|'m|'re|'ll|'ve|'d)")
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would"}
_SPELLINGS = {
    "can't": "can not", "cannot": "can not", "cant": "can not", "won't": "will not", "dont": "do not",
    "doesnt": "does not", "didnt": "did not", "isnt": "is not", "im": "i am", "ive": "i have", "its": "it 's",
    "thats": "that 's", "whats": "what 's", "lets": "let 's", "whos": "who 's", "whose": "who 's", "were": "we are",
    "ok": "okay", "alright": "all right", "gonna": "going to", "wanna": "want to", "gimme": "give me",
    "anyone": "any one", "anybody": "any body", "someone": "some one",
    "somebody": "some body", "everyone": "every one", "everybody": "every body", "noone": "no one",
}  # fmt: skip


class Break(IntEnum):
    """What stands before a token."""

    JOINED = 0  # it is the rest of a written word
    SPACE = 1
    CLAUSE = 2
    SENTENCE = 3


@dataclass(frozen=True)
class Token:
    word: str
    start: int
    end: int
    after: Break


def _break(gap: str, previous: str) -> Break:
    if not previous:
        return Break.SENTENCE
    if re.search(r"\.\.|…", gap):
        return Break.CLAUSE
    initial = previous in ABBREVIATIONS or (len(previous) == 1 and previous.isalpha())
    if re.search(r"[?!\n]", gap) or (re.search(r"\.\s", gap) and not initial):
        return Break.SENTENCE
    return Break.CLAUSE if re.search(r"[,;:—–]|-\s", gap) else Break.SPACE


def written_words(text: str) -> list[Token]:
    words: list[Token] = []
    for found in _WORD.finditer(text):
        after = _break(text[words[-1].end : found.start()], words[-1].word) if words else Break.SENTENCE
        if words and _WITHIN_A_NUMBER.match(text, words[-1].end):
            after = Break.SPACE
        words.append(Token(fold(found[0]).strip(), found.start(), found.end(), after))
    return words


def with_symbols(text: str, start: int, end: int) -> tuple[int, int]:
    """A run of words, widened to take in the signs that belong to it: $5, C++, bat (animal)."""
    before = (found for at in range(max(0, start - 4), start) if (found := _SAID_BEFORE.match(text, at)))
    start = next((found.start() for found in before if found.end() == start), start)
    end = after.end() if (after := _SAID_AFTER.match(text, end)) else end
    for opening, closing in ("()", "[]"):
        unclosed = text.count(opening, start, end) > text.count(closing, start, end)
        end += unclosed and text.startswith(closing, end)
    return start, end


def tokenize(text: str, compound: str = "") -> list[Token]:
    """`compound` is a phrase that people also write as one word."""
    tokens = []
    for written in written_words(text):
        parts, cut = [written.word], written.end
        if written.word in _SPELLINGS:
            parts = _SPELLINGS[written.word].split()
        elif compound and written.word == compound.replace(" ", ""):
            parts = compound.split()
        elif split := _ENDING.fullmatch(written.word):
            parts, cut = [split[1], _ENDINGS.get(split[2], split[2])], written.end - len(split[2])
        tokens.append(Token(parts[0], written.start, cut, written.after))
        tokens += [Token(part, cut, written.end, Break.JOINED) for part in parts[1:]]
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text))
