"""The Visual C++ runtime, which the Windows wheels of ctranslate2 and onnxruntime need and do not bring."""

import ctypes
import struct
import sys

from models import ModelError

LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll")
OLDEST = (14, 40)
"""With an older one, code from a newer compiler crashes the whole process at its first lock."""

_CURE = (
    "Install the Microsoft Visual C++ Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe and try "
    "again. --typed plays without it."
)
_LONGEST_PATH_CHARS = 32768
_VERSION_MARK = struct.pack("<I", 0xFEEF04BD)  # opens VS_FIXEDFILEINFO


def require() -> None:
    """Raises `ModelError` on a Windows whose runtime is missing or too old. Call it before importing either package."""
    if sys.platform != "win32":
        return
    for name in LIBRARIES:
        try:
            version = _version(name)
        except OSError as error:
            raise ModelError(f"The speech models need {name}, which this computer lacks. {_CURE}") from error
        if version and version < OLDEST:
            raise ModelError(
                f"The speech models need {name} {OLDEST[0]}.{OLDEST[1]} or later, and this computer has "
                f"{version[0]}.{version[1]}. {_CURE}"
            )


def _version(name: str) -> tuple[int, int] | None:
    """Of the library that an import would load by that name, if its file says."""
    library, kernel, versions = ctypes.CDLL(name), ctypes.CDLL("kernel32"), ctypes.CDLL("version")
    path = ctypes.create_unicode_buffer(_LONGEST_PATH_CHARS)
    kernel.GetModuleFileNameW(ctypes.c_void_p(library._handle), path, len(path))
    resource = ctypes.create_string_buffer(versions.GetFileVersionInfoSizeW(path, None))
    versions.GetFileVersionInfoW(path, 0, len(resource), resource)
    start = resource.raw.find(_VERSION_MARK)
    if start < 0:
        return None
    minor, major = struct.unpack_from("<HH", resource, start + 8)
    return major, minor
