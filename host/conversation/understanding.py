"""What an arrival means at a question. Nothing here speaks, waits or changes anything."""

from collections.abc import Mapping
from dataclasses import replace

from host.channels.inbox import LONGEST_MESSAGE, Message
from host.conversation.question import Question, Reply
from host.players.clean_text import plain
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import WORD, Heard, Utterance


def expectation_at(question: Question, commands: tuple[str, ...], names: Mapping[str, str]) -> Expectation:
    """The question's own answers, with the commands that are heeded and the table's names."""
    own, bare = question.expectation, tuple(name for name in question.bare_commands if name in commands)
    return replace(own, intents=own.intents + bare, commands=commands, names=own.names or names)


def spoken_reply(utterance: Utterance, question: Question, asked_at: float) -> Reply:
    heard = utterance.heard
    if utterance.end < asked_at and not question.early:
        heard = tuple(each for each in heard if not _is_answer(each, question))
    return Reply(plain(utterance.text), heard, utterance.start, utterance.end, utterance)


def typed_reply(message: Message, question: Question, expectation: Expectation, now: float) -> Reply:
    text, grammar = plain(message.text[:LONGEST_MESSAGE].replace("\t", ",")), expectation.grammar
    addressed = grammar.conventions.wake_phrase.split()[-1] in text.casefold()
    heard = grammar.interpret(text, expectation, typed=True)
    if question.secret and not (addressed and any(each.intent in expectation.commands for each in heard)):
        heard = []
    elif expectation.words and not addressed:
        # A wrong guess at a listed word costs nothing, even if it is "undo".
        heard = [each for each in heard if _is_answer(each, question)]
    if message.player and question.player and message.player != question.player:
        heard = [each for each in heard if each.intent in expectation.commands]
        if not heard:
            text = ""
    return Reply(text, tuple(replace(each, start=now) for each in heard), now, now, sender=message.player)


def answers_in(reply: Reply, question: Question) -> tuple[Heard, ...]:
    return tuple(heard for heard in reply.heard if _is_answer(heard, question))


def command_in(reply: Reply, question: Question, expectation: Expectation, *, woken: bool) -> Heard | None:
    """The last sure command, or else WAKE if the host was called and has not been `woken` already."""
    commands = [each for each in reply.heard if each.intent in (*expectation.commands, WAKE)]
    if sure := [each for each in commands if each.sure and each.intent != WAKE]:
        return replace(sure[-1], slots={"sender": reply.sender, **sure[-1].slots}) if reply.sender else sure[-1]
    called = any(each.intent not in question.bare_commands for each in commands)
    answered = any(each.intent in question.expectation.intents for each in reply.sure)
    return Heard(WAKE) if called and question.awaited and not answered and not woken else None


def _is_answer(heard: Heard, question: Question) -> bool:
    return heard.intent in question.expectation.intents or (heard.intent == WORD and bool(question.expectation.words))
