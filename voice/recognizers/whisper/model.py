"""One Whisper model with its vocabulary, and a stretch of sound before it."""

from __future__ import annotations

import json
import threading
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from tokenizers import Tokenizer

from models import ModelError
from voice.audio import Samples, silence
from voice.phonetics.spelling import NUMBERS, number_words
from voice.recognizers.whisper.network import Memory, Network
from voice.recognizers.whisper.spectrogram import HOP, log_mel
from voice.recognizers.whisper.weights import Weights

Tokens = tuple[int, ...]

_FRAMES_A_SECOND = 100
_MOST_FRAMES = 3000
_MARGIN_FRAMES = 100
_LONGEST_PROMPT_TOKENS = 120
_MULTILINGUAL_TOKENS = 51_865
_REMEMBERED_WORDS = 16_384
_LIKE_NUMBERS = {"A": "8", "Too": "2", "For": "4", "Won": "1"}  # as Whisper writes them when they stand alone

_loaded: WeakValueDictionary[Path, Model] = WeakValueDictionary()
_loading = threading.Lock()


class Model:
    def __init__(self, folder: Path) -> None:
        self.encode = lru_cache(_REMEMBERED_WORDS)(self._encode)
        self.kin = lru_cache(_REMEMBERED_WORDS)(self._kin)
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            settings = json.loads((folder / "config.json").read_bytes())
            self.network = Network(Weights(folder / "model.bin"), settings["alignment_heads"])
            language = ("en", "transcribe") if self.network.vocabulary_size >= _MULTILINGUAL_TOKENS else ()
            self.task = tuple(self._special(name) for name in ("startoftranscript", *language, "notimestamps"))
            self._previous = self._special("startofprev")
            self.end = self._special("endoftext")
            self.no_speech = self.task[-1] - 1  # its name differs from model to model
            self.unwritten = [token for token in settings["suppress_ids"] if token < self.end]
            Window(self, silence(0.1), 1).sound  # noqa: B018  # warms it up
        except Exception as error:  # the tokenizer raises nothing narrower
            raise ModelError(
                f"The Whisper model in {folder} cannot be used ({error}). Run `unplug models` to fetch it again, or "
                "give --model a CTranslate2 folder with its tokenizer.json and alignment heads."
            ) from error
        self.pauses = [self.encode(mark)[0] for mark in (",", "-")]
        self.stops = [self.encode(mark)[0] for mark in (".", "?", "!", "...")]
        self.marks = frozenset((*self.pauses, *self.stops))

    @classmethod
    def shared(cls, folder: Path) -> Model:
        """The copy that is already in memory, if there is one. Several threads may use it at once."""
        with _loading:
            _loaded[folder] = model = _loaded.get(folder) or cls(folder)
        return model

    def decode(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def opening(self, prompt: str) -> Tokens:
        before = (self._previous, *self.encode(f" {prompt}")[-_LONGEST_PROMPT_TOKENS:]) if prompt else ()
        return (*before, *self.task)

    def _encode(self, text: str) -> Tokens:
        # "<|" would let a player's name pass for a control token.
        return tuple(self._tokenizer.encode(text.replace("<|", "<"), add_special_tokens=False).ids)

    def _kin(self, token: int) -> list[int]:
        """The tokens that say the same, in order: " Seven", " seven" and " 7"."""
        piece = self.decode((token,))
        space, word = " " * piece.startswith(" "), piece.strip()
        spelled = (self.encode(space + spelling) for spelling in spellings(word) if word.isalnum())
        return sorted({token, *(tokens[0] for tokens in spelled if len(tokens) == 1)})

    def _special(self, name: str) -> int:
        if (token := self._tokenizer.token_to_id(f"<|{name}|>")) is None:
            raise ValueError(f"its tokenizer lacks <|{name}|>")
        return int(token)


@lru_cache(_REMEMBERED_WORDS)
def spellings(word: str) -> tuple[str, ...]:
    """The ways in which Whisper writes a word, with the given one first."""
    digits = str(NUMBERS.get(word.lower(), word))
    if not (digits.isascii() and digits.isdecimal() and len(digits) <= 2):
        return tuple(dict.fromkeys((word, word.lower(), word[:1].upper() + word[1:])))
    name, alike = number_words(int(digits)), (other for other, number in _LIKE_NUMBERS.items() if number == digits)
    return tuple(dict.fromkeys((word, digits, name, name.capitalize(), *alike)))


class Window:
    """The encoder's work grows with the window, so this is far short of Whisper's usual 30 s."""

    def __init__(self, model: Model, samples: Samples, least_seconds: float) -> None:
        self.model = model
        self.samples = samples
        frames = max(round(least_seconds * _FRAMES_A_SECOND), len(samples) // HOP + _MARGIN_FRAMES)
        self.frames = min(frames + frames % 2, _MOST_FRAMES)

    @cached_property
    def sound(self) -> list[Memory]:
        network = self.model.network
        return network.encode(log_mel(self.samples, self.frames, network.bands))
