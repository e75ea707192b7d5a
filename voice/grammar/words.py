"""Listed words, found among other talk."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice.grammar.tokens import Break, written_words
from voice.phonetics.matching import counts_as
from voice.phonetics.spelling import plain_words


@dataclass(frozen=True)
class Found:
    entry: str
    start: int
    end: int
    """Offsets in the text."""


def find_words(text: str, entries: Sequence[str]) -> list[Found]:
    """Every mention of an entry, in order. The longest wins: "ice cream" is not also cream."""
    words = written_words(text)
    longest = max((len(plain_words(entry)) for entry in entries), default=0) + 2
    found: list[Found] = []
    at = 0
    while entries and at < len(words):
        for end in range(min(at + longest, len(words)), at, -1):
            said = text[words[at].start : words[end - 1].end]
            # Across punctuation only a phrase can carry on: "car, pet" is no carpet.
            broken = any(word.after > Break.SPACE for word in words[at + 1 : end])
            fits = [e for e in entries if (not broken or len(plain_words(e)) >= end - at) and counts_as(said, e)]
            if fits:
                exact = [entry for entry in fits if plain_words(entry) == plain_words(said)]
                entry = (exact or fits)[0]
                if end - at > 1 and any(earlier.entry == entry for earlier in found):
                    continue  # said already, so its parts may be entries of their own
                found.append(Found(entry, words[at].start, words[end - 1].end))
                at = end - 1
                break
        at += 1
    return found
