"""The listening loop. Whatever arrives, spoken, typed or tapped, is heard, understood, decided on and announced."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from host.channels.protocol import Arrival, Channel, MicrophoneLost
from host.conversation.announcer import Announcer
from host.conversation.command_stack import CommandStack
from host.conversation.question import Cue, Interrupted, Question, Reply
from host.conversation.timer import Timer
from host.conversation.understanding import answers_in, command_in, expectation_at, spoken_reply, typed_reply
from host.display.board import Board, Caption, Prompt
from host.display.outputs import Output
from host.players.roster import Roster
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import Heard, Utterance

_AFTER_WAKE_SECONDS = 6.0


class Conversation:
    def __init__(self, channel: Channel, board: Board, roster: Roster, output: Output) -> None:
        self.channel = channel
        self.board = board
        self.roster = roster
        self.output = output
        self.announcer = Announcer(channel, board, roster, output)
        self.command_stack = CommandStack()
        self.on_utterance: Callable[[Question, Utterance], None] = lambda question, utterance: None
        self._prompts = 0

    def hear(self, question: Question, timer: Timer | None = None) -> Iterator[Reply]:
        """Everything that the table says, understood or not, until time is up. Commands are obeyed on the way."""
        expectation, prompt = self._open(question)
        cues, announced = list(question.cues), False
        try:
            while not question.until():
                _act_on_due(cues)
                self._show_progress(timer)
                if question.awaited and not announced and self.announcer.speech.is_over:
                    announced = True
                    self.output.emit("listening", expect=question.expect, player=question.player)
                closing = timer is not None and timer.is_up(self.channel)
                for arrival in self._arrivals(question, expectation, timer, closing):
                    if (reply := self._understand(arrival, question, expectation, prompt)) is None:
                        continue
                    announced = False
                    self._caption(reply, question)
                    command = command_in(reply, question, expectation, woken=self.command_stack.is_running(WAKE))
                    if answers := answers_in(reply, question):
                        self.announcer.note_answer()
                    if command is None or answers or question.expectation.words:
                        yield replace(reply, heard=answers)
                    if command:
                        self._obey(command, reply, question, timer)
                        expectation, prompt = self._open(question)
                        closing = False
                if closing:
                    return
        finally:
            self._close(prompt)

    def _expectation(self, question: Question) -> Expectation:
        return expectation_at(question, self.command_stack.heeded_at(question), self.roster.spoken)

    def _open(self, question: Question) -> tuple[Expectation, int]:
        """Show the question. Returns what to listen for, and the id that a phone's answer must quote."""
        expectation = self._expectation(question)
        self._prompts += 1
        self.output.mask(question.secret)
        shown = question.expect, question.player, question.hint, question.choices, expectation.commands
        self.board.update(prompt=Prompt(self._prompts, *shown))
        return expectation, self._prompts

    def _close(self, prompt: int) -> None:
        if self.board.scene.prompt and self.board.scene.prompt.id == prompt:
            self.board.update(prompt=None, countdown=None)
            self.output.mask(False)

    def _show_progress(self, timer: Timer | None) -> None:
        self.board.level = self.channel.level
        while self.channel.notices:
            self.announcer.tell(self.channel.notices.pop(0), aside=True)
        if timer and timer.label and (countdown := timer.countdown(self.channel)) != self.board.scene.countdown:
            self.board.update(countdown=countdown)

    def _arrivals(
        self, question: Question, expectation: Expectation, timer: Timer | None, closing: bool
    ) -> Sequence[Arrival]:
        if timer and closing:
            return self.channel.flush() if timer.is_hearing_out(self.channel) else []
        try:
            return self.channel.poll(expectation, awaited=question.awaited)
        except MicrophoneLost:
            self._show_progress(None)
            if timer and self.board.scene.status == "playing":
                raise Interrupted from None
            return []

    def _understand(self, arrival: Arrival, question: Question, expectation: Expectation, prompt: int) -> Reply | None:
        """None for a tap on a question that has closed."""
        if isinstance(arrival, Utterance):
            self.on_utterance(question, arrival)
            return spoken_reply(arrival, question, self.announcer.last_line_began)
        if arrival.prompt in (None, prompt):
            return typed_reply(arrival, question, expectation, self.channel.now)
        return None

    def _caption(self, reply: Reply, question: Question) -> None:
        if reply.text and question.awaited and question.captioned and not question.secret:
            self.output.emit("heard", text=reply.text)
            self.board.caption(Caption("table", reply.text))

    def _obey(self, command: Heard, reply: Reply, question: Question, timer: Timer | None) -> None:
        self.channel.hush()
        self._run(command, question)
        if command.intent not in ("repeat", "help") and not (command.intent == WAKE and not reply.utterance):
            self.announcer.tell(question.line, aside=True)
        if timer:
            timer.give_back(reply.start, self.announcer.speech)

    def _run(self, command: Heard, question: Question) -> None:
        with self.command_stack.running(command.intent, question), self.announcer.digression():
            if command.intent == WAKE:
                self._ask_what_is_wanted(question)
            else:
                self.command_stack.available[command.intent](command)

    def _ask_what_is_wanted(self, question: Question) -> None:
        """Only the wake phrase was understood, so the command may follow on its own."""
        if not self.channel.listens:
            self.announcer.say("table.unknown_command")
            return
        expectation = self._expectation(question)
        wanted = replace(expectation, intents=expectation.commands, words=(), rivals=(), items=None)
        timer = Timer.after(self.announcer.say("table.woken"), _AFTER_WAKE_SECONDS)
        hint = self.announcer.lines("table.commands")
        follow_up = Question(question.expect, wanted, hint, only_commands=(), early=True)
        if reply := next((reply for reply in self.hear(follow_up, timer) if reply.sure), None):
            self._run(reply.sure[-1], question)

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
    for cue in [cue for cue in cues if cue.is_due()]:
        cues.remove(cue)
        cue.act()
