"""uvicorn on a thread of its own, where it takes no signals and prints nothing."""

import asyncio
import logging
import socket
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from host.web import limits

_GOODBYE_SECONDS = 0.25
_STOP_SECONDS = 0.6

_log = logging.getLogger("uvicorn")
_log.addHandler(logging.NullHandler())  # or Python's last resort would print its warnings over the game


class _MeteredWebSocket(WebSocketsSansIOProtocol):
    """Counts bytes before they are parsed, because parsing a flood would take time from the host's voice."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._bytes = limits.Allowance(limits.BYTES)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


def _device(connection: object) -> str:
    client = getattr(connection, "client", None)
    return str(client[0]) if client else ""


def _metered_http() -> type[asyncio.Protocol]:
    arrivals = limits.Allowances(limits.CONNECTIONS)

    class MeteredHttp(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            with suppress(OSError):  # it has gone already
                # Or a response's body would wait for the phone to acknowledge its headers.
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._bytes = limits.Allowance(limits.BYTES)
            self._is_counted, device = True, _device(self)
            its_own = sum(_device(other) == device for other in self.connections)
            crowded = its_own > limits.OPEN_PER_DEVICE or len(self.connections) > limits.OPEN_IN_ALL
            if crowded or not arrivals.of(device).spend():
                transport.abort()

        def data_received(self, data: bytes) -> None:
            if self._bytes.spend(len(data)):
                super().data_received(data)
            else:
                self.transport.abort()

        def on_response_complete(self) -> None:
            if self._is_counted and limits.IN_A_SESSION in self.scope:
                self._is_counted = False
                arrivals.of(_device(self)).refund()
            super().on_response_complete()

    return MeteredHttp


class Server:
    def __init__(self, app: ASGIApp) -> None:
        self._config = uvicorn.Config(
            app,
            http=_metered_http(),
            ws=_MeteredWebSocket,
            ws_max_size=limits.LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=64,
        )
        self._state = uvicorn.server.ServerState()
        self._servers: list[uvicorn.Server] = []
        self._stopping = asyncio.Event()
        self.loop = asyncio.SelectorEventLoop()  # Windows' default loop stops listening after a failed accept
        self.loop.set_exception_handler(lambda _, context: _log.error("%s", context))
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def serve(self, sockets: list[socket.socket]) -> None:
        """The sockets are listening already, so nobody is refused while uvicorn starts."""
        server = uvicorn.Server(self._config)
        server.server_state = self._state
        self._servers.append(server)
        asyncio.run_coroutine_threadsafe(self._serve(server, sockets), self.loop)

    def stop(self, goodbye: Callable[[], Awaitable[None]]) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(goodbye), self.loop)
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._stopping.wait())

    async def _serve(self, server: uvicorn.Server, sockets: list[socket.socket]) -> None:
        try:
            await server.serve(sockets)
        finally:
            for listener in sockets:
                listener.close()

    async def _stop(self, goodbye: Callable[[], Awaitable[None]]) -> None:
        """uvicorn's own shutdown would wait for a stalled phone."""
        with suppress(TimeoutError):
            await asyncio.wait_for(goodbye(), _GOODBYE_SECONDS)
        for server in self._servers:
            for listener in getattr(server, "servers", ()):
                listener.close()
        for connection in list(self._state.connections):
            connection.transport.abort()
        self._stopping.set()
