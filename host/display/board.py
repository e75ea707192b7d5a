"""What the screens show. The dialogue writes; the terminal and the pages read, from any thread.

`Scene` is public. `Secrets` go to one player only. Both are filled from the engine's views, and in both
whatever belongs to one game is in its `panel`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from host.display.finale import Finale
from host.display.old_fields import OldScene, OldSeat, OldSecrets, once_had
from host.display.panel import Panel, SeatPanel, SecretPanel

CAPTIONS_KEPT = 8


@once_had(OldSeat)
@dataclass(frozen=True)
class Seat:
    name: str
    score: int = 0
    role: str = ""
    """What they are doing, as a verb such as "reads"."""
    has_turn: bool = False
    panel: SeatPanel = field(default_factory=SeatPanel, kw_only=True)


@dataclass(frozen=True)
class Prompt:
    id: int
    """A tap or typed answer that quotes an older id is stale."""
    expect: str
    player: str | None
    """Who may answer from a phone; None for anyone."""
    hint: str
    """What can be said now."""
    choices: tuple[str, ...] = ()
    """Answers worth a button. Each is one of the awaited sentences or words."""
    commands: tuple[str, ...] = ()
    """The intents that may follow "game master" now."""
    question: str = ""
    """The host's own words for it. Empty where the hint says it all."""
    intents: tuple[str, ...] = ()
    """The answers that a form may give by their slots."""
    topic: int = 0
    """The same for as long as a half-typed answer still fits: through a pause, say, but not into another turn."""


@dataclass(frozen=True)
class Countdown:
    label: str
    seconds_left: int
    seconds: int


@dataclass(frozen=True)
class Caption:
    speaker: Literal["host", "table"]
    text: str
    after: float = 0.0
    """Seconds until the host's voice gets to this line."""


@dataclass(frozen=True)
class Invitation:
    """How a phone joins."""

    url: str
    code: str


@once_had(OldScene)
@dataclass(frozen=True)
class Scene:
    title: str = "Unplug Play"
    status: Literal["lobby", "playing", "over"] = "lobby"
    paused: bool = False
    round: int = 0
    rounds: int = 0
    seats: tuple[Seat, ...] = ()
    prompt: Prompt | None = None
    countdown: Countdown | None = None
    captions: tuple[Caption, ...] = ()
    waiting_for: tuple[str, ...] = ()
    """Who is still writing."""
    invitation: Invitation | None = None
    scores_by_round: tuple[Mapping[str, int], ...] = ()
    """The totals after each round."""
    winners: tuple[str, ...] = ()
    just_said: tuple[str, ...] = ()
    """The lines that the host last said in one go: a result or a refusal, and what it then asked."""
    footnote: str = field(default="", kw_only=True)
    """How the laptop itself is doing, such as a download's progress."""
    finale: Finale | None = field(default=None, kw_only=True)
    panel: Panel = field(default_factory=Panel, kw_only=True)


@once_had(OldSecrets)
@dataclass(frozen=True)
class Secrets:
    panel: SecretPanel = field(default_factory=SecretPanel, kw_only=True)


class Board:
    """Each attribute is replaced whole, so a reader needs no lock."""

    def __init__(self) -> None:
        self.scene = Scene()
        self.word: str | None = None
        """The list word being spoken now, for those who cannot hear it. Never a caption."""
        self.word_is_for: str | None = None
        """The one player who may see it. None for any."""
        self.level = 0.0
        """The microphone's level, 0 to 1. It changes too often to notify anyone."""
        self._secrets: Mapping[str, Secrets] = {}
        self._watchers: list[Callable[[], None]] = []

    def watch(self, changed: Callable[[], None]) -> None:
        """`changed` runs on the dialogue's thread after each change, so it must return at once."""
        self._watchers.append(changed)

    def secrets(self, player: str) -> Secrets:
        return self._secrets.get(player, Secrets())

    def update(self, secrets: Mapping[str, Secrets] | None = None, **changes: Any) -> None:
        before = self.scene, self._secrets
        self.scene = replace(self.scene, **changes)
        self._secrets = self._secrets if secrets is None else secrets
        if (self.scene, self._secrets) != before:
            self._notify()

    def new_game(self) -> None:
        """Back to the lobby, keeping only what outlasts a game."""
        old = self.scene
        kept = Scene(captions=old.captions, invitation=old.invitation, just_said=old.just_said, footnote=old.footnote)
        self.scene, self._secrets = kept, {}
        self._notify()

    def caption(self, caption: Caption, **changes: Any) -> None:
        self.update(captions=(*self.scene.captions, caption)[-CAPTIONS_KEPT:], **changes)

    def word_for(self, player: str) -> str | None:
        word = self.word
        return word if self.word_is_for in (None, player) else None

    def show_word(self, word: str | None, only_to: str | None = None) -> None:
        self.word = None  # so that a reader on another thread never pairs a word with the wrong player
        self.word_is_for = only_to if word else self.word_is_for
        self.word = word
        self._notify()

    def _notify(self) -> None:
        for changed in self._watchers:
            changed()
