"""Bytes as text."""

import math
from collections.abc import Sequence

from charset_normalizer import from_bytes

UNICODE = ("utf_8", "utf_16", "utf_32")
ENCODINGS = (*UNICODE, "cp1252")


def decoded(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str | None:
    """None if the bytes are valid in none of the encodings."""
    # A list is not prose, so the library's test for prose is switched off. Left on, it can read Zoë as ZoÃ«.
    best = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=list(encodings), preemptive_behaviour=False
    ).best()
    return None if best is None else str(best)
