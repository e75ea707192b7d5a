"""Sounds laid out in time, and taken off as a stream."""

import bisect
import threading

import numpy as np

from voice.audio import RATE, Samples

_FADE_OUT = np.cos(np.linspace(0, np.pi / 2, RATE // 25, dtype=np.float32)) ** 2


class Track:
    """Positions count samples. Sounds that overlap are summed."""

    def __init__(self) -> None:
        self.position = 0
        self._sounds: list[tuple[int, Samples]] = []

    @property
    def remaining(self) -> int:
        return max((start + len(sound) - self.position for start, sound in self._sounds), default=0)

    def add(self, samples: Samples, start: int) -> None:
        if len(samples) and start + len(samples) > self.position:
            bisect.insort(self._sounds, (start, samples), key=lambda sound: sound[0])

    def clear(self) -> None:
        self._sounds.clear()

    def fade(self) -> None:
        """Like `clear`, but a note that is sounding ends without a click."""
        now, last = self.position, self.take(len(_FADE_OUT))
        self.position = now
        self.clear()
        self.add(last * _FADE_OUT, now)

    def take(self, count: int) -> Samples:
        taken = np.zeros(count, dtype=np.float32)
        begin, end = self.position, self.position + count
        due = self._sounds[: bisect.bisect_left(self._sounds, end, key=lambda sound: sound[0])]
        for start, sound in due:
            part = sound[max(begin - start, 0) : end - start]
            offset = max(start - begin, 0)
            taken[offset : offset + len(part)] += part
        self._sounds[: len(due)] = [(start, sound) for start, sound in due if start + len(sound) > end]
        self.position = end
        return taken


class Mixer:
    """What the host has yet to play. The dialogue fills it while a device's thread drains it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._speech = Track()
        self._chimes = Track()
        self._bed = Track()

    @property
    def queued(self) -> int:
        """Samples of speech."""
        with self._lock:
            return self._speech.remaining

    def say(self, samples: Samples) -> None:
        with self._lock:
            self._speech.add(samples, self._speech.position + self._speech.remaining)

    def chime(self, samples: Samples) -> None:
        with self._lock:
            self._chimes.add(samples, self._chimes.position)

    def lay_bed(self, samples: Samples) -> None:
        """In place of any that is playing."""
        with self._lock:
            self._bed.fade()
            self._bed.add(samples, self._bed.position)

    def stop_bed(self) -> None:
        with self._lock:
            self._bed.fade()

    def hush(self) -> None:
        with self._lock:
            self._speech.clear()

    def take(self, count: int) -> tuple[Samples, Samples]:
        """Speech and chimes, apart: only speech may close the microphone."""
        with self._lock:
            return self._speech.take(count), self._chimes.take(count) + self._bed.take(count)
