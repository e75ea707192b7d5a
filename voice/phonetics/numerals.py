"""Roman numerals, told from the letters and words that look like them."""

import re

from voice.phonetics.dictionary import look_up
from voice.phonetics.spelling import fold, number_words, ordinal_words

_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_WELL_FORMED = re.compile("m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_RULERS = (
    "alexander alfonso amenhotep benedict boniface carlos catherine charles christian clement constantine darius "
    "edward elizabeth felipe ferdinand francis frederick george gregory gustav harald harold henri henry innocent "
    "isabella ivan james john leo leopold louis ludwig mary mehmed napoleon nicholas otto paul peter philip pius "
    "ptolemy rameses ramesses ramses richard thutmose urban victor wilhelm william xerxes"
)
_COUNTED = (
    "act apollo book bowl chapter civilisation civilization class episode fantasy gemini grade level mark olympiad "
    "part phase rambo rocky saturn scene section stage title trek type vatican vol volume war wars"
)
_RULER_NAMES, _COUNTED_THINGS = frozenset(_RULERS.split()), frozenset(_COUNTED.split())
_NAMES = ("Vi", "Xi")
_OFTEN_LETTERS = ("iv", "xx", "xxx")
_NEVER_A_WORD_LETTERS = 4  # DC and MCC are initials, but MMXX is a year


def numeral_readings(letters: str, before: str) -> list[str]:
    """The ways to say `letters` after the word `before`, the usual first. None for what is no numeral."""
    numeral, previous = letters.lower(), fold(before)
    if not _WELL_FORMED.fullmatch(numeral) or letters in _NAMES:
        return []
    values = [_VALUES[letter] for letter in numeral]
    number = sum(-one if one < after else one for one, after in zip(values, [*values[1:], 0], strict=True))
    cardinal, ordinal = number_words(number), ordinal_words(number)
    small, spelled = set(numeral) <= set("ivx"), " ".join(letters.upper())
    as_letters = [spelled] if len(numeral) == 1 or not small or numeral in _OFTEN_LETTERS else []
    if previous in _RULER_NAMES and small:
        return [f"the {ordinal}", ordinal, cardinal, *as_letters]
    ways = [cardinal, f"the {ordinal}"]
    if previous in _COUNTED_THINGS and (small or (letters.isupper() and len(letters) > 1)):
        return [*ways, *as_letters]
    if numeral == "v" and previous:  # a letter or "versus" as often as a five
        return [letters, cardinal, "versus"]
    if len(numeral) == 1:
        return []
    if not small:
        return ways if len(numeral) >= _NEVER_A_WORD_LETTERS and letters.isupper() else []
    if look_up(numeral) and not letters.isupper():
        return [letters, *ways] if previous else []
    return [*ways, *as_letters] if before.istitle() else [*as_letters, *ways]
