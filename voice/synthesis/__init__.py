"""The sounds that the host makes. Synthesisers run in a worker process, because they can hang, crash and print."""


class VoiceFault(Exception):
    """The voice failed or hung. The message names the cause and the cure."""


class UnknownVoice(Exception):
    """The voice that was asked for is not on this computer. The message says what to do."""
