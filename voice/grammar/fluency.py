"""Speech without its stumbles: stutters, words said twice, and long runs of one word."""

from collections.abc import Sequence
from dataclasses import replace

from voice.grammar.tokens import POSSESSIVE, Break, Token
from voice.phonetics.spelling import NUMBERS

_LONGEST_STUTTER_LETTERS = 4
_LONGEST_REPEAT_TOKENS = 4
_MOST_IN_A_ROW = 3  # "no no no" is still a no, and no spelling has more of one letter


def fluent(tokens: Sequence[Token], text: str) -> list[Token]:
    """Read from the end, since it is the last try at a word that stands."""
    kept: list[Token] = []  # in reverse
    at = len(tokens)
    while at:
        stumble = _stumble(tokens, at, kept[: -_LONGEST_REPEAT_TOKENS - 1 : -1], text)
        if stumble:
            kept[-1] = replace(kept[-1], after=tokens[at - stumble].after)
        else:
            kept.append(tokens[at - 1])
        at -= stumble or 1
    return kept[::-1]


def _stumble(tokens: Sequence[Token], end: int, sequel: Sequence[Token], text: str) -> int:
    """How many tokens before `end` were only a try at the `sequel`."""
    if not sequel or sequel[0].after is Break.JOINED:
        return 0
    last, following = tokens[end - 1], [token.word for token in sequel]
    if _is_stutter(last, sequel[0], text) or following[:_MOST_IN_A_ROW] == [last.word] * _MOST_IN_A_ROW:
        return 1
    for size in range(1, min(end, len(sequel)) + 1):
        run = tokens[end - size : end]
        if [token.word for token in run] == following[:size] and run[0].after is not Break.JOINED:
            # With no pause, a word twice may be a name: Bora Bora. A letter twice is a spelling.
            paused = sequel[0].after is Break.CLAUSE and (len(last.word) > 1 or last.word == "i")
            return size if paused or last.word == POSSESSIVE else 0
    return 0


def _is_stutter(fragment: Token, word: Token, text: str) -> bool:
    """ "Se- seven", but not "six- sixteen", which may be a change of mind."""
    broken_off = text[fragment.end : word.start].lstrip().startswith(("-", "–", "—", "..", "…"))
    short = len(fragment.word) <= _LONGEST_STUTTER_LETTERS and fragment.word.isalpha() and fragment.word not in NUMBERS
    begun = word.word != fragment.word and (word.word.startswith(fragment.word) or word.word.isdecimal())
    return broken_off and short and begun and fragment.after is not Break.JOINED and fragment.word not in ("no", "not")
