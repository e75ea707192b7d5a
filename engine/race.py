"""How the lead has moved through a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from engine.game import leaders
from engine.history import G, Made

_SWAPS_OF_A_RIVALRY = 2


@dataclass(frozen=True)
class Race:
    standings: tuple[Mapping[str, int], ...]
    """The scores after each move that changed them."""
    holders: tuple[frozenset[str], ...]
    """Who held the lead each time. Nobody leads without points, and drawing level does not take a lead away."""
    starts: Mapping[str, int]
    """For each player who has had a turn, how many standings came before it. To be last until then is no setback."""

    @classmethod
    def of(cls, story: Iterable[Made[G]]) -> "Race":
        standings: list[Mapping[str, int]] = []
        starts: dict[str, int] = {}
        for made in story:
            if made.before.turn and made.before.turn != made.after.turn:
                starts.setdefault(made.before.turn, len(standings))
            if _changes_scores(made):
                standings.append(made.after.scores)
        holders = [frozenset[str]()]
        for scores in standings:
            top = frozenset(leaders(scores) if max(scores.values()) > 0 else ())
            holders.append(holders[-1] & top or top)
        return cls(tuple(standings), tuple(holders[1:]), starts)

    @property
    def has_just_changed_hands(self) -> bool:
        """The first to score takes the lead from nobody."""
        return len(self.holders) > 1 and bool(self.holders[-1]) and self.holders[-1] != self.holders[-2]

    def deficit_overcome_by(self, player: str) -> int:
        """How far behind they were when last of all, if they now lead."""
        if not self.holders or player not in self.holders[-1] or player not in self.starts:
            return 0
        since = self.standings[self.starts[player] :]
        were_last = (each for each in since if player in each and _is_last_alone(player, each))
        return max((max(scores.values()) - scores[player] for scores in were_last), default=0)

    @property
    def rivals(self) -> tuple[str, str] | None:
        """The leader, and the one with whom they keep swapping the lead."""
        sole = [player for holder in self.holders if len(holder) == 1 for player in holder]
        changes = [(taker, loser) for loser, taker in pairwise(sole) if taker != loser]
        if not changes or self.holders[-1] != {changes[-1][0]}:
            return None
        is_a_habit = sum(set(change) == set(changes[-1]) for change in changes) >= _SWAPS_OF_A_RIVALRY
        return changes[-1] if is_a_habit else None


def _changes_scores(made: Made[G]) -> bool:
    # Most moves leave the very same points, and adding up a long game's for each would be slow.
    game, before = made.after, made.before
    return (game.points is not before.points or game.players != before.players) and game.scores != before.scores


def _is_last_alone(player: str, scores: Mapping[str, int]) -> bool:
    return all(score > scores[player] for other, score in scores.items() if other != player)
