"""Who is looking, and what each of them may see. Apart from `changed`, it all runs on the server's loop."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

import segno

from engine.game import MOST_PLAYERS
from host.channels.inbox import Inbox
from host.display.board import Board, Invitation, Scene
from host.display.old_fields import OldScene, OldSeat, OldSecrets
from host.errors import BadInput
from host.players.entry_form import EntryForm
from host.players.roster import Roster
from host.web import limits
from host.web.seats import Seats

Json = dict[str, Any]
T = TypeVar("T")

_REST_PER_SECOND_OF_WORK = 15
_LONGEST_REST = 0.5


@dataclass(eq=False)
class Viewer:
    """A page that has shown the code or a seat's token."""

    is_screen: bool
    key: str | None = None
    captions: bool = False
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    gone: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(self, board: Board, inbox: Inbox, form: EntryForm, roster: Roster, seats: Seats) -> None:
        self.board, self.inbox, self.form, self.roster, self.seats = board, inbox, form, roster, seats
        self.loop: asyncio.AbstractEventLoop | None = None
        self.invitation: Invitation | None = None
        self.viewers: set[Viewer] = set()
        self.answers = limits.Allowances(limits.ANSWERS)
        self.closing = False
        self._refresh_due = False
        self._public: tuple[Scene | None, Json] = None, {}
        self._form_is_free = asyncio.Lock()
        self._form_rests_until = 0.0

    def changed(self) -> None:
        """From any thread, and returns at once. Changes that come in a rush are sent as one."""
        if self.loop is not None and not self._refresh_due:
            self._refresh_due = True
            with suppress(RuntimeError):  # the loop has closed
                self.loop.call_soon_threadsafe(self._refresh)

    def changed_for(self, player: str) -> None:
        """Only one seat's pages need a new view."""
        for viewer in self.viewers:
            if self.player(viewer) == player:
                viewer.stale.set()

    def player(self, viewer: Viewer) -> str | None:
        name = self.seats.holder(viewer.key)
        return name if name in self.roster.names else None

    def seated_player(self, viewer: Viewer) -> str:
        player = self.player(viewer)
        if player is None:
            raise BadInput("Take a seat first.")
        return player

    @property
    def captioned(self) -> frozenset[str]:
        """The players whose phone shows what they cannot hear. Any thread may ask."""
        return frozenset(
            player for viewer in tuple(self.viewers) if viewer.captions and (player := self.player(viewer))
        )

    def writing_in_public(self) -> Json:
        """What every page is told of the secret writing."""
        return {"waiting_for": self.form.waiting_for}

    def may_stand_up(self, player: str) -> bool:
        """Once there are secrets, only the table can free a seat: nobody gets to look round the hands."""
        writing = self.form.saved
        sheet = writing.sheet(player)
        has_writing = writing.status != "finished" and (sheet.seen_stock or sheet.has_phone_rows)
        return not (self.board.scene.status == "playing" or self.board.secrets(player).panel.binds_seat or has_writing)

    def view(self, viewer: Viewer) -> Json:
        """All that a page is told about the game."""
        taken = self.seats.taken
        captioned = self.captioned
        view: Json = {
            "type": "view",
            "scene": self._scene(),
            "players": [
                {"name": name, "phone": name in taken, "captions": name in captioned} for name in self.roster.names
            ],
            "colours": self.roster.colours,
            **self.writing_in_public(),
            "open": self.roster.open,
            "full": len(self.roster.names) >= MOST_PLAYERS,
        }
        if viewer.is_screen and self.invitation:
            view["invitation"] = {**asdict(self.invitation), "qr": _qr(self.invitation.url)}
        if player := self.player(viewer):
            view["seat"] = {
                **_flat(asdict(self.board.secrets(player)), OldSecrets()),
                "name": player,
                "word": self.board.word_for(player) if viewer.captions else None,
                **self._writing_of(player),
                "may_stand_up": self.may_stand_up(player),
            }
        return view

    async def at_form(self, work: Callable[[], T]) -> T:
        """Comparing sounds is slow, so it is done off the loop, one job at a time, with rests for the host's sake."""
        async with self._form_is_free:
            await asyncio.sleep(self._form_rests_until - time.monotonic())
            return await asyncio.to_thread(self._work_and_earn_a_rest, work)

    def _work_and_earn_a_rest(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            rest = min(_LONGEST_REST, (time.thread_time() - began) * _REST_PER_SECOND_OF_WORK)
            self._form_rests_until = time.monotonic() + rest

    async def say_goodbye(self) -> None:
        self.closing = True
        self._refresh()
        await asyncio.gather(*(viewer.gone.wait() for viewer in self.viewers))

    def _refresh(self) -> None:
        self._refresh_due = False
        self.seats.release_leavers()
        for viewer in self.viewers:
            viewer.stale.set()

    def _writing_of(self, player: str) -> Json:
        writing = self.form.saved
        if writing.assignment is None or writing.status != "open" or player not in writing.writers:
            return {"assignment": None, "sheet": None, "writing_held": writing.status == "held"}
        sheet = writing.sheet(player)
        own = {
            "rows": sheet.on_phone,
            "revision": sheet.revision,
            "state": sheet.state,
            "can_cancel": sheet.can_cancel,
            "typed": len(sheet.typed),
            "shut": sheet.is_shut_to_phones,
        }
        return {"assignment": asdict(writing.assignment), "sheet": own, "writing_held": False}

    def _scene(self) -> Json:
        scene = self.board.scene
        if scene is not self._public[0]:
            totals = [dict(scores) for scores in scene.scores_by_round]
            public = _flat(asdict(replace(scene, invitation=None, scores_by_round=tuple(totals))), OldScene())
            self._public = scene, public | {"seats": [_flat(seat, OldSeat()) for seat in public["seats"]]}
        return self._public[1]


def _flat(fields: Json, always: object) -> Json:
    """A panel's fields go beside the shared ones."""
    panel = fields.pop("panel")
    return {**vars(always), **panel, **fields}


@lru_cache(maxsize=1)
def _qr(url: str) -> str:
    return segno.make(url, error="m", micro=False).svg_data_uri(border=4, light="#fff", omitsize=True)
