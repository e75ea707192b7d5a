"""One page's connection: letting it in, keeping it up to date, and doing what it asks."""

import asyncio
import json
import re
import time
from collections import deque
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from host.channels.inbox import Message
from host.errors import BadInput
from host.players.clean_text import plain
from host.web import limits
from host.web.hub import Hub, Json, Viewer
from host.web.seats import key_of

HEARTBEAT_SECONDS = 5
DOUBLE_TAP_SECONDS = 1.0
_LONGEST_CELL = 80
_POLICY_VIOLATION = 1008
_COMMAND = re.compile(r"game\s*master\b", re.IGNORECASE)


class _Unwelcome(Exception):
    """The page broke the protocol or a limit."""


class Visit:
    def __init__(self, socket: WebSocket, hub: Hub, wrong_codes: limits.Allowance) -> None:
        self._socket, self._hub, self._wrong_codes = socket, hub, wrong_codes
        self._messages = limits.Allowance(limits.MESSAGES)
        self._viewer = Viewer(is_screen=False)
        self._replies: deque[Json] = deque(maxlen=16)
        self._last_answer: tuple[Message | None, float] = None, 0.0
        self._added_name: str | None = None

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
            except (_Unwelcome, TimeoutError):
                await self._socket.close(_POLICY_VIOLATION)
            else:
                await self._socket.close()

    def _admit(self, hello: Any) -> str | None:
        """Why the page may not come in, if it may not."""
        match hello:
            case {"type": "hello", "page": "phone" | "screen" as page, "code": str(code), "token": str(token)}:
                key = key_of(token) if token and page == "phone" else None
            case _:
                raise _Unwelcome
        self._viewer = Viewer(page == "screen", key, captions=hello.get("captions") is True)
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
                raise _Unwelcome
            before = self._standing()
            try:
                await self._handle(request)
            except BadInput as refusal:
                self._reply({"type": "notice", "text": str(refusal)})
            if self._standing() != before:
                self._hub.changed()

    def _standing(self) -> object:
        """All that a request can change for the other pages."""
        return self._viewer.key, self._viewer.captions, self._hub.form.waiting_for

    async def _receive(self) -> Any:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not self._messages.spend():
            raise _Unwelcome
        try:
            return json.loads(message.get("text") or "")
        except (ValueError, RecursionError):
            raise _Unwelcome from None

    def _reply(self, reply: Json) -> None:
        self._replies.append(reply)
        self._viewer.stale.set()

    async def _handle(self, request: Any) -> None:
        match request:
            case {"type": "answer", "text": str(text), "prompt": int(prompt)}:
                self._answer(plain(text), prompt)
            case {"type": "sit", "name": str(name)}:
                self._sit(name)
            case {"type": "join", "name": str(name)}:
                await self._join(name)
            case {"type": "stand"}:
                self._stand_up()
            case {"type": "captions", "on": bool(wanted)}:
                self._viewer.captions = wanted
            case {"type": "check" | "surprise" | "hand_in" as task, "assignment": int(assignment), "rows": list(rows)}:
                await self._write(task, assignment, rows)
            case _:
                raise _Unwelcome

    def _player(self) -> str:
        player = self._hub.player(self._viewer)
        if player is None:
            raise BadInput("Take a seat first.")
        return player

    def _sit(self, name: str) -> None:
        if self._hub.player(self._viewer) is None:
            token = self._hub.seats.take(name)
            self._viewer.key = key_of(token)
            self._reply({"type": "seated", "token": token})

    async def _join(self, name: str) -> None:
        if self._hub.player(self._viewer) is not None:
            return
        if not self._hub.roster.open:
            raise BadInput("New players can join between games. Until then, you can watch.")
        self._added_name = await self._hub.at_form(lambda: self._hub.roster.add(name))
        self._hub.seats.release(self._added_name)  # a namesake's, from an earlier game
        self._sit(self._added_name)

    def _stand_up(self) -> None:
        player = self._player()
        if not self._hub.may_stand_up(player):
            raise BadInput(f"This seat has secrets now. To free this seat, say “game master, new phone for {player}”.")
        self._hub.seats.release(player)
        if player == self._added_name and self._hub.roster.open:
            self._hub.roster.remove(player)
        self._viewer.key = self._added_name = None
        self._reply({"type": "unseated", "text": ""})

    def _answer(self, text: str, prompt_id: int) -> None:
        player, prompt = self._player(), self._hub.board.scene.prompt
        message = Message(text, player, prompt_id)
        last, sent_at = self._last_answer
        if not text or (message == last and time.monotonic() - sent_at < DOUBLE_TAP_SECONDS):
            return
        if len(text) > limits.LONGEST_ANSWER:
            raise BadInput("That is too long. Send a shorter answer.")
        if prompt is None or prompt.id != prompt_id:
            raise BadInput("The game had moved on, so that was not sent.")
        if prompt.player not in (None, player) and not _COMMAND.match(text):
            raise BadInput(f"That question is for {prompt.player}.")
        if not (self._hub.answers.of(player).spend() and self._hub.inbox.put(message)):
            raise BadInput("The host is busy. Try again in a moment.")
        self._last_answer = message, time.monotonic()

    async def _write(self, task: str, assignment_id: int, rows: list[Any]) -> None:
        form, player = self._hub.form, self._player()
        assignment = form.assignment
        if assignment is None or assignment.id != assignment_id or player not in form.writers:
            if task == "check":
                return
            raise BadInput("That writing is over.")
        if len(rows) > assignment.rows or not all(_is_row(row, assignment.columns) for row in rows):
            raise _Unwelcome
        if task == "surprise":
            self._hub.surprised.add((assignment_id, player))

        def work() -> Json:
            filled = form.surprise(player, rows) if task == "surprise" else rows
            problems = form.problems(filled)
            if task == "hand_in" and not any(problems):
                form.hand_in(player, rows)
            return {"type": task, "assignment": assignment_id, "rows": filled, "problems": problems}

        self._reply(await self._hub.at_form(work))


def _is_row(row: Any, columns: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == columns
        and all(isinstance(cell, str) and len(cell) <= _LONGEST_CELL for cell in row)
    )
