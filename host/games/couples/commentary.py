"""What the host says about Couples' events and about the state of play. All of it is public."""

from collections.abc import Iterable, Sequence

from engine.couples import terms
from engine.couples.rules import Couples
from engine.couples.terms import Card
from engine.table import Event
from host.context import Context
from host.conversation.announcer import Announcer
from host.games.couples.panel import WonCouple
from host.lines import listed

_CARDS_RECALLED = 6
_COUPLES_RECALLED = 3


def announce(context: Context, event: Event) -> bool:
    """False for an event that is not Couples' own. A paper turn's result is in verdicts.py."""
    announcer = context.announcer
    match event:
        case terms.Matched(player, holder, author, item, partner):
            context.channel.chime("MATCH")
            key = "couples.claimed" if holder == player else "couples.match"
            announcer.say(key, player=player, holder=holder, author=author, item=item, partner=partner)
        case terms.Found(_, holder, author, item):
            announcer.say("couples.found", holder=holder, author=author, item=item)
        case terms.NotFound(_, author, item):
            announcer.say("couples.not_found", author=author, item=item)
        case terms.Struck(player, strikes, cause):
            context.channel.chime("STRIKE")
            if cause is not terms.Cause.NOBODY:
                announcer.say(f"couples.{cause}")
            announcer.say(f"couples.strike_{strikes}", player=player)
        case terms.CardsPassed(player, receiver, _):
            left = player not in context.roster.names
            key = "couples.cards_left" if left else "couples.passed_card"
            announcer.say(key, player=player, receiver=receiver)
        case terms.Revealed(couples):
            left_over = (f"{couple.author}'s {couple.first} and {couple.second}" for couple in couples)
            announcer.say("couples.revealed", couples=". ".join(left_over))
        case _:
            return False
    return True


def recall_couples(announcer: Announcer, couples: Sequence[WonCouple]) -> None:
    """The first few. The screens have room for more."""
    recalled = [f"{couple.item} and {couple.partner}" for couple in couples[:_COUPLES_RECALLED]]
    if recalled:
        key = "couple" if len(couples) == 1 else "couples" if len(couples) == len(recalled) else "some_couples"
        announcer.say(f"couples.finale_{key}", couples="; ".join(recalled))


def say_what_was_asked(announcer: Announcer, game: Couples) -> None:
    view = game.view()
    if view.turn is None:
        announcer.say("couples.no_cards_in_play")
        return
    for card, holder in view.known:
        announcer.say("couples.last_seen", author=card.author, item=card.item, holder=holder)
    known, seen = dict(view.known), dict(view.seen)
    if lost := _latest(card for card in seen if card not in known):
        announcer.say("couples.lost_track", cards=listed(lost))
    if matched := [f"{match.author}'s {match.item}" for match in view.matches if match.item]:
        announcer.say("couples.matched_so_far", cards=listed(matched))
    missed, turned_up = (Card(miss.author, miss.item) for miss in view.misses), {*seen, *game.matched_cards}
    if misses := _latest(card for card in missed if card not in turned_up):
        announcer.say("couples.missed_so_far", cards=listed(misses, "or"))
    if not (seen or matched or misses):
        announcer.say("couples.nothing_asked")


def _latest(cards: Iterable[Card]) -> list[str]:
    return [f"{card.author}'s {card.item}" for card in dict.fromkeys(cards)][-_CARDS_RECALLED:]
