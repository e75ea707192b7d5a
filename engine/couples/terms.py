"""The cards, moves and events of Couples."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.table import Event, Move, OnUndo

STRIKE_LIMIT = 3
POINTS_A_COUPLE = 2


def couples_each(players: int) -> int:
    return players // 2


@dataclass(frozen=True)
class Card:
    author: str
    item: str


@dataclass(frozen=True)
class Couple:
    author: str
    first: str
    second: str

    @property
    def cards(self) -> tuple[Card, Card]:
        return Card(self.author, self.first), Card(self.author, self.second)


@dataclass(frozen=True)
class Deal(Move):
    on_undo = OnUndo.FINAL
    couples: tuple[tuple[str, str, str], ...] = ()
    """Author, first and second of every couple. Empty on paper."""


@dataclass(frozen=True)
class Ask(Move):
    """An ask of the host's deck."""

    author: str
    said: str
    card: str | None
    """The author's card that `said` counts as, if any."""


@dataclass(frozen=True)
class Claim(Move):
    """ "I have a pair", checked against the host's deck."""


@dataclass(frozen=True)
class ReportAsk(Move):
    """An ask on paper, with the table's answers."""

    author: str
    item: str
    holder: str | None
    match: bool = False
    insist: bool = False


@dataclass(frozen=True)
class ReportClaim(Move):
    """ "I have a pair" on paper, with the author's answer."""

    match: bool
    insist: bool = False


@dataclass(frozen=True)
class NameCouple(Move):
    """What the table says that the couple was which has just been won on paper."""

    on_undo = OnUndo.UNCOUNTED
    item: str
    partner: str


@dataclass(frozen=True)
class PassTurn(Move):
    pass


@dataclass(frozen=True)
class PassCard(Move):
    on_undo = OnUndo.FOLLOWS
    number: int | None = None
    """The card's number in a dealt hand. None leaves the choice to the host, or on paper to the player."""


@dataclass(frozen=True)
class EndRound(Move):
    on_undo = OnUndo.FINAL


@dataclass(frozen=True)
class Matched(Event):
    """On paper the host does not know the partner, nor anything about a claimed pair."""

    player: str
    holder: str
    author: str | None
    item: str | None
    partner: str | None


@dataclass(frozen=True)
class CoupleNamed(Event):
    player: str
    author: str | None
    item: str
    partner: str


@dataclass(frozen=True)
class Found(Event):
    player: str
    holder: str
    author: str
    item: str


@dataclass(frozen=True)
class NotFound(Event):
    player: str
    author: str
    item: str
    """As it was said: the card's own spelling would show that the asker holds it."""


class Cause(StrEnum):
    NOBODY = auto()
    SAME_ASK = auto()
    WRONG_CLAIM = auto()
    PASSED = auto()


@dataclass(frozen=True)
class Struck(Event):
    player: str
    strikes: int
    cause: Cause


@dataclass(frozen=True)
class CardsPassed(Event):
    player: str
    receiver: str
    count: int


@dataclass(frozen=True)
class Revealed(Event):
    couples: tuple[Couple, ...]
