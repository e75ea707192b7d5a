"""The two things that pyttsx3 gets wrong on Windows, asked of SAPI itself. Runs inside the worker."""

import contextlib
import locale
import math
import re
from types import SimpleNamespace
from typing import Any

WORDS_A_MINUTE_AT_ZERO = 157
RATE_STEP = 1.11
"""SAPI's rate is a whole number from -10 to 10, each this much faster than the last."""

_PRIMARY_LANGUAGE_BITS = 0x3FF
_ENGLISH = 0x09


class Sapi:
    def __init__(self, engine: Any) -> None:
        self._voice = engine.proxy._driver._tts

    def voices(self) -> list[Any]:
        """pyttsx3 lists none if one has several languages ("409;9"), or lacks an attribute."""
        from comtypes import COMError

        voices = []
        for token in self._voice.GetVoices():
            with contextlib.suppress(COMError):  # a voice with no name is half uninstalled
                voices.append(voice := SimpleNamespace(id=token.Id, name=token.GetDescription(), languages=[]))
                voice.languages = [
                    _language(code) for code in re.findall("(?i)[0-9a-f]+", token.GetAttribute("Language"))
                ]
        return voices

    def set_rate(self, words_a_minute: int, pace: float) -> None:
        """pyttsx3 rounds towards zero, so that a step to either side of the usual rate is lost."""
        self._voice.Rate = sum(round(math.log(by, RATE_STEP)) for by in (words_a_minute / WORDS_A_MINUTE_AT_ZERO, pace))


def _language(code: str) -> str:
    number = int(code, 16)
    return locale.windows_locale.get(number, "en" if number & _PRIMARY_LANGUAGE_BITS == _ENGLISH else "")
