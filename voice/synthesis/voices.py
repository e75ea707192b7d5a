"""The system's voice and the natural one, and which of them speaks."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from models import piper, piper_parts
from models.background import Fetch
from voice.audio import Samples
from voice.synthesis import VoiceFault
from voice.synthesis.shelf import Shelf
from voice.synthesis.speaker import NATURAL, PATIENCE, Speaker


class Setback(NamedTuple):
    kind: Literal["not_fetched", "too_slow", "failed"]
    cause: str = ""


class Voices:
    """The natural voice takes over only at a pause. Once it has let the table down it stays off until asked for again.

    Even then it reads the lists if it can: a late word is fairer than a garbled one, and a game may have drawn
    words that only a clear voice can say.
    """

    def __init__(
        self, system: Speaker, folder: Path, stock: Callable[[], Iterable[str]], *, patience: float = PATIENCE
    ) -> None:
        """The `stock` sentences are kept in `folder`."""
        self.setbacks: list[Setback] = []
        """Waiting to be told to the table."""
        self._system = self._speaking = system
        self._folder = folder
        self._stock = stock
        self._patience = patience
        self._fetch: Fetch | None = None
        self._natural: Speaker | None = None
        self._shelf: Shelf | None = None
        self._let_down = False
        self._worth_waiting_until = 0.0

    @property
    def pace(self) -> float:
        return self._system.pace

    @pace.setter
    def pace(self, pace: float) -> None:
        for speaker in self._speakers:
            speaker.pace = pace
        if self._speaking is self._natural:
            self._speaking.stock(self._shelf)

    @property
    def is_natural(self) -> bool:
        """Whether the natural voice speaks, or will at the next pause."""
        return self._natural is not None and not self._let_down

    @property
    def is_fetching(self) -> bool:
        return self._fetch is not None

    @property
    def is_robotic(self) -> bool:
        return not self.is_natural and self._system.is_robotic

    @property
    def speaks_clearly(self) -> bool:
        return self.is_natural or self._system.speaks_clearly

    @property
    def is_prepared(self) -> bool:
        return all(speaker.is_prepared for speaker in self._speakers)

    @staticmethod
    def is_installed() -> bool:
        voice = piper.locate()
        return voice is not None and piper_parts.locate(voice) is not None

    def use_natural(self) -> None:
        """Returns at once. If it has to be fetched, the system's voice speaks meanwhile."""
        self.use_system()
        if self.is_installed():
            self._start_natural()
            self._worth_waiting_until = time.monotonic() + self._patience
        else:
            self._fetch = Fetch("voice")

    def use_system(self) -> None:
        for running in (self._fetch, self._natural):
            if running:
                running.close()
        self._fetch = self._natural = None
        self._speaking, self._let_down = self._system, False

    def keep_up(self) -> None:
        """To be called often: it notices the end of a download."""
        if self._fetch and (trouble := self._fetch.outcome()) is not None:
            self._fetch = None
            if trouble or not self.is_installed():
                self.setbacks.append(Setback("not_fetched", trouble))
            else:
                self._start_natural()

    def at_a_pause(self) -> None:
        """The host is about to begin speaking, so this is the moment for a change of voice."""
        if not self._natural or self._let_down:
            return
        if self._natural.is_too_slow:
            self._give_up(Setback("too_slow"))
        elif self._speaking is self._system:
            try:
                if self._natural.has_started(self._worth_waiting_until - time.monotonic()):
                    self._speaking = self._natural
                    self._natural.stock(self._shelf)
            except VoiceFault as fault:
                self._give_up(Setback("failed", str(fault)))

    def stream(self, text: str) -> Iterator[Samples]:
        if self._speaking is self._natural:
            try:
                yield from self._speaking.stream(text)
                return
            except VoiceFault as fault:
                self._give_up(Setback("failed", str(fault)))
        try:
            yield from self._system.stream(text)
        except VoiceFault:
            if not self._stands_in_for_the_system():
                raise
            yield from self.stream(text)

    def render_word(self, word: str) -> Samples:
        if self._reader is not self._system:
            try:
                return self._reader.render_word(word)
            except VoiceFault as fault:
                self._give_up(Setback("failed", str(fault)))
        try:
            return self._system.render_word(word)
        except VoiceFault:
            if not self._stands_in_for_the_system():
                raise
            return self.render_word(word)

    def prepare(self, texts: Iterable[str]) -> None:
        self._speaking.prepare(texts)

    def prepare_words(self, words: Iterable[str]) -> None:
        self._reader.prepare_words(words)

    def give_way(self, hearing: bool) -> None:
        for speaker in self._speakers:
            speaker.give_way(hearing)

    def close(self) -> None:
        with contextlib.closing(self._system):
            self.use_system()

    @property
    def _speakers(self) -> list[Speaker]:
        return [self._system, *filter(None, [self._natural])]

    @property
    def _reader(self) -> Speaker:
        return self._natural if self._natural and self._let_down and self._system.is_robotic else self._speaking

    def _start_natural(self) -> None:
        self._natural = Speaker(NATURAL, patience=self._patience)
        self._natural.pace = self.pace
        self._shelf = self._shelf or Shelf(self._folder, piper.DEFAULT_VOICE, self._stock())

    def _stands_in_for_the_system(self) -> bool:
        """With no other voice, a natural one that is still starting is worth its whole wait."""
        if not self._natural or self._let_down:
            return False
        self._speaking = self._natural
        self._natural.stock(self._shelf)
        return True

    def _give_up(self, setback: Setback) -> None:
        if self._natural and not self._let_down:
            self._natural.stock(None)
            self._speaking, self._let_down = self._system, True
            self.setbacks.append(setback)
