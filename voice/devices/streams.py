"""A microphone stream and a speaker stream, from their opening until either fails."""

import contextlib
import math
import queue
import threading
import time
from collections import deque
from typing import Any, NamedTuple

import numpy as np
import soxr

from voice.audio import BLOCK, RATE, Samples, mono
from voice.devices import portaudio
from voice.devices.advice import silent_microphone
from voice.devices.mixer import Mixer
from voice.devices.portaudio import DeviceFault, NoMicrophone, Port

STOPPED_AFTER = 1.5
STARTING_PATIENCE = 4.0
"""Bluetooth headsets and idle sound servers take seconds over their first block."""

_SLACK_ALLOWED = 3 * BLOCK
_SLACK_WINDOW = 50


class Capture(NamedTuple):
    """One block from the microphone, and what we handed to the speaker meanwhile."""

    heard: Samples
    speech: Samples
    chimes: Samples


class Streams:
    """The callbacks pair each captured block with what was played, so the pairing survives any stall of the reader."""

    def __init__(self, mixer: Mixer) -> None:
        self.input_name: str | None = None
        self.output_name: str | None = None
        self.latency = 0.0
        self._mixer = mixer
        self._open: list[Any] = []
        self._lock = threading.Lock()
        self._captured: queue.SimpleQueue[tuple[Samples, Samples]] = queue.SimpleQueue()
        self._began = threading.Event()
        self._failed: DeviceFault | None = None
        self._last_capture = self._last_playback = -math.inf
        self._captures_unanswered = 0
        self._input_rate = self._output_rate = RATE
        self._frames_captured = self._samples_captured = self._samples_read = 0
        self._heard: Samples = np.zeros(0, dtype=np.float32)
        self._outgoing: Samples = np.zeros(0, dtype=np.float32)
        self._played: Samples = np.zeros((2, 0), dtype=np.float32)
        self._paired: Samples = np.zeros((2, 0), dtype=np.float32)
        self._slack: deque[int] = deque(maxlen=_SLACK_WINDOW)

    @property
    def unread(self) -> int:
        return self._samples_captured - self._samples_read

    @property
    def flowing(self) -> bool:
        return self._failed is None and time.monotonic() - self._last_capture < STOPPED_AFTER

    @property
    def playing(self) -> bool:
        return time.monotonic() - self._last_playback < STOPPED_AFTER

    def open(self, microphone: Port | None, speaker: Port | None) -> None:
        """The speaker, if it opens, stays open even when this raises for want of a microphone."""
        if speaker:
            with contextlib.suppress(DeviceFault):
                stream = self._keep(portaudio.open_stream(speaker, self._on_output))
                self._output_rate = round(stream.samplerate)
                self._upsampler = soxr.ResampleStream(RATE, self._output_rate, 1, quality="LQ")
                portaudio.start(speaker, stream)
                self.output_name = speaker.name
        try:
            if microphone is None:
                raise NoMicrophone("There is no microphone. Plug one in; `unplug doctor` shows what is found.")
            stream = self._keep(portaudio.open_stream(microphone, self._on_input))
            self._input_rate = round(stream.samplerate)
            self._downsampler = soxr.ResampleStream(self._input_rate, RATE, 1, quality="MQ")
            portaudio.start(microphone, stream)
            self.input_name = microphone.name
        except DeviceFault as fault:
            self._failed = fault
            raise

    def wait_for_sound(self) -> None:
        self._began.wait(STARTING_PATIENCE)

    def read(self) -> Capture:
        while min(len(self._heard), self._paired.shape[1]) < BLOCK:
            frames, played = self._next_capture()
            heard = mono(np.nan_to_num(frames, nan=0.0, posinf=0.0, neginf=0.0))
            resampled = heard if self._input_rate == RATE else self._downsampler.resample_chunk(heard)
            self._heard = np.concatenate([self._heard, resampled])
            self._paired = np.concatenate([self._paired, played], axis=1)
        capture = Capture(self._heard[:BLOCK], *self._paired[:, :BLOCK])
        self._heard, self._paired = self._heard[BLOCK:], self._paired[:, BLOCK:]
        self._samples_read += BLOCK
        return capture

    def close(self) -> None:
        self._failed = self._failed or DeviceFault("The microphone is closed.")
        while self._open:
            self._open.pop().close(ignore_errors=True)

    def _keep(self, stream: Any) -> Any:
        self._open.append(stream)
        self.latency += stream.latency
        return stream

    def _next_capture(self) -> tuple[Samples, Samples]:
        if self._failed is None:
            try:
                captured = self._captured.get(timeout=STOPPED_AFTER if self._began.is_set() else STARTING_PATIENCE)
            except queue.Empty:
                stopped = "The microphone has stopped. Check its cable, or plug it in again."
                self._failed = DeviceFault(stopped if self._began.is_set() else silent_microphone(self.input_name))
            else:
                if not (self._captured.empty() and self._speaker_stopped()):
                    return captured
                self._failed = DeviceFault("The speaker has stopped. Check its cable, or plug it in again.")
        raise self._failed.with_traceback(None)

    def _speaker_stopped(self) -> bool:
        """Counted in captured sound, so that a computer that has merely slept is not blamed."""
        patience = STOPPED_AFTER if self._last_playback > -math.inf else STARTING_PATIENCE
        return self.output_name is not None and self._captures_unanswered > patience * RATE

    def _on_input(self, frames: Samples, count: int, *_: object) -> None:
        self._frames_captured += count
        due = self._frames_captured * RATE // self._input_rate - self._samples_captured
        if self.output_name is None:
            self._mixer.take(due)
        self._captured.put((frames.copy(), self._take_played(due)))
        self._samples_captured += due
        self._captures_unanswered += due
        self._last_capture = time.monotonic()
        self._began.set()

    def _on_output(self, frames: Samples, count: int, *_: object) -> None:
        while len(self._outgoing) < count:
            speech, chimes = self._mixer.take(BLOCK)
            if self._failed is None:
                with self._lock:
                    self._played = np.concatenate([self._played[:, -RATE:], [speech, chimes]], axis=1)
            mixed = speech + chimes
            resampled = mixed if self._output_rate == RATE else self._upsampler.resample_chunk(mixed)
            self._outgoing = np.concatenate([self._outgoing, resampled])
        frames[:] = self._outgoing[:count, None].clip(-1, 1)
        self._outgoing = self._outgoing[count:]
        self._captures_unanswered = 0
        self._last_playback = time.monotonic()

    def _take_played(self, count: int) -> Samples:
        """As much played sound as was captured. Two clocks drift, and what we pair must never trail its echo."""
        taken = np.zeros((2, count), dtype=np.float32)
        with self._lock:
            self._slack.append(self._played.shape[1] - count)
            if (excess := min(self._slack)) > _SLACK_ALLOWED and not self._played[:, :excess].any():
                self._played = self._played[:, excess - BLOCK :]  # the block that is left absorbs jitter
                self._slack.append(BLOCK)
            there = min(count, self._played.shape[1])
            taken[:, :there] = self._played[:, :there]
            self._played = self._played[:, there:]
        return taken
