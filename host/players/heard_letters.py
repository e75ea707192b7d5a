"""The letters that end a spoken sentence. A recogniser groups them oddly, drops one, or stops before the last."""

import re

from host.players.cues import CUES
from host.players.given_names import is_likely_name, likely_names
from host.players.sentence import key_of
from voice.phonetics.likeness import distance

_LETTERS = re.compile(r"(?<![\w'-])(?:(?:[A-Z]{1,12}|8)(?:[-., ]{1,3}|$)){2,24}$")
_LIKE_SPELLED = re.compile(r",? \b(?:Sp[ae]l+[dt]?|Sp[ae]n[dt]|Spelled|[Ss]m[ei]lled|[Ss]p[io]i?l+ed|speld)[.,]? $")
_FEWEST_LETTERS = 3
"""Fewer may be initials."""
_MOST_LETTERS_CUT_OFF = 4
_RHYMING_LETTERS = ("bcdegptvz", "mn", "fsx", "ahjk", "iy", "qu")

# Sound distances, from 0 for the same sound to 1 for nothing in common.
_SAID_SO = 0.4
"""A listed name may be this far from the name that was said before the letters."""
_CLEARLY_NEARER = 0.1


def with_letters_mended(text: str, seated: tuple[str, ...]) -> str:
    row = _LETTERS.search(text)
    if row is None or text[: row.start()].endswith("double "):
        return text
    lead, letters = text[: row.start()], _letters_of(row[0])
    groups = [_letters_of(group) for group in row[0].split(",")]
    singles = re.findall(r"\b[A-Z]\b", row[0])
    if len(letters) < _FEWEST_LETTERS or len(singles) < 2 or (len(groups) > 1 and all(map(is_likely_name, groups))):
        return text
    lead, cut_off = _LIKE_SPELLED.sub(" spelled ", lead), row[0].endswith(("-", ","))
    said = [word for word in re.findall(r"[\w']+", lead) if (key_of(word),) not in CUES]
    meant = _listed_name(letters, said[-1], cut_off) if said else None
    # Whoever spells it the same way again means just those letters.
    if meant and meant not in map(key_of, seated):
        letters = meant
    elif row[0].endswith("-") and len(letters) == _FEWEST_LETTERS and not is_likely_name(letters):
        return text  # It was broken off too soon to be worth reading back.
    return f"{lead}{'-'.join(letters.upper())}."


def _letters_of(row: str) -> str:
    return re.sub(r"\W", "", row).replace("8", "a").lower()


def _listed_name(letters: str, said: str, cut_off: bool) -> str | None:
    """One that is a slip away from the letters, and sounds more like what was said than they do."""
    if is_likely_name(letters) and not cut_off:
        return None
    near = [name for name in _slips_from(letters) if is_likely_name(name)]
    if cut_off:
        start, longest = letters.title(), len(letters) + _MOST_LETTERS_CUT_OFF
        near += [name.lower() for name in likely_names() if name.startswith(start) and len(name) <= longest]
    best = min(near, key=lambda name: (distance(name, said), -likely_names()[name.title()]), default=None)
    bar = _SAID_SO if cut_off and not is_likely_name(letters) else distance(letters, said) - _CLEARLY_NEARER
    return best if best and distance(best, said) <= min(bar, _SAID_SO) else None


def _slips_from(letters: str) -> list[str]:
    """With one letter more, or one changed for a letter that rhymes with it."""
    places = range(len(letters) + 1)
    longer = [letters[:at] + letter + letters[at:] for at in places for letter in "abcdefghijklmnopqrstuvwxyz"]
    changed = [
        letters[:at] + other + letters[at + 1 :]
        for at, letter in enumerate(letters)
        for rhymes in _RHYMING_LETTERS
        if letter in rhymes
        for other in rhymes.replace(letter, "")
    ]
    return longer + changed
