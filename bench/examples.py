"""Files of example sentences, and filling their placeholders. docs/understanding.md gives the format."""

import hashlib
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import host.phrases
from host.games.couples.built_in import built_in_sets
from host.games.memory.word_bank import word_bank
from host.players.given_names import KIN_TERMS, given_names
from voice.grammar.tokens import words_of
from voice.phonetics.spelling import number_words

EXAMPLES = sorted((Path(host.phrases.__file__).parent / "examples").glob("*.txt"))
SLOTS = {"player": "player", "number": "number", "item": "item", "name": "text", "seconds": "seconds"}
"""The slot that each placeholder fills. The rest fill none."""

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_COMMONEST_NAMES = 1500
_SOURCE_SHARES = (0.12, 0.33, 0.55)
_TWO_WORDS_SHARE = 0.3
_JOINTS = (" ",) * 8 + (" and ", " of ")
_SAID_OF_A_PLAYER = {"turn", "go", "fault", "idea", "back", "right", "next"}  # as in "Ann's turn"
_DURATIONS = {
    "ten seconds": 10, "15 seconds": 15, "twenty seconds": 20, "45 seconds": 45, "half a minute": 30, "a minute": 60,
    "ninety seconds": 90, "two minutes": 120, "5 seconds": 5,
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    intent: str
    moment: str
    template: str

    @property
    def kind(self) -> str:
        return f"{self.intent} @ {self.moment}" if self.moment else self.intent

    @property
    def slots(self) -> set[str]:
        return {SLOTS[name] for name in _PLACEHOLDER.findall(self.template) if name in SLOTS}


@dataclass(frozen=True)
class Filled:
    text: str
    players: dict[str, str]
    slots: dict[str, str | int]
    spans: list[tuple[str, int, int]]
    """Each placeholder, and its place in the text."""


def read(paths: Iterable[Path]) -> Iterator[Example]:
    for path in paths:
        intent = moment = ""
        for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
            if heading := re.fullmatch(r"\[(\w+)(?: @ (\w+))?\]", line):
                intent, moment = heading[1], heading[2] or ""
            elif line and not line.startswith("#"):
                yield Example(intent, moment, line)


def digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(repr(list(read(paths))).encode()).hexdigest()


def fill(template: str, chance: random.Random) -> Filled:
    player, other, *strangers = _people(chance, 9)
    number, another = chance.sample(range(1, 21), 2)
    item, thing, word = (_thing(chance) for _ in range(3))
    *most, last = strangers[1 : chance.randint(3, 7)]
    duration = chance.choice(list(_DURATIONS))
    meant: dict[str, str | int] = {"player": player, "number": number, "item": item, "name": strangers[0]}
    meant["seconds"] = _DURATIONS[duration]
    written = {key: str(value) for key, value in meant.items()} | {"other": other, "thing": thing, "word": word}
    written |= {"names": f"{', '.join(most)} and {last}", "seconds": duration}
    written |= {key: chance.choice([str(n), number_words(n)]) for key, n in (("number", number), ("n", another))}
    text, spans = "", []
    for index, piece in enumerate(_PLACEHOLDER.split(template)):
        if index % 2:
            opens = not text or text.rstrip().endswith((".", "?", "!"))
            value = written[piece][:1].upper() + written[piece][1:] if opens else written[piece]
            spans.append((piece, len(text), len(text) + len(value)))
            text += value
        else:
            text += piece
    slots = {SLOTS[name]: meant[name] for name, _, _ in spans if name in SLOTS}
    return Filled(text, {player: player, other: other}, slots, spans)


def nouns() -> set[str]:
    """Words that could be written on a card."""
    return {word for thing in (*_things(), *_nouns_of_talk()) for word in words_of(thing)} - _SAID_OF_A_PLAYER


def _people(chance: random.Random, count: int) -> list[str]:
    people = chance.sample(_names(), count)
    people[chance.randrange(count)] = chance.choice(sorted(KIN_TERMS.difference(people)))
    return people


def _thing(chance: random.Random) -> str:
    """A card may be any noun, a name, or two of either."""
    [source] = chance.choices([_names(), _things(), _nouns_of_talk()], _SOURCE_SHARES)
    words = chance.sample(source, 2)
    return chance.choice(_JOINTS).join(words) if chance.random() < _TWO_WORDS_SHARE else words[0]


@cache
def _names() -> list[str]:
    return sorted(given_names(), key=lambda name: -given_names()[name])[:_COMMONEST_NAMES]


@cache
def _things() -> list[str]:
    return sorted({*word_bank(), *(half for couples in built_in_sets() for couple in couples for half in couple)})


@cache
def _nouns_of_talk() -> list[str]:
    """Each as often as it is used. Unless these are cards too, "dog" alone would mark an ask as chatter."""
    talk = (example.template for example in read(EXAMPLES) if example.intent == "chatter")
    return [noun for text in talk for noun in re.findall(r"\b(?:the|a|my|your|his|our) ([a-z]{3,})[.,?!]", text)]
