"""The commands that the table may give now, and those that are being carried out."""

import contextlib
from collections.abc import Callable, Iterator

from host.conversation.question import Question
from host.phrases import load_manners
from voice.heard import Heard

Command = Callable[[Heard], object]
WAIT = "wait"
BASIC_COMMANDS = (*sorted(load_manners().harmless), "pause", "quit", "slower", "faster", "louder", "quieter")
"""Those that leave the game as it is, and so may interrupt any question."""


class CommandStack:
    """A command may ask a question of its own, which another command may interrupt in turn."""

    def __init__(self) -> None:
        self.available: dict[str, Command] = {}
        """What the wake phrase can be followed by, by intent."""
        self._stack: list[tuple[str, Question]] = []

    @property
    def interrupted(self) -> Question:
        """The question that the running command broke into."""
        return self._stack[-1][1]

    def is_running(self, intent: str) -> bool:
        return any(intent == running for running, _ in self._stack)

    def heeded_at(self, question: Question) -> tuple[str, ...]:
        allowed = self.available if question.only_commands is None else question.only_commands
        if "pause" in allowed and WAIT not in allowed:
            allowed = (*allowed, WAIT)
        return tuple(intent for intent in allowed if intent in self.available and not self.is_running(intent))

    @contextlib.contextmanager
    def running(self, intent: str, question: Question) -> Iterator[None]:
        self._stack.append((intent, question))
        try:
            yield
        finally:
            self._stack.pop()
