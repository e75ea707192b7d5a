"""The routes, and the checks that every request passes first."""

from collections.abc import Container

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from host.web import limits, over_socket
from host.web.hub import Hub
from host.web.over_http import Polling
from host.web.page_files import page_files
from host.web.visit import Visit

_PAGES = {"": "phone.html", "screen": "screen.html", "tv": "screen.html"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src ws://{host} http://{host}/poll/; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def build_app(hub: Hub, hosts: Container[str]) -> ASGIApp:
    """`hosts` are the names that this computer may be asked for by. The pages hold nothing about a game."""
    files = page_files()
    wrong_codes = limits.Allowances(limits.WRONG_CODES)
    requests = limits.Allowances(limits.REQUESTS)

    async def static(request: Request) -> Response:
        path = request.path_params["path"]
        found = files.get(_PAGES.get(path.rstrip("/").lower(), path))
        if found is None:
            return PlainTextResponse("There is no such page. Scan the code on the table's screen.", 404)
        headers = {
            "Content-Security-Policy": _POLICY.format(host=request.headers["host"]),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }
        return Response(found[0], headers=headers, media_type=found[1])

    def new_visit(device: str) -> Visit:
        return Visit(hub, wrong_codes.of(device))

    async def socket(websocket: WebSocket) -> None:
        await over_socket.carry(websocket, new_visit(_device(websocket)))

    async def poll(request: Request) -> Response:
        return await polling.respond(request, _device(request))

    polling = Polling(new_visit)
    routes = Starlette(
        routes=[
            WebSocketRoute("/socket", socket),
            Route("/poll/{step}", poll, methods=["POST"]),
            Route("/{path:path}", static),
        ]
    )

    def refusal(connection: HTTPConnection) -> tuple[str, int] | None:
        if not requests.of(_device(connection)).spend():
            return "Too many requests. Wait a moment, then reload.", 429
        host = connection.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in hosts or not (port or "80").isdecimal():
            return "The game is not at this address. Use the one on the table's screen.", 421
        origin = connection.headers.get("origin")
        only_fetches = connection.scope.get("method") in ("GET", "HEAD") and connection.scope["type"] == "http"
        if origin != f"http://{host}" and not (origin is None and only_fetches):
            return "Only the game's own pages may connect.", 403
        return None

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        refused = refusal(HTTPConnection(scope))
        if refused is None:
            await routes(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            await PlainTextResponse(*refused, headers={"Connection": "close"})(scope, receive, send)

    return guarded


def _device(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
