"""What an evening holds beside its games' journals."""

from collections.abc import Callable
from typing import Any


class EveningFile:
    def __init__(self) -> None:
        self.notes: dict[str, Any] = {}
        """What games remember for the whole evening, fit for JSON."""
        self._parts: dict[str, Callable[[], Any]] = {}

    def track(self, name: str, snapshot: Callable[[], Any]) -> None:
        self._parts[name] = snapshot

    def save(self) -> None:
        """From any thread."""
