"""Short side questions: "Five?" for a likely meaning, and "Yes?" when the host was called and no more."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from host.conversation.question import Question, Reply
from host.conversation.timer import Timer
from host.conversation.understanding import answers_in
from voice.grammar import WAKE
from voice.heard import WORD, Heard
from voice.understanding import UNHEEDED

if TYPE_CHECKING:
    from host.conversation.conversation import Conversation

_OPEN_SECONDS = 6.0  # if nobody answers by then, it was only talk
_YES_OR_NO = ("yes", "no")


class Clarifier:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._announcer = conversation.announcer
        self._lines = conversation.announcer.lines

    def is_unclear(self, reply: Reply, question: Question) -> bool:
        if not (question.awaited and question.clarified) or any(each.intent not in (WORD, WAKE) for each in reply.sure):
            return False
        if self._to_check(reply, question) is None and not _was_called(reply, question):
            return False
        # The question may make more of the words than the classifier did.
        return all(
            heard.likely or heard.intent == WORD
            for heard in question.usable(replace(reply, heard=answers_in(reply, question)))
        )

    def clarify(self, reply: Reply, question: Question) -> Reply | None:
        """What the table goes on to say, as a reply to `question`. None if it lets the matter drop."""
        if likely := self._to_check(reply, question):
            return self._check(likely, reply, question)
        return self._ask_what_is_wanted(reply, question)

    def _to_check(self, reply: Reply, question: Question) -> Heard | None:
        likely = next((heard for heard in reversed(reply.heard) if heard.likely), None)
        if likely is None or self._line_for(likely) is None:
            return None
        is_answer = likely.intent in question.expectation.intents
        return likely if not is_answer or question.usable(_confirmed(likely, reply)) else None

    def _line_for(self, likely: Heard) -> str | None:
        """An item is put as it was heard: the slot may hold the secret card that it was taken for."""
        slots = {**likely.slots, "item": likely.public_item} if likely.public_item else likely.slots
        return self._lines.check(likely.intent, slots)

    def _check(self, likely: Heard, reply: Reply, question: Question) -> Reply | None:
        own, line = question.expectation, self._line_for(likely) or ""
        others = tuple(intent for intent in own.intents if intent not in _YES_OR_NO)
        check = replace(
            question,
            expect="yesno",
            expectation=replace(own.without_list(), intents=(*_YES_OR_NO, *others), moment=""),
            hint=f"{line} {self._lines('table.yes_or_no')}",
            line=line,
            player=question.player if likely.intent in own.intents else reply.sender,
            choices=("Yes", "No"),
            early=False,
        )
        answer = self._put(check, line)
        if answer and answer.utterance and all(one.likely and one.intent in _YES_OR_NO for one in answer.heard):
            answer = self._put(check, self._lines("table.which_answer"))
        if answer is None:
            return None
        # "No, six" answers both questions at once.
        if instead := tuple(heard for heard in answer.heard if heard.intent in others):
            return replace(answer, heard=instead)
        if any(heard.intent == "yes" for heard in answer.sure):
            return _confirmed(likely, replace(answer, text=reply.text, sender=reply.sender, addressed=True))
        self._announcer.tell(question.line or question.hint, aside=True)
        return None

    def _ask_what_is_wanted(self, reply: Reply, question: Question) -> Reply | None:
        """What comes next needs no wake phrase."""
        conversation = self._conversation
        only_called = all(heard.intent == WAKE and not heard.slots for heard in reply.heard)
        conversation.channel.hush()
        if not only_called:
            too_soon = any(UNHEEDED in heard.slots for heard in reply.heard)
            conversation.admit_not_understanding(
                self._lines("table.unheeded" if too_soon else "table.not_understood_call")
            )
        elif not reply.utterance:
            self._announcer.tell(self._lines("table.woken"), aside=True)
        if not reply.utterance:  # typing needs none anyway
            return None
        own = conversation.expectation_at(question)
        wanted = replace(own.without_list(), intents=tuple(dict.fromkeys((*own.commands, *own.intents))))
        follow_up = replace(question, expectation=wanted, line="", only_commands=(), bare_commands=(), early=True)
        answer = self._put(follow_up, self._lines("table.woken") if only_called else "")
        if answer is None:
            self._announcer.tell(question.line, aside=True)
        return answer and replace(answer, addressed=True)

    def _put(self, side: Question, line: str) -> Reply | None:
        """The first reply that means something, or that was typed."""
        conversation = self._conversation
        speech = self._announcer.tell(line, aside=True)
        timer = Timer.after(speech, _OPEN_SECONDS) if conversation.channel.listens else None
        with self._announcer.digression():
            for reply in conversation.hear(replace(side, cues=(), clarified=False, repeats=lambda heard: ""), timer):
                if (reply.text and not reply.utterance) or any(heard.sure or heard.likely for heard in reply.heard):
                    return reply
        return None


def _was_called(reply: Reply, question: Question) -> bool:
    """Half an answer after the wake phrase is still the question's to deal with."""
    answers = (*question.expectation.intents, *question.bare_commands, WORD)
    return reply.addressed and any(heard.intent not in answers for heard in reply.heard)


def _confirmed(likely: Heard, reply: Reply) -> Reply:
    return replace(reply, heard=(replace(likely, sure=True, likely=False),))
