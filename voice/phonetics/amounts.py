"""How numbers are said with what is written around them: money, measures, times, decimals and fractions.

Each function gives the ways to say one thing, the usual first.
"""

import re

from voice.phonetics.spelling import digit_by_digit, digit_readings, in_pairs, number_words, ordinal_words, quantities

NUMBER = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
CURRENCIES = {
    "$": "dollar:dollars buck:bucks", "£": "pound:pounds quid:quid", "€": "euro:euros", "¥": "yen:yen",
    "₹": "rupee:rupees",
}  # fmt: skip
_SMALL_CHANGE = {"$": "cent:cents", "£": "penny:pence", "€": "cent:cents"}
SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
SCALES |= {word: word for word in (*SCALES.values(), "trillion")}
UNITS = {
    "%": "percent:percent", "°c": "degree_Celsius:degrees_Celsius degree_C:degrees_C degree:degrees",
    "°f": "degree_Fahrenheit:degrees_Fahrenheit degree_F:degrees_F degree:degrees", "°": "degree:degrees",
    "¢": "cent:cents", "kg": "kilogram:kilograms kilo:kilos", "km": "kilometer:kilometers",
    "cm": "centimeter:centimeters", "mm": "millimeter:millimeters", "ml": "milliliter:milliliters",
    "mph": "mile_an_hour:miles_an_hour mile_per_hour:miles_per_hour", "lbs": "pound:pounds", "lb": "pound:pounds",
    "oz": "ounce:ounces", "ft": "foot:feet", '"': "inch:inches",
}  # fmt: skip
_PARTS = {2: "half:halves", 4: "quarter:quarters fourth:fourths"}
_COMMON_DENOMINATORS = (2, 3, 4, 5, 8, 16)  # 9/11 and 24/7 are no fractions


def number(written: str) -> list[str]:
    whole, _, decimals = written.replace(",", "").partition(".")
    if not decimals:
        return quantities(whole)
    starts = [*quantities(whole or "0")[:2], *(() if int(whole or 0) else ("", "nought"))]
    ends = [*digit_by_digit(decimals)[-2:], *(quantities(decimals) if len(decimals) == 2 and int(decimals[0]) else ())]
    return [f"{start} point {end}".strip() for start in starts for end in ends]


def _counted(amounts: list[str], nouns: str, *, describes: bool = False) -> list[str]:
    """Five dollars, but a five dollar note, where it `describes` the next word. Either counts for the other."""
    singular_first = describes or amounts[0] == "one"
    names = [name for pair in nouns.split() for name in pair.split(":")[:: 1 if singular_first else -1]]
    amounts = [*amounts, "a"] if amounts[0] == "one" else amounts
    return [f"{amount} {name.replace('_', ' ')}" for amount in amounts for name in names]


def measure(written: str, unit: str, *, describes: bool) -> list[str]:
    amounts = digit_readings(written) if written.isdecimal() and unit == "°" else number(written)
    ways = _counted(amounts, UNITS[unit], describes=describes)
    if unit.isalpha() or unit == '"':  # it may be only a name, or the end of a quotation
        as_written = f"{amounts[0]} {unit if unit.isalpha() else ''}".strip()
        return [*ways, as_written] if unit.isalpha() else [as_written, *ways]
    return ways


def money(sign: str, written: str, scale: str, *, describes: bool) -> list[str]:
    whole, _, change = written.replace(",", "").partition(".")
    if scale:
        amounts = [f"{amount} {SCALES[scale]}" for amount in number(written)]
        amounts += [f"a {SCALES[scale]}", SCALES[scale]] if written == "1" else []
        return _counted(amounts, CURRENCIES[sign], describes=describes)
    if len(change) != 2 or not int(change) or sign not in _SMALL_CHANGE:
        return _counted(number(written if int(change or 0) else whole or "0"), CURRENCIES[sign], describes=describes)
    coins = _counted(quantities(change), _SMALL_CHANGE[sign], describes=describes)
    if not int(whole or 0):
        return coins
    notes, rest = _counted(quantities(whole), CURRENCIES[sign].split()[0]), number_words(int(change))
    ways = [f"{note} {end}" for note in notes for end in (rest, f"and {coins[0]}", coins[0])]
    return [*ways, f"{quantities(whole)[0]} {rest}"]


def time_of_day(hours: int, minutes: int, half_of_day: str) -> list[str]:
    """`half_of_day` is "a", "p" or nothing."""
    hour, on_the_dial, following = number_words(hours), number_words(hours % 12 or 12), number_words(hours % 12 + 1)
    if minutes:
        ways = [in_pairs(hours, minutes)]
        ways += {15: [f"quarter past {on_the_dial}"], 30: [f"half past {on_the_dial}"]}.get(minutes, [])
        ways += [f"quarter to {following}"] if minutes == 45 else []
    elif half_of_day:
        ways = [hour, f"{hour} o'clock"]
    else:
        ways = [f"{hour} o'clock", hour] if 0 < hours <= 12 else [in_pairs(hours, 0), f"{on_the_dial} o'clock"]
        ways += {0: ["midnight"], 12: ["twelve noon"]}.get(hours, [])
    return [f"{way} {half_of_day.upper()}.M." for way in ways] if half_of_day else ways


def fraction(whole: str, top: int, bottom: int) -> list[str]:
    """`whole` is the digits before it, if any."""
    start = f"{digit_readings(whole)[0]} " if whole else ""
    above, below = number_words(top), number_words(bottom)
    plainly = [f"{start}{above} {between}{below}" for between in ("", "over ", "out of ", "slash ")]
    if not 0 < top < bottom:
        return plainly
    part = ordinal_words(bottom)
    parts = _counted([above], _PARTS.get(bottom, f"{part}:{part}s"))
    if top == 1:
        parts = [way for way in parts if not way.endswith("s")]
        parts.sort(key=lambda way: not way.startswith("a "))
        parts += [parts[0].removeprefix("a ")]
    parts = [f"{start}and {way}" for way in parts] if whole else parts
    return [*parts, *plainly] if bottom in _COMMON_DENOMINATORS else [*plainly, *parts]


def plural(digits: str) -> list[str]:
    """The 80s, the 1900s."""
    return [re.sub("(?<=x)s$", "es", re.sub("ys$", "ies", f"{way}s")) for way in digit_readings(digits)]
