"""In release 91afcf4 the board itself had both games' fields. Programs written for it still pass and read them.

They are also keys of the socket's `view` message, whichever game is being played. Nothing is ever added here.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from host.display.panel import Panel, SeatPanel, SecretPanel

T = TypeVar("T")


@dataclass(frozen=True)
class OldScene(Panel):
    authors: tuple[str, ...] = ()
    words_got: int = 0
    words_bid: int = 0
    known_cards: tuple[object, ...] = ()


@dataclass(frozen=True)
class OldSeat(SeatPanel):
    strikes: int | None = None
    cards: int | None = None


@dataclass(frozen=True)
class OldSecrets(SecretPanel):
    hand: tuple[object, ...] = ()
    written: tuple[tuple[str, str], ...] = ()
    pile: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def binds_seat(self) -> bool:
        return bool(self.hand)


def once_had(old: type[Any]) -> Callable[[type[T]], type[T]]:
    """For a dataclass with a keyword-only `panel`: its old fields are read from there, and can be given to it."""
    defaults = {field.name: field.default for field in fields(old)}

    def decorate(cls: Any) -> Any:
        build, positions = cls.__init__, len(cls.__match_args__)

        def __init__(self: Any, *values: Any, **named: Any) -> None:
            given = dict(zip(defaults, values[positions:], strict=False))
            given |= {name: named.pop(name) for name in defaults if name in named}
            build(self, *values[:positions], *values[positions + len(defaults) :], **named)
            if given:
                object.__setattr__(self, "panel", old(**{name: getattr(self, name) for name in defaults} | given))

        cls.__init__ = __init__
        for name in defaults:
            setattr(cls, name, property(lambda self, name=name: getattr(self.panel, name, defaults[name])))  # type: ignore[misc]
        return cls

    return decorate
