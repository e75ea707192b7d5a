"""Stock sentences on disk. Only those that it was given at the start can be put there, so it never holds a secret."""

import contextlib
import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

import soundfile

from voice.audio import RATE, Samples, read_audio
from voice.synthesis import Order
from voice.synthesis.finish import pieces

PACES_KEPT = 3
_NAME_LETTERS = 16
_SOUND_MAKERS = ("natural.py", "network.py", "phonemes.py", "stress.py")


class Shelf:
    def __init__(self, folder: Path, voice: str, sentences: Iterable[str]) -> None:
        self.texts = frozenset(piece for sentence in sentences for piece in pieces(sentence))
        self._folder = folder
        # A change to how sentences sound leaves none behind in the old way.
        self._edition = voice.encode() + b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOUND_MAKERS)

    def has(self, order: Order) -> bool:
        with contextlib.suppress(OSError):
            return self._is_stock(order) and self._path(order).exists()
        return False

    def take(self, order: Order) -> Samples | None:
        if self.has(order):
            try:
                return read_audio(self._path(order))
            except (OSError, soundfile.SoundFileError):
                with contextlib.suppress(OSError):
                    self._path(order).unlink()
        return None

    def put(self, order: Order, samples: Samples) -> bool:
        """False if it is not stock, or the disk would not take it."""
        if not self._is_stock(order):
            return False
        path = self._path(order)
        draft = path.with_suffix(".new")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(draft, samples, RATE, "PCM_16", format="FLAC")
            draft.replace(path)
        except (OSError, soundfile.SoundFileError):
            return False
        return True

    def tidy(self, pace: float) -> None:
        """Clears out the lines that the host no longer has, and all but the latest few paces and editions."""
        own = self._folder_for(pace)
        wanted = {_name(text.encode()) + ".flac" for text in self.texts}
        with contextlib.suppress(OSError):
            others = sorted(set(self._folder.iterdir()) - {own}, key=lambda each: each.stat().st_mtime, reverse=True)
            for other in others[PACES_KEPT - 1 :]:
                shutil.rmtree(other, ignore_errors=True)
            for path in own.iterdir():
                if path.name not in wanted:
                    path.unlink()

    def _is_stock(self, order: Order) -> bool:
        return order.manner == "sentence" and order.text in self.texts

    def _folder_for(self, pace: float) -> Path:
        return self._folder / f"{_name(self._edition)}-{pace}"

    def _path(self, order: Order) -> Path:
        return self._folder_for(order.pace) / f"{_name(order.text.encode())}.flac"


def _name(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_NAME_LETTERS]
