"""What people are likely to be called. The lists only help: a player may have any name."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from voice.phonetics.spelling import fold

# Model-written.
_COMMON_KIN = "Mom Mum Dad Grandma Grandpa Granny Grandad Nana Mommy Mummy Daddy Papa Mama Gran Nan Uncle Aunt Auntie"
_OTHER_KIN = (
    "Mother Father Ma Pa Mam Mammy Momma Pop Pops Poppa Grandmother Grandfather Granddad Grandmom Grandpop Gramps "
    "Grampa Grampy Grammy Grams Nanna Nanny Meemaw Mamaw Papaw Pawpaw Aunty Cousin Brother Sister Sis "
    "Abuela Abuelo Abuelita Abuelito Mami Papi Tia Tio Vovo Nonna Nonno Zia Zio Mamie Maman Memere Pepere Tante "
    "Oma Opa Mutti Mormor Morfar Farmor Farfar Babcia Dziadek Babushka Dedushka Baba Deda Yiayia Papou Nain Taid "
    "Bubbe Zayde Savta Saba Ima Abba Teta Jiddo Sitti Khala Ammi Abbu Dede "
    "Dadi Dada Nani Amma Appa Ajji Paati Thatha Chacha Chachi Masi Didi Bhaiya "
    "Nainai Yeye Popo Gonggong Waipo Obaachan Ojiichan Halmeoni Harabeoji Umma Lola Lolo Tita Tito Kuya "
    "Gogo Bibi Babu Tutu Koro"
)
KIN_TERMS: frozenset[str] = frozenset(f"{_COMMON_KIN} {_OTHER_KIN}".split())
"""What a family calls its members, in their usual spellings."""

# Log priors, on the scale of the file's.
_COMMON_KIN_PRIOR = -5.3
_OTHER_KIN_PRIOR = -8.0


@cache
def given_names() -> Mapping[str, float]:
    """Each name, without accents, and the log probability that a player has it. Kin terms are not among them."""
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return MappingProxyType({name: float(prior) for name, prior in rows})


@cache
def likely_names() -> Mapping[str, float]:
    """The given names and the kin terms together."""
    names = given_names()
    kin = dict.fromkeys(_OTHER_KIN.split(), _OTHER_KIN_PRIOR) | dict.fromkeys(_COMMON_KIN.split(), _COMMON_KIN_PRIOR)
    return MappingProxyType({**names, **{term: max(prior, names.get(term, prior)) for term, prior in kin.items()}})


def is_given_name(word: str) -> bool:
    """Whatever its case and accents. Some everyday words are names too: Will, May, Hope."""
    return fold(word).capitalize() in given_names()


def is_likely_name(word: str) -> bool:
    """A given name or a kin term."""
    return fold(word).capitalize() in likely_names()


def is_odd_name(name: str) -> bool:
    """Some word of it is on no list, so it may well have been misheard."""
    return not all(map(is_likely_name, name.split()))
