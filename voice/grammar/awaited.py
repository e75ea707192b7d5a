"""What a grammar needs to know about the moment. `voice.expectation.Expectation` has it all, and explains each part."""

from collections.abc import Mapping
from typing import Protocol


class Awaited(Protocol):
    @property
    def intents(self) -> tuple[str, ...]: ...

    @property
    def commands(self) -> tuple[str, ...]: ...

    @property
    def names(self) -> Mapping[str, str]: ...

    @property
    def items(self) -> Mapping[str, tuple[str, ...]] | None: ...

    @property
    def words(self) -> tuple[str, ...]: ...
