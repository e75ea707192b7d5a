"""What the host says about Couples' events and about the state of play. All of it is public."""

from collections.abc import Iterable, Sequence

from engine.couples import terms
from engine.couples.rules import Couples
from engine.couples.terms import Card
from engine.table import Event
from host.conversation.announcer import Announcer
from host.games.base import Dialogue
from host.games.couples import remarks
from host.games.couples.panel import WonCouple
from host.games.show.lead import rival_in
from host.lines import listed

_CARDS_RECALLED = 6
_COUPLES_RECALLED = 3


def announce(dialogue: Dialogue[Couples], event: Event) -> bool:
    """False for an event that is not Couples' own. A paper turn's result is in verdicts.py."""
    context, announcer, lines = dialogue.context, dialogue.announcer, dialogue.lines
    match event:
        case terms.Matched(player, holder):
            context.channel.chime("MATCH")
            result = lines("couples.claimed" if holder == player else "couples.match", **vars(event))
            points = lines.once("couples.worth_two", player=player)
            remark = remark_on_match(dialogue, event, [result, points, dialogue.lead_news], always=False)
            announcer.tell(" ".join([result, remark, points]))
        case terms.Found(player):
            result = lines("couples.found", **vars(event))
            is_news = dialogue.game.strikes[player] == 0  # the same ask again is a strike
            remark = dialogue.flavour.remark(["flavour.found"] * is_news, [result, _next_prompt(dialogue)])
            announcer.tell(f"{result} {remark}")
        case terms.NotFound(_, author, item):
            announcer.say("couples.not_found", author=author, item=item)
        case terms.Struck(player, strikes, cause):
            context.channel.chime("THIRD_STRIKE" if strikes == terms.STRIKE_LIMIT else "STRIKE")
            if cause is not terms.Cause.NOBODY:
                announcer.say(f"couples.{cause}")
            announcer.say(f"couples.strike_{strikes}", player=player)
        case terms.CardsPassed(player, receiver, _):
            left = player not in context.roster.names
            key = "couples.cards_left" if left else "couples.passed_card"
            announcer.say(key, player=player, receiver=receiver)
        case terms.Revealed(couples):
            left_over = (f"{couple.author}'s {couple.first} and {couple.second}" for couple in couples)
            announcer.rest()
            announcer.say("couples.revealed", couples=". ".join(left_over))
        case _:
            return False
    return True


def remark_on_match(dialogue: Dialogue[Couples], match: terms.Matched, beside: list[str], *, always: bool) -> str:
    """Only a match with a story gets one, unless `always`."""
    history, race = dialogue.history, dialogue.race
    return dialogue.flavour.remark(
        [*remarks.on_a_match(history, match, race), *["flavour.match"] * always],
        [*beside, _next_prompt(dialogue)],
        streak=remarks.streak_of(match.player, remarks.turns_in(history)),
        rival=rival_in(race),
        holder=match.holder,
    )


def _next_prompt(dialogue: Dialogue[Couples]) -> str:
    return dialogue.lines.peek("couples.turn", player=dialogue.game.turn) if dialogue.game.turn else ""


def recall_couples(announcer: Announcer, couples: Sequence[WonCouple]) -> None:
    """The first few. The screens have room for more."""
    recalled = [f"{couple.item} and {couple.partner}" for couple in couples[:_COUPLES_RECALLED]]
    if recalled:
        announcer.rest()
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
