"""What lasts all evening, through the lobby and every game."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from host.conversation.conversation import Conversation
from host.display.board import Board
from host.display.outputs import Output
from host.lines import listed
from host.players.entry_form import EntryForm
from host.saving.evening_file import EveningFile
from host.saving.settings import Settings

if TYPE_CHECKING:
    from host.web import Web


class Quit(Exception):
    """The table has asked to stop. The game is saved."""


class Context:
    """Every part that the lobby or a game may need, each one step away."""

    def __init__(
        self, conversation: Conversation, form: EntryForm, sharing: Sharing, settings: Settings, home: Path
    ) -> None:
        self.conversation = conversation
        self.announcer = conversation.announcer
        self.lines = conversation.announcer.lines
        self.command_stack = conversation.command_stack
        self.channel = conversation.channel
        self.board = conversation.board
        self.roster = conversation.roster
        self.output = conversation.output
        self.form = form
        self.sharing = sharing
        self.settings = settings
        self.home = home
        self.tonight = EveningFile()
        self.announcer.before_speaking = self.tonight.save

    def name_new_phones(self) -> None:
        """Whoever has the code can take a free seat and see its secrets, so it must not go unnoticed."""
        if new := self.sharing.newly_seated():
            self.announcer.say("table.on_phones", players=listed(name for name in self.roster.names if name in new))

    # The names that release 91afcf4 had for these.
    stage = property(attrgetter("conversation"))
    desk = property(attrgetter("form"))


class Sharing:
    """Phones and the table screen. No port opens, and the web server is not even imported, until one is asked for."""

    def __init__(self, board: Board, output: Output, make_web: Callable[[], Web]) -> None:
        self.keeps_seats = False
        """Whether phones get their old seats back, if the server has yet to open."""
        self.phones = False
        self.screen_url: str | None = None
        self._board = board
        self._output = output
        self._make_web = make_web
        self._web: Web | None = None

    @property
    def seated(self) -> frozenset[str]:
        """The players who have a phone."""
        return self._web.seated if self._web else frozenset()

    @property
    def captioned(self) -> frozenset[str]:
        """The players who read along on their phone."""
        return self._web.captioned if self._web else frozenset()

    def newly_seated(self) -> set[str]:
        return self._web.newly_seated() if self._web else set()

    @property
    def seats_trouble(self) -> str:
        """Why phones did not get their old seats back, if they did not."""
        return self._web.seats_trouble if self._web else ""

    def open(self, *, phones: bool = False, screen: bool = False) -> None:
        """Whichever is wanted and not yet open."""
        if phones and not self.phones:
            self.open_phones()
        if screen and not self.screen_url:
            self.open_screen()

    def open_phones(self) -> None:
        invitation = self._server().open_phones()
        self.phones = True
        self._board.update(invitation=invitation)
        self._output.emit("phones", url=invitation.url, code=invitation.code)

    def open_screen(self) -> None:
        self.screen_url = self._server().open_screen()
        self._output.emit("screen", url=self.screen_url)

    def release(self, player: str) -> None:
        if self._web:
            self._web.release(player)

    def free_seats(self) -> None:
        self.keeps_seats = False
        if self._web:
            self._web.release_all()

    def close(self) -> None:
        if self._web:
            self._web.close()

    def _server(self) -> Web:
        self._web = self._web or self._make_web()
        return self._web
