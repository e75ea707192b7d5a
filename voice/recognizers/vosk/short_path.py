"""A path that Vosk can open. On Windows it hands UTF-8 to calls that expect the old code page."""

import ctypes
import sys
from pathlib import Path

from models import ModelError

_LONGEST_PATH_CHARS = 32768


def openable(folder: Path) -> str:
    """Raises ModelError if the folder has no name in plain letters."""
    path = str(folder)
    if sys.platform != "win32" or path.isascii():
        return path
    short = ctypes.create_unicode_buffer(_LONGEST_PATH_CHARS)
    # Where short names are off, this succeeds and gives the long one.
    if ctypes.CDLL("kernel32").GetShortPathNameW(path, short, len(short)) and short.value.isascii():
        return str(short.value)
    raise ModelError(
        f"Vosk cannot open {folder}: the path has letters other than A to Z, and this disk keeps no short names. "
        r"Move that folder to a place such as C:\vosk, and give --model C:\vosk."
    )
