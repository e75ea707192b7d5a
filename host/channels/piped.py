"""Lines of standard input, for when there is no keyboard to watch."""

import queue
import threading
from collections.abc import Iterable, Iterator

from host.channels.inbox import LONGEST_MESSAGE, Message
from host.decoding import decoded

_LINES_AHEAD = 64
_LONGEST_LINE_BYTES = 4 * LONGEST_MESSAGE


class EndOfInput(Exception):
    pass


class PipedLines:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_LINES_AHEAD)
        self._ended = False
        threading.Thread(target=self._gather, args=(lines,), name="piped lines", daemon=True).start()

    def take(self) -> Message | None:
        """The next line if it has come. Raises EndOfInput after the last."""
        if not self._ended:
            try:
                line = self._lines.get_nowait()
            except queue.Empty:
                return None
            if line is not None:
                return Message(line)
            self._ended = True
        raise EndOfInput

    def _gather(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                self._lines.put(line)
        finally:
            self._lines.put(None)


def standard_input() -> Iterator[str]:
    """Reads the descriptor itself: a thread blocked inside `sys.stdin` would abort the interpreter at exit."""
    pending = b""
    while chunk := _read():
        *lines, pending = (pending + chunk).split(b"\n")
        pending = pending[:_LONGEST_LINE_BYTES]
        yield from map(_as_text, lines)
    if pending:
        yield _as_text(pending)


def _read() -> bytes:
    try:
        # Opened so, a Windows console gives UTF-8. `os.read` would get its old code page.
        with open(0, "rb", buffering=0, closefd=False) as source:
            return source.read(65536) or b""
    except OSError:
        return b""


def _as_text(line: bytes) -> str:
    return (decoded(line) or line.decode(errors="replace")).rstrip("\r")
