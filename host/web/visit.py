"""One page's connection: letting it in, keeping it up to date, and passing on what it asks."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from host.errors import BadInput
from host.web import limits
from host.web.answering import Answering
from host.web.hub import Hub, Json, Viewer
from host.web.limits import Unwelcome
from host.web.seats import key_of
from host.web.sitting import Sitting
from host.web.writing import write

HEARTBEAT_SECONDS = 5
_POLICY_VIOLATION = 1008


class Visit:
    def __init__(self, socket: WebSocket, hub: Hub, wrong_codes: limits.Allowance) -> None:
        self._socket, self._hub, self._wrong_codes = socket, hub, wrong_codes
        self._messages = limits.Allowance(limits.MESSAGES)
        self._viewer = Viewer(is_screen=False)
        self._answering, self._sitting = Answering(hub, self._viewer, self._notify), Sitting(hub, self._viewer)
        self._replies: deque[Json] = deque(maxlen=16)

    async def run(self) -> None:
        with suppress(WebSocketDisconnect, OSError, RuntimeError):  # the page has gone, by one road or another
            await self._socket.accept()
            try:
                async with asyncio.timeout(limits.SECONDS_TO_SAY_HELLO):
                    refusal = self._admit(await self._receive())
                if refusal:
                    await self._socket.send_json({"type": "refused", "text": refusal})
                else:
                    await self._converse()
            except (Unwelcome, TimeoutError):
                await self._socket.close(_POLICY_VIOLATION)
            else:
                await self._socket.close()

    def _admit(self, hello: Any) -> str | None:
        """Why the page may not come in, if it may not."""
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

    async def _converse(self) -> None:
        self._hub.viewers.add(self._viewer)
        self._hub.changed()
        tasks = [asyncio.create_task(self._keep_informed()), asyncio.create_task(self._take_requests())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._hub.viewers.discard(self._viewer)
            self._viewer.gone.set()
            self._hub.changed()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _keep_informed(self) -> None:
        """Nothing queues up for a slow page: when it can take more, it gets the game as it is then."""
        shown, sent_at = "", time.monotonic()
        while True:
            self._viewer.stale.clear()
            closing = self._hub.closing
            while self._replies:
                await self._socket.send_text(json.dumps(self._replies.popleft()))
            if self._viewer.key and not self._hub.seats.holder(self._viewer.key):
                self._viewer.key = None
                text = "This phone no longer has a seat: the table freed it, or changed who is playing."
                await self._socket.send_json({"type": "unseated", "text": text})
            view = json.dumps(self._hub.view(self._viewer), separators=(",", ":"))
            if view != shown or time.monotonic() - sent_at >= HEARTBEAT_SECONDS:
                await self._socket.send_text('{"type":"heartbeat"}' if view == shown else view)
                shown, sent_at = view, time.monotonic()
            if closing:
                await self._socket.send_json({"type": "goodbye"})
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(sent_at + HEARTBEAT_SECONDS - time.monotonic()):
                    await self._viewer.stale.wait()

    async def _take_requests(self) -> None:
        while True:
            request = await self._receive()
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

    def _standing(self) -> object:
        """All that a request can change for the other pages."""
        return self._viewer.key, self._viewer.captions, self._hub.writing_in_public()

    async def _receive(self) -> Any:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not self._messages.spend():
            raise Unwelcome
        try:
            return json.loads(message.get("text") or "")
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
