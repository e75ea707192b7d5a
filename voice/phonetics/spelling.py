"""From writing to plain words: case, accents, abbreviations and digits."""

import re
import unicodedata
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBERS |= {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "nine": "ninth", "twelve": "twelfth"}
ABBREVIATIONS = {"dr": "doctor", "mr": "mister", "mrs": "missus", "ms": "miz", "st": "saint", "mt": "mount"}
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "`": "'", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ı": "i", "&": " and "}
)


def fold(text: str) -> str:
    """Lower case, without accents or curly apostrophes."""
    if text.isascii():
        return text.lower().translate(_PLAIN)
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(maxsize=1024)
def number_words(number: int) -> str:
    return _speller().format_number(number).text.replace("-", " ")


def digit_readings(digits: str) -> list[str]:
    """The ways to read out digits, perhaps with an ordinal's ending: 1984 is a number, a year or four digits."""
    if not digits.isdecimal():
        *head, last = digit_readings(digits[:-2])[0].split()
        return [" ".join([*head, _ORDINALS.get(last) or re.sub("t$", "", re.sub("y$", "ie", last)) + "th"])]
    one_by_one = " ".join(number_words(int(digit)) for digit in digits)
    if len(digits) > 9 or (len(digits) > 1 and int(digits[0]) == 0):
        return [one_by_one, one_by_one.replace("zero", "oh"), one_by_one.replace("zero zero", "double oh")]
    number = int(digits)
    readings = [number_words(number)]
    if 100 <= number < 10_000:
        pair = "hundred" if number % 100 == 0 else ("oh " if number % 100 < 10 else "") + number_words(number % 100)
        readings += [f"{number_words(number // 100)} {pair}", one_by_one, readings[0].removeprefix("one ")]
    return readings


def plain_words(text: str) -> list[str]:
    """The words and runs of digits in `text`: R2-D2 is r, 2, d, 2."""
    words = re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:'[^\W\d_]+)*", fold(text))
    return [ABBREVIATIONS.get(word, word) for word in words]
