"""The operating system's voices, through pyttsx3. Runs inside the worker."""

import sys
from pathlib import Path
from typing import Any

from voice.synthesis import UnknownVoice, VoiceFault
from voice.synthesis.sapi import Sapi

WORDS_A_MINUTE = 165
WORDS_A_MINUTE_ALONE = 140
PLAYERS_WORDS_A_MINUTE = 160
PLAYERS_PACES = (1.0, 0.9, 1.1)  # for players who share a voice, and far enough apart for SAPI
ESPEAK_DEFAULT = "gmw/en-US+klatt2"  # the variant whose sentences are understood best
ESPEAK_PLAYERS = ("gmw/en-US+klatt", "gmw/en-US+edward", "gmw/en-US+edward2", "gmw/en-US+f5")
# macOS lists voices that sing or croak among its ordinary ones.
NOVELTIES = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")


class SystemVoice:
    def __init__(self, name: str | None, scratch: Path) -> None:
        self._file = scratch / "speech.wav"
        self._engine = _start_engine()
        self._driver: str = self._engine.driver_name
        self.is_espeak = self._driver == "espeak"
        self._sapi = Sapi(self._engine) if self._driver == "sapi5" else None
        self._voices: list[Any] = self._sapi.voices() if self._sapi else self._engine.getProperty("voices")
        self._own = self._find(name) if name else self._default()
        self._current: str | None = None
        # runAndWait hangs or returns early on every platform, so commands run at once and we do the waiting.
        self._engine.proxy.setBusy(False)
        if self._driver == "nsss":
            self._engine.connect("finished-utterance", lambda **_: self._engine.endLoop())

    def names(self) -> list[str]:
        """English voices first."""
        return [str(voice.name) for voice in sorted(self._voices, key=lambda voice: not _speaks_english(voice))]

    def sentence(self, text: str, pace: float) -> bytes:
        return self._say(text, self._own, WORDS_A_MINUTE, pace)

    def word(self, text: str, pace: float) -> bytes:
        return self._say(f"{text}.", self._own, WORDS_A_MINUTE_ALONE, pace)

    def player(self, text: str, number: int) -> bytes:
        cast = ESPEAK_PLAYERS if self._driver == "espeak" else self._english() or [self._own]
        lap, seat = divmod(number, len(cast))
        return self._say(text, cast[seat], PLAYERS_WORDS_A_MINUTE, PLAYERS_PACES[lap % len(PLAYERS_PACES)])

    def _english(self) -> list[str]:
        """American voices first, as the host's pronunciations are."""
        voices = sorted(filter(_speaks_english, self._voices), key=lambda voice: "en_US" not in voice.languages)
        ids = [str(voice.id) for voice in voices]
        return [each for each in ids if not each.startswith(NOVELTIES)] or ids

    def _default(self) -> str:
        if self._driver == "espeak":
            return ESPEAK_DEFAULT
        chosen = str(self._engine.getProperty("voice") or "")  # macOS 15 does not say which it is
        is_english = any(voice.id == chosen and _speaks_english(voice) for voice in self._voices)
        return chosen if is_english else next(iter(self._english()), chosen)

    def _find(self, name: str) -> str:
        wanted = name.casefold()
        exact = [voice for voice in self._voices if wanted in (voice.name.casefold(), voice.id.casefold())]
        partial = [voice for voice in self._voices if wanted in voice.name.casefold()]
        if found := exact or sorted(partial, key=lambda voice: not _speaks_english(voice)):
            return str(found[0].id)
        raise UnknownVoice(f"There is no voice called {name!r} on this computer. `unplug models` lists the voices.")

    def _say(self, text: str, voice: str, words_a_minute: int, pace: float) -> bytes:
        if voice != self._current:
            self._engine.setProperty("voice", voice)
            self._current = voice
        if self._sapi:
            self._sapi.set_rate(words_a_minute, pace)
        else:
            self._engine.setProperty("rate", round(words_a_minute * pace))
        try:
            self._engine.save_to_file(text, str(self._file))  # on Windows this returns with the file complete
            if self._driver == "espeak":
                self._engine.proxy.startLoop(True)  # the driver ends its own loop once the file is whole
            elif self._driver == "nsss":
                self._engine.startLoop()
            return self._file.read_bytes()
        finally:
            self._file.unlink(missing_ok=True)


def _start_engine() -> Any:
    try:
        import pyttsx3

        return pyttsx3.init()
    except Exception as error:  # each driver fails in its own way
        cure = (
            "Install espeak-ng (Debian and Ubuntu: sudo apt install espeak-ng)."
            if sys.platform == "linux"
            else "Check that a voice is installed in the system's speech settings."
        )
        kind = type(error).__name__  # its text can be a page of paths, and this may be read aloud
        raise VoiceFault(f"The system's speech synthesiser would not start ({kind}). {cure}") from error


def _speaks_english(voice: Any) -> bool:
    return any(str(language).lower().startswith("en") for language in voice.languages)
