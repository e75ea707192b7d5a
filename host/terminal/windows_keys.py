"""Keys from the Windows console's own events. `msvcrt.getwch` gives an arrow key as "à" and a capital letter."""

import codecs
import contextlib
import ctypes
import os
import struct
import time
from collections.abc import Callable, Iterator

from host.display.windows_console import handle_of, kernel

_RECORD = struct.Struct("<H2xiHH2x2s4x")
"""INPUT_RECORD, read as a key's: the kind of event, whether it went down, its repeats, the key and its character."""
_KEY_EVENT = 1
_ALT_KEY = 0x12
_NO_CHARACTER = b"\0\0"
_RECORDS_AT_ONCE = 8192  # so that a pasted list comes as one burst


@contextlib.contextmanager
def keys() -> Iterator[Callable[[float], str]]:
    console = os.open("CONIN$", os.O_RDWR)
    handle = handle_of(console)
    records, count = ctypes.create_string_buffer(_RECORD.size * _RECORDS_AT_ONCE), ctypes.c_uint32()
    decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def read(wait: float) -> str:
        """Nothing only after a whole lull: a key that comes up is an event too."""
        end = time.monotonic() + wait
        while (left := end - time.monotonic()) > 0 and kernel().WaitForSingleObject(handle, int(left * 1000) + 1) == 0:
            if not kernel().ReadConsoleInputW(handle, records, _RECORDS_AT_ONCE, ctypes.pointer(count)):
                time.sleep(left)
                return "\x04"
            if pressed := decoder.decode(_characters(records.raw[: count.value * _RECORD.size])):
                return pressed
        return ""

    try:
        yield read
    finally:
        kernel().FlushConsoleInputBuffer(handle)  # or the shell would show what was left of a secret
        os.close(console)


def _characters(records: bytes) -> bytes:
    """One that is not on the keyboard, pasted or typed by its number, comes as Alt is let go."""
    return b"".join(
        character * max(repeats, 1)
        for kind, down, repeats, key, character in _RECORD.iter_unpack(records)
        if kind == _KEY_EVENT and character != _NO_CHARACTER and (down or key == _ALT_KEY)
    )
