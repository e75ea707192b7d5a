"""`play.cmd --json` as a child process."""

import contextlib
import subprocess
import sys
import uuid
from collections.abc import Mapping
from typing import Any

import psutil

from bench.process import Unplug

from .laptop import Laptop

_MARK = "UNPLUG_CHECKED_GAME"


class Game(Unplug):
    def __init__(self, laptop: Laptop, *arguments: str, sound: Mapping[str, str] | None = None) -> None:
        self.events = []
        self._mark = uuid.uuid4().hex
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        env = {**laptop.env, **(sound or {}), _MARK: self._mark}
        self.process = subprocess.Popen(laptop.play(*arguments, "--json"), cwd=laptop.clone, env=env, **streams)

    def __exit__(self, *failure: object) -> None:
        if any(failure):
            print(*self.events, sep="\n", file=sys.stderr)
        self.kill()
        super().__exit__(*failure)

    def type(self, line: str) -> None:
        super().type(f"{line}\r")
        assert self.process.stdin
        self.process.stdin.flush()

    def answer(self, expected: str, line: str) -> None:
        awaited = self.until("listening")["expect"]
        assert awaited == expected, f"it awaits {awaited}, not {expected}: {self.events[-3:]}"
        self.type(line)

    def processes(self) -> list[psutil.Process]:
        """All that this one has started. Wine makes them nobody's children, so they are known by an inherited mark."""
        everyone = psutil.process_iter(["environ"])
        return [each for each in everyone if (each.info["environ"] or {}).get(_MARK) == self._mark]

    def kill(self) -> None:
        for process in self.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
