"""The questions that the screens have lately shown, and who answered them, so that two guests make one move.

A finger is slower than the host. What it was aimed at may be gone when it lands, so a phone also says which prompt it
was showing a moment `before`.
"""

import itertools
import secrets
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from host.channels.inbox import Message
from host.conversation.forms import NotTaken, intents_by_form
from host.conversation.question import Question, Reply
from host.display.board import Prompt
from voice.heard import WORD, Heard

REACTION_SECONDS = 1.0
"""Speech that begins this soon after a tap was meant for the question that the tap answered."""

_PROMPTS_KEPT = 200


@dataclass(eq=False)
class Asking:
    """One putting of a question. After each command it is shown again, as a new prompt."""

    question: Question
    topic: int
    prompt: int = 0
    is_open: bool = True
    answer: Reply | None = None
    """The reply that closed it, if one did."""
    stands_in_for: "Asking | None" = None
    """The question under a side question that looks just like it, as when the host has said "Yes?"."""
    held: list[Message] = field(default_factory=list)
    """Words that were on their way when something broke in."""

    def goes_on_as(self, later: "Asking") -> bool:
        """Whether an answer to this is as good for `later`, as when "Anyone?" follows a silence."""
        question = later.question
        if self.topic != later.topic or _looks(self.question) != _looks(question):
            return False
        return self is later or (question.expect != "yesno" and (self.answer is None or question.early))


@dataclass(frozen=True)
class _Order:
    prompt: int
    intent: str
    reply: Reply


class Prompts:
    def __init__(self, repeatable: Collection[str]) -> None:
        """`repeatable` are the commands that do no harm when two guests give them."""
        self._repeatable = repeatable
        self._ids = itertools.count(1)
        # A page outlives the host, and must not take a resumed game's topic for one that it has a draft of.
        self._topics = itertools.count(secrets.randbits(40))
        self._shown: dict[int, Asking] = {}
        self._orders: deque[_Order] = deque(maxlen=_PROMPTS_KEPT)
        self._newest: Asking | None = None
        self._main: Asking | None = None
        self._answered: Asking | None = None

    def begin(self, question: Question, *, aside: bool) -> Asking:
        """A question that is put again before its player has answered keeps its topic."""
        asking = Asking(question, next(self._topics))
        if aside:
            if (under := self._newest) and under.is_open and _looks(under.question) == _looks(question):
                asking.topic, asking.stands_in_for = under.topic, under
            return asking
        last, self._main = self._main, asking
        again = last and (last.question.expect, last.question.player) == (question.expect, question.player)
        if last and again and not (last.answer and question.player):
            asking.topic = last.topic
        return asking

    def show(self, asking: Asking, commands: tuple[str, ...]) -> Prompt:
        question, asking.prompt = asking.question, next(self._ids)
        self._newest = self._shown[asking.prompt] = asking
        self._shown.pop(asking.prompt - _PROMPTS_KEPT, None)
        intents = intents_by_form((asking.stands_in_for or asking).question)
        return Prompt(asking.prompt, *_looks(question), commands, question.line, intents, asking.topic)

    def close(self, asking: Asking) -> None:
        asking.is_open = False
        if asking.answer:
            self._answered = asking

    def note_command(self, asking: Asking, command: Heard, reply: Reply) -> None:
        self._orders.append(_Order(asking.prompt, command.intent, reply))

    def is_held(self, message: Message, asking: Asking) -> bool:
        """A word for a question that has only been interrupted waits until that comes back."""
        meant = self._shown.get(message.prompt or 0)
        meant = meant and (meant.stands_in_for or meant)
        if meant and meant is not asking and meant.is_open and (message.fields or {}).get("intent") == WORD:
            meant.held.append(message)
            return True
        return False

    def check_answer(self, message: Message, asking: Asking) -> None:
        """Raises NotTaken if it was meant for another question."""
        if message.prompt is None:
            return
        meant = self._shown.get(message.prompt)
        if not (meant and meant.goes_on_as(asking)):
            if meant and meant.answer and meant.answer.sender != message.player:
                raise NotTaken("answered_already", who=meant.answer.sender)
            raise NotTaken("moved_on")
        before = self._shown.get(message.before or 0)
        if before is None or before.goes_on_as(asking):
            return
        if order := next((order for order in self._orders if order.prompt == before.prompt), None):
            if order.reply.sender != message.player:
                raise NotTaken("question_changed")
        elif before.answer:
            if before.answer.sender != message.player:
                raise NotTaken("answered_first", who=before.answer.sender)
        elif before.question.choices != asking.question.choices:
            raise NotTaken("question_changed")

    def check_command(self, message: Message, intent: str, heeded: Collection[str]) -> None:
        """Raises NotTaken if its sender had not seen that it was done already, or that the game had moved on."""
        if message.prompt is None or (intent in self._repeatable and intent in heeded):
            return
        for order in self._orders:
            seen = message.prompt if order.reply.sender == message.player else message.before or message.prompt
            if order.intent == intent and order.prompt >= seen:
                raise NotTaken("done_already" if intent in heeded else "under_way", who=order.reply.sender)
        # Whatever was answered meanwhile is not what the sender meant to undo or skip.
        if self._answered and self._answered.prompt >= message.prompt:
            raise NotTaken("moved_on")

    def without_seconds(self, spoken: Reply) -> Reply | None:
        """Less whatever only seconds a tap. None if that is all there was."""

        def follows(tap: Reply | None) -> bool:
            return tap is not None and tap.sender is not None and spoken.start < tap.end + REACTION_SECONDS

        given = {order.intent for order in self._orders if follows(order.reply)}
        if self._answered and (tap := self._answered.answer) and follows(tap):
            earlier = self._answered.question
            # A player may say aloud what they tap. Another number is their correction of it.
            said_too = (each.intent for each in tap.heard if "number" not in each.slots)
            given.update(earlier.expectation.intents if earlier.player is None else said_too)
        heard = tuple(each for each in spoken.heard if each.intent not in given)
        return replace(spoken, heard=heard) if heard or not spoken.heard else None


def _looks(question: Question) -> tuple[str, str | None, str, tuple[str, ...]]:
    return question.expect, question.player, question.hint, question.choices
