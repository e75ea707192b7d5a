"""The checks on each connection and request, before any page is let in."""

import http.client
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from host.web import limits
from tests.host.web.polling import Poster
from tests.host.web.table import PATIENCE, Wire


def fetch(table, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection(table.host, timeout=PATIENCE)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response.status, response.headers, body


@pytest.mark.parametrize("host", ["game.example", "game.example:80", "127.0.0.1.example", "127.0.0.1:80; x", ""])
def test_a_request_for_another_host_is_refused(table, host):
    assert fetch(table, Host=host)[0] == 421


def test_a_socket_for_another_host_is_refused(table):
    port = table.host.split(":")[1]
    own = socket.create_connection(("127.0.0.1", port))
    table.host = f"game.example:{port}"
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(sock=own)


@pytest.mark.parametrize("origin", [None, "null", "http://game.example", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(table, origin):
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(origin=origin)


@pytest.mark.parametrize("path", ["/", "/screen", "/tv", "/phone/main.js"])
def test_pages_carry_a_strict_policy_and_nothing_of_the_game(table, path):
    status, headers, body = fetch(table, path)
    policy = headers["Content-Security-Policy"]
    assert status == 200
    assert "default-src 'none'" in policy
    assert f"connect-src ws://{table.host} http://{table.host}/poll/;" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert table.code.encode() not in body


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/shared", "/phones.json"])
def test_only_the_pages_are_served(table, path):
    assert fetch(table, path)[0] == 404


def test_a_flood_of_bytes_is_cut_off(table, time_stands_still):
    ann = table.phone("Ann")
    with pytest.raises(ConnectionClosed):
        for _ in range(400):
            ann.socket.pong(b"x" * 100)
        ann.next("anything more")


def test_a_flood_of_requests_is_told_to_wait(table, time_stands_still):
    connection, statuses = http.client.HTTPConnection(table.host, timeout=PATIENCE), []
    for _ in range(int(limits.REQUESTS.burst) + 1):
        connection.request("HEAD", "/")
        with connection.getresponse() as response:
            statuses.append(response.status)
    assert statuses[-2:] == [200, 429]


def test_one_device_cannot_hold_every_connection(table):
    with ExitStack() as stack:
        address = ("127.0.0.1", int(table.host.split(":")[1]))
        held = [
            stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(limits.OPEN_PER_DEVICE + 1)
        ]
        assert held[-1].recv(1) == b""
        held[0].sendall(f"HEAD / HTTP/1.1\r\nHost: {table.host}\r\n\r\n".encode())
        assert held[0].recv(12) == b"HTTP/1.1 200"


def test_a_socket_that_never_says_hello_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SAY_HELLO", 0.01)
    assert Wire(table.socket()).is_dropped()


@pytest.mark.parametrize("step", ["open", "next?got=0", "send?number=1", "close"])
def test_a_poll_from_another_origin_or_for_another_host_is_refused(table, step):
    poster = Poster(table.host)
    for origin in (None, "null", "http://game.example", "http://127.0.0.1:1"):
        assert poster.post(step, Origin=origin).status == 403
    assert poster.post(step, Host="game.example", Origin="http://game.example").status == 421
    assert fetch(table, f"/poll/{step}")[0] == 404
