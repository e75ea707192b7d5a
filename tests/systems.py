"""Marks for tests that need what only some systems have. None of them skips anything on Linux."""

import shutil
import sys

import pytest


def _needs(met, reason):
    return pytest.mark.skipif(sys.platform != "linux" and not met, reason=f"needs {reason}")


def linux(reason):
    return _needs(False, f"Linux, for {reason}")


def posix(reason):
    return _needs(sys.platform != "win32", f"macOS or Linux, for {reason}")


def program(name, reason):
    return _needs(shutil.which(name), f"{name}, for {reason}")


def skip_without(need):
    """For a helper that many tests call."""
    if need.args[0]:
        pytest.skip(need.kwargs["reason"])


flite = program("flite", "the players' voices that its verdicts were set by")
espeak_as_host = linux("a system voice that is espeak-ng")
terminal = posix("a pseudo-terminal")
file_modes = posix("file modes: Windows keeps a user's folder private by its own means")
kill_9 = posix("the exit status and broken pipe by which the crash benches know a killed process")
