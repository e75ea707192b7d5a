"""A game's own part of the screens. Each game subclasses what it needs, in its folder.

The pages get a panel's fields beside the shared ones, so no two games may use one name. The terminal calls its methods.
"""

from dataclasses import dataclass

from rich.console import RenderableType
from rich.text import Text


@dataclass(frozen=True)
class Panel:
    """What the whole table may see."""

    def beside_headline(self) -> Text:
        return Text()

    def under_seats(self) -> RenderableType:
        """It gets as many rows as it needs. In a small window it is told how many it has, and the rest is cut."""
        return Text()


@dataclass(frozen=True)
class SeatPanel:
    """What the whole table may see of one player."""

    def beside_name(self) -> Text:
        """If it is empty, the player's role is shown."""
        return Text()


@dataclass(frozen=True)
class SecretPanel:
    """What one player alone may see. It goes to their phone and nowhere else."""

    @property
    def binds_seat(self) -> bool:
        """Whether the phone must keep its seat even though no game is being played."""
        return False
