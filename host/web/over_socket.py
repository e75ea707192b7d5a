"""A visit over a WebSocket."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from host.web import limits
from host.web.visit import Visit

_POLICY_VIOLATION = 1008


async def carry(socket: WebSocket, visit: Visit) -> None:
    with suppress(WebSocketDisconnect, OSError, RuntimeError):  # the page has gone, by one road or another
        await socket.accept()
        try:
            async with asyncio.timeout(limits.SECONDS_TO_SAY_HELLO):
                refusal = visit.admit(await _receive(socket))
            if refusal:
                await socket.send_text(refusal)
            else:
                await _converse(socket, visit)
        except (limits.Unwelcome, TimeoutError):
            await socket.close(_POLICY_VIOLATION)
        else:
            await socket.close()


async def _converse(socket: WebSocket, visit: Visit) -> None:
    tasks = [asyncio.create_task(_keep_informed(socket, visit)), asyncio.create_task(_take_requests(socket, visit))]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        visit.leave()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


async def _keep_informed(socket: WebSocket, visit: Visit) -> None:
    while True:
        news = await visit.news()
        for message in news.messages:
            await socket.send_text(message)
        if news.is_last:
            return


async def _take_requests(socket: WebSocket, visit: Visit) -> None:
    while True:
        await visit.take(await _receive(socket))


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""
