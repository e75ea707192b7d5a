"""Keys, as they are pressed and without echo."""

import codecs
import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator

from host.channels.inbox import LONGEST_MESSAGE

_SPECIAL_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)?")

KeyReader = Callable[[float], str]

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def keys() -> Iterator[KeyReader]:
        def read(wait: float) -> str:
            if not msvcrt.kbhit():
                time.sleep(wait)
            pressed = ""
            while msvcrt.kbhit():
                pressed += msvcrt.getwch()
            return re.sub("[\x00\xe0][A-Z]", "", pressed)

        yield read

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def keys() -> Iterator[KeyReader]:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")

        def read(wait: float) -> str:
            if not select.select([0], [], [], wait)[0]:
                return ""
            with contextlib.suppress(OSError):
                if pressed := os.read(0, 4096):
                    return decoder.decode(pressed)
            time.sleep(wait)
            return "\x04"

        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield read
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, before)


class LineEditor:
    def __init__(self, entered: Callable[[str], object], ended: Callable[[], object]) -> None:
        self.text = ""
        self._entered = entered
        self._ended = ended

    def press(self, pressed: str) -> None:
        for key in _SPECIAL_KEY.sub("", pressed.replace("\r\n", "\n")):
            if key in "\r\n":
                self._entered(self.text)
                self.text = ""
            elif key in "\x7f\b":
                self.text = self.text[:-1]
            elif key == "\x15":
                self.text = ""
            elif key == "\x04" and not self.text:
                self._ended()
            elif (key.isprintable() or key == "\t") and len(self.text) < LONGEST_MESSAGE:
                self.text += key
