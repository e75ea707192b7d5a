"""What an intent's examples cannot tell: how much is at stake in it, and what it means at other moments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import yaml


@dataclass(frozen=True)
class Moment:
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Intents that here mean another, if that one is awaited."""
    unlikely: list[str] = field(default_factory=list)
    """Commands that are heeded, but belong to another game."""
    overheard: list[str] | None = None
    """The commands that are heeded without the wake phrase. None for all."""


@dataclass(frozen=True)
class Manners:
    answers: frozenset[str]
    """They mean nothing unless they are awaited. Every other intent is a command."""
    statements: frozenset[str]
    """Answers that are none when they are put as a question."""
    harmless: frozenset[str]
    """Commands that change nothing in the game."""
    confirmed: frozenset[str]
    """Commands that ask the table before they act."""
    settings: frozenset[str]
    """House rules that do not change what anyone is to write."""
    never_overheard: frozenset[str]
    """Commands that need the wake phrase, unless the question awaits them."""
    whole_text: frozenset[str]
    """Intents whose `text` slot is all that was said."""
    softened: Mapping[str, str]
    """Commands that become a milder one when they are only overheard."""
    moments: Mapping[str, Moment]

    @classmethod
    def load(cls, path: Path) -> Self:
        stated = yaml.safe_load(path.read_bytes())
        moments = {name: Moment(**keys) for name, keys in stated.pop("moments").items()}
        softened = stated.pop("softened")
        return cls(softened=softened, moments=moments, **{key: frozenset(intents) for key, intents in stated.items()})

    def at(self, moment: str) -> Moment:
        return self.moments.get(moment, Moment())
