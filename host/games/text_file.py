"""From a path to lines of text, or a refusal that says where and why."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from host.decoding import decoded
from host.errors import BadInput
from host.players.clean_text import MAX_FILE_BYTES, plain

_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")  # Office and iWork, old Office
_BINARY = re.compile(r"[\x00-\x06\x10-\x19]")
_CURE = "Save or export it as plain text or CSV (UTF-8)."


def read_lines(path: Path) -> list[str]:
    data = _read(path)
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(path, f"This is a spreadsheet or a formatted document. {_CURE}")
    text = decoded(data)
    if text is None or _BINARY.search(text):
        raise refusal(path, f"This is not a text file, or its encoding is unknown. {_CURE}")
    return ["" if line.startswith("```") else line for line in text.splitlines()]  # copied from a chat


def refusal(path: Path, cause: str, line: int | None = None) -> BadInput:
    return BadInput(f"{plain(str(path))}{f', line {line}' if line else ''}: {cause}")


@contextlib.contextmanager
def at_line(path: Path, line: int) -> Iterator[None]:
    """Adds the place to any refusal."""
    try:
        yield
    except BadInput as error:
        raise refusal(path, str(error), line) from error


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise refusal(path, "This is a folder. Name a text or CSV file.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise refusal(path, "There is no such file. Check its name and folder.") from error
    except OSError as error:
        raise refusal(path, f"It cannot be read ({error.strerror}). Check its name and permissions.") from error
    if len(data) > MAX_FILE_BYTES and not data.startswith(_DOCUMENT_SIGNATURES):
        raise refusal(path, f"It is larger than the limit of {MAX_FILE_BYTES / 1e6:g} MB. Use a shorter list.")
    return data
