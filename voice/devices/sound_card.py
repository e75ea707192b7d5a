"""What a device must offer, and the real one."""

import contextlib
import sys
import threading
import time
from typing import Protocol

from voice.audio import RATE
from voice.devices import advice, portaudio
from voice.devices.mixer import Mixer
from voice.devices.portaudio import DeviceFault, NoMicrophone, UnknownDevice
from voice.devices.streams import Capture, Streams

__all__ = ["Capture", "Device", "DeviceFault", "NoMicrophone", "SoundCard", "UnknownDevice"]

# All in seconds.
OPENING_PATIENCE = 10.0
PERMISSION_NOTICED_AFTER = 2.0
PERMISSION_PATIENCE = 180.0
RECONNECT_WAIT = 0.25
RECONNECT_EVERY = 1.0
CLOSING_PATIENCE = 0.4


class Device(Protocol):
    @property
    def mixer(self) -> Mixer:
        """The device plays whatever is put here."""
        ...

    @property
    def input_name(self) -> str | None: ...

    @property
    def audible(self) -> bool:
        """Whether there is a speaker. Without one the mixer still drains in time."""
        ...

    @property
    def backlog(self) -> float:
        """Seconds captured but unread."""
        ...

    @property
    def latency(self) -> float:
        """Seconds that the device admits to, from the mixer round to the microphone."""
        ...

    def read(self) -> Capture:
        """The next block, as soon as there is one. Raises DeviceFault."""
        ...

    def reconnect(self) -> bool:
        """After a fault: whether `read` works again. Returns promptly either way."""
        ...

    def close(self) -> None: ...


class SoundCard:
    """A real microphone and speaker, each given by number or by part of its name, or the system's own choice.

    PortAudio can hang when it opens or closes a device that has gone, so that work is done on a thread that we can
    walk away from.
    """

    def __init__(self, input_name: str | int | None = None, output_name: str | int | None = None) -> None:
        self.mixer = Mixer()
        self._wanted = input_name, output_name
        self._streams = Streams(self.mixer)
        self._problem: DeviceFault | None = None
        self._closed = False
        self._last_attempt = 0.0
        self._job = threading.Thread(target=self._open, name="sound card", daemon=True)
        self._job.start()
        if problem := self._wait_for_opening() or self._problem:
            self.close()
            raise problem

    @property
    def input_name(self) -> str | None:
        return self._streams.input_name

    @property
    def output_name(self) -> str | None:
        return self._streams.output_name

    @property
    def audible(self) -> bool:
        return self._streams.output_name is not None

    @property
    def backlog(self) -> float:
        return self._streams.unread / RATE

    @property
    def latency(self) -> float:
        return self._streams.latency

    def read(self) -> Capture:
        return self._streams.read()

    def reconnect(self) -> bool:
        if not self._job.is_alive() and not self._streams.flowing and self._may_try_again():
            self._job = threading.Thread(target=self._reopen, name="sound card", daemon=True)
            self._job.start()
        return self._finish(RECONNECT_WAIT) and self._streams.flowing

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._finish(CLOSING_PATIENCE):
            self._job = threading.Thread(target=self._streams.close, name="sound card", daemon=True)
            self._job.start()
        if not self._finish(CLOSING_PATIENCE):
            portaudio.abandon()

    def _wait_for_opening(self) -> NoMicrophone | None:
        """The first time, macOS holds the microphone until somebody has answered its question."""
        if sys.platform == "darwin" and not self._finish(PERMISSION_NOTICED_AFTER):
            print(advice.MACOS_IS_ASKING, file=sys.stderr, flush=True)
            if not self._finish(PERMISSION_PATIENCE):
                return NoMicrophone(f"macOS has not let me use the microphone. {advice.allow_the_microphone()}")
        if not self._finish(OPENING_PATIENCE):
            return NoMicrophone("The sound system is not answering. Restart it, or restart the computer.")
        return None

    def _may_try_again(self) -> bool:
        # Looking for devices closes the speaker, which may be telling the table about the microphone.
        speaking = self.mixer.queued > 0 and self._streams.playing
        return not (self._closed or speaking) and time.monotonic() - self._last_attempt > RECONNECT_EVERY

    def _finish(self, patience: float) -> bool:
        if self._job.is_alive():
            with portaudio.quietly():
                self._job.join(patience)
        return not self._job.is_alive()

    def _open(self) -> None:
        try:
            portaudio.rescan()
            input_name, output_name = self._wanted
            microphone = portaudio.find("input", input_name)
            speaker = portaudio.find("output", output_name)
            # Numbers go stale when anything is plugged in.
            self._wanted = (
                microphone.name if microphone and input_name is not None else input_name,
                speaker.name if speaker and output_name is not None else output_name,
            )
            self._streams.open(microphone, speaker)
        except DeviceFault as problem:
            self._problem = problem

    def _reopen(self) -> None:
        self._streams.close()
        self._streams = Streams(self.mixer)
        with contextlib.suppress(DeviceFault):
            portaudio.rescan()
            self._streams.open(
                *(_still_there(way, name) for way, name in zip(portaudio.WAYS, self._wanted, strict=True))
            )
            self._streams.wait_for_sound()
        self._last_attempt = time.monotonic()
        if self._closed:
            self._streams.close()


def _still_there(way: portaudio.Way, name: str | int | None) -> portaudio.Port | None:
    try:
        return portaudio.find(way, name)
    except UnknownDevice:
        return None
