"""Hearing a list that somebody reads out, with no idea of what is on it.

Each utterance is heard behind the entries before it, since a word is far easier among others by the same speaker. It is
then cut into entries, and each keeps its sound and all that it may have been, for `agreement` to settle later.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples, duration, silence
from voice.expectation import Expectation
from voice.grammar.tokens import Break, Token, written_words
from voice.heard import ENTRY, Guesses, Heard, Utterance
from voice.judge.candidates import is_everyday
from voice.judge.ears import Ear, Take, Trial, take_of
from voice.judge.odds import Odds
from voice.phonetics.likeness import guessed
from voice.presence import Sound, peak_level

_CONTEXT_SECONDS = 3.0
_BREATH = silence(0.1)
_LEAD_SECONDS = 0.2  # at least so much of an utterance comes before its speech
_CLIP_LEAD_SECONDS = 0.25
_CLIP_SECONDS = 0.7  # and as much again for each word
_LEAST_SECONDS_APART = 0.6  # from the start of one entry to that of the next: any closer, and they are one phrase
_TOO_FAINT_DB = 9.0  # below the reader's voice
_MOST_WORDS = 4
_WORST_FIT = -8.0


class _Piece(NamedTuple):
    words: list[Token]
    start: float
    """Seconds into the utterance."""


def hear_entries(
    careful: Ear | None,
    take: Take,
    expectation: Expectation,
    sound: Sound,
    earlier: Sequence[Utterance],
    odds: Odds,
) -> tuple[str, list[Heard]]:
    """The transcript, and its entries or else the commands in it."""
    before = [one for utterance in earlier for one in utterance.heard if one.intent == ENTRY and one.sure]
    voice = median(peak_level(one.clip) for one in before if one.clip is not None) if before else None
    if voice is not None and sound.presence.in_background and peak_level(sound.samples) < voice - _TOO_FAINT_DB:
        return "", []
    text, offset, lead = take.text if careful is None else "", 0, 0.0
    if careful:
        take, text, offset, lead = _behind(before, careful, expectation, sound.samples)
    said = text[offset:].strip(" ,")
    commands = [each.heard for each in expectation.grammar.read(said, replace(expectation, intents=())) if each.woken]
    if commands:
        return said, [replace(one, odds=0.0) for one in commands]
    pieces = _pieces(take, text, offset, lead)
    alternatives = take.alternatives(text, [piece.words[0].start for piece in pieces])
    heard = []
    for at, (piece, others) in enumerate(zip(pieces, alternatives, strict=True)):
        first, last = piece.words[0], piece.words[-1]
        [fit] = take.score([Trial(text[first.start : last.end], text[: first.start], last=False)])
        clip = _clip(sound.samples, piece, pieces[at + 1].start if at + 1 < len(pieces) else math.inf)
        level, noise, more_words = peak_level(clip), sound.presence.noise, min(len(piece.words), _MOST_WORDS) - 1
        everyday = sum(is_everyday(take, word.word) for word in piece.words) / len(piece.words)
        features = {
            "always": 1.0,
            "fit": max(fit, _WORST_FIT),
            "noise": noise,
            "in_background": sound.presence.in_background,
            "speech": sound.presence.speech,
            "no_speech": take.no_speech(),
            "first": voice is None,
            "fainter": 0.0 if voice is None else min(max(voice - level, 0.0) / _TOO_FAINT_DB, 2.0),
            "fainter_than_the_rest": min((peak_level(sound.samples) - level) / _TOO_FAINT_DB, 2.0),
            "more_words": more_words,
            "more_words_in_noise": more_words * noise,
            "everyday": everyday,
            "everyday_words": everyday * more_words,
            "made_up": guessed(text[first.start : last.end]),
            "not_alone": len(pieces) > 1,
        }
        chance = odds.of("entry", features, (piece.start, duration(clip)))
        entry = text[first.start : last.end]
        guesses = _guesses(take, entry, piece.words, fit, others)
        sure = chance >= odds.bars["sure_entry"]
        heard.append(Heard(ENTRY, {"text": entry}, sure, piece.start, clip, chance, guesses=guesses))
    return said, heard


def _behind(
    before: Sequence[Heard], ear: Ear, expectation: Expectation, samples: Samples
) -> tuple[Take, str, int, float]:
    """A take, its transcript, and where the new sound begins in each."""
    sounds, texts = [samples], list[str]()
    for one in reversed(before):
        if one.clip is None or sum(map(duration, [one.clip, *sounds[:-1]])) > _CONTEXT_SECONDS:
            break
        sounds[:0] = [one.clip, _BREATH]
        texts.insert(0, f"{one.slots['text']},")
    take, known = take_of(ear, expectation, np.concatenate(sounds)), " ".join(texts)
    text = take.transcribe([known])[0]
    words, lead = written_words(text)[len(written_words(known)) :], sum(map(duration, sounds[:-1]))
    # Whisper may lose its place, and write the earlier entries again.
    old = {word.word for word in written_words(known)}
    while len(words) > 1 and words[0].word in old and take.time(text, words[1].start) < lead + _LEAD_SECONDS:
        del words[0]
    return take, text, words[0].start if words else len(text), lead


def _pieces(take: Take, text: str, offset: int, lead: float) -> list[_Piece]:
    pieces: list[_Piece] = []
    words = [word for word in written_words(text) if word.start >= offset]
    for at, word in enumerate(words):
        if at and words[at - 1].word == word.word:
            continue  # Whisper likes to write a lone word twice
        start = max(take.time(text, word.start) - lead, 0.0) if word.after >= Break.CLAUSE else 0.0
        if pieces and start - pieces[-1].start < _LEAST_SECONDS_APART:
            pieces[-1].words.append(word)
        else:
            pieces.append(_Piece([word], start))
    return pieces


def _clip(samples: Samples, piece: _Piece, next_start: float) -> Samples:
    start = min(max(piece.start - _CLIP_LEAD_SECONDS, 0.0), max(duration(samples) - _CLIP_SECONDS, 0.0))
    end = min(piece.start + _CLIP_SECONDS * (len(piece.words) + 1), next_start)
    return samples[round(start * RATE) : round(end * RATE)]


def _guesses(take: Take, entry: str, words: Sequence[Token], fit: float, others: Guesses) -> Guesses:
    """One word of a phrase is a guess only as far as the phrase is in doubt: "cream" is not "ice cream"."""
    if len(words) == 1:
        return others or {entry.lower(): fit}
    doubt = math.log(max(1 - math.exp(fit), 1e-6) / len(words))
    parts = {word.word: doubt for word in words if not is_everyday(take, word.word)}
    rivals = {text: chance for text, chance in others.items() if text != words[0].word}
    return {entry.lower(): fit, **rivals, **parts}
