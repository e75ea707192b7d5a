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

    def __init__(self, context: Context, journal: Journal) -> None:
        self._say, self._tonight, self._journal = context.announcer.say, context.tonight, journal
        self._had_trouble, self._losses = False, 0

    def tell(self) -> None:
        journal = self._journal
        had_trouble, was_lost = self._had_trouble, journal.losses > self._losses
        self._had_trouble, self._losses = bool(journal.trouble), journal.losses
        if journal.trouble and not had_trouble:
            # The evening's file is on the same disk, and need not say so too.
            self._tonight.trouble = self._tonight.trouble or f"{journal.trouble}. {journal.cure}"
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
        case table.Awarded(player, points):
            key = "table.awarded" if points >= 0 else "table.docked"
            say(key, player=player, points=counted(abs(points), "point"), total=signed(game.scores[player]))
        case table.Joined(player) if points := game.score_of(player):
            say("table.rejoined", player=player, points=counted(points, "point"))
        case table.Skipped(player) | table.Joined(player) | table.Left(player):
            say(f"table.{type(event).__name__.lower()}", player=player)
        case table.LastRoundCalled():
            say("table.last_round_called")


def end_round(announcer: Announcer, game: Game, end: table.RoundOver, *, takes_lead: bool) -> None:
    announcer.rest()
    if takes_lead:
        score = game.scores[end.best[0]]
        announcer.say("table.round_and_lead", best=listed(end.best), score=score)
    elif game.rounds > 1 and len(end.best) < len(game.players):
        announcer.say("table.round_best" if end.points > 0 else "table.round_least_bad", best=listed(end.best))
    elif not game.is_solo:
        announcer.say("table.round_over")


def say_scores(announcer: Announcer, scores: Mapping[str, int], *, briefly: bool) -> None:
    ranked = sorted(scores, key=lambda player: -scores[player])
    if briefly and len(ranked) > _SCORES_READ_IN_FULL:
        top = [player for player in ranked if scores[player] == scores[ranked[0]]]
        if len(top) <= _SCORES_READ_IN_FULL:
            announcer.say("table.leaders", leaders=listed(top), score=signed(scores[top[0]]))
    else:
        announcer.say("table.scores", scores=", ".join(f"{player} {signed(scores[player])}" for player in ranked))
