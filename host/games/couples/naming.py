"""Finding a couple in what is said at a match. It can be any two things, so the less the wording tells, the more the
words themselves must sound like things."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache

from host.games.couples.answers import ABOUT_THE_MATCH, is_a_set_verdict
from host.games.couples.asks import tidy
from host.games.couples.clauses import clause_starts, trimmed
from host.phrases import likely_items, load_classifier, load_grammar
from host.phrases.expectations import expecting
from voice.grammar.tokens import words_of, written_words
from voice.phonetics import find_item
from voice.phonetics.likeness import distance
from voice.phonetics.spelling import fold

_JOINT = re.compile(r"\s+(?:and|&|(?:goes |went |go )?with|plus)\s+", re.I)
_PAUSE_AT_A_JOINT = re.compile(r"[,.…]+\s+(?=(?:and|&)\s)", re.I)
_SMALL_WORDS = frozenset({"the", "a", "an", "of", "and", "&"})
_LONGEST_HALF_WORDS = 4  # without the small ones
_LONGEST_RARE_WORDS = 2  # for a half that is typed alone, and is no usual thing
_SAME_CARD = 0.3  # a distance in sound, within which a half is the card that was asked for


class Wording(IntEnum):
    """How plainly it names a couple."""

    BARE = auto()
    """As in "Pepper!" or "It was pepper"."""
    FRAMED = auto()
    """As in "It went with pepper"."""
    WITH_THE_CARD = auto()
    """As in "Salt and pepper", when salt was asked for."""


@dataclass(frozen=True)
class Named:
    item: str
    partner: str
    wording: Wording
    rest: str = ""
    """Whatever else was said."""


@dataclass(frozen=True)
class Naming:
    item: str | None
    """The card that was asked for. A claim has none."""
    players: Mapping[str, str]
    typed: bool

    def find(self, text: str) -> Named | None:
        """The plainest naming in any clause. Of two as plain, the later."""
        found = [
            Named(item, partner, wording, trimmed(whole[:start] + whole[end:]))
            for whole in dict.fromkeys((text, _PAUSE_AT_A_JOINT.sub(" ", text)))
            for start, end in _clauses(whole)
            for item, partner, wording in self._couples(trimmed(whole[start:end]))
        ]
        return max(reversed(found), key=lambda named: named.wording, default=None)

    def _couples(self, clause: str) -> Iterator[tuple[str, str, Wording]]:
        if clause.endswith("?"):
            return
        said, wording = _unframed(clause)
        pairs = [(tidy(said[: joint.start()]), tidy(said[joint.end() :])) for joint in _JOINT.finditer(said)]
        if self.item is None:
            for first, second in pairs:
                if self.is_a_thing(first, wording) and self.is_a_thing(second, wording):
                    yield _as_written(first, second, clause), second, wording
            return
        partners = [other for pair in pairs for one, other in (pair, pair[::-1]) if self._is_the_card(one)]
        if partners:  # the shortest leaves the most to a card such as "fish and chips"
            said, wording = min(partners, key=len), Wording.WITH_THE_CARD
        elif pairs and wording is Wording.BARE:
            return  # "tea and biscuits"
        if self.is_a_thing(said, wording) and not find_item(said, [self.item]):
            yield self.item, _as_written(said, self.item, clause), wording

    def _is_the_card(self, said: str) -> bool:
        """Daniel is no misheard candle at a table where he sits."""
        if self.item is None:
            return False
        is_near = distance(said, self.item) <= _SAME_CARD and not self._names_a_player([fold(said)], Wording.BARE)
        return is_near or find_item(said, [self.item]) is not None

    def is_a_thing(self, said: str, wording: Wording) -> bool:
        words = [word.word for word in written_words(said) if word.word not in _SMALL_WORDS]
        if not 0 < len(words) <= _LONGEST_HALF_WORDS or is_a_cheer(said) or self._names_a_player(words, wording):
            return False
        if len(words) > 1 and is_a_set_verdict(said):
            return False
        table, listed = load_classifier().table, " ".join(words) in _listed()
        talk = [word in table.no_items or "'" in word.removesuffix("'s") for word in words]
        plain_talk = [
            is_talk and (word in table.everyday or "'" in word) for word, is_talk in zip(words, talk, strict=True)
        ]
        if wording is not Wording.WITH_THE_CARD and _is_about_the_game(said, wording):
            return False
        if wording is Wording.BARE:
            # A recogniser makes some word of any cheer or cough, so a spoken one has to be a usual thing.
            is_rare = self.typed and len(words) <= _LONGEST_RARE_WORDS and table.known.isdisjoint(words)
            return not all(plain_talk) if listed else is_rare and not any(talk)
        if listed and wording is Wording.WITH_THE_CARD:
            return True  # "night and day", "up and down"
        return not all(plain_talk) if listed else not (all(talk) or plain_talk[-1] or 2 * sum(plain_talk) >= len(words))

    def _names_a_player(self, words: list[str], wording: Wording) -> bool:
        """Only beside the card is Tom a cat."""
        names = {fold(name) for pair in self.players.items() for name in pair}
        return any(word.removesuffix("'s") in names for word in words) and (
            wording is not Wording.WITH_THE_CARD or len(words) > 1
        )


def is_a_usual_thing(said: str) -> bool:
    return fold(said) in _listed()


def _unframed(clause: str) -> tuple[str, Wording]:
    """What is left without "it went with" and the like."""
    match load_grammar().read(clause, expecting("other_half", "some_thing")):
        case [reading] if reading.alone:
            framed = reading.heard.intent == "other_half"
            return tidy(reading.heard.slots["item"]), Wording.FRAMED if framed else Wording.BARE
    return tidy(clause), Wording.BARE


def _clauses(text: str) -> Iterator[tuple[int, int]]:
    starts = clause_starts(text)
    return zip(starts, [*starts[1:], len(text)], strict=False)


def _is_about_the_game(said: str, wording: Wording) -> bool:
    grammar = load_grammar()
    if grammar.conventions.is_idle(said) or not ABOUT_THE_MATCH.isdisjoint(words_of(said)):
        return True
    return wording is Wording.BARE and any(reading.alone for reading in grammar.read(said, expecting("aside")))


def is_a_cheer(said: str) -> bool:
    return bool(load_grammar().interpret(said, expecting("cheer"), typed=True))


@cache
def _listed() -> dict[str, str]:
    """By their words, without the small ones."""
    keys = (
        (" ".join(w.word for w in written_words(item) if w.word not in _SMALL_WORDS), item) for item in likely_items()
    )
    return dict(reversed(list(keys)))


def _as_written(said: str, item: str, clause: str) -> str:
    """Without the capital that it got for beginning a sentence."""
    listed = _listed().get(fold(said), "")
    if fold(listed) == fold(said):
        return listed
    return said.lower() if clause.startswith(said) and item.islower() and said == said.capitalize() else said
