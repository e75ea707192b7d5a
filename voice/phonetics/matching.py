"""What counts as the same word, item or name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from voice.phonetics.dictionary import Sound, look_up
from voice.phonetics.guessing import with_s
from voice.phonetics.likeness import distance, guessed, pronunciations
from voice.phonetics.spelling import plain_words

_GUESS_SLACK = 0.14  # how far off a guessed pronunciation may be
_ALIKE_NAMES = 0.12
_ARTICLES = ("the", "a", "an")
_MINOR_WORDS = frozenset({*_ARTICLES, "of", "and", "in", "on", "to", "for", "with", "my", "mister", "missus", "miss"})
# Singular and plural endings; ^ marks a whole word. A form counts only if the dictionary has it.
_ENDINGS = (
    "man:men child:children ^person:people mouse:mice ^louse:lice goose:geese tooth:teeth foot:feet ^ox:oxen ^die:dice "
    "^penny:pence knife:knives wife:wives ^life:lives leaf:leaves loaf:loaves sheaf:sheaves thief:thieves elf:elves "
    "alf:alves wolf:wolves arf:arves hoof:hooves house:houses ath:aths outh:ouths cactus:cacti fungus:fungi "
    "octopus:octopi radius:radii nucleus:nuclei stimulus:stimuli alumnus:alumni potamus:potami syllabus:syllabi "
    "crisis:crises oasis:oases thesis:theses lysis:lyses gnosis:gnoses ^axis:axes index:indices matrix:matrices "
    "appendix:appendices vertex:vertices criterion:criteria phenomenon:phenomena bacterium:bacteria medium:media "
    "datum:data curriculum:curricula larva:larvae antenna:antennae formula:formulae vertebra:vertebrae alga:algae"
)
_IRREGULAR: list[tuple[str, str, str]] = re.findall(r"(\^?)(\w+):(\w+)", _ENDINGS)
_IRREGULAR_ENDS = tuple(end for _, one, many in _IRREGULAR for end in (one, many))
_NOT_PLURALS = frozenset({"news", "lens", "mars", "his", "has", "does", "yes", "ramen", "omen", "amen", "carmen"})


def _other_numbers(word: str) -> list[str]:
    """The singular of a plural, and the plural of a word where adding an s sound does not make it."""
    if word in _NOT_PLURALS:
        return []
    others = []
    if word.endswith(_IRREGULAR_ENDS):
        for whole, one, many in _IRREGULAR:
            for old, new in ((one, many), (many, one)):
                if word == old or (word.endswith(old) and not whole):
                    others.append(word.removesuffix(old) + new)
        others = [other for other in others if look_up(other)]
    if word.endswith("s") and not word.endswith("ss"):
        for stem in {word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word)} - {word}:
            plausible = len(stem) > 1 and (look_up(stem) or not look_up(word))
            if plausible and any(with_s(sound) in pronunciations(word) for sound in pronunciations(stem)):
                others.append(stem)
    return others


def _without_article(text: str) -> list[str]:
    words = plain_words(text)
    return words[1:] if len(words) > 1 and words[0] in _ARTICLES else words


@lru_cache(maxsize=8192)
def _keys(text: str) -> frozenset[Sound]:
    """The sounds of `text` and, as one more, its letters."""
    return frozenset({*pronunciations(text), ("".join(plain_words(text)).replace("'", ""),)} - {("",)})


@lru_cache(maxsize=8192)
def _forms(entry: str) -> frozenset[Sound]:
    """Everything that counts as `entry`."""
    words = _without_article(entry)
    if not words:
        return frozenset()
    bare = " ".join(words)
    forms = _keys(entry) | _keys(bare) | {with_s(sound) for sound in pronunciations(bare)}
    head = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    others = _other_numbers(words[head])
    if head < len(words) - 1 or words[head][-1].isdecimal():
        others.append(words[head] + "s")
    for other in others:
        forms |= _keys(" ".join([*words[:head], other, *words[head + 1 :]]))
    return frozenset(forms)


def counts_as(said: str, entry: str) -> bool:
    """True if `said` sounds like `entry`, its plural or its singular. "Rose" counts as row, but "row" not as rose."""
    if not _forms(entry).isdisjoint(_keys(said)):
        return True
    if 2 * len(entry) < len(said) or not (guessed(entry) or guessed(said)):
        return False
    # Two spellings of one rare word: a vowel apart, or with as many sounds and nearly the same ones.
    letters = ["".join(plain_words(text)) for text in (said, entry)]
    outlines = {re.sub("[aeiouy]", "a", spelling) for spelling in letters}
    if len(outlines) == 1 and len(letters[0]) >= 7 and Levenshtein.distance(*letters) == 1:
        return True
    lengths = {len(sound) for sound in pronunciations(said)} & {len(sound) for sound in pronunciations(entry)}
    return max(lengths, default=0) >= 5 and distance(said, entry) <= _GUESS_SLACK


def same_word(a: str, b: str) -> bool:
    return counts_as(a, b) or counts_as(b, a)


def twins(entries: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs of entries, in the order given, that one spoken word could count as."""
    listed = list(entries)
    by_form: dict[Sound, list[int]] = defaultdict(list)
    for index, entry in enumerate(listed):
        for form in _forms(entry):
            by_form[form].append(index)
    pairs = {pair for indexes in by_form.values() for pair in combinations(indexes, 2)}
    return [(listed[a], listed[b]) for a, b in sorted(pairs)]


def sound_alike(name_a: str, name_b: str) -> bool:
    """True for two names that would be taken for each other, alone or with 's."""
    return (
        min(distance(name_a, name_b), distance(f"{name_a}'s", name_b), distance(name_a, f"{name_b}'s")) <= _ALIKE_NAMES
    )


def sayable(text: str) -> bool:
    return bool(pronunciations(text))


def parts(item: str) -> list[str]:
    """The shorter runs of words that could stand for `item`: Michael and Jordan for Michael Jordan."""
    words = [word for word in item.split() if plain_words(word)]
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return [
        " ".join(run)
        for run in runs
        if len(run) < len(words) and not any(_MINOR_WORDS.issuperset(plain_words(word)) for word in (run[0], run[-1]))
    ]


def find_item(said: str, items: Sequence[str]) -> str | None:
    """The one of `items` that `said` counts as: the whole, with or without "the", or a part that fits no other."""
    wordings = (said, " ".join(_without_article(said)))
    for fits in (
        lambda wording, item: plain_words(wording) == plain_words(item),
        lambda wording, item: not _keys(wording).isdisjoint(_keys(item)),
        counts_as,
    ):
        if found := [item for item in items if any(fits(wording, item) for wording in wordings)]:
            return found[0]
    found = [item for item in items if any(counts_as(wordings[1], part) for part in parts(item))]
    return found[0] if len(found) == 1 else None
