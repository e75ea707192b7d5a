"""Calling for a clue, and keeping quiet while it is given and talked over."""

from dataclasses import replace

from engine.couples.rules import Couples
from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import confirm
from host.phrases.expectations import PAPER_ANSWERS
from voice.heard import Heard


def clue_giver(game: Couples, clues_given: int) -> str | None:
    """The author is chosen from public facts, so that the choice tells nothing."""
    authors = [player for player in game.players if player != game.turn and game.unmatched(player) > 0]
    authors.sort(key=lambda author: -game.unmatched(author))
    return authors[clues_given % len(authors)] if game.turn and authors else None


def wait_for_clue(context: Context, author: str, turn: Question) -> Reply | None:
    """The move that ends the wait, as an answer to `turn`. None if the table only said that it is ready."""
    context.announcer.say("couples.clue", author=author, player=turn.player)
    expectation = replace(turn.expectation, intents=(*turn.expectation.intents, "ready"))
    question = replace(turn, expectation=expectation, line="", patient=True, early=False, clarified=False)
    while True:
        reply = next(reply for reply in context.conversation.hear(question) if reply.sure)
        if reply.intent == "ready":
            return None
        usable = tuple(heard for heard in turn.usable(reply) if heard.sure)
        if usable and (reply.utterance is None or _is_meant(context, usable[0])):
            return replace(reply, heard=usable)


def _is_meant(context: Context, heard: Heard) -> bool:
    """A spoken clue may well hold half an ask, or "Grandma has it", or "a pair"."""
    if heard.intent == "ask":
        return "player" in heard.slots and "item" in heard.slots
    return heard.intent not in PAPER_ANSWERS and confirm(
        context.conversation, context.lines(f"couples.check_{heard.intent}")
    )
