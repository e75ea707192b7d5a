"""Plays the real host from a script, typed on an injected clock or spoken in a simulated room.

A script is a generator that is given the Table. Each value that it yields is said when the host next listens; a number
is that many seconds of saying nothing. When the script ends, so does the input.

When the host asks for a spoken line again, it is said again in another voice, since the same voice would give the very
same sound. Each such retry is counted, and the test fails at one more than its `most_retries`.
"""

import contextlib
from pathlib import Path

from bench.flite import speech
from host.channels.inbox import Inbox, Message
from host.channels.piped import EndOfInput
from host.channels.typed import TypedChannel
from host.conversation.conversation import Conversation
from host.display.board import Board
from host.display.outputs import Output
from host.evening import resumption
from host.evening.evening import Evening
from host.games.couples.panel import OwnCards
from host.lines import Lines
from host.players.names import seat_from_flag
from host.players.roster import Roster
from host.saving.folder import home_folder
from host.saving.settings import Settings
from host.subcommands.arguments import parse
from host.subcommands.play import assemble, open_sharing, record_if_asked
from host.subcommands.simulation import Simulation
from tests import systems
from voice.devices.simulated import SimulatedDevice
from voice.synthesis.speaker import Speaker

_lines = Lines()
ASKING_AGAIN = {_lines(key) for key in ["table.again"] * 3 + ["table.type_it", "table.spell_or_type"]}


class Again(str):
    """A second try at something that the host did not catch."""


class Table(Output, Inbox):
    """The players' side: it sees the public events, and the private screen."""

    keeps_secrets = True

    def __init__(self, script, most_retries=0):
        Inbox.__init__(self)
        self.events = []
        self.private = []
        self.flashed = []
        self.hooks = {}
        self.simulation = None
        self.finished = False
        self.may_stop_early = False
        self.retries = []
        self._most_retries = most_retries
        self._script = script(self)
        self._clock = 0.0
        self._listening = False
        self._silent_until = 0.0
        self._last, self._tries = None, 0
        self._idle_since = 0.0
        self._spoke_at = 0

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def said(self):
        return " ".join(event["text"] for event in self.of("say"))

    @property
    def reply(self):
        """What the host has said since the players last did."""
        return " ".join(event["text"] for event in self.events[self._spoke_at :] if event["type"] == "say")

    @property
    def words(self):
        return self.of("words")[-1]["words"]

    @property
    def scores(self):
        return self.of("scores")[-1]["scores"]

    @property
    def prompt(self):
        event = self.of("listening")[-1]
        return event["expect"], event["player"]

    @property
    def board(self):
        return self.context.board

    @property
    def now(self):
        return self.context.channel.now

    def cards_of(self, player):
        return OwnCards.on_board(self.board, player)

    def emit(self, kind, /, **fields):
        self.events.append({"type": kind, "at": self.now, **fields})
        print(f"{self.now:7.2f} {kind}", *fields.values())  # pytest shows the transcript when a test fails
        self._listening = self._listening or kind == "listening"
        if kind in self.hooks:
            self.hooks[kind]()

    def type(self, text):
        self.put(Message(text))

    def flash(self, word):
        self.flashed.append(word)

    def reveal(self, title, lines):
        self.private = [title, *lines]

    def conceal(self):
        self.private = []

    def take(self, wait=0.0):
        self._clock += 5 * wait
        assert self.now - self._idle_since < 400, f"The host is stuck after: {self.reply}"
        talking = self.simulation and (self.simulation.talking or self.context.channel.speech_began is not None)
        waiting = self._listening and self.board.scene.prompt and self.board.scene.prompt.expect != "distraction"
        if waiting and not talking and self.now >= max(self._silent_until, self.context.channel.quiet_at):
            self._act()
        return Inbox.take(self)

    def _act(self):
        if self.simulation and isinstance(self._last, str) and self.reply in ASKING_AGAIN:
            action = Again(self._last)
        else:
            action = next(self._script, EndOfInput)
        self._tries = self._tries + 1 if isinstance(action, Again) else 0
        if self._tries:
            self.retries.append(action)
            assert len(self.retries) <= self._most_retries, f"Too many lines had to be said again: {self.retries}"
        if action is EndOfInput:
            self.finished = True
            raise EndOfInput
        self._last, self._spoke_at, self._idle_since = action, len(self.events), self.now
        if isinstance(action, int | float):
            self._silent_until = self._idle_since = self.now + action
            return
        self._listening = False
        if isinstance(action, Message):
            self.put(action)
            self._listening = action.prompt is not None
        elif self.simulation:
            self.simulation.speak(action, self._tries)
        else:
            self.put(Message(action))

    def run(self, flags, folder):
        found = resumption.find(folder) if flags.command == "resume" else None
        seat_from_flag(self.context.roster, flags.players or "")
        evening = Evening(self.context, flags)
        if found:
            evening.go_back_to(found)
        with contextlib.closing(self.context.sharing):
            open_sharing(self.context, flags, found)
            evening.run(None if found else flags.command)
        if not self.finished and not self.may_stop_early:
            assert next(self._script, None) is None, f"The host stopped early, after: {self.reply}"
        return self


def play(arguments: str, script, *, recognizer=None, device=None, speaker=None, most_retries=0) -> Table:
    """Typed, unless a recogniser is given."""
    flags, folder, table = parse(arguments.split()), Path(home_folder()), Table(script, most_retries)
    resuming = flags.command == "resume"
    if recognizer is None:
        conversation = Conversation(TypedChannel(table, None, lambda: table._clock), Board(), Roster(), table)
        table.context = assemble(conversation, Settings.load(folder), folder, flags, resuming=resuming)
        return table.run(flags, folder)
    systems.skip_without(systems.flite)
    with contextlib.closing(speaker or Speaker()) as speaker:
        device = device or SimulatedDevice()
        table.simulation = Simulation(
            device, speaker, recognizer, table, folder, flags, resuming=resuming, voices=speech
        )
        table.simulation.channel.inbox = table
        table.context = table.simulation.context
        record_if_asked(flags, table.context)
        return table.run(flags, folder)
