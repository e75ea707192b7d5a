"""From writing to plain words: case, accents, digits and British spellings."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import combinations

from unicode_rbnf import RbnfEngine

from voice.phonetics.dictionary import look_up

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBERS |= {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
ABBREVIATIONS = {"dr": "doctor", "mr": "mister", "mrs": "missus", "ms": "miz", "st": "saint", "mt": "mount"}
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "`": "'", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ı": "i", "&": " and "}
)
_LONGEST_NUMBER_DIGITS = 9
_YEARS = (range(1100, 2000), range(2010, 2100))  # those that are read in two pairs
# British spelling, then American.
_RESPELLINGS = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=\w{2}[iy])s(?=e|ing|abl|ation)": "z", r"(?<=\w{2})our": "or",
        r"(?<=[bcghtv])re(?=$|s$|[^aeiouysd])": "er",
        r"(?<=[bcghtv])r(?=ed$|ing$)": "er", r"[ao]e(?=\w{2})": "e", r"(?<=\w{2}[aeiou])ll(?=[eio])": "l",
        r"(?<=\w{2}[aio])l(?=s?$|ment|ful)": "ll", r"(?<=[ei][np])c(?=e)": "s", r"(?<=og)ue": "", r"(?<=gram)me": "",
        "chequ(?=er)|cheque": "check", "(?<=g)eing": "ing", "moustach": "mustach",
        "draught": "draft", "plough": "plow", "gaol": "jail", "moul": "mol", "sceptic": "skeptic",
        "pyjama": "pajama", "sulph": "sulf", "^kerb": "curb", "^cos(?=[iy])": "coz", "^aero(?=plane|foil)": "air",
        "^grey": "gray", "yogh?o?urt": "yogurt", "ellery": "elry", "(?<=practi)s": "c", "storey": "story",
        "omelette": "omelet",
    }.items()
]  # fmt: skip
_MAY_BE_BRITISH = re.compile("|".join(british.pattern for british, _ in _RESPELLINGS))
# The dictionary has both spellings of these, and sounds them differently.
_IN_BOTH = {
    "tyre": "tire", "tyres": "tires", "aluminium": "aluminum", "colouring": "coloring", "odours": "odors",
    "marvelled": "marveled", "worshipping": "worshiping",
}  # fmt: skip


def fold(text: str) -> str:
    """Lower case, without accents or curly apostrophes."""
    if text.isascii():
        return text.lower().translate(_PLAIN)
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(maxsize=2048)
def number_words(number: int) -> str:
    if number > 1000 and number % 1000:  # in two halves, which are more often in the cache
        return f"{number_words(number - number % 1000)} {number_words(number % 1000)}"
    return _speller().format_number(number).text.replace("-", " ")


def ordinal_words(number: int) -> str:
    return _speller().format_number(number, ruleset_names=["spellout-ordinal"]).text.replace("-", " ")


def digit_by_digit(digits: str) -> list[str]:
    plainly = " ".join(number_words(int(digit)) for digit in digits)
    with_oh = plainly.replace("zero", "oh")
    if digits.startswith("00"):
        return [with_oh.replace("oh oh", "double oh"), plainly, with_oh]
    return [plainly, plainly if "00" in digits else with_oh]  # oh oh would run together, and make 1300 sound as 130


def quantities(digits: str) -> list[str]:
    """The ways to say how many: one hundred one, a hundred and one."""
    if len(digits) > _LONGEST_NUMBER_DIGITS:
        return digit_by_digit(digits)
    number = int(digits)
    ways = [number_words(number)]
    if number > 100 and (units := number % 100):
        ways.append(f"{number_words(number - units)} and {number_words(units)}")
    if 1000 < number < 10_000 and number % 1000 and not number % 100:
        ways.append(f"{number_words(number // 100)} hundred")
    if number >= 100 and ways[0].startswith("one "):
        ways += [start + way[4:] for way in ways[:2] if way.startswith("one ") for start in ("a ", "")]
    return ways


def in_pairs(high: int, low: int) -> str:
    """As years, prices and times are said: nineteen oh five."""
    return f"{number_words(high)} {'hundred' if not low else ('oh ' if low < 10 else '') + number_words(low)}"


def digit_readings(digits: str) -> list[str]:
    """The ways to read out digits, the usual first: 1984 is a year, a number or four digits."""
    if len(digits) > 1 and not int(digits[0]):
        return digit_by_digit(digits)
    ways = quantities(digits)
    if len(digits) in (3, 4):
        ways.insert(0 if any(int(digits) in years for years in _YEARS) else 1, in_pairs(*divmod(int(digits), 100)))
    return ways + digit_by_digit(digits) if len(digits) > 2 else ways


def american(word: str, *, known: bool) -> str | None:
    """The dictionary's spelling of a British word. One that is `known` to it is left alone: four is not for."""
    if known:
        return _IN_BOTH.get(word)
    if not _MAY_BE_BRITISH.search(word):
        return None
    fitting = [rule for rule in _RESPELLINGS if rule[0].search(word)]
    for rules in (*combinations(fitting, 1), *combinations(fitting, 2)):
        respelled = word
        for british, instead in rules:
            respelled = british.sub(instead, respelled)
        if look_up(respelled) or look_up(respelled.removesuffix("s")):
            return respelled
    return None


def plain_words(text: str) -> list[str]:
    """The words and runs of digits in `text`: R2-D2 is r, 2, d, 2."""
    words = re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:'[^\W\d_]+)*", fold(text))
    return [ABBREVIATIONS.get(word, word) for word in words]
