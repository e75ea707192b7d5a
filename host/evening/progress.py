"""How far an evening has got. It is saved before each line, so that a resume can go on from the same step."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from host.games.base import Options


class Step(StrEnum):
    LOBBY = auto()
    SETTING_UP = auto()
    PLAYING = auto()
    BETWEEN_GAMES = auto()
    OVER = auto()


@dataclass
class Progress:
    """Saved evenings hold these fields by name."""

    seed: int
    """Of the game that is being set up or played."""
    step: Step = Step.LOBBY
    one_game: bool = False
    """The command named a game, so no other is offered."""
    named_by_flag: bool = False
    scripted: bool = False
    """The command named this game and its players, so it is asked the same questions every time."""
    quit: bool = False
    """The table stopped on purpose."""
    played: list[str] = field(default_factory=list)
    set_ups: dict[str, dict[str, str]] = field(default_factory=dict)
    """How this table has chosen to play each game that it knows."""
    newest_game: int = 0
    """The number of the newest journal that this evening knows of, its own or not."""
    seating: str = ""
    """The stage of the seating, while the table has yet to agree to it."""

    game: str = ""
    options: Options | None = None
    """From the flags and their files, before any house rule or answer."""
    known: bool = False
    """Whether this table has played here before."""
    chatty: bool | None = None
    """Whether the game may ask its own questions. None until the rules have been offered."""
    wrote: bool = False
    """Whether secret writing has begun for this game."""
    journal: str = ""
    """The file of the game that is being played, or was last."""
    changing: bool = False
    """That game was left for another."""

    def __post_init__(self) -> None:
        self.step = Step(self.step)

    @property
    def is_precious(self) -> bool:
        """Whether it holds more than a table could tell the host again in a minute."""
        return self.step is Step.PLAYING or (self.step is Step.SETTING_UP and self.wrote)

    def next_game(self) -> None:
        self.step, self.seed, self.game, self.options = Step.LOBBY, self.seed + 1, "", None
        self.scripted, self.chatty, self.wrote = False, None, False
