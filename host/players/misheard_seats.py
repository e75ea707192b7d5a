"""A seated name that was written as other words, where a correction has room for nothing else: "Take his off"."""

import re

from rapidfuzz.distance import Levenshtein

from host.players.cues import CUES, everyday_words
from host.players.given_names import is_likely_name, is_odd_name
from host.players.sentence import key_of
from voice.phonetics.likeness import distance

_SLOT = r"(?P<slot>[\w'-]{1,20}?(?:,? [\w'-]{1,20}?){0,2}?)"
_OPENING = r"^(?:no[,.]? )?"
_DROPS = (
    re.compile(rf"{_OPENING}take,? {_SLOT},? off\W*$", re.IGNORECASE),
    re.compile(rf"{_OPENING}(?:there's no|we don't have an?|remove),? {_SLOT}\W*$", re.IGNORECASE),
)
_FRAMES = _DROPS + tuple(
    re.compile(frame, re.IGNORECASE)
    for frame in (
        rf"{_OPENING}{_SLOT}(?:'s| is| his|(?=,? not)),? not playing\W*$",
        rf"{_OPENING}{_SLOT},? should be\b",
        rf"{_OPENING}change,? {_SLOT},? to\b",
        rf"{_OPENING}not {_SLOT}[,.] (?=it's|(?-i:[A-Z]))",
        rf"{_OPENING}(?:it's|I said),? .*, not {_SLOT}\W*$",
    )
)
_TAKE = re.compile(rf"{_OPENING}take,? {_SLOT}\W*$", re.IGNORECASE)
_SUBJECTS = frozenset({"i", "he", "she", "we", "they"})
"""Nobody says "take she off", so there these are misheard names."""

# Sound distances, from 0 for the same sound to 1 for nothing in common.
_FROM_A_LISTED_NAME = 0.34
_FROM_AN_ODD_NAME = 0.45
"""A name on no list was probably misheard, and is seldom written the same way twice."""
_EVERYDAY_WORDS_FROM_AN_ODD_NAME = 0.34


def with_seats_restored(text: str, seated: tuple[str, ...]) -> str:
    if not seated:
        return text
    for frame in _FRAMES:
        if found := frame.search(text):
            seat = _seat_meant(found["slot"], seated, is_object=frame in _DROPS)
            return text[: found.start("slot")] + seat + text[found.end("slot") :] if seat else text
    return _with_off_restored(text, seated)


def _seat_meant(words: str, seated: tuple[str, ...], *, is_object: bool) -> str | None:
    seat = min(seated, key=lambda name: _gap(words, name))
    keys = key_of(words).replace(",", "").split()
    if keys == key_of(seat).split():
        return seat
    if any(key_of(name) in keys for name in seated):
        return None
    everyday = all((key,) in CUES or key in everyday_words() for key in keys)
    everyday = everyday and not (is_object and words.lower() in _SUBJECTS)
    if is_odd_name(seat):
        within = _EVERYDAY_WORDS_FROM_AN_ODD_NAME if everyday else _FROM_AN_ODD_NAME
    elif everyday or (words.istitle() and is_likely_name(words)):
        return None
    else:
        within = _FROM_A_LISTED_NAME
    return seat if _gap(words, seat) <= within else None


def _gap(words: str, name: str) -> float:
    """The letters count too, since the dictionary reads some short names as initials."""
    return min(distance(words, name), Levenshtein.normalized_distance(key_of(words), key_of(name)))


def _with_off_restored(text: str, seated: tuple[str, ...]) -> str:
    """The last word runs into the name, or becomes another: "Take Kimov", "Take Sarah, Ralph"."""
    if found := _TAKE.search(text):
        rest = found["slot"]
        seat = min(seated, key=lambda name: distance(rest, f"{name} off"))
        within = _FROM_AN_ODD_NAME if is_odd_name(seat) else _FROM_A_LISTED_NAME
        if distance(rest, f"{seat} off") <= within and not rest.islower():
            return f"Take {seat} off."
    return text
