"""Players take one to three sticks in turn. Whoever takes the last scores a point."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.game import Game, Phase, View, require
from engine.refusal import Reason, Refused
from engine.table import TABLE_MOVES, Event, Move, OnUndo

MOST_AT_ONCE = 3


@dataclass(frozen=True)
class LayOut(Move):
    on_undo = OnUndo.FOLLOWS  # nobody chose it, so it goes with the move that ended the round before


@dataclass(frozen=True)
class Take(Move):
    count: int


@dataclass(frozen=True)
class SticksTaken(Event):
    player: str
    count: int
    left: int


@dataclass(frozen=True, kw_only=True)
class SticksView(View):
    left: int
    taken: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Sticks(Game):
    FEWEST_PLAYERS = 2
    MOVES = (*TABLE_MOVES, LayOut, Take)

    sticks: int
    left: int = 0
    taker: str = ""
    taken: Mapping[str, int] = field(default_factory=dict)

    @property
    def turn(self):
        return self.taker if self.phase is Phase.PLAYING else None

    def view(self, viewer=None):
        shared = {"phase": self.phase, "round": self.round, "rounds": self.rounds, "scores": self.scores}
        return SticksView(**shared, turn=self.turn, left=self.left, taken=self.taken)

    def _play(self, move):
        match move:
            case LayOut():
                game, events = self._start_round()
                return replace(game, left=self.sticks, taker=game.opener, taken={}), events
            case Take(count):
                require(self.turn and 1 <= count <= min(self.left, MOST_AT_ONCE), Reason.NOT_NOW)
                taken = {**self.taken, self.taker: self.taken.get(self.taker, 0) + count}
                game = replace(self, left=self.left - count, taken=taken)
                game, events = game._skip() if game.left else game._scored({self.taker: 1}, self.round)._end_round()
                return game, [SticksTaken(self.taker, count, game.left), *events]
        raise Refused(Reason.NOT_NOW)

    def _skip(self):
        return replace(self, taker=self.left_of(self.taker)), []

    def _play_on_without(self, player):
        game = self._skip()[0] if player == self.taker else self
        return game._unseat(player), []
