"""What counts as the same word, item or name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from voice.phonetics.dictionary import Sound, look_up
from voice.phonetics.guessing import with_s
from voice.phonetics.likeness import distance, guessed, pronunciations, sounds_of
from voice.phonetics.saying import as_transcribed, ways_to_say, without_note
from voice.phonetics.spelling import NUMBERS, fold, ordinal_words, plain_words

_GUESS_SLACK = 0.14  # how far off a guessed pronunciation may be
_ALIKE_NAMES = 0.12
_ARTICLES = ("the", "a", "an")
_LEADING_ARTICLE = re.compile(rf"^\W*(?:{'|'.join(_ARTICLES)}) +(?=\W*\w)", re.IGNORECASE)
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


def _without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if rest and first in _ARTICLES else words


def _letters(words: str) -> Sound:
    return (words.replace(" ", "").replace("'", ""),)


def _wordings(text: str) -> tuple[str, ...]:
    """A note may be said, but need not be."""
    bare = without_note(text)
    return ways_to_say(text) if bare == text else (*ways_to_say(bare), *ways_to_say(text))


@lru_cache(maxsize=8192)
def _keys(text: str) -> frozenset[Sound]:
    """The sounds of `text` and, as more of them, the letters of each way to say it."""
    bare = without_note(text)
    keys = frozenset((*pronunciations(text), *map(_letters, ways_to_say(text))))
    return keys if bare == text else keys | _keys(bare)


def _plurals(words: str) -> Iterator[str]:
    """Those that an s sound at the end does not make, and the singular of a plural."""
    listed = words.split()
    head = listed.index("of", 1) - 1 if "of" in listed[1:] else len(listed) - 1
    for other in [*_other_numbers(listed[head]), *([f"{listed[head]}s"] if head < len(listed) - 1 else ())]:
        yield " ".join([*listed[:head], other, *listed[head + 1 :]])


@lru_cache(maxsize=8192)
def _forms(entry: str) -> frozenset[Sound]:
    """Everything that counts as `entry`."""
    forms = set(_keys(entry))
    sounds = set(pronunciations(without_note(entry)))
    for way in _wordings(entry):
        bare = _without_article(way)
        if bare != way:
            sounds.update(sounds_of(bare))
            forms.add(_letters(bare))
        for other in _plurals(bare):
            forms.update(sounds_of(other), [_letters(other)])
    return frozenset({*forms, *sounds, *map(with_s, sounds)})


def _beginnings(keys: Iterable[Sound]) -> frozenset[str]:
    return frozenset(key[0][0] for key in keys)


@lru_cache(maxsize=16_384)
def may_begin(word: str, entry: str) -> bool:
    """A quick test of whether a run of words that starts with `word` could count as `entry`."""
    return not word.isalpha() or not _beginnings(_keys(word)).isdisjoint(_beginnings(_forms(entry)))


def counts_as(said: str, entry: str) -> bool:
    """True if `said` sounds like `entry`, its plural or its singular. "Rose" counts as row, but "row" not as rose."""
    if not _forms(entry).isdisjoint(_keys(said)):
        return True
    if 2 * len(entry) < len(said) or not (guessed(entry) or guessed(said)):
        return False
    return all(map(_wordings, (said, entry))) and _are_two_spellings(_wordings(said)[0], _wordings(entry)[0])


def _are_two_spellings(one: str, other: str) -> bool:
    """Of a rare word: a vowel apart, or with as many sounds and nearly the same ones."""
    # However long the rest, what differs must be the rare word itself: Blorp 5 is not Blorp 9.
    differing = set(one.split()) ^ set(other.split())
    if not any(map(guessed, differing)) or not differing.isdisjoint(NUMBERS):
        return False
    (letters,), (others,) = _letters(one), _letters(other)
    outlines = {re.sub("[aeiouy]", "a", spelling) for spelling in (letters, others)}
    if len(outlines) == 1 and len(letters) >= 7 and Levenshtein.distance(letters, others) == 1:
        return True
    lengths = {len(sound) for sound in pronunciations(one)} & {len(sound) for sound in pronunciations(other)}
    return max(lengths, default=0) >= 5 and distance(one, other) <= _GUESS_SLACK


def _numbers(words: str) -> tuple[str, ...]:
    return tuple(word for word in words.split() if word in NUMBERS or word in _ordinals())


@cache
def _ordinals() -> frozenset[str]:
    return frozenset(map(ordinal_words, NUMBERS.values()))


def numbers_differ(a: str, b: str) -> bool:
    """True if each holds a number, and not the same one however it is said: Apollo 13 and Apollo XI."""
    ours, theirs = ({_numbers(way) for way in _wordings(text)} - {()} for text in (a, b))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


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
    """A symbol is said only beside a word or a number."""
    return "&" in text or (any(map(str.isalnum, text)) and bool(plain_words(as_transcribed(text))))


def parts(item: str) -> list[str]:
    """The shorter runs of words that could stand for `item`: Michael and Jordan for Michael Jordan."""
    words = [word for word in without_note(item).split() if plain_words(word)]
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return [
        " ".join(run)
        for run in runs
        if len(run) < len(words) and not any(_MINOR_WORDS.issuperset(plain_words(word)) for word in (run[0], run[-1]))
    ]


def find_whole(said: str, items: Sequence[str]) -> str | None:
    """The one of `items` that `said` counts as, with or without "the". The most exact wins."""
    wordings = dict.fromkeys((said, _LEADING_ARTICLE.sub("", said)))
    for fits in (
        lambda wording, item: fold(wording) == fold(item),
        lambda wording, item: ways_to_say(wording)[:1] == ways_to_say(item)[:1],
        lambda wording, item: not _keys(wording).isdisjoint(_keys(item)),
        counts_as,
    ):
        if found := [item for wording in wordings for item in items if fits(wording, item)]:
            return found[0]
    return None


def find_item(said: str, items: Sequence[str]) -> str | None:
    """The one of `items` that `said` counts as: the whole, or a part that fits no other."""
    if whole := find_whole(said, items):
        return whole
    found = [item for item in items if any(counts_as(_LEADING_ARTICLE.sub("", said), part) for part in parts(item))]
    return found[0] if len(found) == 1 else None
