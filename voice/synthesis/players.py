"""Synthetic players, for the demo and for tests."""

import atexit
import functools
import io
import shutil
import subprocess

import numpy as np
import soundfile

from voice.audio import Samples, conform, silence
from voice.synthesis import VoiceFault
from voice.synthesis.finish import pieces, polished
from voice.synthesis.process import HUNG, VoiceProcess

PATIENCE = 60.0
"""Seconds. Nobody waits at a table for these voices, and the computer may be busy."""

# Variant and pitch. Whisper understands espeak's Klatt voices far better than its others.
_CAST = (("klatt2", 60), ("edward", 65), ("edward2", 40), ("klatt2", 78), ("edward", 45), ("klatt", 60))


@functools.lru_cache(maxsize=512)
def player_speech(text: str, speaker: int = 0) -> Samples:
    """`text` in one of the system's voices, with no silence around it. Each `speaker` number sounds different."""
    say = _espeak if shutil.which("espeak-ng") else _system
    return polished(np.concatenate([silence(0), *(say(piece, speaker) for piece in pieces(text))]))


def _espeak(text: str, speaker: int) -> Samples:
    """A process of its own each time: within one, espeak's output depends on everything that it has said before."""
    lap, seat = divmod(speaker, len(_CAST))
    variant, pitch = _CAST[seat]
    command = f"espeak-ng -v en-us+{variant} -p {pitch} -s {150 - 8 * (lap % 3)} -g 3 -b 1 --stdout --stdin"
    try:
        done = subprocess.run(command.split(), input=text.encode(), capture_output=True, check=True, timeout=PATIENCE)
        return conform(*soundfile.read(io.BytesIO(done.stdout), dtype="float32"))
    except (OSError, subprocess.SubprocessError, soundfile.SoundFileError) as error:
        raise VoiceFault("espeak-ng would not speak. Install it again.") from error


def _system(text: str, speaker: int) -> Samples:
    process = _process()
    if not process.ready(PATIENCE):
        raise VoiceFault(HUNG)
    return process.render("player", text, speaker, PATIENCE)


@functools.cache
def _process() -> VoiceProcess:
    process = VoiceProcess()
    atexit.register(process.close)
    return process
