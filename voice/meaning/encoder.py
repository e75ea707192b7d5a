"""The sentence model: a text as a vector, near those of texts that mean the same."""

from pathlib import Path

import ctranslate2
import numpy as np
import numpy.typing as npt
from tokenizers import Tokenizer

_MOST_TOKENS = 64


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)

    def __call__(self, text: str) -> npt.NDArray[np.float32]:
        states = self._model.forward_batch([self._tokenizer.encode(text).ids]).last_hidden_state
        mean: npt.NDArray[np.float32] = np.array(states)[0].mean(axis=0)
        return mean / np.linalg.norm(mean)
