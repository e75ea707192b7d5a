"""The ways in which people say what is written. Voices, matching and recognisers all take them from here.

A text is cut into stretches. Most are said as they stand, and the rest have several readings, the usual one first.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from voice.phonetics import amounts
from voice.phonetics.dictionary import look_up
from voice.phonetics.numerals import numeral_readings
from voice.phonetics.spelling import digit_readings, ordinal_words, plain_words

Found = re.Match[str]
Readings = Sequence[str]

_MOST_WAYS = 40
_SYMBOLS = {
    "&": ("and",), "+": ("plus", "and"), "@": ("at",), "=": ("equals", "is"), "%": ("percent",), "°": ("degrees",),
    "×": ("times", "by"), "÷": ("divided by",), "¢": ("cents",), "#": ("hash", "hashtag", ""),
    **{sign: (nouns.split(":")[0], "") for sign, nouns in amounts.CURRENCIES.items()},
}  # fmt: skip
SYMBOLS = "".join(_SYMBOLS).replace("&", "")
"""Those that are said, though they are no words."""
_BEFORE_A_NAME = {
    "dr": ("doctor", "drive"), "st": ("saint", "street"), "mr": ("mister",), "mrs": ("missus",), "ms": ("miz", "M.S."),
    "mt": ("mount",), "prof": ("professor", "prof"), "capt": ("captain",), "sgt": ("sergeant",), "lt": ("lieutenant",),
    "ft": ("fort", "featuring", "feet"), "vs": ("versus", "V.S.", "V"), "vol": ("volume", "vol"),
}  # fmt: skip
_AFTER_A_NAME = {
    "dr": ("drive", "doctor"), "st": ("street", "saint"), "jr": ("junior", "J.R."), "sr": ("senior",),
    "rd": ("road",), "ave": ("avenue", "ave"), "blvd": ("boulevard",), "ltd": ("limited",), "dept": ("department",),
    "bros": ("brothers", "bros"), "inc": ("inc", "incorporated"), "etc": ("et cetera",), "xmas": ("Christmas", "X mas"),
}  # fmt: skip
_NOTE = re.compile(r"\s*(?:\((?!(?<=\d\()\w\))[^()]*\)|\[[^\[\]]*\])")  # the k of 401(k) is no note
_TAGGED = re.compile(r"<([a-z]+)>([^<>]*\w[^<>]*)</\1>", re.IGNORECASE)
_TOLD_APART = re.compile(r" \w\.?$|[(\[]")
_UNSAID = ("So", "Sk", "Me", "Cf")  # emoji and their trimmings, and marks such as ™
_LETTER = r"[^\W\d_]"
_DOLLAR_FOR_S = re.compile(rf"(?<={_LETTER})\$(?={_LETTER})")  # Ke$ha
_CURRENCY = f"[{''.join(amounts.CURRENCIES)}]"
_HALF_OF_DAY = r" ?(?P<half>[ap])(?:\.m\b\.?|m\b)"


def _word_before(found: Found) -> str:
    """With nothing but a space between."""
    before = re.search(r"([\w']+)[ -]$", found.string[: found.start()])
    return before[1] if before else ""


def _describes(found: Found) -> bool:
    """Whether a noun seems to follow: a $5 note, but $5 for a note."""
    return bool(re.match(r"[ -](?!(?:an?|and|or|for|per|off?|in|to|each|is|was)\b)\w", found.string[found.end() :]))


def _money(found: Found) -> Readings:
    scale = (found.groupdict().get("scale") or "").lower()
    return amounts.money(found["sign"], found["amount"], scale, describes=_describes(found))


def _time(found: Found) -> Readings:
    return amounts.time_of_day(int(found["hours"]), int(found.groupdict().get("minutes") or 0), found["half"] or "")


def _abbreviation(found: Found) -> Readings:
    short, before, rest = found[1].lower(), _word_before(found), found.string[found.end() :]
    follows_a_name = (before[:1].isupper() or before[:1].isdecimal()) and "'" not in before
    leads_a_name = re.match(r" ?\w", rest) and (not follows_a_name or before.lower() in ("mount", "mt", "the"))
    if short in _BEFORE_A_NAME and (leads_a_name or short not in _AFTER_A_NAME):
        return _BEFORE_A_NAME[short]
    if short == "ave" and not before:
        return ()
    ends_a_sentence = found[0].endswith(".") and not re.match(r" ?[a-z,']", rest)
    return [way + "." * ends_a_sentence for way in _AFTER_A_NAME[short]]


def _initials(found: Found) -> Readings:
    """With no space between them, a voice says A. A. as letters, and takes no breath."""
    return [found[0].replace(" ", "")]


def _capitals(found: Found) -> Readings:
    return () if look_up(found[0].lower()) else (found[0], " ".join(found[0]))


def _ordinal(found: Found) -> Readings:
    words = ordinal_words(int(found[1]))
    return words, words.removeprefix("one ")


def _digits(found: Found) -> Readings:
    return digit_readings(found[0])


# Of those that begin at one place, the first that has a reading wins.
_PATTERNS: dict[str, Callable[[Found], Readings]] = {
    rf"(?P<sign>{_CURRENCY}) ?(?P<amount>{amounts.NUMBER})(?: ?(?P<scale>{'|'.join(amounts.SCALES)})\b)?": _money,
    rf"(?P<amount>{amounts.NUMBER})(?P<sign>{_CURRENCY}| €)(?! ?\d)": _money,
    rf"(?P<hours>[01]?\d|2[0-4]):(?P<minutes>[0-5]\d)(?!\d)(?:{_HALF_OF_DAY})?": _time,
    rf"(?P<hours>1[0-2]|[1-9])(?:\.(?P<minutes>[0-5]\d))?{_HALF_OF_DAY}": _time,
    r"(?:(\d{1,3}) )?(\d{1,2})[/⁄](\d{1,3})(?![\d/])": lambda f: amounts.fraction(f[1] or "", int(f[2]), int(f[3])),
    rf"({amounts.NUMBER}) ?({'|'.join(amounts.UNITS)})(?!(?<={_LETTER})\w)": lambda f: amounts.measure(
        f[1], f[2].lower(), describes=_describes(f)
    ),
    r"(\d{1,9})(?:st|nd|rd|th)\b": _ordinal,
    r"(\d+)'?s\b": lambda f: amounts.plural(f[1]),
    r"\d+\.\d+(?:\.\d+)+": lambda f: [" dot ".join(digit_readings(part)[0] for part in f[0].split("."))],
    amounts.NUMBER: lambda f: () if f[0].isdecimal() else amounts.number(f[0]),
    r"\d+": _digits,
    r"""(?<![^\s"'(\[])[-−](?=\d)""": lambda f: ("minus", "negative"),
    r"(?<=\d)[-–](?=\d)": lambda f: ("", "to"),
    r"(?<=\d) ?x ?(?=\d)": lambda f: ("by", "times", "X"),
    r"(?:#|\bno\.) ?(?=\d)": lambda f: ("number", "hashtag" if "#" in f[0] else "no"),
    r"(?<=\b[a-g])#|♯": lambda f: ("sharp", "hash"),
    r"#(?=\w)": lambda f: ("hashtag", "", "hash"),
    f"[{''.join(_SYMBOLS)}]": lambda f: _SYMBOLS[f[0]],
    r"(?<=\w)\.(?=(?:com|org|net|co|uk|io)\b)": lambda f: ("dot", ""),
    r"(?<=\w )'?n'?(?= \w)|(?<=\w)['-]n['-](?=\w)": lambda f: ("N", "and") if f[0] == "N" else ("and", "N"),
    r"\bww ?(?:(1|i)|2|ii)\b": lambda f: [f"{war} {'one' if f[1] else 'two'}" for war in ("World War", "W W")],
    rf"\b({'|'.join(_BEFORE_A_NAME | _AFTER_A_NAME)})\b(?!'t)\.?": _abbreviation,
    r"(?-i:\b[A-Z]\.(?: [A-Z]\.)+)": _initials,
    r"(?-i:(?<![\w'])[ivxlcdmIVXLCDM]+)(?!\w|'(?!s\b)\w)": lambda f: numeral_readings(f[0], _word_before(f)),
    r"(?-i:\b[A-Z]{4,6}\b)": _capitals,
}
_RULES = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _PATTERNS.items()]
_PLAIN_WORDS = re.compile("[A-Z]?[a-z]+(?: [A-Z]?[a-z]+)*")
_NOT_PLAIN = re.compile(f"(?i:[ivxlcdm]+|no?|wwi*|{'|'.join(_BEFORE_A_NAME | _AFTER_A_NAME)})")
# Trying every rule at every word would be slow, so only these places are looked at.
_PLACES = re.compile(
    rf"\d+|(?<!{_LETTER}){_NOT_PLAIN.pattern}(?!{_LETTER})"
    rf"|\b[A-Z](?=\.|[A-Z]{{3}})|[{''.join(_SYMBOLS)}♯−]|[-–.'](?=\w)| (?=x ?\d)"
)


def _without_pictures(text: str) -> str:
    if text.isascii():
        return text
    kept = (
        " " if unicodedata.category(each) in _UNSAID and each not in "°℃℉♯´" else each
        for each in re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", text).replace("\ufe0f", "").replace("’", "'")
    )
    return unicodedata.normalize("NFKC", "".join(kept))


def _stretches(text: str, *, bare_numbers: bool = True) -> list[Readings]:
    text = _DOLLAR_FOR_S.sub("s", _without_pictures(text))
    stretches: list[Readings] = []
    done = 0
    for place in _PLACES.finditer(text):
        for pattern, read in _RULES if place.start() >= done else ():
            if (found := pattern.match(text, place.start())) and (readings := read(found)):
                if not bare_numbers and read is _digits and _is_a_count(found):
                    break
                stretches += [(text[done : found.start()],), [f" {way} " for way in dict.fromkeys(readings)]]
                done = found.end()
                break
    return [*stretches, (text[done:],)]


def _is_plain(text: str) -> bool:
    """Most texts are, and need no rules."""
    return bool(_PLAIN_WORDS.fullmatch(text)) and not any(map(_NOT_PLAIN.fullmatch, text.split()))


def _is_a_count(found: Found) -> bool:
    around = found.string[max(0, found.start() - 1) : found.end() + 1]
    return not re.search(_LETTER, around) and (found[0] == "0" or found[0][0] != "0")


def _joined(readings: Sequence[str]) -> str:
    text = re.sub(r" *- +| +-(?=\w)", " ", "".join(readings)) if len(readings) > 1 else readings[0]
    return re.sub(r" (?=[,.;:?!]|'s\b)", "", " ".join(text.split()))


def _choices(stretches: Sequence[Readings]) -> Iterator[list[str]]:
    """Those that depart least from the usual come first."""
    open_places = [at for at, readings in enumerate(stretches) if len(readings) > 1]
    for departures in range(len(open_places) + 1):
        for places in combinations(open_places, departures):
            yield from map(
                list, product(*(each[1:] if at in places else each[:1] for at, each in enumerate(stretches)))
            )


@lru_cache(maxsize=16_384)
def ways_to_say(text: str) -> tuple[str, ...]:
    """In plain words, the usual way first. None if there is nothing to say."""
    if _is_plain(text):
        return (text.lower(),)
    ways = (
        " ".join(plain_words("".join(choice).replace(" 's", "'s")))
        for choice in islice(_choices(_stretches(text)), _MOST_WAYS)
    )
    return tuple(dict.fromkeys(filter(None, ways)))


def without_note(entry: str) -> str:
    """ "bat" for "bat (animal)" and "<b>bat</b>". An entry that is all in brackets is no note."""
    entry = _TAGGED.sub(r"\2", entry)
    if "(" not in entry and "[" not in entry:
        return entry
    bare = _NOTE.sub("", entry).strip()
    return bare if any(map(str.isalnum, bare)) else entry


def as_transcribed(entry: str) -> str:
    """What a recogniser could write of an entry: no note, and no emoji."""
    return " ".join(_without_pictures(without_note(entry)).split())


def entry_aloud(entry: str) -> str:
    """For a voice to read."""
    return _joined([readings[0] for readings in _stretches(without_note(entry))])


def line_aloud(line: str, names: Collection[str] = ()) -> str:
    """The same for a line that may hold entries. A bare number is left to the voice: it may be a score, not a year.

    What tells two people's `names` apart is kept: Peter V is no king, and Sam (tall) has no note.
    """
    for name in filter(_TOLD_APART.search, names):
        before, found, after = line.partition(name)
        if found and not after[:1].isalnum():
            return _joined([f"{line_aloud(before, names)} {name} {line_aloud(after, names)}"])
    return _joined([readings[0] for readings in _stretches(without_note(line), bare_numbers=False)])
