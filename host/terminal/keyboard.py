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
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_KEY = re.compile(f"{_SPECIAL_KEY.pattern}|.", re.DOTALL)
_CUT_SHORT = re.compile(r"\x1b(?:\[[0-?]*)?\Z")
_GAP_IN_A_BURST = re.compile(r"[\r\n]\s*[\r\n](?=\s*\S)")

MARK_PASTES, STOP_MARKING_PASTES = "\x1b[?2004h", "\x1b[?2004l"
"""To the terminal: bracketed paste."""

KeyReader = Callable[[float], str]

if sys.platform == "win32":
    from host.terminal import windows_keys

    keys = windows_keys.keys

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
        self.private = False
        """An empty line would end private typing, so one that is pasted is left out."""
        self._entered = entered
        self._ended = ended
        self._pasting = False
        self._unfinished = ""

    def press(self, pressed: str) -> None:
        """Nothing pressed means a lull, which ends a paste whose closing mark never came."""
        if not pressed:
            self._pasting, self._unfinished = False, ""
            return
        pressed = (self._unfinished + pressed).replace("\r\n", "\n")
        self._unfinished = cut[0] if (cut := _CUT_SHORT.search(pressed)) else ""
        pressed = pressed.removesuffix(self._unfinished)
        if self.private:
            # Not every terminal marks a paste, but nobody types on so soon after an empty line.
            pressed = _GAP_IN_A_BURST.sub("\n", pressed)
        for key in _KEY.findall(pressed):
            self._press(key)

    def _press(self, key: str) -> None:
        if key in (_PASTE_BEGINS, _PASTE_ENDS):
            self._pasting = key == _PASTE_BEGINS
        elif key in ("\r", "\n"):
            if not (self._pasting and self.private) or self.text.strip():
                self._entered(self.text)
            self.text = ""
        elif key in ("\x7f", "\b"):
            self.text = self.text[:-1]
        elif key == "\x15":
            self.text = ""
        elif key == "\x04" and not self.text:
            self._ended()
        elif (key.isprintable() or key == "\t") and len(self.text) < LONGEST_MESSAGE:
            self.text += key
