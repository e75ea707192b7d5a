"""The end of a game: standings from last to first, the winner, the awards, and the evening's tally."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from engine.game import Game, leaders
from engine.race import Race
from host.context import Context
from host.display.finale import Finale
from host.games.show import awards
from host.games.show.awards import Contest
from host.games.show.flavour import Flavour
from host.lines import counted, listed, signed

_MOST_AWARDS = 3
_SMALL_TABLE_PLAYERS = 3
"""It gets an award fewer."""


def compose(context: Context, game: Game, race: Race, contests: Iterable[Contest]) -> Finale:
    comeback = Contest("finale.comeback", awards.for_each(game.players, race.deficit_overcome_by), "point", least=3)
    most = _MOST_AWARDS - (len(game.players) <= _SMALL_TABLE_PLAYERS)
    chosen = awards.choose(context.lines, (comeback, *contests), leaders(game.scores), most)
    wins = _wins_tonight(context, game)
    tally = ", ".join(f"{player} {count}" for player, count in wins.most_common())
    return Finale(chosen, context.lines("finale.tally", wins=tally) if wins else "")


def keep_result(context: Context, game: Game) -> None:
    if winners := _winners(game):
        context.tonight.notes.setdefault("winners", {})[str(game.seed)] = list(winners)
        for winner in map(str.casefold, winners):
            context.settings.wins[winner] = context.settings.wins.get(winner, 0) + 1
        context.settings.save()


def crown(context: Context, game: Game, flavour: Flavour) -> None:
    announcer, lines, scores, winners = context.announcer, context.lines, game.scores, leaders(game.scores)
    if places := _places_behind(context, scores):
        announcer.say("finale.standings")
        _say_in_beats(context, places)
        announcer.rest()
        announcer.speech.wait()  # the fanfare would sound at once
    context.channel.chime("FANFARE" if flavour.is_wanted else "WIN")
    key = "table.winner" if len(winners) == 1 else "table.winners"
    announcer.say(key, winners=listed(winners), points=counted(scores[winners[0]], "point"))
    if len(winners) == 1 and places:
        announcer.tell(flavour.remark([f"flavour.{_margin(scores)}_win"]))
        if (wins := context.settings.wins.get(winners[0].casefold(), 0)) > _wins_tonight(context, game)[winners[0]]:
            _say_in_beats(context, [lines("table.wins", player=winners[0], wins=wins)])


def give_awards(context: Context, finale: Finale, flavour: Flavour) -> None:
    """A quiet host leaves them to the screens."""
    if finale.awards and flavour.is_wanted:
        context.announcer.rest()
        lines = (
            context.lines("finale.award", title=award.title, players=listed(award.players), reason=award.reason)
            for award in finale.awards
        )
        _say_in_beats(context, list(lines))


def give_tally(context: Context, finale: Finale) -> None:
    if finale.tally:
        context.announcer.rest()
        context.announcer.tell(finale.tally)


def _say_in_beats(context: Context, lines: Sequence[str]) -> None:
    for line in lines:
        context.announcer.make_time_for(line)
        context.announcer.tell(line)


def _places_behind(context: Context, scores: Mapping[str, int]) -> list[str]:
    """From the last up to the runners-up."""
    levels = groupby(sorted(scores, key=scores.__getitem__), scores.__getitem__)
    return [context.lines("finale.place", players=listed(level), score=signed(score)) for score, level in levels][:-1]


def _margin(scores: Mapping[str, int]) -> str:
    best, second, *_ = sorted(scores.values(), reverse=True)
    return "plain" if best <= 0 else "close" if 5 * second >= 4 * best else "clear" if 2 * second < best else "plain"


def _winners(game: Game) -> tuple[str, ...]:
    """A game in which nobody has scored is no win."""
    return leaders(game.scores) if any(game.scores.values()) else ()


def _wins_tonight(context: Context, game: Game) -> Counter[str]:
    results = {**context.tonight.notes.get("winners", {}), str(game.seed): _winners(game)}
    return Counter(winner for winners in results.values() for winner in winners)
