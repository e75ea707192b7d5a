"""Putting right a card or a holder that the host has read back wrongly."""

from dataclasses import replace

from engine.couples.terms import Card, ReportAsk
from engine.table import Move
from host.context import Context
from host.conversation.question import Reply
from host.games.couples.asks import tidy
from host.games.couples.naming import Naming, Wording
from host.phrases import load_grammar
from host.phrases.expectations import expecting
from voice.heard import Heard
from voice.phonetics import same_word

MEANT_CARD = "meant_card"

_OBJECTING_SECONDS = 6.0  # after the host has spoken; later the table is talking about the next ask


def corrected_card(context: Context, reply: Reply, card: Card) -> list[Heard]:
    """A "No, I said ball" is no verdict. A mishearing changes the author or the item, and not both."""
    names = context.roster.spoken
    for reading in load_grammar().read(reply.text, replace(expecting(MEANT_CARD), names=names))[-1:]:
        author, item = reading.heard.slots.get("player", card.author), tidy(reading.heard.slots["item"])
        is_a_thing = Naming(card.item, names, typed=reply.utterance is None).is_a_thing(item, Wording.FRAMED)
        if reading.alone and is_a_thing and (author == card.author) != same_word(item, card.item):
            return [Heard(MEANT_CARD, {"player": author, "item": item})]
    return []


def corrected_holder(context: Context, reply: Reply, last_step: Move | None) -> list[Heard]:
    """The answers to report afresh after "No, Cy has it". A bare "Cy has it" may be a tip for the next player."""
    if not isinstance(last_step, ReportAsk) or not load_grammar().conventions.takes_something_back(reply.text):
        return []
    if reply.utterance and reply.start > context.announcer.speech.ends_at + _OBJECTING_SECONDS:
        return []
    others = [heard for heard in reply.sure if heard.intent == "has_it" and heard.slots["player"] != last_step.holder]
    return others and [others[-1], Heard("is_match" if last_step.match else "no_match")]
