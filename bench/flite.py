"""Players' voices for the tests and benches. Flite's are closer to a person's than espeak-ng's, and as repeatable."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

from voice.audio import Samples, read_audio
from voice.synthesis.finish import polished
from voice.synthesis.players import player_speech

VOICES = ("rms", "slt", "awb")


@functools.lru_cache(maxsize=256)
def speech(text: str, speaker: int = 0) -> Samples:
    if not shutil.which("flite"):
        return player_speech(text, speaker)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        subprocess.run(["flite", "-voice", VOICES[speaker % len(VOICES)], "-t", text, "-o", path], check=True)
        return polished(read_audio(path))
