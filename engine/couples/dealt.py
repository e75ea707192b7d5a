"""Couples with the deck in the host's hands: it answers for the holder and the author."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from engine.chance import shuffled
from engine.couples import terms
from engine.couples.rules import Couples, CouplesView
from engine.couples.terms import Card, Cause, Couple, Matched
from engine.game import require
from engine.refusal import Reason
from engine.table import TABLE_MOVES, Event, Move


@dataclass(frozen=True, kw_only=True)
class DealtCouples(Couples):
    MOVES = (*TABLE_MOVES, terms.Deal, terms.Ask, terms.Claim, terms.PassTurn, terms.PassCard, terms.EndRound)

    couples: tuple[Couple, ...] = ()
    hands: Mapping[str, Mapping[int, Card]] = field(default_factory=dict)
    """A card keeps its number until its holder is passed another, so that a photograph of a hand stays true."""
    passes: int = 0
    passed_by: Mapping[Card, str] = field(default_factory=dict)
    """Who passed each card whose holder has not had a turn since."""

    @property
    def items(self) -> dict[str, tuple[str, ...]]:
        """Every card by its author. Secret: for recognising asks only."""
        cards = [card for couple in self.couples for card in couple.cards]
        return {author: tuple(card.item for card in cards if card.author == author) for author in self.authors}

    def view(self, viewer: str | None = None) -> CouplesView:
        if viewer not in self.players:
            return super().view()
        written = tuple(couple for couple in self.couples if couple.author == viewer)
        hand = dict(self.hands.get(str(viewer), {}))
        passed_by = {number: self.passed_by[card] for number, card in hand.items() if card in self.passed_by}
        return replace(super().view(), hand=hand, written=written, passed_by=passed_by)

    def _play(self, move: Move) -> tuple[Self, list[Event]]:
        match move:
            case terms.Ask(author, said, item):
                self.check_ask(author, item)
                return self._hand_played()._ask(author, said, item)
            case terms.Claim():
                self._check_turn()
                return self._hand_played()._claim()
            case terms.PassTurn():
                return Couples._play(self._hand_played(), move)
        return super()._play(move)

    def _hand_played(self) -> Self:
        """Once the asker has taken a turn with them, none of their cards is new."""
        held = self.hands.get(self.asker, {}).values()
        return replace(self, passed_by={card: giver for card, giver in self.passed_by.items() if card not in held})

    def _deal(self, move: terms.Deal) -> tuple[Self, list[Event]]:
        game, events = super()._deal(move)
        require(all(len(couple) == 3 and all(couple) for couple in move.couples), Reason.BAD_DECK)
        couples = tuple(Couple(*couple) for couple in move.couples)
        deck = [card for couple in couples for card in couple.cards]
        quota = dict.fromkeys(game.players, terms.couples_each(len(game.players)))
        require(Counter(couple.author for couple in couples) == quota, Reason.BAD_DECK)
        require(len(set(deck)) == len(deck), Reason.BAD_DECK)
        hands: dict[str, list[Card]] = {player: [] for player in game.players}
        for author in game.players:
            cards = shuffled((card for card in deck if card.author == author), game.seed, "deal", game.round, author)
            takers = [player for player in game.players if player != author or len(game.players) % 2 == 0]
            for player, card in zip(takers, cards, strict=True):
                hands[player].append(card)
        numbered = {player: game._numbered(player, cards) for player, cards in hands.items()}
        return replace(game, couples=couples, hands=numbered, passed_by={}), events

    def _numbered(self, player: str, cards: list[Card]) -> dict[int, Card]:
        """Shuffled, or a card's number would tell who wrote it or who passed it."""
        return dict(enumerate(shuffled(cards, self.seed, "hand", self.round, self.passes, player), start=1))

    def _holder(self, card: Card) -> str | None:
        return next((player for player, hand in self.hands.items() if card in hand.values()), None)

    def _partner(self, card: Card) -> Card:
        first, second = next(couple.cards for couple in self.couples if card in couple.cards)
        return second if card == first else first

    def _ask(self, author: str, said: str, item: str | None) -> tuple[Self, list[Event]]:
        card = Card(author, item or "")
        holder = self._holder(card)
        if holder and self._holder(self._partner(card)) == self.asker:
            return self._take(card, holder)
        if holder in (None, self.asker):
            return self._miss(card, said)
        return self._find(card, str(holder))

    def _claim(self) -> tuple[Self, list[Event]]:
        for couple in self.couples:
            if couple.author != self.asker and all(self._holder(card) == self.asker for card in couple.cards):
                return self._take(couple.cards[0], self.asker)
        return self._strike(Cause.WRONG_CLAIM)

    def _take(self, card: Card, holder: str) -> tuple[Self, list[Event]]:
        partner = self._partner(card)
        return self._without(card, partner)._match(Matched(self.asker, holder, card.author, card.item, partner.item))

    def _without(self, *cards: Card) -> Self:
        hands = {
            player: {number: card for number, card in hand.items() if card not in cards}
            for player, hand in self.hands.items()
        }
        return replace(self, hands=hands)

    def _give(self, giver: str, receiver: str, number: int | None) -> Self:
        hand = self.hands[giver]
        if number is None:
            any_order = shuffled(hand, self.seed, "pass", self.round, self.passes)
            number = min(any_order, key=lambda candidate: hand[candidate].author != giver)
        require(number in hand, Reason.NO_SUCH_CARD)
        game = replace(
            self._without(hand[number]), passes=self.passes + 1, passed_by={**self.passed_by, hand[number]: giver}
        )
        received = game._numbered(receiver, [*game.hands[receiver].values(), hand[number]])
        return replace(game, hands={**game.hands, receiver: received})

    def _end_round(self) -> tuple[Self, list[Event]]:
        game, events = super()._end_round()
        left = tuple(couple for couple in self.couples if self._holder(couple.cards[0]))
        return game, [terms.Revealed(left), *events] if left else events
