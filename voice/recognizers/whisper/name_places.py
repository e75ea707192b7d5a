"""A transcript as words, and which of them stand where a name could."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from voice.phonetics.dictionary import look_up
from voice.phonetics.spelling import fold

# Model-written: what people say around names.
_TITLES = "uncle aunt auntie aunty cousin big little young old baby doctor dr mr mrs ms miss sir captain"
_LEADS = f"{_TITLES} and then plus also with not i'm am it's is are we're there's name's have got called forgot missed"
_FRAME = (
    f"{_LEADS} hi hello hey okay ok so well um uh oh yes yeah no sorry thanks please just me i my name names it this "
    "that that's we we've there here you add playing too everyone everybody all"
)
TITLES, _LEAD_WORDS, _FRAME_WORDS = (frozenset(words.split()) for words in (_TITLES, _LEADS, _FRAME))
ELDERS = frozenset({"grandma", "grandpa", "granny", "grandad", "gran", "nana", "nanna", "nonna", "papa", "oma", "opa"})
"""Names of their own, which may also be titles."""

_WORD = re.compile(r"(.*?)((?:['’]s)?\W*)", re.DOTALL)
_HYPHENATED_LIST = re.compile(r"[A-Z]\w+(?:-[A-Z]\w+){2,}")
_MOST_STRAY_WORDS = 2


class Kind(Enum):
    OTHER = auto()
    NAME = auto()
    """Written as one, whether or not it is on any list."""
    STRAY = auto()
    """An everyday word where a name was due: "Ann, will and Bob"."""


@dataclass(frozen=True)
class Word:
    text: str
    tail: str = ""
    """Its 's and its punctuation."""
    kind: Kind = Kind.OTHER
    start: int = 0
    """Where it began in the transcript."""

    @property
    def key(self) -> str:
        return fold(self.text)

    @property
    def written(self) -> str:
        return self.text + self.tail

    @property
    def whole_key(self) -> str:
        return fold(self.written).rstrip(".,!?;:")


def read(text: str, is_listed: Callable[[str], bool], wake_phrase: str) -> list[Word]:
    words: list[Word] = []
    for found in re.finditer(r"\S+", _HYPHENATED_LIST.sub(lambda names: names[0].replace("-", " "), text)):
        parts = _WORD.fullmatch(found[0])
        word = Word(parts[1], parts[2]) if parts and parts[1] else Word(found[0])
        opens = not words or words[-1].tail.endswith((".", "?", "!"))
        framing = word.whole_key in _FRAME_WORDS or word.key in wake_phrase.split()
        words.append(replace(word, kind=Kind.OTHER if framing else _kind(word, opens, is_listed), start=found.start()))
    return _without_talk(words)


def sentence(words: Sequence[Word]) -> str:
    return " ".join(word.written for word in words)


def _kind(word: Word, opens: bool, is_listed: Callable[[str], bool]) -> Kind:
    if is_listed(word.text) and word.text[0].isupper():
        return Kind.NAME
    # Numbers, initials, spelling and Anne-Marie stay as they are.
    if not word.text.replace("'", "").isalpha() or word.text.isupper():
        return Kind.OTHER
    return Kind.NAME if word.text[0].isupper() and not (opens and look_up(word.key)) else Kind.STRAY


def _without_talk(words: list[Word]) -> list[Word]:
    """Everyday words mean what they say in a question, in the run of a sentence, or if they outnumber the names."""
    strays, names = (sum(word.kind is kind for word in words) for kind in (Kind.STRAY, Kind.NAME))
    talk = strays > max(_MOST_STRAY_WORDS, names) or (strays > 1 and not names) or "?" in sentence(words)
    kept: list[Word] = []
    for stray, group in groupby(words, lambda word: word.kind is Kind.STRAY):
        run = list(group)
        following = words[len(kept) + len(run) :]
        if stray and (talk or not _is_a_place(kept[-1] if kept else None, run, following[0] if following else None)):
            run = [replace(word, kind=Kind.OTHER) for word in run]
        kept += run
    return kept


def _is_a_place(before: Word | None, run: Sequence[Word], after: Word | None) -> bool:
    begins = before is None or before.kind is Kind.NAME or before.whole_key in _LEAD_WORDS or "," in before.tail
    ends = after is None or after.kind is Kind.NAME or after.key in {"and", *TITLES} or "," in run[-1].tail
    return begins and ends and not (before and before.kind is Kind.NAME and before.whole_key != before.key)
