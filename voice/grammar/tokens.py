"""Text cut into tokens. Templates and utterances are cut alike, so "I'm" fits "I am"."""

import re
from dataclasses import dataclass
from enum import IntEnum

from voice.phonetics.spelling import ABBREVIATIONS, fold

POSSESSIVE = "'s"

_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*(?:['’‘ʼ`][^\W_]+)*|&")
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
        words.append(Token(fold(found[0]).strip(), found.start(), found.end(), after))
    return words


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
