"""Twelve phones reduced to their sockets, for `bench.phones`. They run in a process apart from the host's."""

import asyncio
import http.client
import json
import os
import random
import socket
import string
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Event
from typing import Any
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

NAMES = ("Alice", "Robert", "Dianne", "Michael", "Priya", "Oscar", "Zoe", "Hugo", "Fatima", "Kit", "Walter", "Ingrid")
FLOOD_BYTES_A_SECOND = 1_000_000

_CHUNK_SECONDS = 0.01
_POLL_GAP_SECONDS = 0.05  # as in poll-line.js


class Crowd:
    """Phones that all have the same `trouble`: "none", "polling" for want of a socket, "stalled" or "flooding"."""

    def __init__(self, url: str, names: tuple[str, ...], trouble: str) -> None:
        self._names = names
        self._address = urlsplit(url)
        self._trouble = trouble
        self._tokens: dict[str, str] = {}
        self._arrivals: dict[str, dict[str, float]] = {}

    def run(self, seated: Event, done: Event, results: "Queue[dict[str, dict[str, float]]]") -> None:
        """The result is when each title first reached each healthy phone."""
        if self._trouble == "flooding":  # a real phone would flood with its own processor, not the laptop's
            psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        asyncio.run(self._run(seated, done))
        if self._arrivals:
            results.put(self._arrivals)

    async def _run(self, seated: Event, done: Event) -> None:
        behave = {"none": self._watch, "polling": self._poll, "stalled": self._stall, "flooding": self._flood}
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(self._names)))
        tasks = [asyncio.create_task(behave[self._trouble](name)) for name in self._names]
        while not done.is_set():
            for task in tasks:
                if task.done():
                    task.result()
            if len(self._tokens) == len(self._names):
                seated.set()
            await asyncio.sleep(0.05)

    @asynccontextmanager
    async def _phone(self, name: str, **options: Any) -> AsyncIterator[ClientConnection]:
        host = self._address.netloc
        options = {"origin": Origin(f"http://{host}"), "proxy": None, "ping_interval": None, **options}
        async with connect(f"ws://{host}/socket", close_timeout=0, **options) as phone:
            hello = {"type": "hello", "page": "phone", "code": self._address.fragment}
            await phone.send(json.dumps({**hello, "token": self._tokens.get(name, "")}))
            if name not in self._tokens:
                await phone.send(json.dumps({"type": "sit", "name": name}))
                while (message := json.loads(await phone.recv()))["type"] != "seated":
                    pass
                self._tokens[name] = message["token"]
            yield phone

    async def _watch(self, name: str) -> None:
        arrivals = self._arrivals[name] = {}
        async with self._phone(name) as phone:
            async for frame in phone:
                if (message := json.loads(frame))["type"] == "view":
                    arrivals.setdefault(message["scene"]["title"], time.perf_counter())

    async def _poll(self, name: str) -> None:
        """From an address of its own, since requests are limited for each device."""
        arrivals = self._arrivals[name] = {}
        host, headers = self._address.netloc, {"Origin": f"http://{self._address.netloc}"}
        connection = http.client.HTTPConnection(host, source_address=(f"127.0.0.{NAMES.index(name) + 2}", 0))

        def post(step: str, **message: str) -> Any:
            connection.request("POST", f"/poll/{step}", json.dumps(message).encode(), headers)
            return json.loads(connection.getresponse().read() or "{}")

        opened = post("open", type="hello", page="phone", code=self._address.fragment, token="")
        headers["Unplug-Session"], got = opened["session"], 0
        post("send?number=1", type="sit", name=name)
        while True:
            began = time.perf_counter()
            news = await asyncio.to_thread(post, f"next?got={got}")
            got = news["got"]
            for message in news["messages"]:
                if message["type"] == "seated":
                    self._tokens[name] = message["token"]
                elif message["type"] == "view":
                    arrivals.setdefault(message["scene"]["title"], time.perf_counter())
            await asyncio.sleep(began + _POLL_GAP_SECONDS - time.perf_counter())

    async def _stall(self, name: str) -> None:
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect((self._address.hostname, self._address.port))
        async with self._phone(name, sock=narrow) as phone:
            phone.transport.pause_reading()
            await asyncio.Event().wait()

    async def _flood(self, name: str) -> None:
        """Each kind of request in turn, coming straight back whenever it is cut off."""
        for kind in cycle(("check", "captions", "answer", "bytes")):
            with suppress(WebSocketException, OSError, EOFError):
                async with self._phone(name, max_queue=None) as phone:
                    while True:
                        sent = 0
                        while sent < FLOOD_BYTES_A_SECOND * _CHUNK_SECONDS:
                            message = _nuisance(kind)
                            await phone.send(message)
                            sent += len(message)
                        await asyncio.sleep(_CHUNK_SECONDS)
            await asyncio.sleep(_CHUNK_SECONDS)


def _nuisance(kind: str) -> str:
    if kind == "check":
        rows = [["".join(random.choices(string.ascii_lowercase, k=60))] for _ in range(20)]
        return json.dumps({"type": "check", "assignment": 1, "rows": rows})
    if kind == "captions":
        return json.dumps({"type": "captions", "on": random.random() < 0.5})
    if kind == "answer":
        return json.dumps({"type": "answer", "text": "five", "prompt": random.randrange(100)})
    return os.urandom(20_000).hex()
