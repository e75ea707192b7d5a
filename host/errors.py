"""Failures that the user can put right. Each message names the cause and the cure."""

import errno

_NO_READER = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class BadInput(Exception):
    """A flag, file or entry that cannot be used. Exit status 2."""


class Failure(Exception):
    """Something outside the game stands in its way. Exit status 1."""


class NoOutput(Failure):
    def __init__(self, error: OSError | None = None) -> None:
        cause = f"cannot be written: {cause_of(error)}" if error and error.errno not in _NO_READER else "is closed"
        super().__init__(
            f"Standard output {cause}. Send it to a terminal, or to a file with room. To carry a game on: unplug resume"
        )


def cure_for(error: OSError) -> str:
    """A sentence on what to do about a file or folder that the system refuses."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some space."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "Get permission to use it, or name another folder in UNPLUG_HOME."
    if error.errno in (errno.ENOTDIR, errno.EEXIST, errno.EISDIR):
        return "Move away whatever has taken its place."
    return "Check the disk or device."


def cause_of(error: OSError) -> str:
    if error.errno in (errno.ENOTDIR, errno.EEXIST):
        return "There is a file where a folder should be"
    if error.errno == errno.EISDIR:
        return "There is a folder where a file should be"
    return error.strerror or str(error)
