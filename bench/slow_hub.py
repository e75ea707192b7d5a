"""A model hub on loopback, behind a line of a given speed that may also refuse, limit and drop."""

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from typing import Any

_PIECE_BYTES = 1 << 16
_DROP_AFTER_SECONDS = 3.0
_LIMITED_SECONDS = 2
# What a rough line does to one request after another. Each that it carries is dropped after a few seconds.
_ROUGH = ("busy", "carry", "carry", "hang up", "carry", "limit", "carry", "carry", "hang up", "hang up", "carry")


class SlowHub(ThreadingHTTPServer):
    """`folder` holds each repository's files under its last name, such as whisper-base.en/config.json."""

    daemon_threads = True

    def __init__(self, folder: Path, megabits: float, *, rough: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.folder = folder
        self.rough = rough
        self.fates = cycle(_ROUGH if rough else ["carry"])
        self.counts = Counter[str]()
        self._bytes_a_second = megabits * 1e6 / 8
        self._line = threading.Lock()
        self._free_at = 0.0

    def wait_for_the_line(self, size: int) -> None:
        """All downloads share it. A late wake-up is made good, but an idle line saves nothing up."""
        with self._line:
            seconds = size / self._bytes_a_second
            self._free_at = due = max(self._free_at, time.monotonic() - seconds) + seconds
            self.counts["bytes"] += size
        time.sleep(max(0.0, due - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: SlowHub

    def do_GET(self) -> None:
        parts = self.path.split("/")
        path, fate = self.server.folder / parts[2] / parts[-1], next(self.server.fates)
        self.server.counts[fate] += 1
        if not path.is_file():
            self.send_error(HTTPStatus.NOT_FOUND)
        elif fate == "busy":
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        elif fate == "limit":
            self.send_response(HTTPStatus.TOO_MANY_REQUESTS)
            self.send_header("Retry-After", str(_LIMITED_SECONDS))
            self.end_headers()
        elif fate == "carry":
            with contextlib.suppress(ConnectionError):
                self._send(path, int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-")))

    def log_message(self, *_: Any) -> None:
        pass

    def _send(self, path: Path, start: int) -> None:
        self.send_response(HTTPStatus.PARTIAL_CONTENT if start else HTTPStatus.OK)
        self.send_header("Content-Length", str(path.stat().st_size - start))
        self.end_headers()
        began = time.monotonic()
        with path.open("rb") as file:
            file.seek(start)
            while piece := file.read(_PIECE_BYTES):
                if self.server.rough and time.monotonic() - began > _DROP_AFTER_SECONDS:
                    self.server.counts["drop"] += 1
                    return
                self.server.wait_for_the_line(len(piece))
                self.wfile.write(piece)


@contextlib.contextmanager
def serving(hub: SlowHub) -> Iterator[SlowHub]:
    with hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield hub
        hub.shutdown()
