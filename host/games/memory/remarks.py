"""Which remarks suit a bid or a verdict, the most telling first, and which awards a game's lists have earned."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from engine.history import History
from engine.memory import HIGHEST_BID, Memory, Verdict, stake
from engine.race import Race
from host.games.show.awards import Contest, for_each, longest_run
from host.games.show.lead import twists

_SOME_WORDS, _BIG_WORDS, _HUGE_WORDS = 4, 8, 13
_BIG_EASY_WORDS = 6
_STREAK_LISTS = 3


def verdicts_in(history: History[Memory]) -> list[Verdict]:
    """As they finally stood."""
    verdicts: list[Verdict] = []
    for verdict in (event for made in history.story for event in made.events if isinstance(event, Verdict)):
        verdicts[len(verdicts) - verdict.overruled :] = [verdict]
    return verdicts


def is_big(game: Memory, player: str, words: int) -> bool:
    return words >= (_BIG_EASY_WORDS if player in game.easy else _BIG_WORDS)


def raises_the_stakes(game: Memory, player: str, words: int, verdicts: Sequence[Verdict]) -> bool:
    """At a table that always bids high, a big bid is no news."""
    peers = (each for each in verdicts if (each.player in game.easy) == (player in game.easy))
    return is_big(game, player, words) and all(len(each.words) < words for each in peers)


def streak_of(player: str, verdicts: Sequence[Verdict]) -> int:
    return len(list(takewhile(bool, (each.won for each in reversed(verdicts) if each.player == player))))


def on_a_bid(game: Memory, player: str, reader: str, words: int, *, is_bold: bool) -> Iterator[str]:
    if words == HIGHEST_BID:
        yield "flavour.top_bid"
    scores = game.scores
    best = max(scores.values())
    partner_leads = len(scores) > 2 and scores[reader] >= scores[player]
    if game.round > 1 and best > 0 and scores[player] < best < scores[player] + stake(words) and not partner_leads:
        yield "flavour.bid_for_the_lead"
    if is_bold:
        yield "flavour.big_bid"


def on_a_verdict(game: Memory, verdicts: Sequence[Verdict], race: Race, bests: Mapping[str, int]) -> Iterator[str]:
    """On the last of `verdicts`. `bests` are the records from before it."""
    *earlier, verdict = verdicts
    if verdict.won:
        yield from _on_a_win(game, verdict, earlier, race, bests)
    elif not verdict.foul:
        yield from _on_a_loss(game, verdict, earlier)


def _on_a_win(
    game: Memory, verdict: Verdict, earlier: Sequence[Verdict], race: Race, bests: Mapping[str, int]
) -> Iterator[str]:
    player, size = verdict.player, len(verdict.words)
    own = [each for each in earlier if each.player == player]
    if size == HIGHEST_BID:
        yield "flavour.won_them_all"
    # Bids rise, so nearly every win beats a record that was set in the same game.
    own_best, house_best = bests.get(player.casefold(), 0), max(bests.values(), default=0)
    if _biggest_won(earlier) < house_best < size and own_best < house_best:
        yield "flavour.house_record"
    if _biggest_won(own) < own_best < size:
        yield "flavour.personal_best"
    yield from twists(race, player)
    if size >= _HUGE_WORDS:
        yield "flavour.won_huge"
    if streak_of(player, earlier) + 1 >= _STREAK_LISTS and (not game.is_solo or size < _BIG_WORDS):
        yield "flavour.streak"
    if verdict.round > 1 and size > _biggest_won(earlier) >= _SOME_WORDS:
        yield "flavour.biggest_yet"
    if own and not own[-1].won:
        yield "flavour.bounced_back"
    if player in game.easy:
        yield "flavour.won_easy"
    elif size >= _SOME_WORDS:
        yield "flavour.won_big" if size >= _BIG_WORDS else "flavour.won_some"
    elif verdict.round == 1:
        yield "flavour.won_few"


def _on_a_loss(game: Memory, verdict: Verdict, earlier: Sequence[Verdict]) -> Iterator[str]:
    if len(verdict.missed) == 1 and len(verdict.got) > 1:
        yield "flavour.near_miss"
    if verdict.player in game.easy:
        yield "flavour.lost_easy"
        return
    if streak_of(verdict.player, earlier) >= _STREAK_LISTS:
        yield "flavour.streak_ended"
    yield f"flavour.lost_{'all' if not verdict.got else 'big' if len(verdict.words) >= _BIG_WORDS else 'some'}"


def _biggest_won(verdicts: Sequence[Verdict]) -> int:
    return max((len(each.words) for each in verdicts if each.won), default=0)


def top_rung(player: str, verdicts: Sequence[Verdict]) -> int:
    return _biggest_won([each for each in verdicts if each.player == player])


def contests(players: Sequence[str], verdicts: Sequence[Verdict]) -> Iterator[Contest]:
    own = {player: [each for each in verdicts if each.player == player] for player in players}

    def biggest_lost(player: str, most_missed: int) -> int:
        lost = (each for each in own[player] if 0 < len(each.missed) <= most_missed and not each.foul)
        return max((len(each.words) for each in lost), default=0)

    def as_partner(player: str) -> int:
        return sum(each.gains.get(player, 0) for each in verdicts if each.player != player)

    if len(players) > 1:
        yield Contest("finale.biggest_list", for_each(players, lambda name: _biggest_won(own[name])), "word", least=2)
    yield Contest("finale.closest_call", for_each(players, lambda name: biggest_lost(name, 1)), least=3)
    runs = for_each(players, lambda name: longest_run(each.won for each in own[name]))
    yield Contest("finale.hot_streak", runs, least=2)
    boldest = for_each(players, lambda name: biggest_lost(name, HIGHEST_BID))
    if not any(biggest_lost(name, 1) == max(boldest.values()) > 2 for name in players):  # that was the closest call
        yield Contest("finale.boldest_bid", boldest, "word", least=max(2, _biggest_won(verdicts) + 1))
    yield Contest("finale.best_partner", for_each(players, as_partner), "point")
    if len(players) > 1:
        remembered = for_each(players, lambda name: sum(len(each.got) for each in own[name]))
        yield Contest("finale.most_words", remembered, "word")
        opener = {each.player: 1 for each in verdicts[:1] if each.player in players}
        yield Contest("finale.first_turn", opener, is_filler=True)
