"""A game with its past, so that moves can be taken back."""

from typing import Generic, TypeVar, cast

from engine.game import Game
from engine.refusal import Reason, Refused
from engine.table import Event, Move, OnUndo

G = TypeVar("G", bound=Game)


class History(Generic[G]):
    def __init__(self, game: G) -> None:
        self.game = game
        self._steps: list[tuple[Move, G]] = []

    @property
    def last_step(self) -> Move | None:
        """The move that an undo would take back."""
        return self._steps[-1][0] if self._steps else None

    def apply(self, move: Move) -> list[Event]:
        before = self.game
        self.game, events = before.apply(move)
        if move.on_undo is OnUndo.STEP:
            self._steps.append((move, before))
        elif move.on_undo is OnUndo.FINAL:
            self._steps.clear()
        elif move.on_undo is OnUndo.STANDS:
            self._steps = [(step, earlier.apply(move)[0]) for step, earlier in self._steps]
        return events

    def play_by(self, rules: type[G]) -> None:
        """Nothing before it can be taken back."""
        self.game = cast(G, self.game.played_by(rules))
        self._steps.clear()

    def undo(self) -> Move:
        if not self._steps:
            raise Refused(Reason.NOTHING_TO_UNDO)
        move, before = self._steps.pop()
        self.game = self.game.rewound_to(before)
        return move
