"""Couples with real cards: the table reports what happened, and a report that cannot be true is refused."""

from dataclasses import dataclass, replace
from typing import Self

from engine.couples import terms
from engine.couples.rules import Couples
from engine.couples.sightings import Sighting
from engine.couples.terms import Card, Cause, Matched
from engine.game import require
from engine.refusal import Reason
from engine.table import TABLE_MOVES, Event, Move


def takes_late_answer(last_step: Move | None) -> bool:
    """An ask that nobody answered can still be answered, until the table makes its next move."""
    return isinstance(last_step, terms.ReportAsk) and last_step.holder is None


@dataclass(frozen=True, kw_only=True)
class PaperCouples(Couples):
    MOVES = (
        *TABLE_MOVES,
        terms.Deal,
        terms.ReportAsk,
        terms.ReportClaim,
        terms.NameCouple,
        terms.PassTurn,
        terms.PassCard,
        terms.EndRound,
    )

    certain: frozenset[Card] = frozenset()
    """Seen cards that cannot have moved: their holder has neither passed a card nor made a match since."""
    receivers: frozenset[str] = frozenset()
    """Players who have been passed a card. Nobody else can hold two by one author."""

    @property
    def just_won(self) -> Matched | None:
        """The match of the latest turn, whose couple can still be named."""
        return next((event for event in self.last_turn if isinstance(event, Matched)), None)

    def check_holder(self, card: Card, holder: str | None, *, insist: bool = False) -> None:
        """Refuse a holder who cannot have the card, before the author is troubled."""
        self._check_turn()
        if holder is not None:
            require(holder in self.players, Reason.NO_SUCH_PLAYER)
            require(self.hand_sizes[holder], Reason.TOO_FEW_CARDS)
        if insist:
            return
        if card in self.certain:
            # Nobody answers for a card in the asker's own hand.
            require(self.seen[card] == (holder or self.asker), Reason.SEEN_ELSEWHERE)
        if holder is not None:
            require(self.unmatched(card.author) > 0, Reason.AUTHOR_ALL_MATCHED)
            require(self._may_hold(holder, card), Reason.NEVER_PASSED_A_CARD)

    def _may_hold(self, player: str, card: Card) -> bool:
        """The deal gives a player one card by each author, and at an odd table none of their own."""
        if player in self.receivers:
            return True
        dealt_none = player == card.author and len(self.authors) % 2 == 1
        shown = any(
            holder == player and other.author == card.author and other != card for other, holder in self.seen.items()
        )
        spent = any(match.author == card.author and player in (match.player, match.holder) for match in self.matches)
        return not (dealt_none or shown or spent)

    def _play(self, move: Move) -> tuple[Self, list[Event]]:
        match move:
            case terms.ReportAsk():
                return self._report(move)
            case terms.ReportClaim(match, insist):
                self._check_turn()
                return self._claim(Matched(self.asker, self.asker, None, None, None), match, insist)
            case terms.NameCouple(item, partner):
                return self._name(item, partner)
        return super()._play(move)

    def _name(self, item: str, partner: str) -> tuple[Self, list[Event]]:
        require(self.just_won and item and partner, Reason.NOT_NOW)
        match = replace(self.won[-1], item=item, partner=partner)
        last_turn = tuple(match if isinstance(event, Matched) else event for event in self.last_turn)
        game = replace(self, won=(*self.won[:-1], match), last_turn=last_turn)
        return game, [terms.CoupleNamed(match.player, match.author, item, partner)]

    def _deal(self, move: terms.Deal) -> tuple[Self, list[Event]]:
        require(not move.couples, Reason.BAD_DECK)
        game, events = super()._deal(move)
        return replace(game, certain=frozenset(), receivers=frozenset()), events

    def _report(self, report: terms.ReportAsk) -> tuple[Self, list[Event]]:
        card, holder = Card(report.author, report.item), report.holder
        self.check_ask(card.author, card.item)
        self.check_holder(card, holder, insist=report.insist)
        if holder is None:
            return replace(self, certain=self.certain - {card})._miss(card, card.item)
        match = Matched(self.asker, holder, card.author, card.item, None)
        if holder == self.asker:
            return self._claim(match, report.match, report.insist)
        game = self._shown_by(holder, card)
        if report.match:
            return game._match(match)
        return replace(game, certain=self.certain | {card})._find(card, holder)

    def _shown_by(self, holder: str, card: Card) -> Self:
        """A hand that was never passed a card has one by each author, whatever the host took its name to be before."""
        if holder in self.receivers:
            return self
        sightings = self.sightings.without(lambda each: (each.holder, each.card.author) == (holder, card.author))
        return replace(self, sightings=sightings)

    def _claim(self, match: Matched, true: bool, insist: bool) -> tuple[Self, list[Event]]:
        if not true:
            return self._strike(Cause.WRONG_CLAIM)
        require(self.hand_sizes[self.asker] >= 2, Reason.TOO_FEW_CARDS)
        require(insist or self.asker in self.receivers, Reason.NEVER_PASSED_A_CARD)
        return self._match(match)

    def _match(self, match: Matched) -> tuple[Self, list[Event]]:
        game = self._unsure_of(self.asker)
        game = replace(
            game,
            certain=game.certain - {Card(match.author or "", match.item or "")},
            sightings=self.sightings.without(lambda each: self._may_be_won(each, match)),
        )
        return Couples._match(game, match)

    def _may_be_won(self, sighting: Sighting, match: Matched) -> bool:
        """A report holds neither the asker's half of a couple, nor whose couple a claim is."""
        author = sighting.card.author
        if match.author is None:
            return match.player in sighting.places and author != match.player
        return author == match.author and (match.player in sighting.places or self.unmatched(author) <= 1)

    def _give(self, giver: str, receiver: str, number: int | None) -> Self:
        return replace(self._unsure_of(giver), receivers=self.receivers | {receiver})

    def _unsure_of(self, player: str) -> Self:
        return replace(self, certain=frozenset(card for card in self.certain if self.seen[card] != player))
