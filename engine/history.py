"""A game with its past, so that moves can be taken back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar, cast

from engine.game import Game, Phase
from engine.refusal import Reason, Refused
from engine.table import TABLE_MOVES, Event, Move, OnUndo

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class Made(Generic[G]):
    move: Move
    before: G
    after: G
    events: tuple[Event, ...] = ()

    @property
    def is_step(self) -> bool:
        return self.move.on_undo is OnUndo.STEP

    @property
    def is_house_rule(self) -> bool:
        return self.move.on_undo is OnUndo.STANDS

    @property
    def stands_alone(self) -> bool:
        """Whether it is no part of the turn in which it was made."""
        return isinstance(self.move, TABLE_MOVES) or self.is_house_rule


class History(Generic[G]):
    def __init__(self, game: G) -> None:
        self.game = game
        self._past: list[Made[G]] = []
        self._settled: list[Made[G]] = []

    @property
    def story(self) -> list[Made[G]]:
        """Every move that stands, oldest first."""
        return [*self._settled, *self._past]

    @property
    def last_step(self) -> Move | None:
        """The move that `undo` would go back to before."""
        return next((made.move for made in reversed(self._past) if made.is_step), None)

    def apply(self, move: Move) -> list[Event]:
        before = self.game
        self.game, events = before.apply(move)
        self._past.append(Made(move, before, self.game, tuple(events)))
        if move.on_undo is OnUndo.FINAL:
            self._settle()
        return events

    def play_by(self, rules: type[G]) -> None:
        """Nothing before it can be taken back."""
        self.game = cast(G, self.game.played_by(rules))
        self._settle()

    def take_back(self) -> Made[G]:
        """Take back the last thing that the table did, and only that. Returns the move that it began with.

        A turn dates from its last move, and what the table decided in the middle of it stands. A turn that was broken
        off is passed over. A turn under way carries on if the thing was decided during it.
        """
        first, last = self._last_thing()
        now, thing = self.game, self._past[first]
        meanwhile = [made for made in self._past[first + 1 : last] if thing.is_step and made.stands_alone]
        self._go_back(first, [*meanwhile, *_lasting_rules(self._past[last + 1 :])])
        if not (now.is_mid_turn and self.game.is_mid_turn):
            self.game = now.rewound_to(self.game)
        return thing

    def undo(self) -> Move:
        """Go back to before the last step, whatever has come since. Saved games of format 1 replay by this."""
        step = next((at for at in _back_from(len(self._past)) if self._past[at].is_step), None)
        if step is None:
            raise Refused(Reason.NOTHING_TO_UNDO)
        now, move = self.game, self._past[step].move
        self._go_back(step, [made for made in self._past[step:] if made.is_house_rule])
        self.game = now.rewound_to(self.game)
        return move

    def _settle(self) -> None:
        self._settled, self._past = self.story, []

    def _last_thing(self) -> tuple[int, int]:
        """The places of its first and last move."""
        for last in _back_from(len(self._past)):
            made = self._past[last]
            if made.is_step and made.stands_alone:
                return last, last
            if made.after.is_mid_turn and not self.game.is_mid_turn:
                continue  # That turn was broken off.
            if made.is_step:
                return last, last
            if made.move.on_undo is OnUndo.FOLLOWS:
                first = self._turn_begun(last) if made.before.phase is Phase.PLAYING else self._round_added(last)
                if first is not None:
                    return first, last
        raise Refused(Reason.NOTHING_TO_UNDO)

    def _turn_begun(self, last: int) -> int | None:
        past = self._past
        return next((at for at in _back_from(last) if past[at].is_step and not past[at].stands_alone), None)

    def _round_added(self, start: int) -> int | None:
        """Where the table asked for the round that starts here, if the game would have ended without it."""
        if any(made.before.rounds != made.after.rounds for made in _lasting_rules(self._past[start + 1 :])):
            return None  # It would only start again.
        for at in _back_from(start + 1):
            made = self._past[at]
            if at < start and not made.is_house_rule:
                break
            if made.before.round >= made.before.rounds:
                return at
        return None

    def _go_back(self, place: int, standing: Iterable[Made[G]]) -> None:
        self.game = self._past[place].before
        del self._past[place:]
        for made in standing:
            self.apply(made.move)


def _back_from(place: int) -> Iterable[int]:
    return reversed(range(place))


def _lasting_rules(past: Iterable[Made[G]]) -> Iterator[Made[G]]:
    """House rules, but for those that were changed and at once changed back."""
    for are_rules, group in groupby(past, lambda made: made.is_house_rule):
        run = list(group)
        if are_rules and run[0].before != run[-1].after:
            yield from run
