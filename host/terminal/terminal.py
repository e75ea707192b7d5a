"""A full screen that redraws only when something has changed, so that a quiet room costs next to nothing."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from host.channels.inbox import Inbox, Message
from host.display.board import Board
from host.display.outputs import Output
from host.terminal.keyboard import MARK_PASTES, STOP_MARKING_PASTES, KeyReader, LineEditor, keys
from host.terminal.picture import METER_STEPS, Frame, draw

_FRAME_SECONDS = 0.1
_METER_SECONDS = 0.3
_INVITING_SECONDS = 60


@contextlib.contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """ALSA writes its underruns straight to standard error, all over the screen."""
    kept = os.dup(2)
    # On Windows `sys.stderr` can write to nothing but a console, and would raise.
    with Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere, contextlib.redirect_stderr(nowhere):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept, 2)
            os.close(kept)


class Terminal(Output):
    def __init__(self, board: Board, inbox: Inbox, *, has_microphone: bool) -> None:
        self._has_microphone = has_microphone
        self._board = board
        self._console = Console(highlight=False)
        self._editor = LineEditor(
            lambda text: inbox.put(Message(text)), lambda: inbox.put(Message("game master, quit"))
        )
        self._frame = Frame(board.scene)
        self._mask_wanted = False
        self._invited_at = 0.0
        self._closing = threading.Event()

    @property
    def erases(self) -> bool:
        return True

    @property
    def keeps_secrets(self) -> bool:
        return True

    def emit(self, kind: str, /, **fields: Any) -> None:
        if kind == "screen":
            self._frame = replace(self._frame, screen_url=fields["url"])
        elif kind == "phones":
            self._invited_at = time.monotonic()

    def flash(self, word: str | None) -> None:
        self._frame = replace(self._frame, word=word)

    def mask(self, on: bool) -> None:
        """Once on, it lasts as long as the private screen: a question that breaks in neither shows nor wipes a line."""
        self._mask_wanted = on
        if on or not self._frame.private:
            if self._frame.masked and not on:
                self._editor.text = ""
            self._editor.private = on
            self._frame = replace(self._frame, masked=on)

    def reveal(self, title: str, lines: Sequence[str]) -> None:
        self._frame = replace(self._frame, private=(title, *lines))

    def conceal(self) -> None:
        self._frame = replace(self._frame, private=())
        self.mask(self._mask_wanted)

    @contextlib.contextmanager
    def showing(self) -> Iterator[None]:
        """The spare screen has no scrollback, so no secret outlives it. The last lines stay behind."""
        try:
            with contextlib.ExitStack() as stack:
                read = stack.enter_context(keys()) if sys.stdin.isatty() else self._no_keys
                if sys.stderr.isatty():
                    stack.enter_context(_native_errors_hidden())
                screen = stack.enter_context(self._console.screen())
                if sys.platform != "win32":  # its keys are not read as escape sequences
                    self._console.out(MARK_PASTES, end="")
                    stack.callback(self._console.out, STOP_MARKING_PASTES, end="")
                painter = threading.Thread(target=self._paint, args=(read, screen), name="terminal", daemon=True)
                painter.start()
                stack.callback(painter.join, 0.5)
                stack.callback(self._closing.set)
                yield
        finally:
            self._leave_a_summary()

    def _no_keys(self, wait: float) -> str:
        self._closing.wait(wait)
        return ""

    def _paint(self, read: KeyReader, screen: Any) -> None:
        shown: object = None
        level, metered = 0, 0.0
        while not self._closing.is_set():
            self._editor.press(read(_FRAME_SECONDS))
            if time.monotonic() - metered > _METER_SECONDS:
                metered = time.monotonic()
                # A step's worth of slack, or a steady hum on the edge of a step would redraw for ever.
                level = round(exact) if abs((exact := self._board.level * METER_STEPS) - level) > 1 else level
            frame = replace(
                self._frame,
                scene=self._board.scene,
                typed=self._editor.text,
                level=level if self._has_microphone else None,
                inviting=time.monotonic() - self._invited_at < _INVITING_SECONDS,
            )
            size = self._console.size
            if (frame, size) != shown and not self._closing.is_set():
                shown = frame, size
                screen.update(draw(frame, size.width, size.height))

    def _leave_a_summary(self) -> None:
        scene = self._board.scene
        if scene.status != "lobby":
            self._console.print(Text(", ".join(f"{seat.name} {seat.score}" for seat in scene.seats)))
        for caption in scene.captions[-2:]:
            if caption.speaker == "host":
                self._console.print(Text(caption.text))
