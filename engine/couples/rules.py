"""Turns, strikes, piles and passing: all that is the same on paper and dealt, and all of it public.

Invariants: the hands hold an even number of cards; the player whose turn it is holds at least one; `seen` changes only
when the table sees a card, never when one is passed.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from engine.couples import terms
from engine.couples.sightings import Sightings
from engine.couples.terms import Card, Cause, Couple, Found, Matched, NotFound
from engine.game import Game, Phase, View, require
from engine.refusal import Reason, Refused
from engine.table import Event, Left, Move, Skipped

_OF_A_TURN = (Matched, Found, NotFound, terms.Struck, terms.CardsPassed, Skipped, Left)


@dataclass(frozen=True, kw_only=True)
class CouplesView(View):
    hand_sizes: Mapping[str, int]
    strikes: Mapping[str, int]
    passing: bool
    seen: tuple[tuple[Card, str], ...]
    """The cards found this round and not since named in a match, each with who held it then."""
    matches: tuple[Matched, ...]
    misses: tuple[NotFound, ...]
    hand: Mapping[int, Card] = field(default_factory=dict)
    """The viewer's own cards, by number."""
    written: tuple[Couple, ...] = ()
    """The couples in the viewer's name."""
    passed_by: Mapping[int, str] = field(default_factory=dict)
    """Who passed each card that the viewer has been given since their last turn, by its number."""
    known: tuple[tuple[Card, str], ...] = ()
    """Those of `seen` that are surely in play and can still be with that holder, oldest first."""
    last_turn: tuple[Event, ...] = ()
    """The events of the round's latest turn or departure."""
    won: tuple[Matched, ...] = ()
    """The matches of every round, each with its couple if that is known."""


@dataclass(frozen=True, kw_only=True)
class Couples(Game):
    FEWEST_PLAYERS = 3

    authors: tuple[str, ...] = ()
    """Everyone who was dealt in, including any who have left since."""
    asker: str = ""
    hand_sizes: Mapping[str, int] = field(default_factory=dict)
    strikes: Mapping[str, int] = field(default_factory=dict)
    seen: Mapping[Card, str] = field(default_factory=dict)
    matches: tuple[Matched, ...] = ()
    misses: tuple[NotFound, ...] = ()
    tried: frozenset[tuple[str, Card]] = frozenset()
    """Cards that a player found with no match, since their hand last changed."""
    dry_turns: int = 0
    """Turns since the last match, those that were skipped included."""
    sightings: Sightings = field(default_factory=Sightings)
    last_turn: tuple[Event, ...] = ()
    won: tuple[Matched, ...] = ()
    """The whole game's matches, with the names that the table gave. Those may be misheard, so no rule reads them."""

    @property
    def turn(self) -> str | None:
        return self.asker if self.phase is Phase.PLAYING else None

    @property
    def next_asker(self) -> str | None:
        """The next player to the left who has a card, as the hands stand."""
        seat = self.players.index(self.asker)
        return next((p for p in (*self.players[seat + 1 :], *self.players[:seat]) if self.hand_sizes[p]), None)

    @property
    def passing(self) -> bool:
        return self.turn is not None and self.strikes[self.asker] == terms.STRIKE_LIMIT

    @property
    def dry_laps(self) -> int:
        """Whole laps of the table since the last match."""
        return self.dry_turns // len(self.players)

    @property
    def matched_cards(self) -> set[Card]:
        return {
            Card(match.author, item)
            for match in self.matches
            for item in (match.item, match.partner)
            if match.author and item
        }

    def unmatched(self, author: str) -> int:
        """How many of an author's couples are left, as far as the table knows."""
        return terms.couples_each(len(self.authors)) - sum(match.author == author for match in self.matches)

    def view(self, viewer: str | None = None) -> CouplesView:
        return CouplesView(
            phase=self.phase,
            round=self.round,
            rounds=self.rounds,
            scores=self.scores,
            turn=self.turn,
            hand_sizes={player: self.hand_sizes.get(player, 0) for player in self.players},
            strikes={player: self.strikes.get(player, 0) for player in self.players},
            passing=self.passing,
            seen=tuple(self.seen.items()),
            matches=self.matches,
            misses=self.misses,
            known=tuple((each.card, each.holder) for each in self.sightings.standing if self.turn),
            last_turn=self.last_turn,
            won=self.won,
        )

    def played_by(self, rules: type[Game]) -> Game:
        game = super().played_by(rules)
        return replace(game, won=self.won) if isinstance(game, Couples) else game

    def apply(self, move: Move) -> tuple[Self, list[Event]]:
        game, events = super().apply(move)
        turn = tuple(event for event in events if isinstance(event, _OF_A_TURN))
        # A third strike is not over until its card is passed, whoever else leaves meanwhile.
        if not (turn and self.turn) or (self.passing and game.passing):
            return game, events
        return replace(game, last_turn=self.last_turn + turn if isinstance(move, terms.PassCard) else turn), events

    def check_ask(self, author: str, item: str | None) -> None:
        """Refuse an ask that costs nothing and must be made again."""
        self._check_turn()
        require(author in self.authors, Reason.NO_SUCH_PLAYER)
        require(author != self.asker, Reason.OWN_COUPLE)
        require(item is None or Card(author, item) not in self.matched_cards, Reason.ALREADY_MATCHED)

    @abstractmethod
    def _give(self, giver: str, receiver: str, number: int | None) -> Self:
        """Move one card, unseen."""

    def _play(self, move: Move) -> tuple[Self, list[Event]]:
        match move:
            case terms.Deal():
                return self._deal(move)
            case terms.PassTurn():
                self._check_turn()
                return self._strike(Cause.PASSED)
            case terms.PassCard(number):
                require(self.passing, Reason.NOT_NOW)
                game, passed = self._pass(self.asker, [number])
                game, events = replace(game, strikes={**game.strikes, self.asker: 0})._next_turn()
                return game, [passed, *events]
            case terms.EndRound():
                require(self.turn, Reason.NOT_NOW)
                return self._end_round()
        raise Refused(Reason.NOT_NOW)

    def _check_turn(self) -> None:
        require(self.turn and not self.passing, Reason.NOT_NOW)

    def _deal(self, move: terms.Deal) -> tuple[Self, list[Event]]:
        game, events = self._start_round()
        game = replace(
            game,
            authors=game.players,
            asker=str(game.opener),
            hand_sizes=dict.fromkeys(game.players, 2 * terms.couples_each(len(game.players))),
            strikes=dict.fromkeys(game.players, 0),
            seen={},
            matches=(),
            misses=(),
            tried=frozenset(),
            dry_turns=0,
            sightings=Sightings(),
            last_turn=(),
        )
        return game, events

    def _match(self, match: Matched) -> tuple[Self, list[Event]]:
        game = self._resized(self.asker, -1)._resized(match.holder, -1)
        game = replace(game, matches=(*self.matches, match), strikes={**self.strikes, self.asker: 0})
        matched = game.matched_cards
        game = replace(
            game,
            won=(*self.won, match),
            seen={card: holder for card, holder in self.seen.items() if card not in matched},
            sightings=self.sightings.without(lambda each: each.card in matched).within(game.hand_sizes),
        )
        game, events = game._scored({self.asker: terms.POINTS_A_COUPLE}, self.round)._next_turn()
        return replace(game, dry_turns=0), [match, *events]

    def _find(self, card: Card, holder: str) -> tuple[Self, list[Event]]:
        game = replace(
            self,
            seen={**self.seen, card: holder},
            tried=self.tried | {(self.asker, card)},
            sightings=self.sightings.found(card, holder).within(self.hand_sizes),
        )
        if (self.asker, card) in self.tried:
            game, events = game._strike(Cause.SAME_ASK)
        else:
            game, events = replace(game, strikes={**self.strikes, self.asker: 0})._next_turn()
        return game, [Found(self.asker, holder, card.author, card.item), *events]

    def _miss(self, card: Card, said: str) -> tuple[Self, list[Event]]:
        miss, sightings = NotFound(self.asker, card.author, said), self.sightings.unanswered(card, self.asker)
        game, events = replace(self, misses=(*self.misses, miss), sightings=sightings)._strike(Cause.NOBODY)
        return game, [miss, *events]

    def _strike(self, cause: Cause) -> tuple[Self, list[Event]]:
        strikes = self.strikes[self.asker] + 1
        game = replace(self, strikes={**self.strikes, self.asker: strikes})
        game, events = (game, []) if game.passing else game._next_turn()
        return game, [terms.Struck(self.asker, strikes, cause), *events]

    def _pass(self, giver: str, numbers: list[int | None]) -> tuple[Self, Event]:
        game, receiver = self, self.right_of(giver)
        for number in numbers:
            game = game._give(giver, receiver, number)._resized(giver, -1)._resized(receiver, +1)
        sightings = self.sightings.passed(giver, receiver).within(game.hand_sizes)
        return replace(game, sightings=sightings), terms.CardsPassed(giver, receiver, len(numbers))

    def _resized(self, player: str, change: int) -> Self:
        return replace(
            self,
            hand_sizes={**self.hand_sizes, player: self.hand_sizes[player] + change},
            tried=frozenset(attempt for attempt in self.tried if attempt[0] != player),
        )

    def _next_turn(self) -> tuple[Self, list[Event]]:
        if not any(self.hand_sizes.values()):
            return self._end_round()
        asker, turns = self.left_of(self.asker), 1
        while not self.hand_sizes[asker]:
            asker, turns = self.left_of(asker), turns + 1
        return replace(self, asker=asker, dry_turns=self.dry_turns + turns), []

    def _skip(self) -> tuple[Self, list[Event]]:
        self._check_turn()
        return self._next_turn()

    def _play_on_without(self, player: str) -> tuple[Self, list[Event]]:
        game, passed = self._pass(player, [None] * self.hand_sizes[player])
        if player == self.asker:
            game, _ = game._next_turn()
        laps, turns = divmod(game.dry_turns, len(self.players))
        seats = len(self.players) - 1
        game = replace(
            game._unseat(player),
            dry_turns=laps * seats + min(turns, seats - 1),  # A shorter table must not count as more laps.
            hand_sizes={other: size for other, size in game.hand_sizes.items() if other != player},
            strikes={other: strikes for other, strikes in game.strikes.items() if other != player},
        )
        return game, [passed] if self.hand_sizes[player] else []
