"""The pages, as the dialogue sees them."""

from collections.abc import Callable
from pathlib import Path

from host.channels.inbox import Inbox
from host.display.board import Board, Invitation
from host.players.entry_form import EntryForm
from host.players.roster import Roster
from host.web.app import build_app
from host.web.hub import Hub
from host.web.network import LOOPBACK, listen, reach
from host.web.seats import Seats
from host.web.server import Server

DEFAULT_PORT = 8642


class Web:
    """Opens no port until asked. `address` replaces the address in the invitation."""

    def __init__(
        self,
        board: Board,
        inbox: Inbox,
        form: EntryForm,
        roster: Roster,
        *,
        state_file: Path,
        port: int | None = None,
        address: str | None = None,
        resume: bool = False,
        save_table: Callable[[], None] = lambda: None,
    ) -> None:
        self._port, self._address = port, address
        self._seats = Seats(roster, state_file, resume, save_table)
        self._hub = Hub(board, inbox, form, roster, self._seats)
        self._hosts = {"localhost"}
        self._ports: dict[str, int] = {}
        self._server: Server | None = None
        self._invitation: Invitation | None = None
        board.watch(self._hub.changed)

    @property
    def seated(self) -> frozenset[str]:
        """The players whose seat has a phone, awake or not."""
        return self._seats.taken

    @property
    def captioned(self) -> frozenset[str]:
        return self._hub.captioned

    @property
    def seats_trouble(self) -> str:
        return self._seats.trouble

    def newly_seated(self) -> set[str]:
        return self._seats.newly_taken() & self.seated

    def open_screen(self) -> str:
        """The table screen's URL on this computer."""
        port = self._open([LOOPBACK])
        self._seats.save(port)
        return f"http://{LOOPBACK}:{port}/screen#{self._seats.code}"

    def open_phones(self) -> Invitation:
        if self._invitation is None:
            host, interfaces = reach(self._address)
            port = self._open(interfaces)
            self._hosts.add(host)
            self._seats.invite(host, port)
            self._invitation = Invitation(f"http://{host}:{port}/#{self._seats.code}", self._seats.code)
            self._hub.invitation = self._invitation
            self._hub.changed()
        return self._invitation

    def release(self, name: str) -> None:
        """Free a seat for a new phone."""
        self._seats.release(name)
        self._hub.changed()

    def release_all(self) -> None:
        self._seats.release_all()
        self._hub.changed()

    def close(self) -> None:
        server, self._server = self._server, None
        if server is not None:
            server.stop(self._hub.say_goodbye)
        self._ports, self._invitation = {}, None

    def _open(self, interfaces: list[str]) -> int:
        """Serve on each interface, and return the port."""
        fresh = [interface for interface in interfaces if interface not in self._ports]
        if fresh:
            preferred = self._seats.port or DEFAULT_PORT
            sockets = listen(fresh, [preferred, 0] if self._port is None else [self._port])
            if self._server is None:
                self._server = Server(build_app(self._hub, self._hosts))
                self._hub.loop = self._server.loop
            self._hosts.update(fresh)
            self._ports.update(dict.fromkeys(fresh, sockets[0].getsockname()[1]))
            self._server.serve(sockets)
        return self._ports[interfaces[0]]
