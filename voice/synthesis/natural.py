"""The natural voice, a step at a time, so that the host can start to speak early or turn to something more urgent.

Runs inside the worker.
"""

import functools
import io
from pathlib import Path

import numpy as np
import soundfile

from models import ModelError, piper_parts
from voice.audio import RATE, Samples, silence
from voice.synthesis import Step, VoiceFault
from voice.synthesis.finish import PEAK, polished
from voice.synthesis.network import Network, Plan
from voice.synthesis.phonemes import phonemes
from voice.synthesis.takes import TAKES, say

# A frame is 12 ms. Each stretch lasts several times as long as the next takes to render.
_FIRST_STRETCH_FRAMES = 24
_SECOND_STRETCH_FRAMES = 48
_LATER_STRETCH_FRAMES = 72
_SENTENCE_VARIETY = 0.4
_GAIN = 1.15  # what `polished` would give, which needs the whole sentence
_LIMITED_ABOVE = 0.35  # of full scale
_REMEMBERED_PLANS = 2  # one that is wanted now, and one that is being rendered ahead


class NaturalVoice:
    def __init__(self, model: Path) -> None:
        try:
            self._network = Network(piper_parts.ensure(model))
        except ModelError as error:
            raise VoiceFault(str(error)) from error
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise VoiceFault(
                f"The natural voice would not load ({error}). `unplug models --voice natural` fetches it again."
            ) from error
        self._plan = functools.lru_cache(_REMEMBERED_PLANS)(self._make_plan)

    def names(self) -> list[str]:
        return []

    def sentence(self, text: str, pace: float) -> bytes:
        """All at once."""
        plan = self._plan(text, pace)
        return _as_file(self._stretch(plan, plan.starts[0], plan.starts[-1]))

    def step(self, manner: str, text: str, pace: float, number: int) -> tuple[Step, bytes]:
        step, sound = (self._word_step if manner == "word" else self._sentence_step)(text, pace, number)
        return step, _as_file(sound)

    def _make_plan(self, text: str, pace: float) -> Plan:
        return self._network.plan(phonemes(text, american=True), 1 / pace, _SENTENCE_VARIETY)

    def _sentence_step(self, text: str, pace: float, number: int) -> tuple[Step, Samples]:
        """The next stretch of it."""
        plan = self._plan(text, pace)
        start, end = (min(plan.starts[0] + _frames_before(each), plan.starts[-1]) for each in (number, number + 1))
        return Step(number + 1 if end < plan.starts[-1] else None), self._stretch(plan, start, end)

    def _stretch(self, plan: Plan, start: int, end: int) -> Samples:
        return _limited(self._network.sound(plan, start, end) * np.float32(_GAIN)) if end > start else silence(0)

    def _word_step(self, text: str, pace: float, number: int) -> tuple[Step, Samples]:
        """The next take of it."""
        return Step(number + 1 if number + 1 < len(TAKES) else None), polished(say(self._network, text, number, pace))


def _frames_before(step: int) -> int:
    return sum((_FIRST_STRETCH_FRAMES, _SECOND_STRETCH_FRAMES)[:step]) + max(step - 2, 0) * _LATER_STRETCH_FRAMES


def _limited(sound: Samples) -> Samples:
    """Rounds off the few peaks that would pass PEAK."""
    room, excess = PEAK - _LIMITED_ABOVE, np.maximum(np.abs(sound) - _LIMITED_ABOVE, 0)
    return np.asarray(sound - np.sign(sound) * (excess - room * np.tanh(excess / room)), dtype=np.float32)


def _as_file(samples: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format="WAV", subtype="FLOAT")
    return file.getvalue()
