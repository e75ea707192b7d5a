"""A room made of a private PulseAudio server, whose microphone hears everything that is played in it."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

import numpy as np
import pytest

from voice.audio import RATE, Samples

_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--latency-msec=30"]
_PLUGIN = "libasound_module_pcm_pulse.so"
_ALSA = "pcm.!default { type pulse }\nctl.!default { type pulse }\n"


def available() -> bool:
    return all(map(shutil.which, ("pulseaudio", "pacat", "pactl"))) and any(Path("/usr/lib").glob(f"*/*/{_PLUGIN}"))


def _player(samples: Samples) -> list[str]:
    return ["pacat", "--playback", *_RAW, f"--channels={samples.shape[1] if samples.ndim > 1 else 1}"]


class VirtualRoom:
    """Use it in a `with`, and start the program under test with `env=room.env`. Skips where there is no PulseAudio.

    The program hears itself, as it would through a laptop's speaker. While nothing plays it hears exact zeros.
    """

    def __init__(self, rate: int = 48_000, channels: int = 2) -> None:
        self._format = f"rate={rate} channels={channels}"
        self._server: subprocess.Popen[bytes] | None = None
        self._clients: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        if not available():
            pytest.skip("needs pulseaudio, pulseaudio-utils and libasound2-plugins")
        self._folder = Path(tempfile.mkdtemp(prefix="room-"))  # short, because a socket's path is limited
        self._socket = self._folder / "socket"
        (self._folder / "alsa").mkdir()
        (self._folder / "alsa" / "asoundrc").write_text(_ALSA)
        self.env = {
            **os.environ,
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "XDG_CONFIG_HOME": str(self._folder),
        }
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self) -> None:
        """Start the server: after `stop`, this is the microphone being plugged in again."""
        self._socket.unlink(missing_ok=True)
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                *("-L", f"module-null-sink sink_name=room norewinds=1 {self._format}"),
                *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            ],
            env={**self.env, "HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True, timeout=30).returncode:
            assert self._server.poll() is None, "PulseAudio would not start"
            time.sleep(0.05)

    def stop(self) -> None:
        """Kill the server, and so every device in the room."""
        for process in filter(None, [*self._clients, self._server]):
            process.kill()
            process.wait()
        self._server, self._clients = None, []

    def play(self, samples: Samples) -> None:
        """A player makes this sound, which may have a column for each channel. Returns when it is over."""
        subprocess.run(_player(samples), input=samples.astype("<f4").tobytes(), env=self.env, check=True, timeout=120)

    def loop(self, samples: Samples) -> None:
        """A sound that goes round and round until the server stops."""
        player = subprocess.Popen(_player(samples), env=self.env, stdin=subprocess.PIPE, bufsize=0)
        self._clients.append(player)

        def keep_playing() -> None:
            assert player.stdin
            with contextlib.suppress(BrokenPipeError), player.stdin as pipe:
                while True:
                    pipe.write(samples.astype("<f4").tobytes())

        threading.Thread(target=keep_playing, daemon=True).start()

    @contextlib.contextmanager
    def recording(self, channels: int = 1) -> Iterator[Callable[[], Samples]]:
        """Yields a function that returns all that has sounded in the room since it was last called."""
        recorder = subprocess.Popen(
            ["pacat", "--record", *_RAW, f"--channels={channels}"], env=self.env, stdout=subprocess.PIPE
        )
        self._clients.append(recorder)
        chunks: list[bytes] = []
        began = threading.Event()

        def collect() -> None:
            assert recorder.stdout
            with recorder.stdout as pipe:
                while len(chunk := pipe.read(640)) == 640:
                    chunks.append(chunk)
                    began.set()

        def take() -> Samples:
            taken = chunks[:]
            del chunks[: len(taken)]
            sound = np.frombuffer(b"".join(taken), dtype="<f4")
            return sound if channels == 1 else sound.reshape(-1, channels)

        threading.Thread(target=collect, daemon=True).start()
        try:
            assert began.wait(30), "nothing could be recorded"
            yield take
        finally:
            recorder.kill()
            recorder.wait()
