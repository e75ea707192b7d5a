"""What the host asks of the table, and what comes back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from voice.expectation import Expectation
from voice.heard import Heard, Utterance


class Interrupted(Exception):
    """The game has moved on under an open question, which must be dropped."""


@dataclass(frozen=True)
class Question:
    expect: str
    """Its kind, as `--json` and the phones name it."""
    expectation: Expectation
    hint: str
    """What can be said now."""
    line: str = ""
    """How the host puts it, and puts it again after a command."""
    player: str | None = None
    choices: tuple[str, ...] = ()
    only_commands: Collection[str] | None = None
    """The commands that are heeded. None for all."""
    bare_commands: tuple[str, ...] = ()
    """Commands that need no "game master" here."""
    awaited: bool = True
    """False while time is merely passing: no piped line is read."""
    captioned: bool = True
    early: bool = False
    """Whether an answer counts that was given before the host had got to the question."""
    patient: bool = False
    """No reminders: the table is busy writing or looking."""
    can_wait: bool = True
    """Whether "hang on" holds its clocks."""
    clarified: bool = True
    """Whether the host may put a side question, to check what was meant."""
    secret: bool = False
    """Typing is masked, not captioned and handed over as it is."""
    usable: Callable[["Reply"], Sequence[Heard]] = lambda reply: reply.sure
    """The answers that can be acted on, rather than asked for again."""
    until: Callable[[], bool] = lambda: False
    """Asked at every moment, so it must only answer. True closes the question."""
    cues: tuple["Cue", ...] = ()
    last_resort: str = "table.type_it"
    """The line for when a spoken answer has been missed twice."""
    repeats: Callable[[Heard], str] = lambda heard: ""
    """The sentence that the reply to an answer begins with, if that can be said while the answer may yet change."""


@dataclass(frozen=True)
class Cue:
    """Something to do while a question stays open."""

    is_due: Callable[[], bool]
    act: Callable[[], None]
    once: bool = True


@dataclass(frozen=True)
class Reply:
    text: str
    heard: tuple[Heard, ...]
    start: float
    end: float
    utterance: Utterance | None = field(default=None, repr=False)
    """None if it was typed or tapped."""
    sender: str | None = None
    """The seat of the phone that sent it."""
    chatter: bool = False
    """It was understood, as talk that needs no reply."""
    addressed: bool = False
    """It was plainly said to the host."""

    @property
    def sure(self) -> tuple[Heard, ...]:
        return tuple(heard for heard in self.heard if heard.sure)

    @property
    def intent(self) -> str:
        """Of several answers, the last stands."""
        return self.sure[-1].intent

    @property
    def slots(self) -> Mapping[str, str | int | None]:
        return self.sure[-1].slots
