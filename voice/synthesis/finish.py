"""Text on its way to a synthesiser, and sound on its way back."""

import re
import textwrap
import unicodedata

import numpy as np

from voice.audio import RATE, Samples, loudness

LOUDNESS = 0.09
PEAK = 0.5
"""Leaves room to double the volume."""
LONGEST_PIECE = 160
"""Characters: few enough that a slow voice renders them well within its time."""

_MARKUP = re.compile(r"[<>\[\]{}\\|*_^~`]")
_FRAME = RATE // 100


def plain(text: str) -> str:
    """Without anything that a synthesiser could take for SSML, XML, [[phonemes]] or a control code."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("&", " and ")
    text = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(_MARKUP.sub(" ", text).split())


def pieces(text: str) -> list[str]:
    """Plain text in pieces of whole sentences where they fit. Nothing for text with nothing to say."""
    packed: list[str] = []
    for sentence in re.split(r"(?<=[.!?]) ", plain(text)):
        if packed and len(packed[-1]) + len(sentence) < LONGEST_PIECE:
            packed[-1] += f" {sentence}"
        else:
            packed += textwrap.wrap(sentence, LONGEST_PIECE)
    return [piece for piece in packed if any(letter.isalnum() for letter in piece)]


def polished(samples: Samples) -> Samples:
    """Without the silence at either end, and at the common level. Empty if there was only silence."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels = np.sqrt(np.mean(frames**2, axis=1))
    if not len(levels) or levels.max() < 1e-3:
        return samples[:0]
    sounding = np.flatnonzero(levels > levels.max() / 200)  # low, because "f" and "th" are faint
    kept = samples[max(sounding[0] - 1, 0) * _FRAME : (sounding[-1] + 2) * _FRAME]
    voiced = frames[levels > levels.max() / 10].ravel()
    result = kept * np.float32(min(LOUDNESS / loudness(voiced), PEAK / np.abs(kept).max()))
    result.flags.writeable = False  # it is cached and shared
    return result
