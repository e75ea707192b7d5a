"""How a text sounds, and how far apart two texts sound."""

from functools import lru_cache
from itertools import chain, groupby, islice, product
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from voice.phonetics.dictionary import Sound, look_up
from voice.phonetics.guessing import guess
from voice.phonetics.saying import ways_to_say
from voice.phonetics.spelling import american

_MOST_VARIANTS = 12
_FEATURES_A_PHONEME = 3
# Three features to a phoneme, so that a plain edit distance finds bat nearer to pat than to sat.
# Consonants: manner, place, voice. Vowels: height, backness, length or glide.
_FEATURES = {
    "P": "sb-", "B": "sb+", "T": "sa-", "D": "sa+", "K": "sk-", "G": "sk+", "CH": "cp-", "JH": "cp+", "F": "fb-",
    "V": "fb+", "TH": "fd-", "DH": "fd+", "S": "fa-", "Z": "fa+", "SH": "fp-", "ZH": "fp+", "HH": "fk-", "M": "nb+",
    "N": "na+", "NG": "nk+", "L": "la+", "R": "lr+", "W": "lb+", "Y": "lp+", "IY": "HF:", "IH": "HF.", "EY": "MF:",
    "EH": "MF.", "AE": "LF.", "AH": "MC.", "ER": "Mr+", "AA": "LB.", "AO": "LB:", "OW": "MB:", "UH": "HB.",
    "UW": "HB:", "AY": "LFY", "AW": "LBW", "OY": "MBY",
}  # fmt: skip


@lru_cache(maxsize=4096)
def _ways(word: str) -> list[Sound]:
    known = look_up(word)
    respelled = american(word, known=bool(known))
    return [*(look_up(respelled) or guess(respelled) if respelled else ()), *(known or guess(word))]


def sounds_of(words: str, most: int = _MOST_VARIANTS) -> list[Sound]:
    """The pronunciations of plain words, the commonest first."""
    choices = islice(product(*map(_ways, words.split())), most)
    # A sound that ends one word and starts the next is said once: "bus stop".
    return [tuple(map(itemgetter(0), groupby(chain(*choice)))) for choice in choices]


@lru_cache(maxsize=16_384)
def pronunciations(text: str) -> tuple[Sound, ...]:
    """The ways to say a word or phrase, the commonest first; none if it cannot be said."""
    sounds = (
        sound for at, way in enumerate(ways_to_say(text)) for sound in sounds_of(way, 1 if at else _MOST_VARIANTS)
    )
    return tuple(sound for sound in dict.fromkeys(sounds) if sound)


def features(sound: Sound) -> str:
    return "".join(_FEATURES.get(phoneme) or phoneme[0] * 3 for phoneme in sound)


@lru_cache(maxsize=16_384)
def sound_keys(text: str) -> tuple[str, ...]:
    """The pronunciations as strings for rapidfuzz, three characters to a phoneme."""
    return tuple(map(features, pronunciations(text)))


def distance(a: str, b: str) -> float:
    """From 0 for the same sound to 1 for nothing in common."""
    return min((Levenshtein.normalized_distance(x, y) for x in sound_keys(a) for y in sound_keys(b)), default=1.0)


def plain_sound_key(text: str) -> str:
    """The commonest pronunciation alone, which is far quicker to find for a sentence or a long list."""
    words = (word for way in ways_to_say(text)[:1] for word in way.split())
    return "".join(features(sound) for word in words for sound in _ways(word)[:1])


def sounds_apart(a: str, b: str) -> float:
    """About how many phonemes differ."""
    return Levenshtein.distance(plain_sound_key(a), plain_sound_key(b)) / _FEATURES_A_PHONEME


def same_sound(a: str, b: str) -> bool:
    return not set(sound_keys(a)).isdisjoint(sound_keys(b))


@lru_cache(maxsize=16_384)
def guessed(text: str) -> bool:
    """True if the pronunciation is partly a guess."""
    return any(not look_up(word) for way in ways_to_say(text)[:1] for word in way.split())
