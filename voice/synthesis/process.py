"""Our end of one worker process."""

import contextlib
import io
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import soundfile

from voice.audio import Samples, conform
from voice.synthesis import Manner, Step, UnknownVoice, VoiceFault

STOPPED = "The voice stopped unexpectedly. Try another with --voice."
HUNG = "The voice is not answering. Try another with --voice."


class VoiceProcess:
    """Starts at once, without waiting. Serves one thread at a time, and is of no use after a failed render."""

    def __init__(self, name: str | None = None, piper_model: Path | None = None) -> None:
        self.names: list[str] = []
        self.is_espeak = False
        self._ready = False
        self._refusal: Exception | None = None
        self._replies: queue.SimpleQueue[tuple[dict[str, Any], bytes]] = queue.SimpleQueue()
        settings = json.dumps({"name": name, "piper_model": piper_model and str(piper_model)})
        variables = {**os.environ, "PYTHONPATH": os.pathsep.join([*filter(None, sys.path), _package_root()])}
        variables["OMP_NUM_THREADS"] = "1"  # the other cores are the recogniser's
        try:
            self._scratch = tempfile.mkdtemp(prefix="unplug-voice-")
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "voice.synthesis.worker", self._scratch, settings],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=variables,
                # Out of reach of the terminal's Ctrl-C, on POSIX and on Windows.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise VoiceFault(f"The voice could not be started ({error}). Free some disk space or memory.") from error
        threading.Thread(target=self._collect, name="voice replies", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._refusal is None and self._child.poll() is None

    def ready(self, timeout: float) -> bool:
        """Whether it has finished starting. Raises if it never will."""
        if self._refusal:
            raise self._refusal.with_traceback(None)
        if not self._ready:
            with contextlib.suppress(queue.Empty):
                header = self._next_reply(timeout)[0]
                self.names, self.is_espeak = header["names"], header["is_espeak"]
                self._ready = True
        return self._ready

    def render(self, manner: Manner, text: str, setting: float, timeout: float) -> Samples:
        """With a system voice. `setting` is the pace, or a player's number."""
        return self.step(manner, text, setting, 0, timeout)[1]

    def step(self, manner: Manner, text: str, setting: float, number: int, timeout: float) -> tuple[Step, Samples]:
        assert self._child.stdin
        request = {"manner": manner, "text": text, "setting": setting, "number": number}
        try:
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()
            header, sound = self._next_reply(timeout)
            return Step(*header["step"]), conform(*soundfile.read(io.BytesIO(sound), dtype="float32"))
        except queue.Empty:
            raise self._give_up(VoiceFault(HUNG)) from None
        except (OSError, ValueError, soundfile.SoundFileError) as error:
            raise self._give_up(VoiceFault(STOPPED)) from error
        except KeyboardInterrupt:
            self._give_up(VoiceFault(STOPPED))  # or the late reply would answer the next request
            raise

    def close(self) -> None:
        assert self._child.stdin
        self._child.kill()
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(0.5)
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _next_reply(self, timeout: float) -> tuple[dict[str, Any], bytes]:
        header, sound = self._replies.get(timeout=max(timeout, 0))
        if "unknown" in header:
            raise self._give_up(UnknownVoice(header["unknown"]))
        if "fault" in header:
            raise self._give_up(VoiceFault(header["fault"]))
        return header, sound

    def _give_up(self, reason: Exception) -> Exception:
        self._refusal = reason
        self.close()
        return reason

    def _collect(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            for line in pipe:
                with contextlib.suppress(ValueError):  # Python's start-up hooks can print before the worker runs
                    header = json.loads(line)
                    self._replies.put((header, pipe.read(header["size"])))
        self._replies.put(({"fault": STOPPED}, b""))


def _package_root() -> str:
    return str(Path(__file__).resolve().parents[2])
