"""Getting a whole ask out of what was heard. A half-understood one gets a precise question and costs nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.timer import Timer
from host.players.clean_text import MAX_ENTRY_LENGTH, plain
from voice.expectation import Expectation
from voice.heard import Heard
from voice.phonetics import find_item

_FOLLOW_UP_SECONDS = 15


@dataclass(frozen=True)
class WholeAsk:
    author: str
    said: str
    card: str | None
    """The author's card that it counts as, when the host has the deck."""


def usable_answers(reply: Reply) -> list[Heard]:
    """Half an ask is never sure, but it is enough to ask for the other half."""
    return [
        heard
        for heard in reply.heard
        if heard.sure or (heard.intent == "ask" and ("player" in heard.slots) != ("item" in heard.slots))
    ]


def complete_ask(context: Context, asker: str, heard: Heard, expectation: Expectation) -> WholeAsk | None:
    slots = dict(heard.slots)
    if "player" not in slots and "item" in slots:
        line = context.lines("couples.whose", item=tidy(slots["item"]))
        slots |= _follow_up(context, asker, line, replace(expectation, intents=("ask", "player")))
    elif "player" in slots and "item" not in slots:
        author = str(slots["player"])
        items = expectation.items and {author: expectation.items[author]}
        line = context.lines("couples.what", author=author)
        slots |= _follow_up(context, asker, line, replace(expectation, intents=("item",), items=items))
        slots["player"] = author
    author, said = str(slots.get("player") or ""), tidy(slots.get("item") or "")
    if not author or not said:
        return None
    if expectation.items is None:
        if "sender" in slots:  # nobody has heard it, and whoever holds the card must answer
            context.announcer.say("couples.asked_for", player=asker, author=author, item=said)
        return WholeAsk(author, said, None)
    cards = expectation.items[author]
    card = slots.get("card")
    return WholeAsk(author, said, str(card) if card in cards else find_item(said, cards))


def _follow_up(context: Context, asker: str, line: str, expectation: Expectation) -> dict[str, str | int | None]:
    speech = context.announcer.tell(line)
    authors = tuple(expectation.names) if "player" in expectation.intents else ()
    question = Question("ask", expectation, line, line, asker, authors)
    timer = Timer.after(speech, _FOLLOW_UP_SECONDS) if context.channel.listens else None
    for reply in context.conversation.hear(question, timer):
        if reply.sure or not reply.utterance:
            return dict(_slots(reply.sure))
        if reply.heard:
            break
    return {}


def _slots(heard: tuple[Heard, ...]) -> Mapping[str, str | int | None]:
    return heard[-1].slots if heard else {}


def tidy(item: object) -> str:
    return plain(str(item)).strip(" .,?!")[:MAX_ENTRY_LENGTH]
