"""WebSockets as some iPhones meet them: the page loads, and the handshake gets no answer or is cut off."""

from host.web import server


def break_sockets(monkeypatch, how):
    """`how` is "hang" or "fail". Returns a list that grows by one with each handshake."""
    tries = []

    def data_received(connection, data):
        tries.append(data)
        if how == "fail":
            connection.transport.abort()

    monkeypatch.setattr(server._MeteredWebSocket, "data_received", data_received)
    return tries
