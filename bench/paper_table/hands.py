"""The cards that simulated players hold, and what they ask for."""

import random
from collections.abc import Sequence

from engine.couples.terms import Card, couples_each
from host.games.couples.built_in import built_in_sets

# Shares of the asks for a card that nobody has seen yet. The rest are for a card that is not in play.
RIGHT_GUESSES = 0.45
DECOYS = 0.25


class Hands:
    def __init__(self, players: Sequence[str], chance: random.Random) -> None:
        self.held: dict[str, list[Card]] = {player: [] for player in players}
        self.partner: dict[Card, Card] = {}
        self.seen: set[Card] = set()
        self._chance = chance
        self._unwritten: dict[str, list[str]] = {}
        for author, couples in zip(players, chance.sample(built_in_sets(), len(players)), strict=True):
            self._deal(author, couples)

    def _deal(self, author: str, couples: Sequence[tuple[str, str]]) -> None:
        written, cards = couples_each(len(self.held)), []
        self._unwritten[author] = [item for couple in couples[written:] for item in couple]
        for couple in couples[:written]:
            first, second = (Card(author, item) for item in couple)
            self.partner |= {first: second, second: first}
            cards += [first, second]
        self._chance.shuffle(cards)
        takers = [player for player in self.held if player != author or len(self.held) % 2 == 0]
        for player, card in zip(takers, cards, strict=True):
            self.held[player].append(card)

    def holder(self, card: Card | None) -> str | None:
        return next((player for player, hand in self.held.items() if card in hand), None)

    def own_pair(self, player: str) -> Card | None:
        return next((card for card in self._playable(player) if self.holder(self.partner[card]) == player), None)

    def guess(self, player: str) -> Card | None:
        """None if the player holds only cards that they wrote."""
        if not (wanted := [self.partner[card] for card in self._playable(player)]):
            return None
        if known := [card for card in wanted if card in self.seen]:
            return known[0]
        card, luck = self._chance.choice(wanted), self._chance.random()
        others = (each for other, hand in self.held.items() if other != player for each in hand)
        authors = {each.author for each in wanted}
        decoys = [each for each in others if each.author in authors and each not in (*wanted, *self.seen)]
        if luck < RIGHT_GUESSES:
            return card
        if luck < RIGHT_GUESSES + DECOYS and decoys:
            return self._chance.choice(decoys)
        return Card(card.author, self._chance.choice(self._unwritten[card.author]))

    def win(self, card: Card) -> None:
        for each in (card, self.partner[card]):
            self.held[str(self.holder(each))].remove(each)

    def pass_a_card(self, giver: str, receiver: str) -> None:
        card = min(self.held[giver], key=lambda each: each.author != giver)
        self.held[giver].remove(card)
        self.held[receiver].append(card)

    def _playable(self, player: str) -> list[Card]:
        return [card for card in self.held[player] if card.author != player]
