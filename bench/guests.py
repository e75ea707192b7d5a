"""A simulated table's players: their names, and what they say to be seated. The wordings are model-written."""

import functools
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench import kokoro
from voice.phonetics import pronunciations, sound_alike
from voice.phonetics.likeness import distance

STYLES = ("list", "one by one", "sentence")
PAUSE = "|"
"""In a line, a short pause, as between the letters of a spelling."""

_KIND_SHARES = {"common": 0.72, "kin": 0.18, "rare": 0.10}
_GAP_COST = 0.6  # of a name missing or extra, where 1 is a name heard as something wholly unlike it
_RUN_TOGETHER_DISTANCE = 0.3  # on the same scale
_LISTS_SAID_AGAIN = 2
# Some of Kokoro's voices add a consonant to a lone letter: "eight" for A. These two do not.
_SPELLING_VOICES = ("am_michael", "af_bella")

_WORDINGS = {
    "list": ("{names}.",),
    "sentence": (
        "Tonight it's {names}.", "We've got {names} here.", "Okay, so there's {names}.", "{names} are playing.",
        "The players are {names}.", "Um, it's going to be {names}.",
    ),
    "introduce": ("{name}.", "{name}.", "I'm {name}.", "My name is {name}.", "Hi, I'm {name}.", "{name} here."),
    "join": ("And {name}.", "{name} is playing too.", "There's {name} as well."),
    "everyone": ("That's everyone.", "That's all of us.", "That's it.", "Nobody else."),
    "agree": ("Yes.", "Yes, that's right.", "Yep, that's us.", "Correct.", "Yeah, you got it."),
    "misheard": (
        "No, it's {name}, not {heard}.", "Not {heard}, {name}.", "It's {name}, not {heard}.",
        "No, {heard} should be {name}.", "I said {name}, not {heard}.", "Change {heard} to {name}.",
    ),
    "misheard, spelled": (
        "No, not {heard}. It's {name}.|{letters}", "It's {name},|{letters}", "{name} is spelled|{letters}", "{letters}",
    ),
    "missing": ("You forgot {name}.", "You missed {name}.", "No, {name} is playing too.", "What about {name}?"),
    "missing, placed": ("You forgot {name}, after {before}.", "You left out {name}, who comes after {before}."),
    "missing, spelled": ("You forgot {name}.|{letters}", "Add {name}, spelled|{letters}"),
    "extra": ("{heard}'s not playing.", "There's no {heard}.", "Take {heard} off.", "No, we don't have a {heard}."),
    "order": ("The order is {slowly}", "No, it goes {slowly}", "We're sitting {slowly}"),
    "again": ("No, it's {slowly}", "{slowly}", "Let's try again. {slowly}", "I said {slowly}"),
    "run together": ("No, {name} and {next} are two people.", "It's {name},|and {next},|not {heard}."),
}  # fmt: skip


@dataclass(frozen=True)
class Name:
    written: str
    sound: str = ""
    other_spellings: tuple[str, ...] = ()

    @property
    def said(self) -> str:
        """For Kokoro."""
        return f"[{self.written}](/{self.sound}/)" if self.sound else self.written

    def sounds_like(self, heard: str) -> bool:
        """A table cannot hear a spelling."""
        spellings = (self.written, *self.other_spellings)
        if heard.casefold() == self.written.casefold().replace(" ", ""):
            return True
        return any(not set(pronunciations(heard)).isdisjoint(pronunciations(each)) for each in spellings)


class Line(NamedTuple):
    text: str
    voice: str
    corrects: bool = False


class Fault(NamedTuple):
    """With both, a misheard name. With one, somebody missing or extra."""

    name: Name | None
    heard: str | None


@functools.cache
def _names_by_kind() -> dict[str, list[Name]]:
    names: dict[str, list[Name]] = {kind: [] for kind in _KIND_SHARES}
    for line in Path(__file__).with_name("table_names.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            kind, written, sound, others, *_ = [*line.split("\t"), "", ""]
            names[kind].append(Name(written, sound, tuple(filter(None, others.split(",")))))
    return names


def draw_names(count: int, chance: random.Random) -> list[Name]:
    names: list[Name] = []
    while len(names) < count:
        (kind,) = chance.choices(list(_KIND_SHARES), list(_KIND_SHARES.values()))
        name = chance.choice(_names_by_kind()[kind])
        # The host rightly asks for a nickname when two names sound alike.
        if not any(sound_alike(name.written, other.written) for other in names):
            names.append(name)
    return names


def faults(names: Sequence[Name], seated: Sequence[str]) -> list[Fault]:
    """The likeliest account of how `names` came to be seated so, in seating order."""

    @functools.cache
    def best(said: int, sat: int) -> tuple[float, list[Fault]]:
        name, heard = names[said] if said < len(names) else None, seated[sat] if sat < len(seated) else None
        ways = []
        if name and heard:
            cost, rest = best(said + 1, sat + 1)
            if name.sounds_like(heard):
                return cost, rest
            ways.append((cost + distance(name.written, heard), [Fault(name, heard), *rest]))
        if name:
            cost, rest = best(said + 1, sat)
            ways.append((cost + _GAP_COST, [Fault(name, None), *rest]))
        if heard:
            cost, rest = best(said, sat + 1)
            ways.append((cost + _GAP_COST, [Fault(None, heard), *rest]))
        return min(ways, key=lambda way: way[0], default=(0.0, []))

    return best(0, 0)[1]


class Guests:
    """They see who is seated and what kind of answer is awaited, but follow none of the host's words."""

    def __init__(self, names: list[Name], style: str, chance: random.Random) -> None:
        self.names = names
        self._style = style
        self._chance = chance
        self._voices = dict(zip(names, chance.sample(kokoro.VOICES, len(names)), strict=True))
        self._given: list[Name] = []
        self._tries: Counter[Name] = Counter()
        self._lists_again = 0

    def next_line(self, seated: Sequence[str], expect: str) -> Line | None:
        """None when all are seated right and the host has moved on."""
        if self._given and (found := faults(self._given, seated)):  # the room's noise may have been seated first
            return self._correct(found, seated)._replace(corrects=True)
        if waiting := self.names[len(self._given) :]:
            if self._style != "one by one":
                self._given = self.names
                return self._line(self._style)
            self._given.append(waiting[0])
            return (
                self._line("introduce", waiting[0], own=True) if expect == "names" else self._line("join", waiting[0])
            )
        wording = {"names": "everyone", "yesno": "agree"}.get(expect)
        return self._line(wording) if wording else None

    def _correct(self, found: list[Fault], seated: Sequence[str]) -> Line:
        absent = [name for name in self._given if not any(map(name.sounds_like, seated))]
        strangers = [heard for heard in seated if not any(name.sounds_like(heard) for name in self._given)]
        if not absent and len(seated) == len(self._given):
            return self._line("order")
        if len(absent) > max(1, len(self._given) / 2) and self._lists_again < _LISTS_SAID_AGAIN:
            self._lists_again += 1
            return self._line("again")
        if not seated and len(self._given) > 1:
            self._style, self._given = "one by one", self.names[:1]
            return self._line("introduce", self.names[0], own=True)
        # Somebody in the wrong seat is neither missing nor extra, and is moved once the names are right.
        real = [Fault(name if name in absent else None, heard if heard in strangers else None) for name, heard in found]
        name, heard = next((fault for fault in real if any(fault)), Fault(None, None))
        if name is None:
            return self._line("extra", heard=heard) if heard else self._line("again")
        self._tries[name] += 1
        tries, place = self._tries[name], self._given.index(name)
        if tries == 1 and (both := self._run_together(name, absent, strangers)):
            return self._line("run together", name, both)
        wording = "misheard" if heard else "missing"
        if tries == 1 and not heard and self._style == "one by one" and name == self._given[-1]:
            wording = "introduce"
        elif tries % 3 != 1:
            wording += ", spelled"
        elif not heard and 0 < place < len(self._given) - 1 and self._chance.getrandbits(1):
            wording += ", placed"
        line = self._line(wording, name, heard, own=wording == "introduce")
        # They take turns, since one voice would give the very same letters again.
        return line._replace(voice=_SPELLING_VOICES[tries % len(_SPELLING_VOICES)]) if "spelled" in wording else line

    def _run_together(self, name: Name, absent: list[Name], strangers: list[str]) -> str | None:
        """The one seat that `name` and the next player were given, if so."""
        after = self._after(name)
        for heard in strangers if after in absent else ():
            apart = min(distance(each.written, heard) for each in (name, after))
            if distance(f"{name.written} {after.written}", heard) < min(apart, _RUN_TOGETHER_DISTANCE):
                return heard
        return None

    def _after(self, name: Name, seats: int = 1) -> Name:
        return self._given[(self._given.index(name) + seats) % len(self._given)]

    def _line(self, wording: str, name: Name | None = None, heard: str | None = None, *, own: bool = False) -> Line:
        *others, last = (each.said for each in self._given)
        fields = {"names": f"{', '.join(others)} and {last}" if others else last, "heard": heard}
        fields["slowly"] = f",{PAUSE}".join([*others, f"and {last}." if others else f"{last}."])
        if name:
            letters = PAUSE.join(f"{letter}." for letter in name.written.upper() if letter.isalpha())
            fields |= {"name": name.said, "letters": letters, "before": self._after(name, -1).said}
            fields["next"] = self._after(name).said
        speaker = name if name and own else self.names[0]
        return Line(self._chance.choice(_WORDINGS[wording]).format(**fields), self._voices[speaker])
