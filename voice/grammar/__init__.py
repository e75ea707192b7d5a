"""What players may say. hassil reads the templates; they are matched here, by sound and among other talk.

Beyond hassil's syntax a template may use the slots {player}, {number}, {item}, {text} and {stranger} (a name that is
nobody's, which fills no slot). A block with `metadata: {tentative: true}` (also said in passing) or
`{partial: true}` (a slot is missing) is never sure when spoken; `{examples: [...]}` prime the
recogniser. Beside its intents, a file may state any of the `Conventions`.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import yaml
from hassil.intents import Intents
from hassil.util import merge_dict

from voice.grammar.awaited import Awaited
from voice.grammar.conventions import Conventions
from voice.grammar.graph import build, kinds
from voice.grammar.reading import WAKE, Reader, Reading, find_wake
from voice.grammar.repairs import repairs
from voice.grammar.sampling import samples
from voice.grammar.tokens import tokenize, written_words
from voice.grammar.whole_item import with_whole_item
from voice.grammar.words import find_words
from voice.heard import WORD, Heard

__all__ = ["WAKE", "Grammar"]

_LONGEST_TEXT = 1500
_MOST_PHRASES = 1500


class Grammar:
    def __init__(self, paths: Iterable[Path]) -> None:
        merged: dict[str, Any] = {"language": "en", "intents": {}}
        for path in paths:
            merge_dict(merged, yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        intents = Intents.from_dict(merged)
        self.graphs = {name: build(intents, name) for name in intents.intents}
        self.examples: dict[str, list[str]] = {
            name: [example for data in intent.data for example in (data.metadata or {}).get("examples", ())]
            for name, intent in intents.intents.items()
        }
        self._kinds = {name: kinds(graph) for name, graph in self.graphs.items()}
        self.conventions = Conventions.of(merged)

    def interpret(self, text: str, expectation: Awaited, *, typed: bool = False) -> list[Heard]:
        """The awaited answers, commands and listed words in `text`, in the order said."""
        return [reading.heard for reading in self.read(text, expectation, typed=typed)]

    def read(self, text: str, expectation: Awaited, *, typed: bool = False) -> list[Reading]:
        """As `interpret`, with each meaning's place in the text."""

        def read(wording: str) -> list[Reading]:
            return Reader(wording, expectation, self.graphs, self.conventions, typed).read()

        readings = read(text[:_LONGEST_TEXT])
        if self.takes(expectation.intents, "item"):
            readings = with_whole_item(text[:_LONGEST_TEXT], readings, read, expectation, self.conventions, typed)
        words = [
            Reading(Heard(WORD, {"word": found.entry}), found.start, found.end)
            for found in find_words(text, expectation.words)
        ]
        # After the wake phrase a command is a command. Anywhere else a listed word is a word, unless it is only a
        # part of a longer answer, and then it is both: "I'm done" ends a recall even with done on the list.
        called = bool(words) and self.is_called(text, words)
        commands = [r for r in readings if r.woken and r.heard.intent != WAKE and called]
        words = [word for word in words if not any(r.start <= word.start < r.end for r in commands)]
        readings = [r for r in readings if not _is_all_listed(text, r.start, r.end, words)]
        return sorted(words + readings, key=lambda reading: (reading.end, reading.heard.intent != WORD))

    def is_called(self, text: str, readings: Sequence[Reading]) -> bool:
        """True if `text` holds the wake phrase, other than in a listed word or an item."""
        taken = [(r.start, r.end) for r in readings if r.verbatim or r.heard.intent == WORD]
        tokens = tokenize(text, self.conventions.wake_phrase)
        wake = find_wake(tokens, self.conventions.wake_phrase)
        return wake is not None and not all(
            any(start <= token.start and token.end <= end for start, end in taken) for token in tokens[slice(*wake)]
        )

    def unfinished(self, text: str, expectation: Awaited) -> bool:
        """True if `text` stops short of an answer, or could well go on: "Does anyone have", "Ann, Bob"."""
        return Reader(text[:_LONGEST_TEXT], expectation, self.graphs, self.conventions, False).unfinished()

    def repairs(self, text: str, expectation: Awaited) -> list[str]:
        """Awaited sentences that sound like `text`, the nearest first: guesses for a recogniser to check."""
        return repairs(text[:_LONGEST_TEXT], expectation, self.graphs, self.conventions)

    def takes(self, intents: Iterable[str], slot: str) -> bool:
        """True if any of `intents` can hold the built-in slot."""
        return any(slot in self._kinds[intent] for intent in intents)

    def phrases(self, expectation: Awaited) -> list[str]:
        """Phrases that cover the wording of what is awaited, in lower case, without wildcards or listed words."""
        wake_phrase = self.conventions.wake_phrase

        def sampled(intent: str) -> Iterable[str]:
            return samples(self.graphs[intent], expectation.names, self.conventions.usual_numbers)

        groups = [sampled(intent) for intent in expectation.intents]
        for command in expectation.commands:
            groups.append(f"{wake_phrase} {phrase}" for phrase in sampled(command))
        in_turn = (phrase.lower() for phrase in chain.from_iterable(zip_longest(*groups)) if phrase)
        return list(islice(dict.fromkeys(chain([wake_phrase] if expectation.commands else [], in_turn)), _MOST_PHRASES))


def _is_all_listed(text: str, start: int, end: int, words: Sequence[Reading]) -> bool:
    said = [start + word.start for word in written_words(text[start:end])] if words else []
    return bool(said) and all(any(word.start <= at < word.end for word in words) for at in said)
