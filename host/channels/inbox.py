"""Text on its way to the dialogue, from the keyboard and the phones."""

import queue
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

LONGEST_MESSAGE = 2_000
_CAPACITY = 256

Fields = Mapping[str, str | int]


@dataclass(frozen=True)
class Message:
    text: str
    player: str | None = None
    """The seat of the phone that sent it; None for the laptop's keyboard."""
    prompt: int | None = None
    """The id of the prompt that it answers. The dialogue drops it if that is no longer the open one."""
    fields: Fields | None = field(default=None, compare=False)
    """What a form or a button means. The `text` is then only its caption."""
    before: int | None = field(default=None, compare=False)
    """The id of an earlier prompt, which its sender may still have had in mind."""
    refuse: Callable[[str], None] = field(default=lambda why: None, compare=False, repr=False)
    """Tells the sender alone why it was not acted on. It returns at once."""


class Inbox:
    def __init__(self) -> None:
        self._messages: queue.Queue[Message] = queue.Queue(_CAPACITY)

    @property
    def is_empty(self) -> bool:
        return self._messages.empty()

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
