"""The pages' server on loopback with a board that a test sets by hand, and a page reduced to its socket."""

import json
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from host.channels.inbox import Inbox
from host.display.board import Board, Prompt
from host.players.entry_form import EntryForm
from host.players.roster import Roster
from host.web import Web
from tests.host.web.polling import PATIENCE, PolledSocket


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.token = ""

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def next(self, type, matching=lambda message: True):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.received.append(self.socket.recv(deadline - time.monotonic()))
            message = json.loads(self.received[-1])
            if message["type"] == type and matching(message):
                return message

    def view(self, matching=lambda view: True):
        return self.next("view", matching)

    def notice(self):
        return self.next("notice")["text"]

    def is_dropped(self):
        try:
            self.next("anything more")
        except ConnectionClosed:
            return True
        return False

    def take_seat(self, name, how="sit"):
        self.send(how, name=name)
        self.token = self.next("seated")["token"]
        self.seat = self.view(lambda view: "seat" in view)["seat"]
        return self


class Table:
    transport = "socket"

    def __init__(self, state_file, names=(), *, port=0, address="127.0.0.1", resume=False):
        self.board, self.inbox, self.form, self.roster = Board(), Inbox(), EntryForm(), Roster()
        self.roster.seat({name: name for name in names})
        self.state_file = state_file
        parts = self.board, self.inbox, self.form, self.roster
        self.web = Web(*parts, state_file=state_file, port=port, address=address, resume=resume)
        self._sockets = ExitStack()
        self._prompts = 0

    def open(self):
        invitation = self.web.open_phones()
        self.url, self.code, self.host = invitation.url, invitation.code, urlsplit(invitation.url).netloc
        self.board.update(invitation=invitation)
        return self

    def close(self):
        self.web.close()
        self._sockets.close()

    def socket(self, **options):
        if self.transport == "http":
            return self._sockets.enter_context(closing(PolledSocket(self.host, **options)))
        options = {"origin": f"http://{self.host}", "proxy": None, "close_timeout": 0.1, "max_queue": None, **options}
        return self._sockets.enter_context(connect(f"ws://{self.host}/socket", **options))

    def knock(self, page="phone", code=None, token="", captions=False, **options):
        wire = Wire(self.socket(**options))
        wire.send("hello", page=page, code=self.code if code is None else code, token=token, captions=captions)
        return wire

    def phone(self, name, **options):
        return self.knock(**options).take_seat(name)

    def ask(
        self,
        expect,
        player=None,
        hint="Say something.",
        choices=(),
        commands=("repeat", "score", "pause", "undo", "help"),
    ):
        self._prompts += 1
        self.board.update(prompt=Prompt(self._prompts, expect, player, hint, choices, commands))
        return self._prompts

    def set_writing(self, writers, rows=3, columns=1, occasion=""):
        words = ["anchor", "button", "candle", "dragon", "engine", "forest", "guitar", "hammer"]
        stock = [tuple(words[at : at + columns]) for at in range(0, len(words), columns)]
        title = "Write your words" if columns == 1 else "Write your couples"
        self.form.open(writers, lambda player: stock, title, "Keep them to yourself.", rows, columns, occasion)
        self.board.update(waiting_for=self.form.waiting_for)
        return self.form.assignment.id

    def taken(self):
        """The next message for the dialogue."""
        return self.inbox.take(PATIENCE)
