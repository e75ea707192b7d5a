"""What a channel must offer: a clock, a way to say things, and whatever the table sends."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from host.channels.inbox import Inbox, Message
from voice.expectation import Expectation
from voice.heard import Heard, Utterance

if TYPE_CHECKING:
    from voice.synthesis.voices import Voices

Chime = Literal[
    "GOT", "TICK", "WARNING", "WIN", "LOSE", "MATCH", "STRIKE", "STING", "THIRD_STRIKE", "FANFARE", "COUNTDOWN"
]
Arrival = Utterance | Message


class MicrophoneLost(Exception):
    pass


class Slept(MicrophoneLost):
    """The computer has slept, and the microphone works again."""


class Channel(ABC):
    """All times are in seconds, on the channel's own clock."""

    def __init__(self, inbox: Inbox) -> None:
        self.inbox = inbox
        self.quiet_at = 0.0
        """When the host will have finished speaking."""
        self.hushed_at: list[float] = []
        """Each time that the host was told to stop."""
        self.notices: list[str] = []
        """Trouble with the devices, waiting to be told to the table."""
        self.remarks: list[str] = []
        """The same, but it can wait for a question with no clock, which is then put again."""
        self.voices: Voices | None = None
        """What there is to choose from, if the host can change its voice."""

    @property
    @abstractmethod
    def now(self) -> float: ...

    @property
    @abstractmethod
    def audible(self) -> bool:
        """Whether the table can hear the host."""

    @property
    def speaks_clearly(self) -> bool:
        """Whether a list is read by a voice that can say any everyday word, which espeak-ng cannot."""
        return False

    @property
    @abstractmethod
    def listens(self) -> bool:
        """Whether the host can hear the table."""

    @property
    def will_listen_soon(self) -> bool:
        """The speech model is on its way, and nobody has begun to type instead."""
        return False

    @property
    def footnote(self) -> str:
        """How the laptop itself is doing, for the screens."""
        return ""

    @property
    @abstractmethod
    def level(self) -> float:
        """The microphone's level, 0 to 1."""

    @property
    @abstractmethod
    def speech_began(self) -> float | None:
        """When the utterance in progress began."""

    @abstractmethod
    def poll(self, expectation: Expectation, *, awaited: bool) -> list[Arrival]:
        """Let a moment pass. A piped line is taken only if an answer is `awaited`. May raise MicrophoneLost."""

    @abstractmethod
    def idle(self) -> None:
        """Let a moment pass, taking no answers."""

    @abstractmethod
    def flush(self) -> list[Utterance]:
        """End the utterance in progress now."""

    @abstractmethod
    def review(self, expectation: Expectation, utterances: Sequence[Utterance]) -> list[Heard]:
        """The careful judgement of which listed words the utterances hold."""

    @abstractmethod
    def can_hear(self, text: str) -> bool:
        """False for a name or word that could never be reported."""

    @abstractmethod
    def speak(self, text: str) -> None:
        """Queue a line, and return at once."""

    @abstractmethod
    def speak_word(self, word: str, seconds: float) -> None:
        """Queue a list word, followed by silence up to `seconds`."""

    @abstractmethod
    def prepare(self, lines: Sequence[str] = (), words: Sequence[str] = ()) -> None:
        """Render ahead what is likely to be said."""

    @abstractmethod
    def play_back(self, sound: Heard | Utterance) -> None:
        """Queue what a player was heard to say."""

    @abstractmethod
    def chime(self, chime: Chime) -> None: ...

    @abstractmethod
    def tune(self, pace: float, volume: float) -> None: ...

    def rest(self, seconds: float) -> None:  # noqa: B027
        """Queue a silence, which the next line waits for."""

    def start_bed(self, seconds: float) -> None:  # noqa: B027
        """Music under whatever is said, for so long."""

    def stop_bed(self) -> None:  # noqa: B027
        pass

    def study(self, expectation: Expectation, entries: Sequence[Heard]) -> Sequence[Heard]:
        """Dictated entries, heard again with care."""
        return entries

    def foreseen(self) -> Utterance | None:
        """The utterance in progress, if it is a sure answer and the reply could begin now. Given once."""
        return None

    def begin_reply(self, answer: Utterance, sentence: str) -> None:
        """Say it while the foreseen answer stays open. If the next line begins with it, it is not said again."""
        raise NotImplementedError

    def hush(self) -> None:
        """Drop all that is queued."""
        self.hushed_at.append(self.now)
        self.quiet_at = min(self.quiet_at, self.now)
