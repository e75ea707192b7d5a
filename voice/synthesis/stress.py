"""A word's ARPAbet phonemes with their stress marks, which a voice needs and matching by sound leaves out."""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from voice.phonetics.dictionary import Sound, look_up
from voice.phonetics.guessing import guess, with_s
from voice.phonetics.spelling import american

_VOWELS = frozenset("AEIOU")  # the first letters of ARPAbet's vowels
_SHORTEST_PART_LETTERS = 4
_ENDINGS = {
    "ing": "IH0 NG", "er": "ER0", "ers": "ER0 Z", "y": "IY0", "ie": "IY0", "ies": "IY0 Z", "ish": "IH0 SH",
    "ly": "L IY0", "ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L",
}  # fmt: skip


@cache
def _dictionary() -> bytes:
    return gzip.decompress(files("voice.phonetics").joinpath("cmudict.txt.gz").read_bytes())


def listed(word: str) -> list[Sound]:
    """The dictionary's ways to say it, in its order."""
    found = re.findall(b"\n" + re.escape(word.encode()) + b" (.*)", _dictionary()) if look_up(word) else []
    return [tuple(phonemes.decode().split()) for phonemes in found]


@lru_cache(maxsize=4096)
def stressed(word: str) -> Sound:
    """`word` is in lower-case ASCII. What the dictionary lacks is put together from what it has, or else guessed."""
    known, sounds = listed(word), look_up(word)
    if len(sounds) > len(known):  # a name that its bearers say another way
        return _with_likely_stress(sounds[0])
    if respelled := american(word, known=bool(known)):
        return stressed(respelled)
    if known:
        return known[0]
    stem = word.removesuffix("s").removesuffix("'")
    if stem and stem != word and ("'" in word or look_up(stem)):
        return _plural(stressed(stem))
    if not re.search("[aeiouy]", word):
        return spelled(word)
    sound = _from_parts(word) or _with_likely_stress(next(iter(guess(word)), ()))
    return tuple(phoneme for phoneme, _ in groupby(sound))  # a doubled letter is said once


def spelled(letters: str) -> Sound:
    names = (("EY1",) if letter == "a" else listed(letter)[0] for letter in letters if letter.isalpha())
    return tuple(phoneme for name in names for phoneme in name)


def _plural(sound: Sound) -> Sound:
    return tuple("IH0" if phoneme == "AH" else phoneme for phoneme in with_s(sound)) if sound else ()


def _from_parts(word: str) -> Sound:
    cuts = range(_SHORTEST_PART_LETTERS - 1, len(word) - 2)
    for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(word))):
        if max(cut, len(word) - cut) >= _SHORTEST_PART_LETTERS and look_up(word[:cut]) and look_up(word[cut:]):
            return (*stressed(word[:cut]), *(phoneme.replace("1", "2") for phoneme in stressed(word[cut:])))
    for ending, sound in _ENDINGS.items():
        stem = word.removesuffix(ending)
        for whole in (f"{stem}e", stem) if stem != word and len(stem) >= _SHORTEST_PART_LETTERS else ():
            if look_up(whole) or american(whole, known=False):
                return (*stressed(whole), *sound.split())
    return ()


def _with_likely_stress(sound: Sound) -> Sound:
    """The last syllable but one where it ends in a vowel, as most borrowed words and names do. Otherwise the first."""
    vowels = [at for at, phoneme in enumerate(sound) if phoneme[0] in _VOWELS]
    full = [at for at in vowels if sound[at] != "AH"] or vowels
    ends_open = len(vowels) > 1 and vowels[-1] == len(sound) - 1
    main = vowels[-2] if ends_open else next(iter(full), None)
    return tuple(f"{each}{int(at == main)}" if at in vowels else each for at, each in enumerate(sound))
