"""Where in a stretch of sound the listed words may be.

The transcript is open. An entry that it lacks is then tried in the place of the word that it most likely was.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from voice.expectation import Expectation
from voice.grammar.tokens import Break, written_words
from voice.grammar.words import find_words
from voice.phonetics.likeness import distance
from voice.phonetics.matching import counts_as
from voice.phonetics.saying import as_transcribed, entry_aloud
from voice.recognizers.whisper.model import Window
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.priming import sample_words

_UNLIKE = 0.55  # a distance in sound beyond which one word is not another misheard


@dataclass(frozen=True)
class Candidate:
    entry: str
    start: int
    end: int
    """Its place in the transcript."""
    fit: float
    """The log probability that the model gives it there."""
    rival_fit: float
    """The same for what the transcript has there."""
    distance: float
    """How unlike the two sound."""
    rarity: float
    written: bool = False
    """The transcript has it."""
    claimed: bool = False
    """The transcript has another entry there."""


def list_passage(window: Window, expectation: Expectation) -> Passage:
    samples = sample_words(expectation)
    # In noise Whisper would rather repeat its prompt than guess.
    spellings = [window.model.encode(f" {word}") for word in samples]
    banned = [tokens[0] for tokens in spellings if len(tokens) == 1]
    return Passage(window, f"Random words: {', '.join(samples)},", banned)


def written(passage: Passage, expectation: Expectation) -> list[Candidate]:
    candidates = []
    for found in find_words(passage.text, expectation.words):
        fit = passage.fit(found.start, found.end)
        candidates.append(
            Candidate(
                found.entry, found.start, found.end, fit, fit, 0.0, passage.rarity(as_transcribed(found.entry)), True
            )
        )
    return candidates


def unwritten(
    passage: Passage, entries: Collection[str], taken: list[Candidate], most: int, least: float
) -> list[Candidate]:
    """Tries the `most` promising of `entries`, where the promise is a rough log probability of at `least`."""
    hopes = [max(ways) for entry in entries if (ways := list(_hopes(passage, entry, taken)))]
    candidates = []
    for hope, entry, spelling, start, end in sorted(hopes, reverse=True)[:most]:
        if hope >= least:
            apart = distance(passage.text[start:end], as_transcribed(entry))
            fit = passage.fit_instead(start, end, spelling)
            rival_fit, claimed = passage.fit(start, end), _claimed(start, taken)
            candidates.append(
                Candidate(
                    entry, start, end, fit, rival_fit, apart, passage.rarity(as_transcribed(entry)), claimed=claimed
                )
            )
    return candidates


def _claimed(offset: int, taken: list[Candidate]) -> bool:
    return any(other.start <= offset < other.end for other in taken)


def _hopes(passage: Passage, entry: str, taken: list[Candidate]) -> Iterator[tuple[float, str, str, int, int]]:
    text, words = passage.text, written_words(passage.text)
    bare, aloud = as_transcribed(entry), entry_aloud(entry)
    for index, word in enumerate(words):
        spellings = [
            bare,
            *([aloud] if aloud[:2] != bare[:2] else ()),  # only their beginnings are compared
            *(option.strip() for option, _ in passage.options(word.start, 20) if counts_as(option, entry)),
        ]
        opening, spelling = max(passage.opening(word.start, spelling) for spelling in spellings)
        claimed = _claimed(word.start, taken)
        for last in words[index : index + len(aloud.split()) + 2]:
            if last is not word and last.after is Break.SENTENCE:
                break
            apart = distance(text[word.start : last.end], bare)
            if last is word or apart < _UNLIKE:
                yield opening - 12 * (apart - 0.35) - 3 * claimed, entry, spelling, word.start, last.end
        if claimed and opening > -5:  # perhaps the transcript skipped it
            yield opening - 2, entry, spelling, word.start, word.start
