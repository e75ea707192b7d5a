"""What all games share: seats, scores and rounds.

A game is an immutable state. `apply` gives the next state and the events, or raises `Refused`.
`view` is the only way that a state should reach a player.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import ClassVar, Self

from engine import table
from engine.refusal import Reason, Refused
from engine.table import Event, Move

MOST_PLAYERS = 12
MOST_ROUNDS = 100


class Phase(StrEnum):
    BETWEEN_ROUNDS = auto()
    PLAYING = auto()
    OVER = auto()


@dataclass(frozen=True, kw_only=True)
class View:
    phase: Phase
    round: int
    rounds: int
    scores: Mapping[str, int]
    """The seated players, in seating order."""
    turn: str | None


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refused(reason)


def leaders(points: Mapping[str, int]) -> tuple[str, ...]:
    top = max(points.values())
    return tuple(player for player, score in points.items() if score == top)


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    FEWEST_PLAYERS: ClassVar[int]
    MOVES: ClassVar[tuple[type[Move], ...]]

    players: tuple[str, ...]
    seed: int
    rounds: int
    round: int = 0
    phase: Phase = Phase.BETWEEN_ROUNDS
    opener: str | None = None
    points: tuple[Mapping[str, int], ...] = field(default=({},))
    """Points won in each round, by player. Index 0 holds any that were given before the first."""

    def __post_init__(self) -> None:
        require(all(self.players), Reason.NO_SUCH_PLAYER)
        require(len(set(self.players)) == len(self.players), Reason.NAME_TAKEN)
        require(len(self.players) <= MOST_PLAYERS, Reason.TABLE_FULL)
        require(self.round or self.phase is Phase.OVER or self._is_quorate(), Reason.TOO_FEW_PLAYERS)

    @property
    def scores(self) -> dict[str, int]:
        return self.scores_after(self.round)

    def scores_after(self, round: int) -> dict[str, int]:
        return {player: sum(won.get(player, 0) for won in self.points[: round + 1]) for player in self.players}

    def score_of(self, player: str) -> int:
        """Whoever has left keeps their points, in case they come back."""
        return sum(won.get(player, 0) for won in self.points)

    @property
    def is_solo(self) -> bool:
        return len(self.players) == 1

    @property
    def can_spare_a_player(self) -> bool:
        """A contest ends when it is down to one, even if its game can be played alone."""
        return len(self.players) > max(self.FEWEST_PLAYERS, 2)

    @property
    @abstractmethod
    def turn(self) -> str | None: ...

    @property
    def is_mid_turn(self) -> bool:
        """Whether a turn has begun that would be lost if it had to begin again."""
        return False

    @abstractmethod
    def view(self, viewer: str | None = None) -> View:
        """What one player may see, or with None what everyone may."""

    def left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def right_of(self, player: str) -> str:
        return self.players[self.players.index(player) - 1]

    def apply(self, move: Move) -> tuple[Self, list[Event]]:
        require(self.phase is not Phase.OVER, Reason.NOT_NOW)
        match move:
            case table.Award(player, points):
                require(player in self.players, Reason.NO_SUCH_PLAYER)
                return self._scored({player: points}, self.round), [table.Awarded(player, points)]
            case table.Skip():
                require(self.turn, Reason.NOT_NOW)
                game, events = self._skip()
                return game, [table.Skipped(str(self.turn)), *events]
            case table.Join(player):
                require(self.can_join, Reason.NOT_NOW)
                return self._join(player), [table.Joined(player)]
            case table.Leave(player):
                return self._leave(player)
            case table.LastRound():
                return replace(self, rounds=self._last_round()), [table.LastRoundCalled()]
            case table.SetRounds(rounds):
                require(rounds >= max(1, self.round), Reason.NOT_NOW)
                return replace(self, rounds=rounds), []
            case table.Finish():
                return self._finish()
        return self._play(move)

    def rewound_to(self, earlier: Self) -> Self:
        """The state after an undo. A game may carry back what its players cannot forget."""
        return earlier

    def played_by(self, rules: type["Game"]) -> "Game":
        """The same table, scores and rounds under another way of playing. Only between rounds."""
        require(self.phase is Phase.BETWEEN_ROUNDS, Reason.NOT_NOW)
        return rules(**{shared.name: getattr(self, shared.name) for shared in fields(Game)})

    @property
    def can_join(self) -> bool:
        return self.phase is Phase.BETWEEN_ROUNDS

    @abstractmethod
    def _play(self, move: Move) -> tuple[Self, list[Event]]: ...

    @abstractmethod
    def _skip(self) -> tuple[Self, list[Event]]: ...

    @abstractmethod
    def _play_on_without(self, player: str) -> tuple[Self, list[Event]]:
        """Carry a round on after `_unseat`."""

    def _is_quorate(self) -> bool:
        return len(self.players) >= self.FEWEST_PLAYERS

    def _join(self, player: str) -> Self:
        return replace(self, players=(*self.players, player))

    def _leave(self, player: str) -> tuple[Self, list[Event]]:
        require(player in self.players, Reason.NO_SUCH_PLAYER)
        require(not self.is_solo, Reason.TOO_FEW_PLAYERS)
        events: list[Event] = []
        if not self.can_spare_a_player:
            game, events = replace(self, phase=Phase.OVER)._unseat(player)._finish()
        elif self.phase is Phase.PLAYING:
            game, events = self._play_on_without(player)
        else:
            game = self._unseat(player)
        return game, [table.Left(player), *events]

    def _unseat(self, player: str) -> Self:
        opener = self.right_of(player) if self.opener == player else self.opener
        return replace(self, players=tuple(other for other in self.players if other != player), opener=opener)

    def _last_round(self) -> int:
        return self.round if self.phase is Phase.PLAYING else self.round + 1

    def _scored(self, gains: Mapping[str, int], round: int) -> Self:
        won = dict(self.points[round])
        for player, gain in gains.items():
            won[player] = won.get(player, 0) + gain
        return replace(self, points=(*self.points[:round], won, *self.points[round + 1 :]))

    def _start_round(self) -> tuple[Self, list[Event]]:
        require(self.phase is Phase.BETWEEN_ROUNDS, Reason.NOT_NOW)
        game = replace(
            self,
            round=self.round + 1,
            rounds=max(self.rounds, self.round + 1),
            phase=Phase.PLAYING,
            opener=self.left_of(self.opener) if self.opener else self.players[0],
            points=(*self.points, {}),
        )
        return game, [table.RoundStarted(game.round)]

    def _end_round(self) -> tuple[Self, list[Event]]:
        won = {player: self.points[self.round].get(player, 0) for player in self.players}
        event = table.RoundOver(self.round, leaders(won), max(won.values()))
        return replace(self, phase=Phase.BETWEEN_ROUNDS), [event]

    def _finish(self) -> tuple[Self, list[Event]]:
        return replace(self, phase=Phase.OVER), [table.GameOver(self.scores, leaders(self.scores))]
