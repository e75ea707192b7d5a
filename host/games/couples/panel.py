"""What the screens show of Couples. pages/ draws it in a browser."""

from dataclasses import dataclass
from typing import Self

from rich.text import Text

from engine.couples.rules import CouplesView
from engine.couples.terms import STRIKE_LIMIT, Matched
from host.display.board import Board
from host.display.panel import Panel, SeatPanel, SecretPanel
from host.games.couples.terminal_text import ResultAndCards

_STYLES = {"match": "bold bright_green", "strike": "bold bright_red"}


@dataclass(frozen=True)
class KnownCard:
    author: str
    item: str
    seen_with: str


@dataclass(frozen=True)
class HeldCard:
    number: int
    author: str
    item: str
    passed_by: str = ""
    """Who passed it, until its holder has had a turn with it."""


@dataclass(frozen=True)
class WonCouple:
    player: str
    item: str
    partner: str


def couples_won(view: CouplesView) -> tuple[WonCouple, ...]:
    """Those whose names are known, the best player's first."""
    known = (WonCouple(won.player, won.item, won.partner) for won in view.won if won.item and won.partner)
    return tuple(sorted(known, key=lambda couple: -view.scores.get(couple.player, 0)))


@dataclass(frozen=True)
class LastAsk:
    kind: str
    """open, match, found, strike, skipped or left."""
    player: str
    move: str
    outcome: str = ""
    strikes: int = 0
    """The run of strikes that it made."""

    def as_text(self) -> Text:
        outcome = f"{self.outcome} {'✗' * self.strikes}".strip()
        return Text.assemble(f"{self.move}. ", (outcome, _STYLES.get(self.kind, "bold")))


@dataclass(frozen=True)
class CardsInPlay(Panel):
    authors: tuple[str, ...] = ()
    """Whose cards can be asked for."""
    known_cards: tuple[KnownCard, ...] = ()
    """Oldest first."""
    last_ask: LastAsk | None = None
    couples_won: tuple[WonCouple, ...] = ()
    """For the finale."""

    def under_seats(self) -> ResultAndCards:
        if self.couples_won:
            couples = [f"{couple.item} and {couple.partner} ({couple.player})" for couple in self.couples_won]
            return ResultAndCards(Text(), couples, "The couples")
        cards = [f"{card.author}'s {card.item} with {card.seen_with}" for card in reversed(self.known_cards)]
        return ResultAndCards(self.last_ask.as_text() if self.last_ask else Text(), cards)


@dataclass(frozen=True)
class Standing(SeatPanel):
    strikes: int
    cards: int

    def beside_name(self) -> Text:
        strikes = ("✗" * self.strikes, "bold bright_red"), ("·" * (STRIKE_LIMIT - self.strikes), "white")
        return Text.assemble(f"{self.cards} in hand ", *strikes, style="cyan")


@dataclass(frozen=True)
class OwnCards(SecretPanel):
    hand: tuple[HeldCard, ...] = ()
    written: tuple[tuple[str, str], ...] = ()
    """The couples in this player's name."""
    pile: tuple[str, ...] = ()

    @classmethod
    def in_view(cls, view: CouplesView, player: str) -> Self:
        this_round = view.won[len(view.won) - len(view.matches) :]
        pile = tuple(_as_won(match) for match in this_round if match.player == player)
        if view.turn is None:
            return cls(pile=pile)
        hand = (
            HeldCard(number, card.author, card.item, view.passed_by.get(number, ""))
            for number, card in view.hand.items()
        )
        return cls(
            hand=tuple(hand),
            written=tuple((couple.first, couple.second) for couple in view.written),
            pile=pile,
        )

    @classmethod
    def on_board(cls, board: Board, player: str) -> Self:
        panel = board.secrets(player).panel
        return panel if isinstance(panel, cls) else cls()

    @property
    def binds_seat(self) -> bool:
        return bool(self.hand)


def _as_won(match: Matched) -> str:
    return f"{match.item} and {match.partner or 'its partner'}" if match.item else "a pair"
