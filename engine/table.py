"""The moves and events that every game has. Events are public: whatever one holds may be said aloud."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar


class OnUndo(Enum):
    STEP = auto()
    """One undo takes back this move and whatever followed from it."""
    FOLLOWS = auto()
    """Goes with the turn that it is part of, or between rounds with the step before it."""
    UNCOUNTED = auto()
    """Leaves nothing of its own to take back: it breaks a turn off, or only adds a note to one."""
    FINAL = auto()
    """Neither it nor anything before it can be taken back."""
    STANDS = auto()
    """A house rule: it holds whatever else is taken back."""


@dataclass(frozen=True)
class Move:
    """Saved games hold a move's class name and fields, so neither may be renamed."""

    on_undo: ClassVar[OnUndo] = OnUndo.STEP


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class Award(Move):
    player: str
    points: int


@dataclass(frozen=True)
class Skip(Move):
    """The player whose turn it is sits it out, at no cost."""


@dataclass(frozen=True)
class Join(Move):
    player: str


@dataclass(frozen=True)
class Leave(Move):
    player: str


@dataclass(frozen=True)
class LastRound(Move):
    pass


@dataclass(frozen=True)
class Finish(Move):
    on_undo = OnUndo.FINAL


@dataclass(frozen=True)
class SetRounds(Move):
    on_undo = OnUndo.STANDS
    rounds: int


TABLE_MOVES = (Award, Skip, Join, Leave, LastRound, Finish, SetRounds)


@dataclass(frozen=True)
class Awarded(Event):
    player: str
    points: int


@dataclass(frozen=True)
class Skipped(Event):
    player: str


@dataclass(frozen=True)
class Joined(Event):
    player: str


@dataclass(frozen=True)
class Left(Event):
    player: str


@dataclass(frozen=True)
class LastRoundCalled(Event):
    pass


@dataclass(frozen=True)
class RoundStarted(Event):
    round: int


@dataclass(frozen=True)
class RoundOver(Event):
    round: int
    best: tuple[str, ...]
    points: int


@dataclass(frozen=True)
class GameOver(Event):
    scores: Mapping[str, int]
    winners: tuple[str, ...]
