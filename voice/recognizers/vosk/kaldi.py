"""The Vosk library, kept clear of the calls that print secrets, go online or abort the process."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import vosk

import models.vosk
from models import ModelError
from voice.audio import RATE, Samples
from voice.recognizers.vosk.short_path import openable
from voice.recognizers.vosk.words import Word

_UNKNOWN_TOKENS = ("[unk]", "<UNK>", "<unk>")
_SAMPLE_BYTES = 2
_SETTLED_SECONDS = 0.15  # a word that ends nearer than this to the last sample may not be over
_REPLAY_SECONDS = 3.0
_OPEN_LIFE_SECONDS = 600  # of speech: a decoder keeps every part of the graph that it has visited


class Kaldi:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)  # any higher level prints each grammar, which is the answers
        path = openable(folder)
        try:
            self._model = vosk.Model(path)
            self._idle = [_Decoder(self._model)]
        except Exception as error:  # the library raises nothing more precise
            raise ModelError(
                f"Vosk cannot load the model in {folder}. Unpack it again, or give --model another."
            ) from error
        self._takes_grammar = models.vosk.takes_grammar(folder)
        self._unknown = [token for token in _UNKNOWN_TOKENS if self.knows(token)]
        warming = self.open_stream()  # or the first answer would wait a second longer
        warming.feed(np.random.default_rng(0).normal(0, 0.02, RATE // 2).astype(np.float32))
        warming.words()

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) > 0)

    def open_stream(self) -> Stream:
        """Open decoders are reused: a new one is several times slower until it has built its part of the graph."""
        return Stream(lambda: self._idle.pop() if self._idle else _Decoder(self._model), self._keep)

    def guided_stream(self, phrases: Sequence[str]) -> Stream | None:
        """Every word must be one that the model knows: it prints the others. None if there can be no grammar."""
        if not (self._takes_grammar and phrases):
            return None
        grammar = json.dumps([*phrases, *self._unknown], ensure_ascii=False)
        # Always a new decoder: changing the grammar of a running one can abort the process.
        return Stream(lambda: _Decoder(self._model, grammar), lambda _: None)

    def _keep(self, decoder: _Decoder) -> None:
        if decoder.seconds < _OPEN_LIFE_SECONDS and not self._idle:
            self._idle.append(decoder)


class _Decoder:
    def __init__(self, model: vosk.Model, *grammar: str) -> None:
        self._recognizer = vosk.KaldiRecognizer(model, RATE, *grammar)
        self._recognizer.SetWords(True)
        self.seconds = 0.0
        """All that it has ever been fed, which is the clock that Vosk times words on."""

    def feed(self, sound: bytes) -> None:
        self._recognizer.AcceptWaveform(sound)
        self.seconds += len(sound) / _SAMPLE_BYTES / RATE

    def finish(self, shift: float = 0.0) -> list[Word]:
        return [
            Word(word["word"], word["start"] + shift, word["end"] + shift, word["conf"])
            for word in json.loads(self._recognizer.FinalResult()).get("result", [])
            if word["word"] not in _UNKNOWN_TOKENS
        ]


class Stream:
    """One utterance through one decoder. Vosk must stop to give timed words, so what follows is joined on."""

    def __init__(self, take: Callable[[], _Decoder], give_back: Callable[[_Decoder], None]) -> None:
        self._take, self._give_back = take, give_back
        self._decoder: _Decoder | None = None
        self._sound = bytearray()
        self._words: list[Word] = []
        self._shift = 0.0

    def feed(self, samples: Samples) -> None:
        if not len(samples):
            return
        sound = (np.clip(np.nan_to_num(samples), -1, 1) * 32767).astype("<i2").tobytes()
        self._decoder = self._decoder or self._resume()
        self._decoder.feed(sound)
        self._sound += sound

    def words(self) -> list[Word]:
        if decoder := self._decoder:
            self._words += decoder.finish(self._shift)
            self._decoder = None
            self._give_back(decoder)
        return list(self._words)

    def _resume(self) -> _Decoder:
        """Goes back over whatever the last stop may have cut short."""
        now = len(self._sound) / _SAMPLE_BYTES / RATE
        self._words = [word for word in self._words if word.end <= now - _SETTLED_SECONDS]
        since = round(max(self._words[-1].end if self._words else 0.0, now - _REPLAY_SECONDS) * RATE)
        decoder = self._take()
        decoder.finish()  # it may come from an utterance that was abandoned
        self._shift = since / RATE - decoder.seconds
        if replay := bytes(self._sound[since * _SAMPLE_BYTES :]):
            decoder.feed(replay)
        return decoder

    def __del__(self) -> None:
        if self._decoder:
            self._give_back(self._decoder)
