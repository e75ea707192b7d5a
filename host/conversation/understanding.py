"""What an arrival means at a question. Nothing here speaks, waits or changes anything."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from host.channels.inbox import LONGEST_MESSAGE, Message
from host.conversation.forms import NotTaken, is_command, read_form
from host.conversation.question import Question, Reply
from host.phrases import load_classifier
from host.players.clean_text import plain
from voice.expectation import Expectation
from voice.heard import WORD, Heard, Utterance
from voice.understanding import understand

CONVERSATION_REMARKS = 3
_CONVERSATION_SECONDS = 30.0


def expectation_at(question: Question, commands: tuple[str, ...], names: Mapping[str, str]) -> Expectation:
    """The question's own answers, with the commands that are heeded and the table's names."""
    own, bare = question.expectation, tuple(name for name in question.bare_commands if name in commands)
    intents, names = own.intents + bare, own.names or names
    # Only set phrases may end private typing, and a secret must not be read as talk.
    classifier = None if question.secret else load_classifier()
    return replace(own, intents=intents, commands=commands, names=names, classifier=classifier)


def spoken_reply(utterance: Utterance, question: Question, asked_at: float) -> Reply:
    heard = utterance.heard
    if utterance.end < asked_at and not question.early:
        heard = tuple(each for each in heard if not _is_answer(each, question))
    when = utterance.start, utterance.end
    return Reply(plain(utterance.text), heard, *when, utterance, None, utterance.chatter, utterance.addressed)


def amid_talk(reply: Reply, chatter_ended: Sequence[float]) -> Reply:
    """While the table is deep in conversation, an answer in free wording may be a part of that, and is only likely."""
    if sum(reply.start - ended < _CONVERSATION_SECONDS for ended in chatter_ended) < CONVERSATION_REMARKS:
        return reply
    doubted = (replace(each, sure=False, likely=True) if each.loose and each.sure else each for each in reply.heard)
    return replace(reply, heard=tuple(doubted))


def typed_reply(message: Message, question: Question, expectation: Expectation, now: float) -> Reply:
    text = plain(message.text[:LONGEST_MESSAGE].replace("\t", ","))
    meaning = understand(text, expectation)
    heard = list(meaning.heard)
    if question.secret:
        heard = [each for each in heard if meaning.addressed and each.sure and each.intent in expectation.commands]
    elif expectation.words and not meaning.addressed:
        # A wrong guess at a listed word costs nothing, even if it is "undo".
        overheard = load_classifier().manners.at(expectation.moment).overheard or ()
        heard = [each for each in heard if _is_answer(each, question) or each.intent in overheard]
    if message.player and question.player and message.player != question.player:
        heard = [each for each in heard if each.intent in expectation.commands]
        if not heard:
            text = ""
    timed = tuple(replace(each, start=now) for each in heard)
    return Reply(text, timed, now, now, None, message.player, meaning.chatter, meaning.addressed)


def form_reply(message: Message, question: Question, expectation: Expectation, now: float) -> Reply:
    """Raises NotTaken."""
    fields = message.fields or {}
    if question.player not in (None, message.player) and not is_command(fields, question):
        raise NotTaken("not_yours", who=question.player)
    meaning = read_form(fields, question, expectation)
    if isinstance(meaning, str):
        return typed_reply(replace(message, text=meaning), question, expectation, now)
    text = str(fields.get("choice", message.text))
    if meaning and "item" in fields and meaning[0].slots.get("item") != fields["item"]:
        text = str(fields["item"])  # the guest worded it all
    heard = tuple(replace(each, slots={**each.slots, "sender": message.player}, start=now) for each in meaning)
    return Reply(text, heard, now, now, None, message.player, addressed=is_command(fields, question))


def answers_in(reply: Reply, question: Question) -> tuple[Heard, ...]:
    return tuple(heard for heard in reply.heard if _is_answer(heard, question))


def command_in(reply: Reply, expectation: Expectation) -> Heard | None:
    """The last sure command."""
    command = next((each for each in reversed(reply.sure) if each.intent in expectation.commands), None)
    return replace(command, slots={"sender": reply.sender, **command.slots}) if command and reply.sender else command


def _is_answer(heard: Heard, question: Question) -> bool:
    return heard.intent in question.expectation.intents or (heard.intent == WORD and bool(question.expectation.words))
