"""Getting one sure answer from the table: asking again, reminding, and pausing when everyone has wandered off."""

import math
from collections.abc import Collection
from dataclasses import replace

from rapidfuzz import fuzz

from host.conversation.command_stack import BASIC_COMMANDS as BASIC_COMMANDS
from host.conversation.command_stack import WAIT
from host.conversation.conversation import Conversation
from host.conversation.question import Cue, Question, Reply
from host.phrases.expectations import expecting, for_yes_no

REMINDER_AFTER = 40.0
PAUSE_AFTER = 90.0
"""Both in seconds of waiting."""

_MISSES_BEFORE_KEYBOARD = 2
_PROMPT_ANSWER_SECONDS = 4.0
_LULL_SECONDS = 4.0
_SAME_WORDS_PERCENT = 80
_LONGEST_GARBLE_WORDS = 2  # a misheard short answer can read as chatter


def ask(conversation: Conversation, question: Question) -> Reply:
    """Put the question, and wait for as long as it takes."""
    conversation.announcer.tell(question.line)
    while (reply := wait_for_answer(conversation, question)) is None:
        pass
    return reply


def confirm(
    conversation: Conversation,
    line: str,
    player: str | None = None,
    commands: Collection[str] | None = BASIC_COMMANDS,
    moment: str = "",
) -> bool:
    hint = conversation.announcer.lines("table.yes_or_no")
    question = Question("yesno", for_yes_no(moment=moment), hint, line, player, ("Yes", "No"), commands)
    return ask(conversation, question).intent == "yes"


def wait_for_answer(conversation: Conversation, question: Question) -> Reply | None:
    """The first sure answer. None if the question's `until` closed it, or after a pause."""
    announcer, watch = conversation.announcer, _Watch(conversation, question)
    watched = replace(
        question,
        until=lambda: question.until() or watch.has_gone_quiet(),
        cues=(*question.cues, Cue(watch.is_time_to_remind, watch.remind)),
    )
    for reply in conversation.hear(watched):
        if usable := tuple(replace(heard, sure=True) for heard in question.usable(reply)):
            conversation.channel.hush()
            return replace(reply, heard=usable)
        watch.missed(reply)
    if not question.until():
        announcer.tell(announcer.lines("table.gone_quiet"), aside=True)
        pause(conversation)
        announcer.tell(question.line or question.hint, aside=True)
    return None


def pause(conversation: Conversation) -> None:
    """Returns when the table says to carry on."""
    announcer, board = conversation.announcer, conversation.board
    announcer.erase_word()
    board.update(paused=True)
    commands = [command for command in BASIC_COMMANDS if command not in ("pause", "carry_on", WAIT)]
    resume, hint = expecting("carry_on", "ready", moment="paused"), announcer.lines("table.paused")
    try:
        ask(conversation, Question("ready", resume, hint, "", None, ("Carry on",), commands, patient=True))
    finally:
        board.update(paused=False)
    announcer.tell(announcer.lines("table.carrying_on"), aside=True)


class _Watch:
    """Tells a failed attempt to answer from table talk, which must not be nagged."""

    def __init__(self, conversation: Conversation, question: Question) -> None:
        self._conversation = conversation
        self._announcer = conversation.announcer
        self._channel = conversation.channel
        self._question = question
        self._misses = 0
        self._reminded = False
        self._last_talk = -math.inf
        self._last_text = ""
        self._opened = self._announcer.speech.silent_from

    def is_time_to_remind(self) -> bool:
        return self._seconds_waited() > REMINDER_AFTER

    def remind(self) -> None:
        self._reminded = True
        who = f"{self._question.player}? " if self._question.player else ""
        self._announcer.tell(self._announcer.lines("table.reminder", who=who, hint=self._question.hint), aside=True)

    def has_gone_quiet(self) -> bool:
        silence = min(self._seconds_waited(), self._channel.now - self._last_talk)
        return self._reminded and silence > PAUSE_AFTER - REMINDER_AFTER

    def missed(self, reply: Reply) -> None:
        announcer = self._announcer
        if self._question.expect == "yesno" and any(heard.likely for heard in reply.heard):
            announcer.tell(announcer.lines("table.which_answer"), aside=True)
            return
        if reply.utterance is None:
            # Nobody sends a phone's message by accident.
            if reply.text and (reply.sender or not reply.chatter):
                line = announcer.lines("table.not_understood", hint=self._question.hint)
                self._conversation.admit_not_understanding(line, aloud=announcer.speech.is_over)
            return
        after_a_lull = reply.start - self._last_talk > _LULL_SECONDS
        self._last_talk = reply.end
        if reply.sure:
            return  # Understood, but not meant for this question.
        if reply.heard:
            attempt = self._misses <= _MISSES_BEFORE_KEYBOARD or after_a_lull
        else:
            attempt = self._misses < _MISSES_BEFORE_KEYBOARD and self._sounds_like_an_answer(reply, after_a_lull)
        self._last_text = reply.text
        if attempt:
            self._misses += 1
            key = self._question.last_resort if self._misses == _MISSES_BEFORE_KEYBOARD else "table.again"
            self._conversation.admit_not_understanding(announcer.lines(key))

    def _is_patient(self) -> bool:
        return self._question.patient or self._conversation.is_waiting(self._question)

    def _seconds_waited(self) -> float:
        """Since the host last spoke. None count while the table may take its time, or somebody is speaking."""
        channel = self._channel
        if self._is_patient() or not channel.listens or channel.speech_began is not None:
            return 0.0
        return channel.now - max(self._opened, self._announcer.speech.ends_at)

    def _sounds_like_an_answer(self, reply: Reply, after_a_lull: bool) -> bool:
        """It came hard on the host's question, or is being said a second time."""
        if self._is_patient() or not reply.text or self._channel.speech_began is not None:
            return False
        prompt = 0 <= reply.start - self._announcer.speech.ends_at < _PROMPT_ANSWER_SECONDS and after_a_lull
        prompt &= not reply.chatter or len(reply.text.split()) <= _LONGEST_GARBLE_WORDS
        return prompt or fuzz.ratio(reply.text, self._last_text) >= _SAME_WORDS_PERCENT
