"""A sentence about the table as a row of words: cues labelled, fillers and stutters gone, spelled letters joined."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from host.players.cues import CUES, LONGEST_CUE_WORDS, Cue
from host.players.spelling import join_letters
from voice.phonetics.spelling import fold

MOST_WORDS = 150
"""Commas count. Twelve introductions fit, and a page of text is not worth reading."""

_TOKEN = re.compile(r"[,;:!?…—–]|\.(?!\w)|&|(?:[^\s,;:!?…—–.&]|\.(?=\w))+")
_DOTTED_TITLE = re.compile(r"\b(Dr|Mr|Mrs|Ms|St)\.", re.IGNORECASE)
_STUTTER = re.compile(r"\b(?:(\w{1,3})-\s?){1,4}(?=\1\w)", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"(?<![\w-])(?:\w-){0,20}\w{1,20}-(?=\s|$)")
_AND_AS_A_LETTER = re.compile(r"(?i:(spel(?:l|led|t)[.,]? )and)(?=,? [A-Z]\b)")
_BESIDE = re.compile(r"\b(?:on|to|at) (\w{1,40})'s (left|right)\b", re.IGNORECASE)
_NUMBERING = re.compile(r"\b\d{1,2}[.)]")
_SLASH = re.compile(r"(?<=\w)/(?=\w)")
_CLITIC = re.compile(r"(.+)'(s|ll|d)", re.IGNORECASE)
_CLITICS = {"s": "s", "ll": "will", "d": "would"}
_MARKS = frozenset(",;:!?…—–.-/")


@dataclass(frozen=True)
class Word:
    text: str
    cue: Cue | None = None
    """None until it is known to be a name or other talk."""
    opens: bool = False
    """Whether it opens a sentence, where a capital proves nothing."""
    spelled: bool = False
    doubtful: bool = False
    """A name only by its place in the sentence."""
    seat: str | None = None
    """The seated player who is called exactly this."""
    respelling: str | None = None
    """How the speaker went on to spell this name. Empty if that could not be followed."""

    @property
    def key(self) -> str:
        return key_of(self.text)


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    return fold(text).replace("'", "")


def read_words(text: str, seated: tuple[str, ...]) -> list[Word]:
    words = _unrepeated(_with_cues(_with_seats(_tokens(text), seated)))
    return _unrepeated([word for word in words if word.cue is not Cue.FILLER])


def _tokens(text: str) -> list[Word]:
    text = " ".join(text.replace("’", "'").split()[:MOST_WORDS]).replace("...", "…")
    text = _SLASH.sub(", ", _NUMBERING.sub(", ", text) if text.startswith(("1.", "1)")) else text)
    text = _BESIDE.sub(r"\2 of \1", _DOTTED_TITLE.sub(r"\1", text))
    text = _BROKEN_OFF.sub("", _STUTTER.sub("", _AND_AS_A_LETTER.sub(r"\1N", text)))
    words: list[Word] = []
    for token, spelled in join_letters(_TOKEN.findall(text)[:MOST_WORDS]):
        token = token.strip("\"'()") if "=" not in token else token
        opens = not words or words[-1].text in ".!?…"
        if token in _MARKS:
            words.append(Word(token, Cue.BREAK))
        elif token in ("&", "+"):
            words.append(Word(token, Cue.AND))
        elif (clitic := _CLITIC.fullmatch(token)) and not _is_in_a_cue(token, clitic[1]):
            words += [Word(clitic[1], opens=opens), Word(_CLITICS[clitic[2].lower()])]
        elif (parts := tuple(key_of(token).split("-"))) in CUES and len(parts) > 1:
            words += map(Word, parts)
        elif token:
            words.append(Word(token, opens=opens, spelled=spelled))
    return words


def _is_in_a_cue(token: str, stem: str) -> bool:
    """ "It's" is one cue, but "name's" and "we'll" are read as two words."""
    return key_of(token) in _CONTRACTIONS and key_of(stem) != "name"


_CONTRACTIONS = frozenset(
    {"its", "thats", "theres", "heres", "wheres", "whats", "whos", "hes", "shes", "lets", "itll", "ill", "id", "gods"}
    | {"fucks", "nobodys", "ones", "youll"}
)


def _with_seats(words: list[Word], seated: tuple[str, ...]) -> list[Word]:
    """A seated name is one word, however many it has."""
    seats = {tuple(map(key_of, name.replace(".", " ").split())): name for name in seated}
    longest = max(map(len, seats), default=0)
    keys, found, at = [word.key for word in words], [], 0
    while at < len(words):
        size = next((size for size in range(longest, 0, -1) if tuple(keys[at : at + size]) in seats), 0)
        if size and not (size == 1 and (keys[at],) in CUES and words[at].text.islower()):
            text = " ".join(word.text for word in words[at : at + size])
            found.append(replace(words[at], text=text, cue=Cue.NAME, seat=seats[tuple(keys[at : at + size])]))
        elif keys[at].endswith("s") and (seat := seats.get((keys[at][:-1],))) and _goes_on(keys[at + 1 : at + 2]):
            found += [Word(seat, Cue.NAME, seat=seat), Word("s")]
        else:
            found.append(words[at])
        at += size or 1
    return found


def _goes_on(following: list[str]) -> bool:
    """ "Grandmas not playing" has lost an apostrophe; "Jame, James and Tom" has not."""
    return CUES.get(tuple(following)) not in (None, Cue.AND, Cue.BREAK, Cue.IS)


def _with_cues(words: list[Word]) -> list[Word]:
    keys = ["" if word.cue or word.spelled else word.key for word in words]
    found, at = [], 0
    while at < len(words):
        sizes = range(min(LONGEST_CUE_WORDS, len(words) - at), 0, -1)
        if size := next((size for size in sizes if tuple(keys[at : at + size]) in CUES), 0):
            text = " ".join(word.text for word in words[at : at + size])
            found.append(replace(words[at], text=text, cue=CUES[tuple(keys[at : at + size])]))
        else:
            found.append(words[at])
        at += size or 1
    return found


def _unrepeated(words: list[Word]) -> list[Word]:
    """Without "and and", "Tom Tom", or the commas that fillers leave behind."""
    kept: list[Word] = []
    for word in words:
        if word.cue is Cue.BREAK and (not kept or kept[-1].cue is Cue.BREAK):
            continue
        if not kept or word.key != kept[-1].key or word.spelled:
            kept.append(word)
    return kept
