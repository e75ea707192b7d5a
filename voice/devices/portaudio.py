"""Finding and opening devices with PortAudio, and what can go wrong there."""

import atexit
import contextlib
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from voice.audio import RATE

Way = Literal["input", "output"]
WAYS: tuple[Way, Way] = ("input", "output")

BUFFER = 0.1
"""Seconds that a callback may be late, on a computer that is busy recognising, before sound is lost."""

_NOUNS = {"input": "microphone", "output": "speaker"}
_streams: weakref.WeakSet[Any] = weakref.WeakSet()


class DeviceFault(Exception):
    """A sound device cannot be used. The message names the cause and the cure."""


class NoMicrophone(DeviceFault):
    """There is no microphone that opens, or no PortAudio to reach one."""


class UnknownDevice(DeviceFault):
    """The device that was asked for is not there. The message lists those that are."""


@dataclass(frozen=True)
class Port:
    """One direction of one device."""

    way: Way
    number: int
    name: str
    rate: int
    channels: int
    default: bool


def ports(way: Way) -> list[Port]:
    sounddevice = _library()
    default = sounddevice.default.device[way]
    return [
        Port(way, number, device["name"], round(device["default_samplerate"]), channels, number == default)
        for number, device in enumerate(sounddevice.query_devices())
        if (channels := device[f"max_{way}_channels"])
    ]


def find(way: Way, wanted: str | int | None) -> Port | None:
    """By number, name or part of a name. With nothing wanted: the default, or None where there is no such device."""
    present = ports(way)
    if wanted is None:
        return next((port for port in present if port.default), next(iter(present), None))
    text = str(wanted).strip().casefold()
    found = [port for port in present if text in (str(port.number), port.name.strip().casefold())]
    if not found and text and not text.isdecimal():
        found = [port for port in present if text in _without_card(port.name)]
        found = found or [port for port in present if _without_card(text) == _without_card(port.name)]
        found = found or [port for port in present if text in port.name.casefold()]
    if found:
        return found[0]
    listing = "; ".join(f"{port.number}: {port.name}" for port in present)
    cure = f"Give --{way}-device one of these: {listing}." if present else f"Plug one in, or leave out --{way}-device."
    raise UnknownDevice(f"There is no {_NOUNS[way]} called {str(wanted)!r}. {cure}")


def open_stream(port: Port, callback: Callable[..., None]) -> Any:
    """A stream that is not yet started: at the device's own rate, and in mono where it allows that.

    CoreAudio takes the device's fixed latency, in frames at its own rate, out of the frames that are asked for. At
    16 kHz that would leave a MacBook's microphone 7 ms of its BUFFER.
    """
    sounddevice = _library()
    kind = sounddevice.InputStream if port.way == "input" else sounddevice.OutputStream
    refusal = None
    for rate in dict.fromkeys((port.rate, 48_000, 44_100, RATE)):
        for channels in dict.fromkeys((1, min(2, port.channels), port.channels)):
            try:
                stream = kind(rate, rate // 50, port.number, channels, "float32", BUFFER, callback=callback)
            except sounddevice.PortAudioError as error:
                refusal = error
            else:
                _streams.add(stream)
                return stream
    raise _refused(port, refusal)


def start(port: Port, stream: Any) -> None:
    try:
        stream.start()
    except _library().PortAudioError as error:
        raise _refused(port, error) from error


def rescan() -> None:
    """PortAudio lists devices only as it starts, and starting it again would break any stream that is open."""
    loaded = "sounddevice" in sys.modules
    sounddevice = _library()
    if loaded and all(stream.closed for stream in _streams):
        with contextlib.suppress(sounddevice.PortAudioError):
            sounddevice._terminate()
        try:
            sounddevice._initialize()
        except sounddevice.PortAudioError as error:
            raise _no_sound_system(error) from error


def abandon() -> None:
    """PortAudio has hung: do not let its clean-up hang our exit as well."""
    if sounddevice := sys.modules.get("sounddevice"):
        atexit.unregister(getattr(sounddevice, "_exit_handler", abandon))


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """ALSA writes its complaints straight to the terminal, over the game's screen."""
    if sys.platform != "linux":
        yield
        return
    terminal, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
        os.close(nowhere)


def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise NoMicrophone(
            "PortAudio, the library that reaches the microphone, is missing. "
            "Install it (Debian and Ubuntu: sudo apt install libportaudio2)."
        ) from error
    except Exception as error:  # PortAudioError, which cannot be named while the import fails
        raise _no_sound_system(error) from error
    return sounddevice


def _no_sound_system(error: Exception) -> NoMicrophone:
    return NoMicrophone(f"The sound system would not start ({error}). Restart it, or restart the computer.")


def _refused(port: Port, error: Exception | None) -> DeviceFault:
    return (NoMicrophone if port.way == "input" else DeviceFault)(
        f"The {_NOUNS[port.way]} {port.name!r} would not open ({error}). Close any program that is using it, "
        f"check that this terminal is allowed to use it, or choose another with --{port.way}-device."
    )


def _without_card(name: str) -> str:
    """ALSA puts the card's number in its name, and that changes on a replug."""
    return re.sub(r"\s*\(hw:\d+,\d+\)", "", name.casefold())
