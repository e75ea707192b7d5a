"""One page's stay, over a socket or plain HTTP: letting it in, keeping it up to date, and passing on what it asks."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from host.errors import BadInput
from host.web import limits
from host.web.answering import Answering
from host.web.hub import Hub, Json, Viewer
from host.web.limits import Unwelcome
from host.web.seats import key_of
from host.web.sitting import Sitting
from host.web.writing import write

HEARTBEAT_SECONDS = 5


@dataclass(frozen=True)
class News:
    """Messages for a page, in JSON."""

    replies: list[str]
    """Said only once, so they must arrive."""
    present: list[str]
    """True only now, so they must never be sent again."""
    is_last: bool

    @property
    def messages(self) -> list[str]:
        return [*self.replies, *self.present]


class Visit:
    """A transport calls `admit`, then `take` and `news` side by side, then `leave`."""

    def __init__(self, hub: Hub, wrong_codes: limits.Allowance) -> None:
        self._hub, self._wrong_codes = hub, wrong_codes
        self._messages = limits.Allowance(limits.MESSAGES)
        self._viewer = Viewer(is_screen=False)
        self._answering, self._sitting = Answering(hub, self._viewer, self._notify), Sitting(hub, self._viewer)
        self._replies: deque[Json] = deque(maxlen=16)
        self._shown, self._told_at = "", time.monotonic()

    def admit(self, hello: str) -> str | None:
        """The message that turns the page away, if it may not come in."""
        if refusal := self._refusal(self._read(hello)):
            return json.dumps({"type": "refused", "text": refusal})
        self._hub.viewers.add(self._viewer)
        self._hub.changed()
        return None

    def leave(self) -> None:
        self._hub.viewers.discard(self._viewer)
        self._viewer.gone.set()
        self._hub.changed()

    async def news(self) -> News:
        """Waits until there is some. Nothing queues up for a slow page: it gets the game as it is when it asks."""
        while True:
            self._viewer.stale.clear()
            news = self._gather()
            if news.messages:
                self._told_at = time.monotonic()
                return news
            with suppress(TimeoutError):
                async with asyncio.timeout(self._told_at + HEARTBEAT_SECONDS - time.monotonic()):
                    await self._viewer.stale.wait()

    def show_again(self) -> None:
        """The page may have missed its last view."""
        self._shown = ""
        self._viewer.stale.set()

    async def take(self, message: str) -> None:
        request = self._read(message)
        if self._viewer.is_screen:
            raise Unwelcome
        before = self._standing()
        try:
            if reply := await self._handle(request):
                self._reply(reply)
        except BadInput as refusal:
            self._reply({"type": "notice", "text": str(refusal)})
        if self._standing() != before:
            self._hub.changed()

    def _refusal(self, hello: Any) -> str | None:
        match hello:
            case {"type": "hello", "page": "phone" | "screen" as page, "code": str(code), "token": str(token)}:
                key = key_of(token) if token and page == "phone" else None
            case _:
                raise Unwelcome
        self._viewer.is_screen, self._viewer.key = page == "screen", key
        self._viewer.captions = hello.get("captions") is True
        if self._hub.seats.holder(key):
            return None
        if self._wrong_codes.left < 1:
            return "Too many wrong codes. Wait ten seconds, then try again."
        if not self._hub.seats.opens(code):
            self._wrong_codes.spend()
            return "That is not this game's code. Look for the new one on the laptop."
        if page == "phone" and self._hub.invitation is None:
            return "This game is not using phones yet. Say “game master, use phones”, then try again."
        return None

    def _gather(self) -> News:
        closing = self._hub.closing
        replies = [self._replies.popleft() for _ in range(len(self._replies))]
        if self._viewer.key and not self._hub.seats.holder(self._viewer.key):
            self._viewer.key = None
            text = "This phone no longer has a seat: the table freed it, or changed who is playing."
            replies.append({"type": "unseated", "text": text})
        present = []
        view = json.dumps(self._hub.view(self._viewer), separators=(",", ":"))
        if view != self._shown:
            self._shown = view
            present.append(view)
        elif time.monotonic() - self._told_at >= HEARTBEAT_SECONDS:
            present.append('{"type":"heartbeat"}')
        if closing:
            present.append('{"type":"goodbye"}')
        return News([json.dumps(reply) for reply in replies], present, closing)

    def _standing(self) -> object:
        """All that a request can change for the other pages."""
        return self._viewer.key, self._viewer.captions, self._hub.writing_in_public()

    def _read(self, message: str) -> Any:
        if not self._messages.spend():
            raise Unwelcome
        try:
            return json.loads(message)
        except (ValueError, RecursionError):
            raise Unwelcome from None

    def _reply(self, reply: Json) -> None:
        self._replies.append(reply)
        self._viewer.stale.set()

    def _notify(self, text: str) -> None:
        """From any thread."""
        self._replies.append({"type": "notice", "text": text})
        self._hub.changed()

    async def _handle(self, request: Any) -> Json | None:
        """The reply, if there is one."""
        match request:
            case {"type": "answer"}:
                return self._answering.take(request)
            case {"type": "sit", "name": str(name)}:
                return self._sitting.sit(name)
            case {"type": "join", "name": str(name)}:
                return await self._sitting.join(name)
            case {"type": "stand"}:
                return self._sitting.stand_up()
            case {"type": "captions", "on": bool(wanted)}:
                self._viewer.captions = wanted
                return None
            case {"assignment": int()}:
                return await write(self._hub, self._viewer, request)
        raise Unwelcome
