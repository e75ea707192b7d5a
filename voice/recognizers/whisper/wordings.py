"""The sentences that an utterance might have been, and how much each is to be expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.grammar.reading import Piece, Reading
from voice.grammar.slots import name_distance
from voice.grammar.tokens import written_words
from voice.recognizers.whisper.passage import Passage

Gist = tuple[tuple[str, tuple[tuple[str, object], ...]], ...]
"""The intents of a sentence and their slots, apart from wildcards. Empty for talk that is no answer."""

_PLAIN_FIT = -0.25  # a word that scores better than this leaves no room for a rival
_RIVALS = 3
_EXACT = 0.06


@dataclass(frozen=True)
class Wording:
    text: str
    readings: tuple[Reading, ...]
    usual_numbers: range

    @classmethod
    def of(cls, text: str, expectation: Expectation) -> Wording:
        grammar = expectation.grammar
        return cls(text, tuple(grammar.read(text, expectation)), grammar.conventions.usual_numbers)

    @property
    def gist(self) -> Gist:
        return tuple((r.heard.intent, tuple(sorted(r.fixed_slots.items()))) for r in self.readings)

    @property
    def weight(self) -> int:
        return max((r.weight + 2 * (r.woken and r.heard.intent != WAKE) for r in self.readings), default=0)

    @property
    def complete(self) -> bool:
        return bool(self.readings) and all(r.heard.sure and r.heard.intent != WAKE for r in self.readings)

    @property
    def open(self) -> bool:
        """It holds a wildcard."""
        return bool(self.pieces("item") or self.pieces("text"))

    @property
    def expected(self) -> float:
        """How much likelier the dialogue finds it than Whisper does, as log odds. A long answer is no accident."""
        if not self.complete:
            return 0.0
        numbers = [value for r in self.readings for value in r.heard.slots.values() if isinstance(value, int)]
        unusual = any(number not in self.usual_numbers for number in numbers) * (4.0 if self.weight < 3 else 2.0)
        return min(1.5 * self.weight, 6.0) + 2.0 * (self.weight > 2 and bool(self.pieces("player"))) - unusual

    def doubted(self) -> Wording:
        return replace(self, readings=tuple(replace(r, heard=replace(r.heard, sure=False)) for r in self.readings))

    def pieces(self, kind: str) -> list[Piece]:
        return [piece for reading in self.readings for piece in reading.pieces if piece.kind == kind]

    def replacing(self, piece: Piece, text: str) -> str:
        return self.text[: piece.start] + text + self.text[piece.end :]


def wordings(passage: Passage, expectation: Expectation) -> list[Wording]:
    """The transcript, then awaited sentences that it may be a mishearing of."""
    heard = Wording.of(passage.text, expectation)
    blurred = any(reading.blur > _EXACT for reading in heard.readings)
    # A name that only roughly fits has to win on its own spelling.
    found = {heard.text.strip(): heard.doubted() if blurred else heard}

    def add(texts: Iterator[str] | list[str], most: int) -> None:
        gists = {heard.gist} if heard.complete and not blurred else set()
        for text in texts:
            wording = Wording.of(text, expectation)
            if most and (wording.complete or wording.gist == ((WAKE, ()),)) and wording.gist not in gists:
                found.setdefault(text.strip(), wording)
                gists.add(wording.gist)
                most -= 1

    if not heard.complete:
        add(expectation.grammar.repairs(heard.text, expectation), 2)
    for piece in heard.pieces("number"):
        add(_other_words(passage, heard, piece), _RIVALS - 1)
    words = written_words(heard.text)
    if words and len(words) <= 4 and heard.weight <= 2 and not heard.open:
        add(_other_words(passage, heard, Piece("word", "", words[0].start, words[-1].end)), _RIVALS)
    framed = heard if heard.readings else next((wording for wording in found.values() if wording.complete), heard)
    if (blurred or not heard.complete) and (beginnings := _owners(passage, framed, expectation)):
        add([passage.likeliest_from(beginnings)], 1)
    complete = [wording for wording in found.values() if wording.complete]
    framed = max(complete, key=lambda wording: passage.score(wording.text), default=heard)
    for piece in framed.pieces("player"):
        add(_other_names(passage, framed, piece, expectation), _RIVALS)
    return list(found.values())


def _other_words(passage: Passage, heard: Wording, piece: Piece) -> Iterator[str]:
    for option, fit in passage.options(piece.start, 60):
        if fit > (-4.5 if heard.complete else -7.0) and option.strip().isalnum():
            yield heard.replacing(piece, option.strip())


def _likely_names(passage: Passage, framed: Wording, piece: Piece, expectation: Expectation) -> list[str]:
    words = framed.text[piece.start : piece.end].split()
    source = passage.behind(framed.text)
    transcribed = source.text[: piece.start] == framed.text[: piece.start]

    apart = {
        spoken or name: min(name_distance(" ".join(words[:count]), name, spoken) for count in (1, 2, 3))
        for name, spoken in expectation.names.items()
    }
    names = sorted(apart, key=apart.__getitem__)
    if not transcribed:
        return names[:_RIVALS]
    openings = {name: source.opening(piece.start, name)[0] for name in names}
    within_reach = [name for name in names if name == names[0] or openings[name] > max(openings.values()) - 6]
    return sorted(within_reach, key=lambda name: 8 * apart[name] - openings[name])[:_RIVALS]


def _other_names(passage: Passage, framed: Wording, piece: Piece, expectation: Expectation) -> Iterator[str]:
    """The name as its owner spells it, and the next likeliest, unless the transcript left no doubt."""
    exact = all(reading.blur <= _EXACT for reading in framed.readings)
    if not (framed.text == passage.text and exact and passage.fit(piece.start, piece.end) > _PLAIN_FIT):
        yield from (framed.replacing(piece, name) for name in _likely_names(passage, framed, piece, expectation))


def _owners(passage: Passage, framed: Wording, expectation: Expectation) -> list[str]:
    """Beginnings that end in a name, for when a name has run into its item: "Sanskrit" for "Sam's queen"."""
    pieces = [piece for reading in framed.readings if reading.weight >= 2 for piece in reading.pieces]
    if not pieces or pieces[-1].kind != "item":
        return []
    before = re.sub(r"\b(the|an?) $", "", framed.text[: pieces[0].start])
    return [f"{before}{name}'s" for name in _likely_names(passage, framed, pieces[0], expectation)]
