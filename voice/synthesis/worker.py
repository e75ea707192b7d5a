"""The worker process: a JSON request a line on stdin; on stdout, a JSON line and the sound file that it announces."""

import json
import os
import queue
import shutil
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from voice.synthesis import Step, UnknownVoice, VoiceFault
from voice.synthesis.system import SystemVoice

if TYPE_CHECKING:
    from voice.synthesis.natural import NaturalVoice


def main(scratch: Path, settings: dict[str, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _take_pipes()
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests, scratch), daemon=True).start()
    try:
        voice = _load(settings, scratch)
        voice.sentence("Hi.", 1.0)  # ready means that it has really spoken
        _reply(outgoing, {"names": voice.names(), "is_espeak": isinstance(voice, SystemVoice) and voice.is_espeak})
        while True:
            request = json.loads(requests.get())
            if isinstance(voice, SystemVoice):
                step, sound = Step(), getattr(voice, request["manner"])(request["text"], request["setting"])
            else:
                step, sound = voice.step(request["manner"], request["text"], request["setting"], request["number"])
            _reply(outgoing, {"step": step}, sound)
    except UnknownVoice as error:
        _reply(outgoing, {"unknown": str(error)})
    except VoiceFault as error:
        _reply(outgoing, {"fault": str(error)})
    except Exception as error:  # only its kind is told: the message might quote a secret word
        _reply(outgoing, {"fault": f"The voice failed ({type(error).__name__}). Try another with --voice."})
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _load(settings: dict[str, Any], scratch: Path) -> "SystemVoice | NaturalVoice":
    if settings["piper_model"] is None:
        return SystemVoice(settings["name"], scratch)
    from voice.synthesis.natural import NaturalVoice

    return NaturalVoice(Path(settings["piper_model"]))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes for ourselves, so that whatever a synthesiser prints goes nowhere."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(incoming: BinaryIO, requests: queue.SimpleQueue[bytes], scratch: Path) -> None:
    """The pipe closes however the parent ends, and then so do we, even from inside a hung synthesiser."""
    for line in incoming:
        requests.put(line)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _reply(outgoing: BinaryIO, header: dict[str, Any], sound: bytes = b"") -> None:
    outgoing.write(json.dumps({**header, "size": len(sound)}).encode() + b"\n" + sound)
    outgoing.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
    os._exit(1)  # an orderly exit would wait on the listening thread's pipe
