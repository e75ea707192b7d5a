"""The natural voice, through Piper. Runs inside the worker."""

import io
import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import onnx
import onnxruntime
import soundfile
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.patch_voice_with_alignment import add_alignment_output

import models.whisper
from models import ModelError
from voice.audio import RATE, Samples, conform, silence
from voice.phonetics import same_word
from voice.synthesis import VoiceFault

if TYPE_CHECKING:
    from voice.recognizers.whisper.model import Model


class _Take(NamedTuple):
    carrier: str
    slowness: float
    variety: float


_TAKES = (
    _Take("The next word is:", 1.15, 0.33),
    _Take("He said,", 1.3, 0.5),
    _Take("Now say:", 1.45, 0.67),
    _Take("It was the word,", 1.2, 0.67),
    _Take("And then,", 1.55, 0.5),
)


class NaturalVoice:
    """Piper learned from whole sentences, and garbles a word on its own.

    So a word is said at the end of a carrier phrase, which is then cut off. Where Whisper is at hand it listens to the
    result, and the word is said again another way until it is understood or `retake_seconds` have gone.
    """

    def __init__(self, model: Path, retake_seconds: float) -> None:
        self._retake_seconds = retake_seconds
        try:
            self._piper = _load(model)
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise VoiceFault(
                f"The natural voice would not load ({error}). `unplug models --voice natural` fetches it again."
            ) from error
        self._checker = ThreadPoolExecutor(1).submit(_load_checker)  # the greeting does not wait for it

    def names(self) -> list[str]:
        return []

    def sentence(self, text: str, pace: float) -> bytes:
        chunks = self._piper.synthesize(text, SynthesisConfig(length_scale=1 / pace))
        sentences = [conform(chunk.audio_float_array, chunk.sample_rate) for chunk in chunks]
        return _as_file(np.concatenate([silence(0), *(part for each in sentences for part in (each, silence(0.2)))]))

    def word(self, text: str, pace: float) -> bytes:
        deadline = time.monotonic() + self._retake_seconds
        checker = self._checker.result() if wait([self._checker], self._retake_seconds).done else None
        doubtful: list[tuple[float, Samples]] = []
        for take in _TAKES:
            sound = self._cut_from_carrier(text, take, pace)
            understood, fit = _listen(checker, sound, text) if checker else (True, 0.0)
            if understood:
                return _as_file(sound)
            doubtful.append((fit, sound))
            if time.monotonic() > deadline:
                break
        return _as_file(max(doubtful, key=lambda each: each[0])[1])

    def _cut_from_carrier(self, text: str, take: _Take, pace: float) -> Samples:
        carrier, word = (
            [phoneme for sentence in self._piper.phonemize(part) for phoneme in sentence]
            for part in (take.carrier, f"{text}.")
        )
        settings = SynthesisConfig(length_scale=take.slowness / pace, noise_scale=take.variety, noise_w_scale=0.3)
        ids = self._piper.phonemes_to_ids([*carrier, " ", *word])
        sound, lengths = self._piper.phoneme_ids_to_audio(ids, settings, include_alignments=True)
        assert lengths is not None
        # The last two ids are the end mark and the padding before it, in which the word's first sound begins.
        cut = len(self._piper.phonemes_to_ids([*carrier, " "])) - 2
        cropped = conform(sound[lengths[:cut].sum() :], self._piper.config.sample_rate)
        return cropped * np.minimum(np.arange(len(cropped), dtype=np.float32) / 80, 1)


def _load_checker() -> "Model | None":
    from voice.recognizers.whisper.model import Model

    folder = models.whisper.installed(models.whisper.QUICK)
    try:
        return Model(folder) if folder else None
    except ModelError:
        return None


def _load(path: Path) -> PiperVoice:
    """Piper's own loader would take every core from the recogniser, and keep them spinning."""
    onnxruntime.disable_telemetry_events()
    model = onnx.load(path)
    add_alignment_output(model)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes())))


def _listen(checker: "Model", sound: Samples, text: str) -> tuple[bool, float]:
    """Whether an open transcription gives `text`, and how well `text` fits where it does not."""
    from voice.judge.ears import Trial
    from voice.recognizers.whisper.model import Window
    from voice.recognizers.whisper.passage import Passage

    window = Window(checker, np.concatenate([silence(0.3), sound]), least_seconds=8)
    passage = Passage(window, "")
    if same_word(re.split(r"[.,!?]", passage.text)[0], text):
        return True, 0.0
    return False, passage.score([Trial(text)])[0]


def _as_file(samples: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format="WAV", subtype="FLOAT")
    return file.getvalue()
