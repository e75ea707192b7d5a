"""Fetches the natural voice in a process of its own, which neither holds up a game nor draws on its screen."""

import os
import subprocess
import sys
from pathlib import Path

from models import ModelError, NotFetched, piper, piper_parts


class VoiceFetch:
    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None
        self._trouble = ""
        paths = [*filter(None, sys.path), str(Path(__file__).resolve().parents[1])]
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(paths), "PYTHONIOENCODING": "utf-8"},
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            self._trouble = f"The download could not be started ({error})."

    def outcome(self) -> str | None:
        """None while it runs. Then what went wrong, which is nothing if the voice is there."""
        if self._child and self._child.poll() is not None:
            told = self._child.communicate()[0].strip()
            self._trouble = (told or "The download stopped unexpectedly.") if self._child.returncode else ""
            self._child = None
        return None if self._child else self._trouble

    def close(self) -> None:
        """What has arrived is kept for the next try."""
        if self._child:
            self._child.kill()
            self._child.communicate()
            self._child = None


if __name__ == "__main__":
    try:
        piper_parts.ensure(piper.ensure())
    except ModelError as error:
        print(f"{error.cause}." if isinstance(error, NotFetched) else error)
        sys.exit(1)
