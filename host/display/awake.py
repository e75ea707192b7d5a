"""Keeps the display on and the system from sleeping, since nobody touches a laptop that they talk to."""

import contextlib
import threading
import time
from collections.abc import Iterator

from host.display.board import Board, Scene

# All in seconds.
LONG_PAUSE = 300.0
LONG_STILLNESS = 1800.0
"""Of a question that waits for ever, as in secret writing."""
_LETTING_GO = 0.5


@contextlib.contextmanager
def kept_awake(board: Board) -> Iterator[None]:
    """On a thread of its own, since a desktop can be slow to answer."""
    vigil = _Vigil(board)
    thread = threading.Thread(target=vigil.keep, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        vigil.end()
        thread.join(_LETTING_GO)


class _Vigil:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._changed = threading.Condition()
        self._ended = False
        self._seen: object = None
        self._until = 0.0
        self._note()
        board.watch(self._note)

    def keep(self) -> None:
        from wakepy import keep

        while self._wait_for_play():
            with keep.presenting(on_fail="pass"):  # a system with no way to ask has its own settings
                self._wait_for_a_lapse()

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify()

    def _note(self) -> None:
        scene = self._board.scene
        if (seen := _play_in(scene)) != self._seen:
            with self._changed:
                self._seen = seen
                self._until = time.monotonic() + (LONG_PAUSE if scene.paused else LONG_STILLNESS)
                self._changed.notify()

    def _wait_for_play(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._ended or time.monotonic() < self._until)
        return not self._ended

    def _wait_for_a_lapse(self) -> None:
        with self._changed:
            while not self._ended and (left := self._until - time.monotonic()) > 0:
                self._changed.wait(left)


def _play_in(scene: Scene) -> object:
    """Talk that is overheard in a pause is no play."""
    return "paused" if scene.paused else (scene.prompt, scene.waiting_for)
