"""Whether every package has a wheel for this Python and computer. If not, prints why and the cure, and exits with 3.

Whatever Python the user has must be able to run this, so it keeps to what 3.7 knows.
check_wheels.py holds these rules against the resolver.
"""

from __future__ import annotations

import platform
import re
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

UNSUPPORTED = 3
"""An exit status that a broken or missing Python does not give."""

_PROJECT = (Path(__file__).resolve().parents[1] / "pyproject.toml").read_text(encoding="utf-8")
MINORS = range(*map(int, re.findall(r'requires-python = ">=3\.(\d+),<3\.(\d+)"', _PROJECT)[0]))
MINOR_FOR_ALL = 13
"""The newest Python on every system: onnxruntime left Intel Macs and macOS 13 before it took up 3.14."""
DARWIN_OF_MACOS_13 = 22
OLDEST_GLIBC = (2, 28)


class Setup(NamedTuple):
    system: str
    processor: str
    """That Python was built for, which may be emulated."""
    minor: int
    release: tuple[int, ...] = ()
    """Darwin's on macOS, and glibc's on Linux."""
    build: str = ""
    """Anything but the usual 64-bit CPython."""


def this_setup() -> Setup:
    system, build, release = str(sys.platform), "", ""
    if sys.implementation.name != "cpython":
        build = platform.python_implementation()
    elif sys.maxsize < 2**32:
        build = "32-bit"
    elif sysconfig.get_config_var("Py_GIL_DISABLED"):
        build = "free-threaded"
    if system == "win32":  # platform.machine() gives the laptop's own, even to an emulated Python
        processor = sysconfig.get_platform().partition("win-")[2]
    else:
        processor = platform.machine()
        library, version = platform.libc_ver() if system == "linux" else ("", "")
        release = platform.release() if system == "darwin" else version if library == "glibc" else ""
    return Setup(system, processor, sys.version_info[1], tuple(map(int, re.findall(r"\d+", release))), build)


def complaint(setup: Setup) -> str | None:
    """The computer comes first, since no other Python would help there."""
    return _about_the_computer(setup) or _about_the_python(setup)


def _about_the_computer(setup: Setup) -> str | None:
    if setup.system not in ("darwin", "linux", "win32"):
        return f"Unplug Play runs on macOS, Windows and Linux, and this Python is for {setup.system}. Use one of those."
    if setup.system == "darwin" and setup.release < (DARWIN_OF_MACOS_13,):
        return "Unplug Play needs macOS 13 or newer, and this Mac's is older. Update macOS, or use another laptop."
    if setup.system == "linux" and setup.processor not in ("x86_64", "aarch64"):
        return (
            f"Unplug Play needs Linux for x86-64 or aarch64, and this one is for {setup.processor}. "
            "Install a 64-bit system if the processor is one of those, or use another laptop."
        )
    if setup.system == "linux" and setup.release < OLDEST_GLIBC:
        found = f"glibc {_dotted(setup.release)}" if setup.release else "another C library, such as musl"
        return (
            f"Unplug Play needs a Linux with glibc {_dotted(OLDEST_GLIBC)} or newer, and this one has {found}. "
            "Use a current Debian, Ubuntu or Fedora."
        )
    return None


def _about_the_python(setup: Setup) -> str | None:
    older_mac = setup.system == "darwin" and (setup.processor == "x86_64" or setup.release[0] == DARWIN_OF_MACOS_13)
    newest = MINOR_FOR_ALL if older_mac else MINORS[-1]
    if setup.build:
        trouble = f"needs the usual 64-bit Python, and this is a {setup.build} build"
    elif setup.system == "win32" and setup.processor != "amd64":
        kind = setup.processor.upper() or "MinGW"
        trouble = f"needs an x86-64 Python, which Windows 11 runs on ARM laptops too, and this one is for {kind}"
    elif not MINORS[0] <= setup.minor <= newest:
        where = " on Intel Macs and macOS 13" if older_mac else ""
        trouble = f"needs Python 3.{MINORS[0]} to 3.{newest}{where}, and this is 3.{setup.minor}"
    else:
        return None
    python = f"Python 3.{MINOR_FOR_ALL}"
    source = {
        "win32": 'from python.org, by its "Windows installer (64-bit)"',
        "darwin": f"from python.org, or by `brew install python@3.{MINOR_FOR_ALL}`",
        "linux": f"from your package manager, or by `uv python install 3.{MINOR_FOR_ALL}`",
    }[setup.system]
    return f"Unplug Play {trouble}.\nInstall {python} {source}, and run this again. Other Pythons can stay."


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    verdict = complaint(this_setup())
    if verdict:
        print(verdict)
        sys.exit(UNSUPPORTED)
