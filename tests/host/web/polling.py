"""A page on plain HTTP, reduced to its requests."""

import http.client
import json
import queue
import threading
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosedError

PATIENCE = 30
"""Only a failing test waits this long."""


class Poster:
    """One connection, which is opened again if the server has closed it."""

    def __init__(self, host, session="", device="127.0.0.1"):
        self.session, self.origin = session, f"http://{host}"
        self.connection = http.client.HTTPConnection(host, timeout=PATIENCE, source_address=(device, 0))

    def post(self, step, body="", **headers):
        headers = {"Origin": self.origin, "Unplug-Session": self.session, **headers}
        headers = {name: value for name, value in headers.items() if value is not None}
        try:
            return self._exchange(step, body, headers)
        except ConnectionError:
            self.connection.close()
            return self._exchange(step, body, headers)

    def _exchange(self, step, body, headers):
        self.connection.request("POST", f"/poll/{step}", body if isinstance(body, bytes) else body.encode(), headers)
        response = self.connection.getresponse()
        response.text = response.read().decode()
        return response


class PolledSocket:
    """Sends and receives as a `websockets` client does, so that a test need not know which it has."""

    def __init__(self, host, max_queue=None, device="127.0.0.1"):
        self._out, self._in = Poster(host, device=device), Poster(host, device=device)
        self._messages, self._numbers = queue.Queue(max_queue or 0), count(1)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._opened = None

    def send(self, text):
        if self._opened is not None:
            self._out.post(f"send?number={next(self._numbers)}", text)
            return
        self._opened = json.loads(self._out.post("open", text).text)
        self._out.session = self._in.session = self._opened["session"]
        self._listener.start()

    def recv(self, timeout):
        message = self._messages.get(timeout=max(timeout, 0))
        if message is None:
            raise ConnectionClosedError(None, None)
        return message

    def close(self):
        """Call it once the server has stopped."""
        self._out.connection.close()
        while self._listener.is_alive():
            with suppress(queue.Empty):
                self._messages.get(timeout=0.001)

    def _listen(self):
        news = self._opened
        with suppress(OSError, http.client.HTTPException):
            while True:
                for message in news["messages"]:
                    self._messages.put(json.dumps(message))
                if {"type": "goodbye"} in news["messages"]:
                    break
                response = self._in.post(f"next?got={news.get('got', 0)}")
                if response.status != 200:
                    break
                news = json.loads(response.text)
        self._in.connection.close()
        self._messages.put(None)
