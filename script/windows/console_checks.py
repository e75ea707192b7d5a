"""Checks in Wine's console, on a pseudo-terminal.

That console accepts escape sequences but lays them out as text. So these check what is sent, and not how it looks.
"""

import contextlib
import json
import os
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator

from .laptop import Laptop
from .typed_checks import couples

_ROWS_AND_COLUMNS = (30, 100)
_SHOWING_SECONDS = 45
_SPARE_SCREEN, _USUAL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_UP_ARROW, _CTRL_C = "\x1b[A", "\x03"
_SHELL = ("setsid", "--ctty", "sh", "-c", 'trap : INT; "$@"; exec sleep 600 >/dev/null', "sh")
"""As in a real terminal, Ctrl-C reaches the game, and the terminal outlives it."""
_WINES_OWN = re.compile(r"\s|\x1b\[(?:\?25[hl]|[\d;]*[CHK])")
"""It breaks lines anywhere, even within the game's sequences."""
_SEQUENCE = re.compile(r"\x1b\[[0-?]*[@-~]")


class Console:
    def __init__(self, terminal: int, process: subprocess.Popen[bytes]) -> None:
        self.process, self._terminal = process, terminal
        self._sent = b""

    def has_shown(self, text: str) -> bool:
        sent = _WINES_OWN.sub("", self._sent.decode(errors="replace"))
        return text in sent or text.replace(" ", "") in _SEQUENCE.sub("", sent)

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + _SHOWING_SECONDS
        while not self.has_shown(text):
            is_ready = select.select([self._terminal], [], [], max(deadline - time.monotonic(), 0))[0]
            assert is_ready, f"{text!r} was not shown after {self._sent[-600:].decode(errors='replace')!r}"
            self._sent += os.read(self._terminal, 65536)

    def type(self, keys: str) -> None:
        os.write(self._terminal, keys.encode())


@contextlib.contextmanager
def _in_a_console(laptop: Laptop, arguments: list[str], *, piped: bool = False) -> Iterator[Console]:
    if sys.platform == "win32":
        raise OSError("Windows has no pseudo-terminals.")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, _ROWS_AND_COLUMNS)
    command = [*_SHELL, *laptop.play(*arguments)]
    output = subprocess.PIPE if piped else theirs
    with subprocess.Popen(
        command, cwd=laptop.clone, env=laptop.env, stdin=theirs, stdout=output, stderr=theirs
    ) as process:
        try:
            yield Console(ours, process)
        finally:
            laptop.switch_off()
            process.kill()
            os.close(ours)
            os.close(theirs)


def full_screen(laptop: Laptop) -> str:
    with _in_a_console(laptop, ["memory", "--typed", "--write", "--players", "Zoë,Łukasz"]) as console:
        console.wait_for("type your name")
        assert console.has_shown(_SPARE_SCREEN), "it is not on the spare screen"
        console.type("Łukasz\r")
        console.wait_for("Łukasz: 0 of 20")
        console.type(f"{_UP_ARROW}VoilàHop")
        console.wait_for("•" * len("VoilàHop"))
        console.type("\r")
        console.wait_for("Łukasz: 1 of 20")
        console.type(_CTRL_C)
        console.wait_for(_USUAL_SCREEN)
        assert not console.has_shown("Voil") and not console.has_shown("Traceback")
    saved = (laptop.home / "evenings" / "latest.json").read_text(encoding="utf-8")
    assert json.dumps("VoilàHop") in saved, saved
    return "secret typing is masked and keeps à, an arrow types nothing, and Ctrl-C gives the screen back"


def hand(laptop: Laptop) -> str:
    with _in_a_console(laptop, [*couples(laptop), "--json"], piped=True) as console:
        assert console.process.stdout
        events = map(json.loads, console.process.stdout)
        next(event for event in events if event["type"] == "listening")
        console.type("show Łukasz's hand\r")
        console.wait_for("needle and thread")
        assert console.has_shown(_SPARE_SCREEN), "it is not on the spare screen"
        console.type("\r")
        console.wait_for(_USUAL_SCREEN)
        console.type("game master, quit\ryes\r")
        piped = list(events)
        assert {"type": "heard", "text": "show Łukasz's hand"} in piped and "needle" not in str(piped), piped
    return "with output piped, a typed name keeps its accent, and the hand goes to the spare screen alone"


CHECKS = (full_screen, hand)
