"""A visit by long polling, for a browser that cannot open a WebSocket. All is POSTed, and no URL holds a secret."""

import asyncio
import json
from collections.abc import Callable

from starlette.background import BackgroundTask
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from host.web import limits
from host.web.limits import Unwelcome
from host.web.sessions import Session, Sessions
from host.web.visit import Visit

_SESSION_HEADER = "Unplug-Session"
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Polling:
    def __init__(self, new_visit: Callable[[str], Visit]) -> None:
        """`new_visit` is given the device's address."""
        self._new_visit = new_visit
        self._sessions = Sessions()

    async def respond(self, request: Request, device: str) -> Response:
        session_id = request.headers.get(_SESSION_HEADER, "")
        try:
            body = await _body(request)
            if request.path_params["step"] == "open":
                return self._open(body, device)
            if session := self._sessions.find(session_id):
                request.scope[limits.IN_A_SESSION] = True
                return await self._carry_on(session, request, body)
        except (ClientDisconnect, TimeoutError):  # the page may try again
            return _plain(408, "That request never finished.", Connection="close")
        except Unwelcome:
            if session := self._sessions.find(session_id):
                session.end()
            return _plain(400, "That is not a request of this game's pages.", Connection="close")
        return _plain(410, "That session is over. Open another.")

    def _open(self, hello: str, device: str) -> Response:
        visit = self._new_visit(device)
        if refusal := visit.admit(hello):
            return _messages([refusal], session=None)
        if session_id := self._sessions.begin(visit, device):
            return _messages([], session=session_id)
        visit.leave()
        return _plain(503, "Too many pages are open. Close one, and try again.")

    async def _carry_on(self, session: Session, request: Request, body: str) -> Response:
        match request.path_params["step"]:
            case "next":
                return await _next(session, _count(request, "got"), "afresh" in request.query_params)
            case "send":
                session.put(_count(request, "number"), body)
            case "close":
                session.close()
            case _:
                raise Unwelcome
        return _plain(200, "")


async def _next(session: Session, got: int, afresh: bool) -> Response:
    async def end() -> None:
        session.end()

    news = await session.news(got, afresh)
    if news is None:
        return _plain(409, "That poll was given up. Poll again.")
    response = _messages(news.messages, got=session.batches)
    if news.is_last:
        response.background = BackgroundTask(end)  # not before the goodbye is written, since the server then stops
    return response


async def _body(request: Request) -> str:
    body = b""
    async with asyncio.timeout(limits.SECONDS_TO_SAY_HELLO):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.LARGEST_MESSAGE:
                raise Unwelcome
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise Unwelcome from None


def _count(request: Request, name: str) -> int:
    try:
        return int(request.query_params.get(name, ""))
    except ValueError:
        raise Unwelcome from None


def _messages(messages: list[str], **fields: object) -> Response:
    """The messages are JSON already."""
    body = f'{json.dumps(fields)[:-1]}, "messages": [{",".join(messages)}]}}'
    return Response(body, headers=_HEADERS, media_type="application/json")


def _plain(status: int, text: str, **headers: str) -> Response:
    return Response(text, status, _HEADERS | headers, "text/plain")
