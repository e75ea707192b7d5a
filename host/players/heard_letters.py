"""The letters that end a spoken sentence. A recogniser groups them oddly, drops one, or stops before the last."""

import re
from functools import cache
from itertools import takewhile

from host.players.cues import CUES, everyday_words
from host.players.given_names import is_likely_name, likely_names
from host.players.sentence import key_of
from host.players.spelling import LETTER_NAMES
from voice.phonetics.likeness import distance

_LETTERS = re.compile(r"(?<![\w'-])(?:(?:[A-Z]{1,12}|8)(?:[-., ]{1,3}|$)){2,24}$")
_LIKE_SPELLED = re.compile(r",? \b(?:Sp[ae]l+[dt]?|Sp[ae]n[dt]|Spelled|[Ss]m[ei]lled|[Ss]p[io]i?l+ed|speld)[.,]? $")
_LETTER_WORDS = {**LETTER_NAMES, "bea": "b", "be": "b", "sea": "c", "elle": "l", "aye": "i"}
_FEWEST_LETTERS = 3
"""Fewer may be initials."""
_MOST_LETTERS_CUT_OFF = 4
_RHYMES_WITH_E = "bdpv"
_RHYMING_LETTERS = ("bcdegptvz", "mn", "fsx", "ahjk", "iy", "qu")

# Sound distances, from 0 for the same sound to 1 for nothing in common.
_SAID_SO = 0.4
"""A listed name may be this far from the name that was said before the letters."""
_BETTER_THAN_A_STUMP = 0.6
_CLEARLY_NEARER = 0.1


def with_letters_mended(text: str, seated: tuple[str, ...]) -> str:
    text = _with_letters_for_words(text)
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
    letters = _with_es_restored(letters, said[-1]) if said else letters
    meant = _listed_name(letters, said[-1], cut_off) if said else None
    # Whoever spells it the same way again means just those letters.
    if meant and meant not in map(key_of, seated):
        letters = meant
    elif row[0].endswith("-") and len(letters) == _FEWEST_LETTERS and not is_likely_name(letters):
        return text  # It was broken off too soon to be worth reading back.
    return f"{lead}{'-'.join(letters.upper())}."


def closing_letters(text: str) -> str | None:
    """Of a mended text, the letters alone, unless they spell an everyday word: "It's time for B-E-D"."""
    row = re.search(r"(?:[A-Z]-){2,}[A-Z]\.$", text)
    return row[0] if row and _letters_of(row[0]) not in everyday_words() else None


def _with_letters_for_words(text: str) -> str:
    """ "It's Bobby, Bea, you, Bea, Bea, Aunt" is B, U, B, B and one more that was lost."""
    parts = [part.strip() for part in re.split(r"[,.]", text.rstrip(",. "))]
    letters = [part.lower() if len(part) == 1 else _LETTER_WORDS.get(part.lower()) for part in parts]
    lost = letters[-1] is None and " " not in parts[-1]
    row = list(takewhile(bool, reversed(letters[:-1] if lost else letters)))[::-1]
    start = len(parts) - lost - len(row)
    words = parts[start : start + len(row)]
    # Jay, Kay and Dee may be three players, but not with "you" among them, nor twice over.
    are_players = len(set(words)) == len(words) and all(map(is_likely_name, words))
    if len(row) < _FEWEST_LETTERS or are_players or sum(len(word) > 1 for word in words) < (2 if lost else 1):
        return text
    ending = "-" if lost or text.endswith(",") else "."
    return ", ".join([*parts[:start], "-".join(map(str, row)).upper()]) + ending


def _letters_of(row: str) -> str:
    return re.sub(r"\W", "", row).replace("8", "a").lower()


def _with_es_restored(letters: str, said: str) -> str:
    """An E may be heard as a letter that rhymes with it, in a place where no name has one: K B I S H A."""
    edged = f" {letters} "
    for at, letter in enumerate(letters[1:], 1):
        impossible = not {edged[at - 1 : at + 2], edged[at : at + 3]} <= _runs_of_three()
        if letter in _RHYMES_WITH_E and letter not in said.lower() and letters[at - 1] not in "aeiouy" and impossible:
            return f"{letters[:at]}e{letters[at + 1 :]}"
    return letters


@cache
def _runs_of_three() -> frozenset[str]:
    """The letters that stand together in listed names. A space is either end."""
    edged = [f" {name.lower()} " for name in likely_names()]
    return frozenset(name[at : at + 3] for name in edged for at in range(len(name) - 2))


def _listed_name(letters: str, said: str, cut_off: bool) -> str | None:
    """One that is a slip away from the letters, and sounds more like what was said than they do."""
    if is_likely_name(letters) and not cut_off:
        return None
    near = [] if cut_off else [name for name in _slips_from(letters) if is_likely_name(name)]
    if cut_off:
        start, longest = letters.title(), len(letters) + _MOST_LETTERS_CUT_OFF
        near += [name.lower() for name in likely_names() if name.startswith(start) and len(name) <= longest]
    best = min(near, key=lambda name: (distance(name, said), -likely_names().get(name.title(), 0)), default=None)
    if cut_off and not is_likely_name(letters):
        bar = _BETTER_THAN_A_STUMP if len(letters) == _FEWEST_LETTERS else _SAID_SO
    else:
        bar = min(distance(letters, said) - _CLEARLY_NEARER, _SAID_SO)
    return best if best and distance(best, said) <= bar else None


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
