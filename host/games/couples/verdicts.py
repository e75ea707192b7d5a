"""What the host says when a turn on paper is over. The table has seen it happen, so that is little."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.couples import terms
from engine.couples.rules import Couples
from engine.table import Event
from host.games.base import Dialogue
from host.games.couples.commentary import remark_on_match
from host.lines import Lines


@dataclass(frozen=True)
class SaidAloud:
    card: bool = False
    """The host has said which card it heard, and whose name. It must once a turn, or a mishearing would go unseen."""
    couple: bool = False
    """The table has named the couple."""


def card_of(lines: Lines, facts: Mapping[str, object]) -> str:
    """For a sentence about its holder, who may be its author."""
    return lines("couples.own_card" if facts["holder"] == facts["author"] else "couples.others_card", **facts)


def announce(dialogue: Dialogue[Couples], event: Event, said: SaidAloud) -> bool:
    """False for an event that sounds the same as in a dealt game."""
    context, lines, facts = dialogue.context, dialogue.lines, vars(event)
    match event:
        case terms.Matched():
            context.channel.chime("MATCH")
            sentences = _of_a_match(dialogue, event, said)
        case terms.Found():
            read_back = lines("couples.keeps_card", card=card_of(lines, facts), **facts)
            keeps = lines.once("couples.keeps_it", **facts) if said.card else read_back
            sentences = [lines("couples.no_match_on_paper"), keeps]
        case terms.NotFound():
            sentences = [] if said.card else [lines.instruction("couples.nobody_has", **facts)]
        case terms.CardsPassed(player) if player in context.roster.names:
            sentences = [lines.instruction("couples.pass_on_paper", **facts)]
        case terms.CoupleNamed():
            sentences = []  # the next player may be about to ask
        case _:
            return False
    context.announcer.tell(" ".join(sentences))
    return True


def _of_a_match(dialogue: Dialogue[Couples], match: terms.Matched, said: SaidAloud) -> list[str]:
    lines, facts, is_claim = dialogue.lines, vars(match), match.holder == match.player
    whose = "own_card" if is_claim else "authors_card" if match.holder == match.author else "card"
    takes = f"couples.takes_{whose}"
    read_back = lines(takes, **facts) if match.item and not said.card else ""
    points = lines.once("couples.worth_two", **facts)
    # The news of the lead comes before the invitation, or it would be said over the answer.
    rest = [dialogue.take_lead_news(), "" if is_claim else lines.once("couples.hand_over", **facts)]
    if not said.couple:
        rest.append(lines.instruction("couples.invite_couple", **facts) if match.item else lines("couples.invite_pair"))
    if read_back or points:
        return [read_back, points, *rest]
    return [remark_on_match(dialogue, match, rest, always=True) or lines("couples.match_on_paper"), *rest]
