"""Hearing a list that somebody reads out, with no idea of what is on it.

The quick model hears each burst of the voice at once, which is enough to count by. The careful model later studies them
end to end, since a word is far easier among others by the same speaker. Each entry keeps its sound and all that it may
have been, for `agreement` to settle.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from voice.audio import RATE, duration, silence
from voice.bursts import Burst, bursts, peak_level
from voice.expectation import Expectation
from voice.grammar.tokens import Break, Token, written_words
from voice.heard import ENTRY, Guesses, Heard, Utterance
from voice.judge.candidates import is_everyday
from voice.judge.ears import Ear, Take, Trial, take_of
from voice.judge.odds import Odds
from voice.presence import Sound

_BREATH = silence(0.2)
_MARGINS_SECONDS = 0.25, 0.3  # before and after a burst, for its soft sounds
_LEAST_SECONDS_APART = 0.6  # from the start of one entry to that of the next: any closer, and they are one phrase
_TOO_FAINT_DB = 10.0  # below the reader's voice
_PLAINLY_NEAR_DB = 14.0  # above the room: a reader who has turned away is fainter, but still no part of the crowd
_A_WORD_SECONDS = 0.3
# Beyond these, more of a feature tells nothing.
_MOST_WORDS = 4
_WORST_FIT = -8.0


def hear_entries(
    ear: Ear, expectation: Expectation, sound: Sound, earlier: Sequence[Utterance], odds: Odds
) -> tuple[str, list[Heard]]:
    """The transcript, and its entries or else the commands in it."""
    clips = [one.clip for each in earlier for one in each.heard if one.intent == ENTRY and one.sure]
    levels = [peak_level(clip) for clip in clips if clip is not None]
    voice, texts, heard = median(levels) if levels else None, [], list[Heard]()
    for burst in bursts(sound.samples, sound.presence.prominence):
        if voice is None or burst.level > voice - _TOO_FAINT_DB or sound.presence.prominence > _PLAINLY_NEAR_DB:
            start = max(burst.start - _MARGINS_SECONDS[0], 0.0)
            cut = Sound(
                sound.samples[round(start * RATE) : round((burst.end + _MARGINS_SECONDS[1]) * RATE)], sound.presence
            )
            take = take_of(ear, expectation, cut.samples)
            texts.append(take.text.strip())
            fainter = (peak_level(sound.samples) if voice is None else voice) - burst.level
            known = {"first": voice is None, "fainter": max(fainter, 0.0) / _TOO_FAINT_DB}
            heard += [replace(one, start=burst.start + one.start) for one in _entries(take, cut, burst, known, odds)]
    said = " ".join(texts)
    commands = [each.heard for each in expectation.grammar.read(said, replace(expectation, intents=())) if each.woken]
    return said, [replace(one, odds=0.0) for one in commands] or heard


def study(ear: Ear, expectation: Expectation, entries: Sequence[Heard]) -> list[Heard]:
    """The same entries, as they sound in one another's company. One that this ear passes over stays as it was."""
    sounds = [np.concatenate([one.clip, _BREATH]) for one in entries if one.clip is not None]
    take = take_of(ear, expectation, np.concatenate(sounds))
    shares = _shared_out(take, np.cumsum([0.0, *map(duration, sounds)]).tolist())
    guesses = iter(_guesses(take, [words for words in shares if words]))
    return [
        replace(one, slots={"text": _text(take, words)}, guesses=next(guesses)) if words else one
        for one, words in zip(entries, shares, strict=True)
    ]


def _entries(take: Take, sound: Sound, burst: Burst, known: dict[str, float], odds: Odds) -> Iterator[Heard]:
    pieces, starts = _pieces(take)
    ends, noise = [*starts[1:], sound.seconds], sound.presence.noise
    for words, start, end, guesses in zip(pieces, starts, ends, _guesses(take, pieces), strict=False):
        more_words = min(len(words), _MOST_WORDS) - 1
        features = known | {
            "always": 1.0,
            "fit": max([*guesses.values(), _WORST_FIT]),
            "noise": noise,
            "fainter_in_noise": known["fainter"] * noise,
            "in_background": sound.presence.in_background,
            "speech": sound.presence.speech,
            "no_speech": take.no_speech(),
            "brief": max(1 - (burst.end - burst.start) / _A_WORD_SECONDS, 0.0),
            "more_words": more_words,
            "more_words_in_noise": more_words * noise,
            "everyday_in_noise": noise * sum(is_everyday(take, word.word) for word in words) / len(words),
            "follows_in_noise": bool(start) * noise,
        }
        chance = odds.of("entry", features)
        clip = sound.samples[round(max(start - _MARGINS_SECONDS[0] / 2, 0) * RATE) : round(end * RATE)]
        slots = {"text": _text(take, words)}
        yield Heard(ENTRY, slots, chance >= odds.bars["sure_entry"], start, clip, chance, guesses=guesses)


def _words(take: Take) -> list[Token]:
    """Whisper likes to write a lone word twice, and even to make an idiom of that: "door to door"."""
    kept: list[Token] = []
    for word in written_words(take.text):
        in_one_breath = len(kept) > 1 and max(word.after, kept[-1].after) < Break.CLAUSE
        if in_one_breath and kept[-2].word == word.word and is_everyday(take, kept[-1].word):
            kept.pop()
        elif not kept or kept[-1].word != word.word:
            kept.append(word)
    return kept


def _text(take: Take, words: Sequence[Token]) -> str:
    """With the mark of a word that was broken off."""
    rest = take.text[words[-1].end :]
    return take.text[words[0].start : words[-1].end] + "-" * rest.startswith(("-", "—"))


def _pieces(take: Take) -> tuple[list[list[Token]], list[float]]:
    """The words of each entry in a burst, and when it begins."""
    pieces: list[list[Token]] = []
    starts: list[float] = []
    for word in _words(take):
        start = take.time(take.text, word.start) if pieces and word.after >= Break.CLAUSE else 0.0
        if pieces and start - max(starts[-1], _MARGINS_SECONDS[0]) < _LEAST_SECONDS_APART:
            pieces[-1].append(word)
        else:
            pieces.append([word])
            starts.append(start)
    return pieces, starts


def _shared_out(take: Take, edges: Sequence[float]) -> list[list[Token]]:
    """The words that lie between each two edges. The commas tell, if there are as many as there should be."""
    words, count = _words(take), len(edges) - 1
    shares: list[list[Token]] = [[] for _ in range(count)]
    places = np.cumsum([word.after >= Break.CLAUSE for word in words]) - 1
    if len(words) == count:
        places = np.arange(count)
    elif not words or places[-1] != count - 1:
        times = np.array([*(take.time(take.text, word.start) for word in words), edges[-1]])
        overlaps = np.minimum(times[1:, None], edges[1:]) - np.maximum(times[:-1, None], edges[:-1])
        places = overlaps.argmax(axis=1)
    for word, place in zip(words, places, strict=True):
        shares[place].append(word)
    return shares


def _guesses(take: Take, pieces: Sequence[Sequence[Token]]) -> list[Guesses]:
    """One word of a phrase is a guess only as far as the phrase is in doubt: "cream" is not "ice cream"."""
    text, result = take.text, list[Guesses]()
    entries = [text[words[0].start : words[-1].end] for words in pieces]
    fits = take.score(
        [Trial(entry, text[: words[0].start], last=False) for entry, words in zip(entries, pieces, strict=True)]
    )
    alternatives = take.alternatives(text, [words[0].start for words in pieces])
    for entry, words, fit, others in zip(entries, pieces, fits, alternatives, strict=True):
        if len(words) == 1:
            result.append(others or {entry.lower(): fit})
            continue
        doubt = math.log(max(1 - math.exp(fit), 1e-6) / len(words))
        parts = {word.word: doubt for word in words if not is_everyday(take, word.word)}
        rivals = {other: chance for other, chance in others.items() if other != words[0].word}
        result.append({entry.lower(): fit, **dict(sorted((rivals | parts).items(), key=lambda each: -each[1]))})
    return result
