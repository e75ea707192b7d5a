"""Which of the sounds in a reading were its slips, given how many there were. A reader keeps roughly to one pace."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from statistics import median

_UNHEARD_ODDS = -4.0  # log odds that a slip left no sound to choose
_PACE_SPREAD = 0.45  # of the logarithm of a gap
_MOST_FOR_A_GAP = 3.0  # log odds: a reader may stop to laugh
_BLANK_AT_AN_END = 1.0  # log odds: nothing in the pace speaks for it
_SHORTEST_GAP_SECONDS = 0.1
_MOST_SOUNDS = 80


def evenly_chosen(starts: Sequence[float], odds: Sequence[float], count: int) -> list[int | None]:
    """`count` indexes in order, with None for a slip that was not heard. `odds` are each sound's, as logarithms."""
    sounds = sorted(sorted(range(len(starts)), key=lambda at: -odds[at])[:_MOST_SOUNDS])
    likeliest = sorted(sorted(sounds, key=lambda at: -odds[at])[:count])
    pace = median([starts[b] - starts[a] for a, b in pairwise(likeliest)] or [0.0])

    def unevenness(last: int | None, then: int, blanks: int) -> float:
        if last is None:
            return _BLANK_AT_AN_END * blanks
        if pace < _SHORTEST_GAP_SECONDS:  # typed on one line
            return 0.0
        gap = max(starts[then] - starts[last], _SHORTEST_GAP_SECONDS) / (blanks + 1)
        return (blanks + 1) * min(math.log(gap / pace) ** 2 / (2 * _PACE_SPREAD**2), _MOST_FOR_A_GAP)

    @cache
    def best(last: int | None, left: int) -> tuple[float, tuple[int | None, ...]]:
        ways: list[tuple[float, tuple[int | None, ...]]] = [((_UNHEARD_ODDS - _BLANK_AT_AN_END) * left, (None,) * left)]
        for then in (at for at in sounds if last is None or at > last):
            for blanks in range(min(left, 3)):
                worth, rest = best(then, left - blanks - 1)
                worth += odds[then] + _UNHEARD_ODDS * blanks - unevenness(last, then, blanks)
                ways.append((worth, (*[None] * blanks, then, *rest)))
        return max(ways, key=lambda way: way[0])

    return list(best(None, count)[1])
