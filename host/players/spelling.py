"""Names spelled out, wholly ("P R I Y A") or in part ("Sara with no H")."""

import re
from collections.abc import Iterator, Sequence

from host.players.given_names import is_given_name
from voice.phonetics.likeness import distance

_FEWEST_LETTERS = 2
_FEWEST_LETTER_NAMES = 3
"""Words such as "are" and "why" are letters only in a row of so many."""
_SAME_NAME_DISTANCE = 0.25
"""A change of letters that alters the sound by more has been put in the wrong place."""
LETTER_NAMES = {
    "ay": "a", "bee": "b", "see": "c", "cee": "c", "dee": "d", "ee": "e", "eff": "f", "gee": "g", "aitch": "h",
    "eye": "i", "jay": "j", "kay": "k", "el": "l", "ell": "l", "em": "m", "en": "n", "oh": "o", "pee": "p", "pea": "p",
    "cue": "q", "are": "r", "ar": "r", "ess": "s", "tee": "t", "tea": "t", "you": "u", "vee": "v", "ex": "x",
    "why": "y", "zed": "z", "zee": "z",
}  # fmt: skip
_SPELLED_TITLES = ("auntie", "aunty", "aunt", "uncle", "cousin", "grandma", "grandpa", "granny")
_RUN_TOGETHER = re.compile(r"[^\W\d_](?:[-.][^\W\d_]){2,}|[^\W\d_]-[^\W\d_]")
_SOME = r"(?:(?:just |only )?(?P<{0}count>an?|the|one|a single|single|two|2|a double|double) )?(?P<{0}>{1})(?:'?s)?"
_LETTERS = r"[a-z](?:[- ][a-z]){0,2}|ph|ie|ey|ee|ck|ch"
_HINT = re.compile(
    rf"(?:\b(?:(?:it's|that's|but|spelled|spelt) )*(?:(?P<lacks>with no|without|there's no|no|drop|lose)"
    rf"|(?:starts |starting |ends |ending )?with|ends in|has|needs|(?=(?:two|one) )"
    rf"|(?<!\b[a-z], )(?<!\b[a-z] )(?=double [a-z](?!,? [a-z]\b))) ?\b"
    rf"{_SOME.format('letters', _LETTERS)}(?P<end> (?:at|on) the end)?(?: at the (?:start|beginning|front))?"
    rf"(?:,? (?:not|instead of|rather than) (?:with )?{_SOME.format('other', _LETTERS)})?)"
    r"(?: in(?: it)?\b| on\b)?(?=\s*(?:$|[,.;!?]|(?:and|not|then|please|but)\b)|(?<= in) |(?<= on) )",
    re.IGNORECASE,
)
_HINT_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"
_MOST_HINTS = 4


def join_letters(tokens: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """The tokens, with each row of letters made one. True marks those."""
    at = 0
    while at < len(tokens):
        letters, end = _letters_from(tokens, at)
        yield (_as_words(letters.lower()), True) if letters else (tokens[at], False)
        at = end if letters else at + 1


def _as_words(letters: str) -> str:
    """Nobody spells out the space in Aunt Sue."""
    for title in _SPELLED_TITLES:
        if letters.startswith(title) and is_given_name(letters[len(title) :]):
            return f"{title} {letters[len(title) :]}".title()
    return letters.title()


def _letters_from(tokens: Sequence[str], start: int) -> tuple[str, int]:
    if _RUN_TOGETHER.fullmatch(tokens[start]):
        return re.sub("[-.]", "", tokens[start]), start + 1
    letters, named, at, end = "", 0, start, start
    while at < len(tokens):
        token, following = tokens[at].lower(), [each.lower() for each in tokens[at + 1 : at + 3]]
        if token == "double" and following and _is_letter(following[0]):
            letters, at = letters + 2 * following[0], at + 2
        elif _is_letter(token):
            example = 2 if following[:1] == ["for"] else 3 if following == ["as", "in"] else 0
            letters, at = letters + token, at + 1 + example
        elif token in LETTER_NAMES:
            letters, named, at = letters + LETTER_NAMES[token], named + 1, at + 1
        elif letters and token in (",", ".", "-"):
            at += 1
            continue
        else:
            break
        end = at
    if named and (len(letters) < _FEWEST_LETTER_NAMES or not _are_letter_names(tokens[start:end], letters)):
        return "", start
    return (letters, end) if len(letters) >= _FEWEST_LETTERS else ("", start)


def _is_letter(token: str) -> bool:
    return len(token) == 1 and token.isascii() and token.isalpha()


def _are_letter_names(tokens: Sequence[str], letters: str) -> bool:
    """ "Jay, Kay, Dee" are three players, and the "oh" of "oh, J O N" is no letter."""
    mixed = not _is_letter(tokens[0]) and _is_letter(tokens[-1])
    return is_given_name(letters) or (not mixed and not any(map(is_given_name, tokens)) and len(letters) > 4)


def take_hints(text: str) -> tuple[str, list[re.Match[str]]]:
    """The text with a numbered mark in place of each remark such as "with no H", and the remarks."""
    hints: list[re.Match[str]] = []

    def mark(hint: re.Match[str]) -> str:
        if hint["letters"] == "I" and not hint["letterscount"] and not hint["lacks"]:
            return hint[0]
        hints.append(hint)
        return f" {_HINT_MARK}{len(hints) - 1} "

    return _HINT.sub(mark, text.replace(_HINT_MARK, ""), _MOST_HINTS), hints


def hint_number(token: str) -> int | None:
    return int(token[1:]) if token.startswith(_HINT_MARK) else None


def respelled(name: str, hint: re.Match[str]) -> str:
    """The name as the hint would have it. Empty if there is no telling."""
    old, letters = name.lower(), re.sub("[- ]", "", hint["letters"].lower())
    count, other = (hint["letterscount"] or "").lower(), re.sub("[- ]", "", (hint["other"] or "").lower())
    other = "" if other == letters else other
    if hint["lacks"]:
        ways = _swaps(old, letters, "") or [old]
    elif count in ("one", "single", "a single"):
        ways = [old.replace(2 * letters, letters)]
    elif count in ("two", "2", "double", "a double"):
        ways = [old] if old.count(letters) > 1 else _swaps(old, letters, 2 * letters)
    elif other and other in old and not (letters in old and is_given_name(old) and old.count(other) == 1):
        ways = _swaps(old, other, letters)
    elif old.endswith(letters) or (letters in old and not hint["end"]):
        ways = [old]
    else:
        spans = [(at, at + size) for at in range(len(old), -1, -1) for size in range(3) if at + size <= len(old)]
        ways = [old[:start] + letters + old[end:] for start, end in spans if end == len(old) or not hint["end"]]
    ways = [way for way in ways if way and distance(way, old) <= _SAME_NAME_DISTANCE]
    best = min(ways, key=lambda way: (not is_given_name(way), distance(way, old), len(way)), default="")
    return name if best == old and not name.islower() else best.title()


def _swaps(name: str, old: str, new: str) -> list[str]:
    """The name with one `old` changed, from the last to the first."""
    return [name[:at] + new + name[at + len(old) :] for at in range(len(name), -1, -1) if name.startswith(old, at)]
