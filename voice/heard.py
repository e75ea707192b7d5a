"""What was said, and what it meant."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice.audio import Samples
from voice.presence import Presence

WORD = "word"
"""The intent of a word from `Expectation.words`; its slot `word` holds the entry as listed."""
ENTRY = "entry"
"""The intent of one thing in a dictation; its slot `text` holds the best guess at it."""

Guesses = Mapping[str, float]
"""What one sound may have been, best first, with log probabilities."""


@dataclass(frozen=True)
class Heard:
    intent: str
    slots: Mapping[str, str | int | None] = field(default_factory=dict)
    sure: bool = True
    start: float = 0.0
    """When it began, in seconds on the audio clock."""
    clip: Samples | None = field(default=None, compare=False, repr=False)
    """The sound of a list word, to play back to the table."""
    odds: float = field(default=0.0, compare=False, repr=False)
    """The log odds that it was really said, or 0 where nothing has weighed it against the sound."""
    likely: bool = False
    """Not sure, though the words were heard well: worth checking with the table."""
    loose: bool = field(default=False, compare=False, repr=False)
    """An answer in the speaker's own words, which other talk could also have held."""
    public_item: str = field(default="", compare=False, repr=False)
    """Its item as it sounded before any secret one was tried, for saying back while the answer may yet change."""
    guesses: Guesses = field(default_factory=dict, compare=False, repr=False)
    """For a dictated entry. For a listed word that was dictated, what both of its sounds together most likely were."""


@dataclass(frozen=True)
class Utterance:
    text: str
    """An open transcript, safe to show: never a secret that was only a candidate."""
    heard: tuple[Heard, ...]
    start: float
    end: float
    samples: Samples = field(compare=False, repr=False)
    lead: float = field(default=0.0, compare=False, repr=False)
    """Seconds of `samples` that come before `start`."""
    chatter: bool = field(default=False, compare=False)
    """It was understood, as talk that needs no reply."""
    addressed: bool = field(default=False, compare=False)
    """It held the wake phrase."""
    presence: Presence = field(default=Presence(), compare=False, repr=False)
