"""Fetches a model in a process of its own, which neither holds up a game nor draws on its screen."""

import contextlib
import json
import logging
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import psutil

from models import ModelError, NotFetched, piper, piper_parts, whisper

Job = Literal["quick", "careful", "voice"]


class Fetch:
    def __init__(self, job: Job) -> None:
        self.delay = ""
        """Why it last had to wait, as a sentence or two."""
        self.may_pass = False
        """Whether a later try may do better than this one did."""
        self._child: subprocess.Popen[bytes] | None = None
        self._trouble = "The download stopped unexpectedly."
        paths = [*filter(None, sys.path), str(Path(__file__).resolve().parents[1])]
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, job, str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
            )
        except OSError as error:
            self._trouble = f"The download could not be started ({error})."
        else:
            self._reader = threading.Thread(target=self._follow, args=(self._child,), name="download", daemon=True)
            self._reader.start()

    def outcome(self) -> str | None:
        """None while it runs. Then what went wrong, which is nothing if the model is there."""
        if self._child and not self._reader.is_alive():
            self._trouble = self._trouble if self._child.returncode else ""
            self._child = None
        return None if self._child else self._trouble

    def close(self) -> None:
        """What has arrived is kept for the next try."""
        if self._child:
            self._child.kill()
            self._reader.join()

    def _follow(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdout
        with child:
            for line in child.stdout:
                if line.startswith(b"{"):  # Python's start-up hooks can print too
                    news = json.loads(line)
                    self.delay = news.get("delay", self.delay)
                    self._trouble, self.may_pass = news.get("trouble", self._trouble), news.get("may_pass", False)


class _Delays(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell(delay=record.getMessage())


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with(parent_id: int) -> None:
    """An orphan would keep the model's lock from the next game."""
    with contextlib.suppress(psutil.Error):
        psutil.Process(parent_id).wait()
    os._exit(1)


def _run(job: str) -> int:
    try:
        if job == "voice":
            piper_parts.ensure(piper.ensure())
        else:
            whisper.ensure_one(whisper.QUICK if job == "quick" else whisper.CAREFUL)
    except NotFetched as error:
        _tell(trouble=f"{error.cause}.", may_pass=error.may_pass)
    except ModelError as error:
        _tell(trouble=str(error))
    else:
        return 0
    return 1


if __name__ == "__main__":
    logging.getLogger("models").addHandler(_Delays())
    threading.Thread(target=_end_with, args=(int(sys.argv[2]),), daemon=True).start()
    os._exit(_run(sys.argv[1]))
