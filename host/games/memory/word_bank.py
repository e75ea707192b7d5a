"""The built-in words that fill Memory's hat."""

import functools
from importlib import resources


@functools.cache
def word_bank(clear_voice: bool = False) -> tuple[str, ...]:
    """Everyday words that even espeak-ng says clearly, and for a `clear_voice` the rest. No two count as the same."""
    files = ("words.txt", "clear_voice_words.txt") if clear_voice else ("words.txt",)
    folder = resources.files(__package__)
    return tuple(word for name in files for word in folder.joinpath(name).read_text(encoding="utf-8").split())
