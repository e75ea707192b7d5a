"""What a dialogue waits for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from voice.grammar import Grammar
from voice.heard import Guesses
from voice.meaning.classifier import Classifier
from voice.old_names import hand_on


@dataclass(frozen=True)
class Expectation:
    grammar: Grammar
    intents: tuple[str, ...] = ()
    """Answers that are awaited, best first: of two that fit equally well, the earlier wins."""
    commands: tuple[str, ...] = ()
    """Intents that count only after the wake phrase. Typed text may leave the wake phrase out."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What fills a `{player}` slot: each name, with its spoken form."""
    items: Mapping[str, tuple[str, ...]] | None = None
    """Secret items by owner. When given, an `{item}` also fills the grammar's `secret_item_slot`: one, or None."""
    words: tuple[str, ...] = ()
    """Secret words that may come in any order, among other talk."""
    rivals: tuple[str, ...] = ()
    """Other words that are likely to be said, and must not be taken for one of `words`."""
    moment: str = ""
    """What the question is about, where its intents do not tell: "bedtime" is a no only to another round."""
    classifier: Classifier | None = None
    """For what the grammar does not wholly explain."""
    likely_names: Mapping[str, float] = field(default_factory=dict, repr=False)
    """Given when new names are awaited: what people are often called, with log priors. Any other name may come too."""
    likely_items: tuple[str, ...] = field(default=(), repr=False)
    """What an `{item}` often is, at any table. Never a secret."""
    mentioned_items: tuple[str, ...] = ()
    """What this table has already said aloud."""
    dictated_by: str = ""
    """Who is reading out a list, if one is awaited. Its entries may be anything."""
    guesses: tuple[Guesses, ...] = field(default=(), repr=False)
    """For `words` that were dictated: all that each may have been."""

    @property
    def is_of_a_list(self) -> bool:
        return bool(self.words or self.dictated_by)

    def without_list(self) -> Self:
        """For a command or a side question in the middle of one."""
        return replace(self, words=(), rivals=(), dictated_by="")


hand_on(__name__)
