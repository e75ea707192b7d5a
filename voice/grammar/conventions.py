"""What the phrase files say beside their intents."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from voice.grammar.tokens import words_of
from voice.moved import GRAMMAR_DEFAULTS

Phrases = frozenset[tuple[str, ...]]


@dataclass(frozen=True)
class Conventions:
    fillers: Phrases
    """`skip_words` in a file: passed over anywhere."""
    swear_words: Phrases
    """Fillers too, but they never bear on the meaning."""
    lead_ins: Phrases
    """Passed over before or after an answer, unless they are themselves the awaited answer."""
    corrections: Phrases
    """They take back what was just said."""
    wake_phrase: str
    """What comes before a command, in lower case."""
    usual_numbers: range
    """The numbers that a misheard one most likely was."""
    secret_item_slot: str
    """The slot that tells which of its owner's secret items an `{item}` counts as."""

    def takes_something_back(self, text: str) -> bool:
        said = f" {' '.join(words_of(text))} "
        return any(f" {' '.join(phrase)} " in said for phrase in self.corrections)

    def is_idle(self, text: str) -> bool:
        """True if it holds nothing but fillers, lead-ins and corrections."""
        words, idle, reached = words_of(text), self.fillers | self.lead_ins | self.corrections, {0}
        for end in range(1, len(words) + 1):
            if any(words[start:end] in idle for start in reached):
                reached.add(end)
        return len(words) in reached

    @classmethod
    def of(cls, files: Mapping[str, Any]) -> Self:
        stated = {**GRAMMAR_DEFAULTS, **files}

        def phrases(key: str) -> Phrases:
            return frozenset(map(words_of, stated.get(key, ())))

        return cls(
            fillers=phrases("skip_words") | phrases("swear_words"),
            swear_words=phrases("swear_words"),
            lead_ins=phrases("lead_ins"),
            corrections=phrases("corrections"),
            wake_phrase=stated["wake_phrase"].lower(),
            usual_numbers=range(stated["usual_numbers"]["from"], stated["usual_numbers"]["to"] + 1),
            secret_item_slot=stated["secret_item_slot"],
        )
