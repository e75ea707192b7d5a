"""The sounds that the host makes. Synthesisers run in a worker process, because they can hang, crash and print."""

from typing import Literal, NamedTuple

NATURAL = "natural"

Manner = Literal["sentence", "word", "player"]


class Order(NamedTuple):
    manner: Manner
    text: str
    pace: float


class Step(NamedTuple):
    """What a voice tells of one step's sound. The system's voices do everything in one."""

    following: int | None = None
    """The step to ask for next, if there is one: the next stretch of a sentence, or another take of a word."""


class VoiceFault(Exception):
    """The voice failed or hung. The message names the cause and the cure."""


class UnknownVoice(Exception):
    """The voice that was asked for is not on this computer. The message says what to do."""
