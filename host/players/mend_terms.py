"""What a sentence about names comes to, and the stages of seating at which it can be said."""

from dataclasses import dataclass
from enum import Enum, auto


class Stage(Enum):
    GATHERING = auto()
    """New names are expected."""
    CHECKING = auto()
    """The table has been read back."""
    REFUSED = auto()
    """It has been read back, and called wrong."""
    SETTLED = auto()
    """It has been agreed, so only a plain request changes it."""


class Doubt(Enum):
    SPELLING = auto()
    """The name is wrong, and the right one was not caught."""
    WHOSE_SEAT = auto()
    """The name mends another, but sounds like none."""
    NAMESAKE = auto()
    """A second person seems to have the name."""
    STRANGER = auto()
    """The name was to be dropped or moved, and is not at the table."""


@dataclass(frozen=True)
class Place:
    name: str
    was: str | None = None
    """The name under which this person was seated."""


@dataclass(frozen=True)
class Mend:
    places: tuple[Place, ...]
    understood: bool = False
    """Whether anything was said about anyone's name or seat, even if that changes nothing."""
    listed: int = 0
    """How many names were given as a list."""
    doubt: tuple[Doubt, str] | None = None
    objects: bool = False
    """Whether the table was called wrong."""
    restarts: bool = False
    agrees: bool = False
    """Whether it opens with a yes, or says to leave things as they are."""
    unmistakable: bool = False
    """Whether its shape alone shows that it is no table talk."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(place.name for place in self.places)
