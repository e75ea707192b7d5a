"""What the host says about the events that every game has."""

from collections.abc import Mapping

from engine import table
from engine.game import Game
from engine.table import Event
from host.context import Context
from host.conversation.announcer import Announcer
from host.lines import counted, listed, signed
from host.saving.journal import Journal

_SCORES_READ_IN_FULL = 4


class SavingNews:
    """Says once that the game cannot be saved, once that it can again, and once that its file had to be restored."""

    def __init__(self, announcer: Announcer, journal: Journal) -> None:
        self._say, self._journal = announcer.say, journal
        self._had_trouble, self._losses = False, 0

    def tell(self) -> None:
        journal = self._journal
        had_trouble, was_lost = self._had_trouble, journal.losses > self._losses
        self._had_trouble, self._losses = bool(journal.trouble), journal.losses
        if journal.trouble and not had_trouble:
            self._say("table.cannot_save", folder=journal.path.parent, trouble=journal.trouble, cure=journal.cure)
        elif had_trouble and not journal.trouble:
            self._say("table.saved_again")
        elif was_lost and not journal.trouble:
            self._say("table.written_again")


def announce(context: Context, game: Game, event: Event) -> None:
    say = context.announcer.say
    match event:
        case table.RoundStarted(round) if game.rounds > 1:
            say("table.last_round" if round == game.rounds else "table.round", round=round)
        case table.RoundOver(round, best, points) if game.rounds > 1 and len(best) < len(game.players):
            say("table.round_best", round=round, best=listed(best), points=counted(points, "point"))
        case table.RoundOver():
            say("table.round_over")
        case table.Awarded(player, points):
            key = "table.awarded" if points >= 0 else "table.docked"
            say(key, player=player, points=counted(abs(points), "point"), total=signed(game.scores[player]))
        case table.Joined(player) if points := game.score_of(player):
            say("table.rejoined", player=player, points=counted(points, "point"))
        case table.Skipped(player) | table.Joined(player) | table.Left(player):
            say(f"table.{type(event).__name__.lower()}", player=player)
        case table.LastRoundCalled():
            say("table.last_round_called")
        case table.GameOver(scores, winners):
            _celebrate(context, scores, winners)


def say_scores(announcer: Announcer, scores: Mapping[str, int], *, briefly: bool) -> None:
    ranked = sorted(scores, key=lambda player: -scores[player])
    if briefly and len(ranked) > _SCORES_READ_IN_FULL:
        top = [player for player in ranked if scores[player] == scores[ranked[0]]]
        if len(top) <= _SCORES_READ_IN_FULL:
            announcer.say("table.leaders", leaders=listed(top), score=signed(scores[top[0]]))
    else:
        announcer.say("table.scores", scores=", ".join(f"{player} {signed(scores[player])}" for player in ranked))


def _celebrate(context: Context, scores: Mapping[str, int], winners: tuple[str, ...]) -> None:
    settings, say = context.settings, context.announcer.say
    if any(scores.values()):
        for winner in winners:
            settings.wins[winner.casefold()] = settings.wins.get(winner.casefold(), 0) + 1
        settings.save()
    context.board.update(winners=winners)
    context.channel.chime("WIN")
    points = counted(scores[winners[0]], "point")
    say("table.winner" if len(winners) == 1 else "table.winners", winners=listed(winners), points=points)
    if len(winners) == 1 and (wins := settings.wins.get(winners[0].casefold(), 0)) > 1:
        say("table.wins", player=winners[0], wins=wins)
