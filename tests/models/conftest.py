"""A model server on loopback that can misbehave, and an empty folder of models."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import models.download
import models.store
import models.vosk

_HALVED = ("cut", "no ranges, cut")
_SOON_OVER = ("drop", "stall")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
        self.server.requests.append((self.path, start))
        if self.path not in self.server.files:
            self.send_error(404)
            return
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = 0 if fault in ("no ranges", "no ranges, cut") else start
        body = self.server.files[self.path][start:]
        if fault == "busy" or not body:
            self.send_error(503 if body else 416)
            return
        if fault == "hang up":
            return
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            for header in fault[1].items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"<html>Not now</html>")
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault == "corrupt":
            body = body[:-1] + bytes([body[-1] ^ 1])
        self.wfile.write(body[: len(body) // 2 if fault in _HALVED else 200_000 if fault in _SOON_OVER else None])
        if fault == "stall":
            self.rfile.read()  # until the client gives up

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def model_root(tmp_path, monkeypatch):
    monkeypatch.setenv("UNPLUG_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each wait, none of which is really spent."""
    waits = []
    monkeypatch.setattr(models.download, "sleep", waits.append)
    monkeypatch.setattr(models.store, "sleep", waits.append)
    return waits


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stands in for every source. `faults` spoils the next answers, one each: a word, or (status, headers)."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(models.vosk, "MAKERS", f"{server.url}/makers")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
