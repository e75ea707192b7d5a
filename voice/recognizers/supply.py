"""The best of the usual recogniser that can be had just now, while what is missing is fetched behind the game."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from models import ModelError, visual_cpp, whisper
from models.delivery import NAMES, Delivery, Role
from voice.recognizers.deaf import Deaf
from voice.recognizers.protocol import Recognizer


def load_in_background(load: Callable[[], Recognizer]) -> Future[Recognizer]:
    """On a daemon thread, so that Ctrl-C need not wait for it."""
    loaded: Future[Recognizer] = Future()

    def run() -> None:
        try:
            loaded.set_result(load())
        except Exception as error:
            loaded.set_exception(error)

    threading.Thread(target=run, name="recogniser loading", daemon=True).start()
    return loaded


class Supply:
    """Loading and fetching begin at once. Raises ModelError if this computer could use no model."""

    def __init__(self) -> None:
        visual_cpp.require()
        self.delivery: Delivery | None = None
        self.is_too_slow = False
        """This computer does without the careful model."""
        self.fault = ""
        """Why a model that arrived cannot be used."""
        self._recognizer: Recognizer | None = None
        self._waiting = threading.Lock()
        self._in_use: list[Path] = []
        self._loaded: list[Path] = []
        self._wanted = self._on_disk()
        self._missing: list[Role] = [role for role in NAMES if not whisper.locate(NAMES[role][0])]
        self._is_timed = False
        self.hears = bool(self._wanted)
        self._loading = load_in_background(self._load) if self.hears else None
        self.keep_up()

    @property
    def is_careful(self) -> bool:
        return len(self._in_use) > 1

    @property
    def lacks_a_model(self) -> bool:
        """False while only better versions are on their way."""
        return not (self.is_careful or self.is_too_slow)

    def first(self) -> Recognizer:
        """Waits for what is on the disk to load. Any thread may ask. Raises ModelError."""
        with self._waiting:
            return self._recognizer or (self._take() if self.hears else Deaf())

    def another(self) -> Recognizer | None:
        """To be called between turns. It starts to load what has arrived, and on a later call hands it over."""
        if not self._loading and self._wanted != self._in_use and not self.fault:
            self._loading = load_in_background(self._load)
        try:
            return self._take() if self._loading and self._loading.done() else None
        except ModelError as error:
            self.fault, self._loading = str(error), None
            return None

    def do_without_care(self) -> None:
        self.is_too_slow = True
        self._wanted = self._wanted[:1]

    def keep_up(self) -> None:
        """To be called about once a second."""
        if self.delivery:
            self.delivery.keep_up()
            if self.delivery.has_arrived:
                self.delivery, self._wanted = None, self._on_disk()
        elif self._missing and self._may_fetch(self._missing[0]):
            self.delivery = Delivery(self._missing.pop(0))

    def close(self) -> None:
        if self.delivery:
            self.delivery.close()

    def _may_fetch(self, role: Role) -> bool:
        """The careful model is a gigabyte, which a slow computer is spared."""
        return role == "quick" or (self._is_timed and not self.is_too_slow)

    def _on_disk(self) -> list[Path]:
        quick, careful = (whisper.installed(names) for names in NAMES.values())
        pair = [folder for folder in (quick, careful) if folder]
        if pair:
            return pair[:1] if self.is_too_slow else pair
        return [other] if (other := whisper.installed(whisper.NAMES)) else []

    def _take(self) -> Recognizer:
        assert self._loading
        self._recognizer = self._loading.result()
        self._loading, self._in_use, self.hears = None, self._loaded, True
        return self._recognizer

    def _load(self) -> Recognizer:
        from voice.recognizers.whisper.model import Model
        from voice.recognizers.whisper.pace import can_afford_care
        from voice.recognizers.whisper.recognizer import WhisperRecognizer

        first = Model.shared(self._wanted[0])
        is_the_quick_one = self._wanted[0] == whisper.installed(whisper.QUICK)
        if is_the_quick_one and not self._is_timed:
            if not can_afford_care(first):
                self.do_without_care()
            self._is_timed = True
        self._loaded = self._wanted
        return WhisperRecognizer.of(self._loaded)
