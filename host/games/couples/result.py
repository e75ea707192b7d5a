"""The last ask and what came of it, in words for the screens. It is all from the public view."""

from dataclasses import replace

from engine import table
from engine.couples import terms
from engine.couples.rules import Couples
from engine.couples.terms import Card
from engine.table import Event
from host.games.couples.panel import LastAsk
from host.lines import Lines


def open_ask(lines: Lines, player: str, card: Card) -> LastAsk:
    """An ask on paper that the table is still answering."""
    return LastAsk("open", player, lines("couples.shown_asks", player=player, author=card.author, item=card.item))


def last_ask(lines: Lines, game: Couples, *, dealt: bool) -> LastAsk | None:
    view = game.view()
    if not view.last_turn:
        return None
    shown = _opening(lines, view.last_turn[0])
    for event in view.last_turn:
        match event:
            case terms.Struck(_, strikes, cause):
                repeated = lines("couples.shown_same_ask") if cause is terms.Cause.SAME_ASK else ""
                shown = _adding(replace(shown, kind="strike", strikes=strikes), repeated)
                shown = _adding(shown, lines(f"couples.strike_{strikes}"))
            case terms.CardsPassed(player, receiver, _):
                # On paper the card is still changing hands.
                key = "cards_left" if shown.kind == "left" else "shown_gave" if dealt else "shown_gives"
                shown = _adding(shown, lines(f"couples.{key}", player=player, receiver=receiver))
    if view.passing:
        shown = _adding(shown, lines("couples.shown_gives", player=game.asker, receiver=game.right_of(game.asker)))
    return shown


def _opening(lines: Lines, event: Event) -> LastAsk:
    def shown(kind: str, move: str, outcome: str = "") -> LastAsk:
        facts = {**vars(event), "points": terms.POINTS_A_COUPLE}
        came_of_it = lines(f"couples.shown_{outcome}", **facts) if outcome else ""
        return LastAsk(kind, facts["player"], lines(f"couples.shown_{move}", **facts), came_of_it)

    match event:
        case terms.Matched(author=None, partner=partner):
            return shown("match", "claimed", "named_pair" if partner else "own_pair")
        case terms.Matched(player, holder, partner=partner) if holder == player:
            return shown("match", "claimed", "own_couple" if partner else "own_half")
        case terms.Matched(partner=partner):
            return shown("match", "asked", "couple" if partner else "match")
        case terms.Found():
            return shown("found", "asked", "found")
        case terms.NotFound():
            return shown("strike", "asked", "nobody")
        case terms.Struck(cause=terms.Cause.WRONG_CLAIM):
            return shown("strike", "claimed", "no_pair")
        case terms.Struck():
            return shown("strike", "passed")
        case table.Skipped():
            return shown("skipped", "skipped")
    return shown("left", "left")


def _adding(shown: LastAsk, sentence: str) -> LastAsk:
    return replace(shown, outcome=f"{shown.outcome} {sentence}".strip())
