"""What the screens show of Couples. pages/ draws it in a browser."""

from dataclasses import dataclass
from typing import Self

from rich.text import Text

from engine.couples.rules import CouplesView
from engine.couples.terms import STRIKE_LIMIT
from host.display.board import Board
from host.display.panel import Panel, SeatPanel, SecretPanel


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


@dataclass(frozen=True)
class CardsInPlay(Panel):
    authors: tuple[str, ...] = ()
    """Whose cards can be asked for."""
    known_cards: tuple[KnownCard, ...] = ()

    def under_seats(self) -> Text:
        cards = ", ".join(f"{card.author}'s {card.item} ({card.seen_with})" for card in reversed(self.known_cards))
        return Text(f"Last seen: {cards}" if cards else "", "yellow", justify="center")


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
        pile = (match for match in view.matches if match.player == player)
        return cls(
            hand=tuple(HeldCard(number, card.author, card.item) for number, card in view.hand.items()),
            written=tuple((couple.first, couple.second) for couple in view.written),
            pile=tuple(" and ".join(filter(None, (match.item, match.partner))) or "a pair" for match in pile),
        )

    @classmethod
    def on_board(cls, board: Board, player: str) -> Self:
        panel = board.secrets(player).panel
        return panel if isinstance(panel, cls) else cls()

    @property
    def binds_seat(self) -> bool:
        return bool(self.hand)
