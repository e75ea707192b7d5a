"""The screens' line on the laptop itself. It changes every second, so a stream of lines gets it only now and then."""

import time

from host.display.board import Board
from host.display.outputs import Output

_LINE_EVERY_SECONDS = 10.0


class Footnotes:
    def __init__(self, board: Board, output: Output) -> None:
        self._board = board
        self._output = output
        self._emitted = ""
        self._next_at = 0.0

    def show(self, text: str) -> None:
        if text != self._board.scene.footnote:
            self._board.update(footnote=text)
        if text != self._emitted and (not text or time.monotonic() >= self._next_at):
            self._emitted, self._next_at = text, time.monotonic() + _LINE_EVERY_SECONDS * bool(text)
            self._output.emit("footnote", text=text)
