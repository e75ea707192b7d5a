"""Which remarks suit a turn, the most telling first, and which awards a game's turns have earned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.couples.rules import Couples
from engine.couples.terms import STRIKE_LIMIT, Found, Matched, NotFound, Struck
from engine.history import History
from engine.race import Race
from host.games.show.awards import Contest, for_each, longest_run
from host.games.show.lead import twists

_STREAK_MATCHES = 3
_DROUGHT_LAPS = 2
_FEWEST_TURNS_FOR_A_SHARE = 2

Turn = Matched | Found | Struck


def turns_in(history: History[Couples]) -> list[Turn]:
    """How each ended. An ask that is made twice is found, and is then a strike."""
    ends = ([event for event in made.events if isinstance(event, Turn)] for made in history.story)
    return [events[-1] for events in ends if events]


def streak_of(player: str, turns: Sequence[Turn]) -> int:
    own = (isinstance(turn, Matched) for turn in reversed(turns) if turn.player == player)
    return len(list(takewhile(bool, own)))


def on_a_match(history: History[Couples], match: Matched, race: Race) -> Iterator[str]:
    before, player = history.story[-1].before, match.player
    yield from twists(race, player)
    if streak_of(player, turns_in(history)) >= _STREAK_MATCHES:
        yield "flavour.streak"
    if before.dry_laps >= _DROUGHT_LAPS:
        yield "flavour.drought_over"
    if before.strikes[player] == STRIKE_LIMIT - 1:
        yield "flavour.escape"
    if not before.won:
        yield "flavour.first_match"
    if history.game.turn is None:
        yield "flavour.last_match"
    own = [each.holder for each in before.won if each.player == player]
    if match.holder != player and own[-1:] == [match.holder]:
        yield "flavour.same_holder"


def contests(history: History[Couples]) -> Iterator[Contest]:
    players, turns = history.game.players, turns_in(history)
    own = {player: [isinstance(turn, Matched) for turn in turns if turn.player == player] for player in players}
    matches = [turn for turn in turns if isinstance(turn, Matched)]
    misses = [event for made in history.story for event in made.events if isinstance(event, NotFound)]

    def times(names: Sequence[str]) -> dict[str, int]:
        return for_each(players, Counter(names).__getitem__)

    def percent_right(player: str) -> int:
        return 100 * sum(own[player]) // len(own[player]) if len(own[player]) >= _FEWEST_TURNS_FOR_A_SHARE else 0

    yield Contest("finale.hot_streak", for_each(players, lambda name: longest_run(own[name])), least=2)
    yield Contest("finale.trickiest", times([miss.author for miss in misses]), least=2)
    yield Contest(
        "finale.detective", times([turn.player for turn in turns if isinstance(turn, Found)]), "card", least=2
    )
    givers = [match.holder for match in matches if match.holder != match.player]
    yield Contest("finale.most_generous", times(givers), "card", least=2)
    yield Contest("finale.sharpest", for_each(players, percent_right), least=50)
    yield Contest("finale.wildest", times([miss.player for miss in misses]), least=2)
    yield Contest("finale.first_match", times([match.player for match in matches[:1]]))
    yield Contest("finale.last_match", times([match.player for match in matches[1:][-1:]]))
    yield Contest("finale.first_turn", times([turn.player for turn in turns[:1]]), is_filler=True)
