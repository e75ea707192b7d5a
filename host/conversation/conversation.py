"""The listening loop. Whatever arrives, spoken, typed or tapped, is heard, understood, decided on and announced."""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from host.channels.inbox import Message
from host.channels.protocol import Arrival, Channel, MicrophoneLost, Slept
from host.conversation.announcer import Announcer
from host.conversation.clarifying import Clarifier
from host.conversation.command_stack import BASIC_COMMANDS, WAIT, CommandStack
from host.conversation.forms import NotTaken, is_command
from host.conversation.prompts import Asking, Prompts
from host.conversation.question import Cue, Interrupted, Question, Reply
from host.conversation.timer import Timer
from host.conversation.understanding import (
    CONVERSATION_REMARKS,
    amid_talk,
    answers_in,
    command_in,
    expectation_at,
    form_reply,
    spoken_reply,
    typed_reply,
)
from host.display.board import Board, Caption
from host.display.footnotes import Footnotes
from host.display.outputs import Output
from host.players.clean_text import plain
from host.players.roster import Roster
from voice.expectation import Expectation
from voice.heard import Heard, Utterance


class Conversation:
    def __init__(self, channel: Channel, board: Board, roster: Roster, output: Output) -> None:
        self.channel = channel
        self.board = board
        self.roster = roster
        self.output = output
        self.announcer = Announcer(channel, board, roster, output)
        self.command_stack = CommandStack()
        self.on_utterance: Callable[[Question, Utterance], None] = lambda question, utterance: None
        self.takes_remark: Callable[[Reply], bool] = lambda reply: False
        """A game's first look at each reply. True if it was a remark to the game, and no answer to the question."""
        self.asked_to_wait = False
        """Somebody has said "hang on", and no answer has come since."""
        self._withholding = False
        self._footnotes = Footnotes(board, output)
        self._clarifier = Clarifier(self)
        self._chatter_ended: deque[float] = deque(maxlen=CONVERSATION_REMARKS)
        self._prompts = Prompts(repeatable=BASIC_COMMANDS)

    def hear(self, question: Question, timer: Timer | None = None) -> Iterator[Reply]:
        """Everything that the table says, understood or not, until time is up. Commands are obeyed on the way."""
        asking = self._prompts.begin(question, aside=self.announcer.is_digressing or self.board.scene.paused)
        expectation = self._open(asking)
        cues, announced = list(question.cues), False
        try:
            while not question.until():
                _act_on_due(cues)
                self._show_progress(timer)
                if self.channel.remarks and self._has_room_for_remarks(question, timer):
                    self.pass_on_remarks()
                    self._put_again(question)
                    announced = False
                if question.awaited and not announced and self.announcer.speech.is_over:
                    announced = True
                    self.output.emit("listening", expect=question.expect, player=question.player)
                if timer and self.is_waiting(question):
                    timer.restart(self.announcer.speech)
                closing = timer is not None and timer.is_up(self.channel)
                for arrival in self._arrivals(asking, expectation, timer, closing):
                    if (reply := self._understand(arrival, asking, expectation)) is None:
                        continue
                    announced = False
                    self._caption(reply, question)
                    if not self.takes_remark(reply) and (yield from self._deal_with(reply, asking, expectation, timer)):
                        expectation = self._open(asking)
                        closing = False
                if closing:
                    return
        finally:
            self._close(asking)

    def wait_to_listen(self) -> None:
        """Lets time pass while the speech model is on its way, so that nobody answers a host that cannot hear."""
        tip = self.announcer.lines("ears.or_type") if self.output.erases else ""
        while self.channel.will_listen_soon:
            self.channel.idle()
            self._show_progress(None, tip)
        self.pass_on_remarks()

    def pass_on_remarks(self) -> None:
        while self.channel.remarks:
            self.announcer.tell(self.channel.remarks.pop(0), aside=True)

    @contextlib.contextmanager
    def withholding(self) -> Iterator[None]:
        """Nothing that the table says meanwhile is captioned, whatever question or command it answers."""
        self._withholding = True
        try:
            yield
        finally:
            self._withholding = False

    def is_waiting(self, question: Question) -> bool:
        """Whether the question's clocks are held. A side question lapses all the same."""
        return self.asked_to_wait and question.awaited and question.can_wait and question.clarified

    def admit_not_understanding(self, line: str, *, aloud: bool = True) -> None:
        self.output.emit("not_understood")
        self.announcer.tell(line, aside=True, aloud=aloud)

    def expectation_at(self, question: Question) -> Expectation:
        return expectation_at(question, self.command_stack.heeded_at(question), self.roster.spoken)

    def _deal_with(
        self, first: Reply, asking: Asking, expectation: Expectation, timer: Timer | None
    ) -> Generator[Reply, None, bool]:
        """Yields the answers, obeys the command, and clears up what is unclear. True if the question was left."""
        reply: Reply | None = first
        question, digressed = asking.question, False
        while reply:
            command, answers = command_in(reply, expectation), answers_in(reply, question)
            unclear = self._clarifier.is_unclear(reply, question)
            if any(answer.sure for answer in answers):
                self.asked_to_wait = False
                self._chatter_ended.clear()
            if answers and not unclear:
                self.announcer.note_answer()
            if question.expectation.words or not (unclear or (command and not answers)):
                asking.answer = reply
                yield replace(reply, heard=answers)
                asking.answer = None  # it was not enough
            if not (command or unclear):
                break
            digressed, began = True, reply.start
            if command:
                self._prompts.note_command(asking, command, reply)
                self._obey(command, reply, question)
            reply = self._clarifier.clarify(reply, question) if unclear else None
            if timer:
                timer.give_back(began, self.announcer.speech)
        return digressed

    def _open(self, asking: Asking) -> Expectation:
        """Show the question. Returns what to listen for."""
        expectation = self.expectation_at(asking.question)
        self.output.mask(asking.question.secret)
        self.board.update(prompt=self._prompts.show(asking, expectation.commands))
        return expectation

    def _close(self, asking: Asking) -> None:
        self._prompts.close(asking)
        if self.board.scene.prompt and self.board.scene.prompt.id == asking.prompt:
            self.board.update(prompt=None, countdown=None)
            self.output.mask(False)

    def _show_progress(self, timer: Timer | None, tip: str = "") -> None:
        self.board.level = self.channel.level
        while self.channel.notices:
            self.announcer.tell(self.channel.notices.pop(0), aside=True)
        self._footnotes.show(f"{self.channel.footnote} {tip}".strip())
        if timer and timer.label and (countdown := timer.countdown(self.channel)) != self.board.scene.countdown:
            self.board.update(countdown=countdown)

    def _has_room_for_remarks(self, question: Question, timer: Timer | None) -> bool:
        is_busy = question.secret or question.expectation.is_of_a_list or self.channel.speech_began is not None
        return question.awaited and not (timer or is_busy)

    def _put_again(self, question: Question) -> None:
        if question.awaited and not question.expectation.is_of_a_list:
            self.announcer.tell(question.line or question.hint, aside=True)

    def _arrivals(
        self, asking: Asking, expectation: Expectation, timer: Timer | None, closing: bool
    ) -> Sequence[Arrival]:
        self.announcer.note_listening()
        if asking.held:
            held, asking.held = asking.held, []
            return held
        if timer and closing:
            return self.channel.flush() if timer.is_hearing_out(self.channel) else []
        try:
            arrivals = self.channel.poll(expectation, awaited=asking.question.awaited)
        except MicrophoneLost as loss:
            self._show_progress(None)
            if timer and self.board.scene.status == "playing":
                raise Interrupted from None
            if isinstance(loss, Slept):
                self._put_again(asking.question)
            return []
        if not arrivals and (utterance := self.channel.foreseen()):
            self._begin_reply(utterance, asking.question)
        return arrivals

    def _begin_reply(self, utterance: Utterance, question: Question) -> None:
        """No move is made and nothing is captioned, so a player who goes on to change their mind loses nothing."""
        reply = amid_talk(spoken_reply(utterance, question, self.announcer.last_line_began), self._chatter_ended)
        answers = answers_in(reply, question)
        if len(answers) == len(reply.sure) == 1 and (sentence := plain(question.repeats(answers[0]))):
            self.channel.begin_reply(utterance, self.announcer.as_spoken(sentence))

    def _understand(self, arrival: Arrival, asking: Asking, expectation: Expectation) -> Reply | None:
        """None for what was meant for another question, or is no answer to this one."""
        question = asking.question
        if isinstance(arrival, Utterance):
            self.on_utterance(question, arrival)
            if arrival.chatter and question.awaited and not expectation.words:
                self._chatter_ended.append(arrival.end)
            reply = amid_talk(spoken_reply(arrival, question, self.announcer.last_line_began), self._chatter_ended)
            return self._prompts.without_seconds(reply)
        try:
            return None if self._prompts.is_held(arrival, asking) else self._read(arrival, asking, expectation)
        except NotTaken as refusal:
            lines = self.announcer.lines
            arrival.refuse(lines(refusal.line, who=refusal.who or lines("phones.somebody")))
            return None

    def _read(self, message: Message, asking: Asking, expectation: Expectation) -> Reply:
        question, fields, now = asking.question, message.fields, self.channel.now
        if fields is None:
            reply = typed_reply(message, question, expectation, now)
            if command := command_in(reply, expectation):
                self._prompts.check_command(message, command.intent, expectation.commands)
            if not command or answers_in(reply, question):
                self._prompts.check_answer(message, asking)
            return reply
        if is_command(fields, question):
            self._prompts.check_command(message, str(fields["intent"]), expectation.commands)
        else:
            self._prompts.check_answer(message, asking)
        return form_reply(message, question, expectation, now)

    def _caption(self, reply: Reply, question: Question) -> None:
        if reply.text and question.awaited and question.captioned and not (question.secret or self._withholding):
            self.output.emit("heard", text=reply.text)
            self.board.caption(Caption("table", reply.text))

    def _obey(self, command: Heard, reply: Reply, question: Question) -> None:
        # What was only overheard waits its turn: the host may be giving a verdict.
        if reply.addressed or not reply.utterance or command.intent == WAIT:
            self.channel.hush()
        with self.command_stack.running(command.intent, question), self.announcer.digression():
            self.command_stack.available[command.intent](command)
        if command.intent not in ("repeat", "help", WAIT) and not question.until():
            self.announcer.tell(question.line, aside=True)

    # The names that release 91afcf4 had for these.
    floor = property(attrgetter("channel"))
    lines = property(attrgetter("announcer.lines"))
    say = property(attrgetter("announcer.say"))
    tell = property(attrgetter("announcer.tell"))
    as_spoken = property(attrgetter("announcer.as_spoken"))
    finish_speaking = property(attrgetter("announcer.speech.wait"))
    commands = property(attrgetter("command_stack.available"))
    timer = property(lambda self: partial(Timer.after, self.announcer.speech))


def _act_on_due(cues: list[Cue]) -> None:
    # Each is asked in its turn, since an earlier one may have done its work.
    for cue in (cue for cue in tuple(cues) if cue.is_due()):
        if cue.once:
            cues.remove(cue)
        cue.act()
