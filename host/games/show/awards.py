"""Choosing a few awards from all that a game's players have earned."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from host.display.finale import Award
from host.lines import Lines, counted

_MOST_SHARING = 2
_FEWEST_AWARDS = 2


@dataclass(frozen=True)
class Contest:
    key: str
    """Of a line that gives a title, a colon and a reason."""
    counts: Mapping[str, int]
    """By player. The highest wins."""
    unit: str = ""
    least: int = 1
    is_filler: bool = False
    """Given only if the game would have too few awards."""


def longest_run(results: Iterable[bool]) -> int:
    return max((len(list(run)) for won, run in groupby(results) if won), default=0)


def for_each(players: Iterable[str], count: Callable[[str], int]) -> dict[str, int]:
    return {player: count(player) for player in players}


def choose(lines: Lines, contests: Iterable[Contest], winners: Sequence[str], most: int) -> tuple[Award, ...]:
    """In the order given, but first to those who would otherwise go home with nothing."""
    earned: list[Award] = []
    for contest in sorted(contests, key=lambda contest: contest.is_filler):
        if (award := _award(lines, contest)) and not (contest.is_filler and len(earned) >= _FEWEST_AWARDS):
            earned.append(award)
    chosen: list[Award] = []
    while earned and len(chosen) < most:
        honours = [*(player for award in chosen for player in award.players), *(winners if chosen else ())]
        chosen.append(min(earned, key=lambda award: min(map(honours.count, award.players))))
        earned.remove(chosen[-1])
    return tuple(chosen)


def _award(lines: Lines, contest: Contest) -> Award | None:
    best = max(contest.counts.values(), default=0)
    players = tuple(player for player, count in contest.counts.items() if count == best)
    if best < contest.least or len(players) > _MOST_SHARING:
        return None
    title, _, reason = lines(contest.key, count=best, amount=counted(best, contest.unit)).partition(": ")
    return Award(title, players, reason)
