"""The Windows console, which prints escape sequences as they are until it is told to obey them."""

import contextlib
import ctypes
import functools
import importlib
from collections.abc import Iterator

_OBEYS_ESCAPES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
STDOUT, STDERR = 1, 2


@functools.cache
def kernel() -> ctypes.CDLL:
    return ctypes.CDLL("kernel32")


def handle_of(descriptor: int) -> ctypes.c_void_p:
    """Not to be kept: a descriptor that is redirected and put back has a new one."""
    return ctypes.c_void_p(importlib.import_module("msvcrt").get_osfhandle(descriptor))


@contextlib.contextmanager
def escapes_obeyed() -> Iterator[None]:
    """Enter it before rich makes a `Console`: rich looks once, and never asks for them itself."""
    before = {descriptor: mode for descriptor in (STDOUT, STDERR) if (mode := _mode(descriptor)) is not None}
    for descriptor, mode in before.items():
        kernel().SetConsoleMode(handle_of(descriptor), mode | _OBEYS_ESCAPES)  # refused by "Use legacy console"
    try:
        yield
    finally:
        for descriptor, mode in before.items():
            kernel().SetConsoleMode(handle_of(descriptor), mode)


def obeys_escapes(descriptor: int) -> bool:
    return (_mode(descriptor) or 0) & _OBEYS_ESCAPES == _OBEYS_ESCAPES


def _mode(descriptor: int) -> int | None:
    """None for anything but a console. `isatty` cannot tell, since it takes NUL for one."""
    mode = ctypes.c_uint32()
    return mode.value if kernel().GetConsoleMode(handle_of(descriptor), ctypes.pointer(mode)) else None
