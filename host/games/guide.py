"""What a game can tell the table, and the house rules that it takes by voice, whether or not it is being played."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Generic

from engine import table
from engine.history import G, Made
from host.context import Context
from host.lines import counted
from voice.heard import Heard

Options = dict[str, Any]


class Starting(StrEnum):
    """When a house rule begins to count."""

    NOW = auto()
    NEXT_TURN = auto()
    NEXT_ROUND = auto()
    NEXT_GAME = auto()


@dataclass(frozen=True)
class Ruling:
    line: str
    """With no full stop if anything changes, because the host adds from when."""
    changes: Options
    """The options to replace. Empty for a request that is refused."""
    starting: Starting = Starting.NOW


Answer = Callable[[Heard], str]
HouseRule = Callable[[Heard], Ruling]


class Guide(Generic[G]):
    """Made afresh for each question. It reads public views only, and neither speaks nor changes anything."""

    def __init__(self, context: Context, options: Mapping[str, Any], game: G | None = None) -> None:
        self.context = context
        self.lines = context.lines
        self.options = options
        self.game = game
        """None unless this game is being played."""

    @staticmethod
    def rules_in(flags: argparse.Namespace) -> Options:
        """The options that its answers and house rules read, as the command line leaves them. It opens no file."""
        return {}

    def about(self) -> str:
        """The game in a sentence. Empty to use the dialogue's `SUMMARY`."""
        return ""

    def usual_rounds(self, players: int) -> str:
        """How long a game is, if nobody says otherwise. `players` may be 0."""
        return self.lines("questions.usual_rounds", rounds=counted(1, "round"))

    def left_of_round(self) -> str:
        """How much of the round in play is still to come."""
        return ""

    def next_up(self) -> str | None:
        """Whose turn follows this one, if the round goes on and that is known."""
        return None

    def name_of(self, made: Made[G]) -> str:
        """What the table would call something that has just been taken back."""
        match made.move:
            case table.Award(player, points):
                key = "undo.award" if points >= 0 else "undo.dock"
                return self.lines(key, player=player, points=counted(abs(points), "point"))
            case table.Join(player):
                return self.lines("undo.join", player=player)
            case table.Leave(player):
                return self.lines("undo.leave", player=player)
            case table.LastRound():
                return self.lines("undo.last_round")
            case table.Skip():
                return self.lines("undo.skip", player=made.before.turn)
        return self.lines("undo.turn" if made.before.turn else "undo.extra_round", player=made.before.turn)

    def after_leaving(self, before: G) -> str:
        """How a turn that carries on has changed, now that somebody has left. Empty if it has not."""
        return ""

    def answers(self) -> dict[str, Answer]:
        """By intent. An empty answer leaves the question to another game."""
        return {}

    def house_rules(self) -> dict[str, HouseRule]:
        return {}
