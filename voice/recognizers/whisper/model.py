"""One Whisper model on CTranslate2, and the two things asked of it: what was said, and how well a text fits."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from models import ModelError
from voice.audio import Samples, silence
from voice.recognizers.whisper.spectrogram import HOP, log_mel

_MOST_FRAMES = 3000
_MARGIN_FRAMES = 100
_OPTIONS = 100
_LONGEST_PROMPT = 120
_SECONDS_PER_STEP = 0.02

Tokens = Sequence[int]


@dataclass(frozen=True)
class Step:
    """One token of a transcript, and what else it might have been."""

    token: int
    options: dict[int, float]
    """The log probabilities of the likeliest tokens, best first."""

    @property
    def fit(self) -> float:
        return self.options[self.token]


@dataclass(frozen=True)
class Transcript:
    steps: tuple[Step, ...]
    no_speech: float

    @property
    def tokens(self) -> list[int]:
        return [step.token for step in self.steps]


@dataclass(frozen=True)
class Alignment:
    fits: list[float]
    """The log probability of each token."""
    starts: list[float]
    """When each token began, in seconds."""


def _threads() -> int:
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(chosen) if chosen.isdecimal() else min(cores, 4)


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.whisper = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=_threads())
            language = ("en", "transcribe") if self.whisper.is_multilingual else ()
            self._task = [self._special(name) for name in ("startoftranscript", *language, "notimestamps")]
            self._previous = self._special("startofprev")
            self.end = self._special("endoftext")
            Window(self, silence(0.1), 1).align("", [self.encode(" a")])  # warms it up, and shows that it can align
        except Exception as error:  # the tokenizer raises nothing narrower
            raise ModelError(
                f"The Whisper model in {folder} cannot be used ({error}). Run `unplug models` to fetch it again, or "
                "give --model a CTranslate2 folder with its tokenizer.json and alignment heads."
            ) from error

    def encode(self, text: str) -> list[int]:
        # "<|" would let a player's name pass for a control token.
        return list(self.tokenizer.encode(text.replace("<|", "<"), add_special_tokens=False).ids)

    def decode(self, tokens: Tokens) -> str:
        return str(self.tokenizer.decode(list(tokens)))

    def opening(self, prompt: str) -> list[int]:
        return [self._previous, *self.encode(f" {prompt}")[-_LONGEST_PROMPT:], *self._task] if prompt else self._task

    def _special(self, name: str) -> int:
        if (token := self.tokenizer.token_to_id(f"<|{name}|>")) is None:
            raise ValueError(f"its tokenizer lacks <|{name}|>")
        return int(token)


class Window:
    """A stretch of sound before a model. The encoder's work grows with the window, so this is far short of 30 s."""

    def __init__(self, model: Model, samples: Samples, least_seconds: float) -> None:
        self.model = model
        self.samples = samples
        frames = max(round(least_seconds * 100), len(samples) // HOP + _MARGIN_FRAMES)
        # Round hundreds: few shapes keep the library's caches small, and it mistakes 160 frames for something else.
        self.frames = min(-(-frames // 100) * 100, _MOST_FRAMES)

    @cached_property
    def _encoded(self) -> ctranslate2.StorageView:
        mel = log_mel(self.samples, self.frames, self.model.whisper.n_mels)
        return self.model.whisper.encode(ctranslate2.StorageView.from_array(mel[None]))

    def transcribe(self, prompt: str, most: int, banned: Tokens = (), forced: Tokens = ()) -> Transcript:
        """The likeliest tokens that begin with `forced`: at most `most` of them, and none `banned`."""
        opening = self.model.opening(prompt)
        # The library allows half of max_length for what it generates, and counts the opening against the whole.
        result = self.model.whisper.generate(
            self._encoded,
            [[*opening, *forced]],
            beam_size=1,
            max_length=min(max(2 * most, len(opening) + most), 448),
            suppress_tokens=[-1, *banned],
            return_logits_vocab=True,
            return_no_speech_prob=True,
        )[0]
        steps = []
        for token, stored in list(zip(result.sequences_ids[0], result.logits[0], strict=False))[:most]:
            logits = np.array(stored)[: self.model.end + 1]
            logits = logits - logits.max()
            logits -= np.log(np.exp(logits).sum())
            best = np.argpartition(logits, -_OPTIONS)[-_OPTIONS:]
            best = best[np.argsort(-logits[best])]
            if token < self.model.end:
                options = dict(zip(best.tolist(), logits[best].tolist(), strict=True))
                steps.append(Step(token, options | {token: float(logits[token])}))
        return Transcript(tuple(steps), result.no_speech_prob)

    def align(self, prompt: str, texts: Sequence[Tokens]) -> list[Alignment]:
        opening = self.model.opening(prompt)[:-1]
        heard = min(max(len(self.samples) // HOP, 20), self.frames)
        alignments = []
        for tokens in texts:  # a batch is no faster, and takes more memory
            result = self.model.whisper.align(self._encoded, opening, [list(tokens)], heard)[0]
            first = dict(reversed(result.alignments))
            starts = [first.get(index, 0) * _SECONDS_PER_STEP for index in range(len(tokens))]
            alignments.append(Alignment(np.log(np.maximum(result.text_token_probs, 1e-20)).tolist(), starts))
        return alignments
