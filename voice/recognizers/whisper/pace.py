"""Whether this computer is quick enough for the careful model, judged before that is fetched or loaded."""

import time

from voice.audio import silence
from voice.recognizers.whisper.model import Model, Window

SLOWEST_ENCODING_SECONDS = 0.35
"""By the quick model. A second opinion takes ten to twenty times as long as this does."""

_WINDOW_SECONDS = 6.0
_TRIES = 5


def can_afford_care(quick: Model) -> bool:
    """One good try is proof, since a launch has much else going on."""
    return any(encoding_seconds(quick) <= SLOWEST_ENCODING_SECONDS for _ in range(_TRIES))


def encoding_seconds(model: Model) -> float:
    began = time.perf_counter()
    Window(model, silence(1.0), _WINDOW_SECONDS).sound  # noqa: B018
    return time.perf_counter() - began
