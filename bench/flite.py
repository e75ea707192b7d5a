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


def speech(text: str, speaker: int = 0) -> Samples:
    return speech_by(VOICES[speaker % len(VOICES)], text) if shutil.which("flite") else player_speech(text, speaker)


@functools.lru_cache(maxsize=256)
def speech_by(voice: str, text: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        return polished(read_audio(path))
