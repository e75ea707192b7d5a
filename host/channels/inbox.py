"""Text on its way to the dialogue, from the keyboard and the phones."""

import queue
from dataclasses import dataclass

LONGEST_MESSAGE = 2_000
_CAPACITY = 256


@dataclass(frozen=True)
class Message:
    text: str
    player: str | None = None
    """The seat of the phone that sent it; None for the laptop's keyboard."""
    prompt: int | None = None
    """The id of the prompt that it answers. The dialogue drops it if that is no longer the open one."""


class Inbox:
    def __init__(self) -> None:
        self._messages: queue.Queue[Message] = queue.Queue(_CAPACITY)

    def put(self, message: Message) -> bool:
        """Never blocks. False if the inbox is full."""
        try:
            self._messages.put_nowait(message)
        except queue.Full:
            return False
        return True

    def take(self, wait: float = 0.0) -> Message | None:
        try:
            return self._messages.get(timeout=wait) if wait else self._messages.get_nowait()
        except queue.Empty:
            return None
