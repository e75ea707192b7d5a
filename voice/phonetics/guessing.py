"""Pronunciations for words that the dictionary lacks: from known parts if possible, otherwise from the letters."""

import re

from voice.phonetics.dictionary import Sound, look_up

_CONSONANT = "[bcdfgklmnpstvz]"
# The first rule that fits wins.
_RULES = {
    "tch": "CH", "sch": "SH", "ch(?=r)": "K", "ch": "CH", "sh": "SH", "zh": "ZH", "th": "TH", "ph": "F", "[bm]h": "V",
    "wh": "W", "ck": "K", "kh": "K", "^kn": "N", "^wr": "R", "^gh": "G", "igh": "AY", "gh": "", "ng": "NG", "qu": "K W",
    "[ts]ion": "SH AH N", "dge": "JH", "c(?=[eiy])": "S", "g(?=e)": "JH", "^x": "Z", "x": "K S", "mb$": "M",
    "ee|ea|ie|ey$": "IY", "oo|ue|ew": "UW", "oa|ow$|oe$": "OW", "ou|ow|ao": "AW", "oi|oy": "OY", "ai|ay|ei|ey": "EY",
    "au|aw": "AO", "ar(?![aeiouy])": "AA R", "or": "AO R", "[eiu]r(?![aeiouy])": "ER", "(?<=[^aeiou])le$": "AH L",
    f"a(?={_CONSONANT}es?$)": "EY", f"[iy](?={_CONSONANT}es?$)": "AY", f"o(?={_CONSONANT}es?$)": "OW",
    f"u(?={_CONSONANT}es?$)": "UW", "(?<=[aeiouy][^aeiou])e(?=s?$)": "", "ah?$": "AH", "[eiy]$": "IY", "oh?$": "OW",
    "u$": "UW", "y(?=[aeiou])": "Y", "i(?=[aeou])": "IY", "a(?=[^aeiou][aeiou])": "AA", "o(?=[^aeiou][aeiou])": "OW",
    "u(?=[^aeiou][aeiou])": "UW", "a": "AE", "e": "EH", "[iy]": "IH", "o": "AA", "u": "AH", "[cq]": "K", "j": "JH",
    "h": "HH", "'": "",
}  # fmt: skip
_PATTERN = re.compile("|".join(f"({rule})" for rule in _RULES) + "|.")
_PHONEMES = list(_RULES.values())


def with_s(sound: Sound) -> Sound:
    """The sound of a regular plural or possessive."""
    if sound[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return (*sound, "AH", "Z")
    return (*sound, "S" if sound[-1] in ("P", "T", "K", "F", "TH") else "Z")


def _letter_by_letter(word: str) -> Sound:
    names = (["EY"] if letter == "a" else look_up(letter)[0] for letter in word if letter != "'")
    return tuple(phoneme for name in names for phoneme in name)


def _by_rule(word: str) -> Sound:
    parts = (_PHONEMES[m.lastindex - 1] if m.lastindex else m[0].upper() for m in _PATTERN.finditer(word))
    return tuple(" ".join(parts).split())


def guess(word: str) -> list[Sound]:
    if not word.isascii():
        return [tuple(word)]
    if word.endswith("'s"):
        return [with_s(sound) for sound in look_up(word[:-2]) or guess(word[:-2])]
    if known := look_up(word.replace("'", "")):
        return known
    if word.endswith("s") and len(word) > 3 and (stems := look_up(word[:-1])):
        return [with_s(sound) for sound in stems]
    guesses = [_by_rule(word)]
    if len(word) <= 3 or not re.search("[aeiouy]", word):
        guesses.append(_letter_by_letter(word))
    for cut in sorted(range(3, min(len(word), 20) - 2), key=lambda cut: abs(2 * cut - len(word))):
        if (head := look_up(word[:cut])) and (tail := look_up(word[cut:])):
            guesses.insert(0, head[0] + tail[0])
            break
    return [sound for sound in guesses if sound]
