"""The built-in words that fill Memory's hat."""

import functools
from importlib import resources


@functools.cache
def word_bank() -> tuple[str, ...]:
    """Everyday words that the default voice says clearly. No two count as the same word."""
    return tuple(resources.files(__package__).joinpath("words.txt").read_text(encoding="utf-8").split())
