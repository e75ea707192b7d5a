"""Names and entries as players give them, made into plain text that can be shown and said."""

import re
import unicodedata

from host.errors import BadInput
from voice.phonetics import sayable

MAX_ENTRY_LENGTH = 60
MAX_NAME_LENGTH = 40
MAX_FILE_BYTES = 1_000_000
MAX_ENTRIES = 10_000

_TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ´`′", "'") | dict.fromkeys("“”„‟", '"'))
_INVISIBLE = ("Cc", "Cf", "Cs", "Co")  # controls, direction marks and joiners, broken pairs, private symbols
_QUOTED_LENGTH = 30


def clean_entry(text: str) -> str:
    """A Memory word or one half of a couple."""
    return _checked(text, "An entry", MAX_ENTRY_LENGTH)


def clean_name(text: str) -> str:
    return _checked(text, "A name", MAX_NAME_LENGTH)


def plain(text: str) -> str:
    """One line with nothing that a terminal would obey. Markup is left as it is: it is only text."""
    text = _TERMINAL_CODE.sub("", text).translate(_STRAIGHT_QUOTES)
    visible = "".join(letter for letter in text if letter.isspace() or unicodedata.category(letter) not in _INVISIBLE)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def quoted(text: str) -> str:
    """A player's text, fit to stand in a message."""
    text = plain(text)
    return f'"{text}"' if len(text) <= _QUOTED_LENGTH else f'"{text[:_QUOTED_LENGTH]}..."'


def _checked(text: str, what: str, limit: int) -> str:
    text = plain(text)
    if not text:
        raise BadInput(f"{what} cannot be empty.")
    if len(text) > limit:
        raise BadInput(f"{quoted(text)} is too long. {what} can have at most {limit} characters.")
    if not sayable(text):
        raise BadInput(f"{quoted(text)} cannot be said aloud. Spell it out in English letters or digits.")
    return text
