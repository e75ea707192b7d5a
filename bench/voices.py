"""How many of the bank's words are understood when a voice says them one at a time.

The judge is an open Whisper transcription, with no prompt: it is never told the word, or that there is a bank.
"""

import argparse
import contextlib
import math
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers

from host.games.memory.word_bank import word_bank
from models import whisper
from voice.audio import RATE, Samples, silence
from voice.phonetics import same_word
from voice.recognizers.whisper.spectrogram import HOP, log_mel
from voice.synthesis.speaker import Speaker

WINDOW = 8 * RATE // HOP
BATCH = 8
BANK = Path(__file__).parents[1] / "host" / "games" / "memory" / "words.txt"
OPENING = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")


class Judge:
    def __init__(self, model: str, threads: int) -> None:
        folder = whisper.ensure(model)
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))

    def transcribe(self, clips: Sequence[Samples]) -> list[tuple[str, float]]:
        """Each clip's text, and the probability that the judge gives it."""
        features = np.stack([log_mel(np.concatenate([silence(0.3), c]), WINDOW, self._model.n_mels) for c in clips])
        opening = [self._tokenizer.token_to_id(token) for token in OPENING]
        results = self._model.generate(
            ctranslate2.StorageView.from_array(features),
            [opening] * len(clips),
            beam_size=1,
            max_length=16,
            length_penalty=0,
            return_scores=True,
        )
        return [(self._tokenizer.decode(each.sequences_ids[0]).strip(), math.exp(each.scores[0])) for each in results]


def understood(word: str, transcript: str) -> bool:
    """By the game's own rule. Whisper repeats itself on short input, so saying the same again is no mistake."""
    first = re.split(r"[.!?]", transcript)[0]
    return same_word(" ".join(dict.fromkeys(first.lower().replace(",", " ").split())), word)


def hearings(speaker: Speaker, judge: Judge, words: Sequence[str]) -> Iterator[tuple[str, tuple[str, float]]]:
    for start in range(0, len(words), BATCH):
        batch = words[start : start + BATCH]
        yield from zip(batch, judge.transcribe([speaker.render_word(word) for word in batch]), strict=True)


def earlier_verdicts(log: Path | None) -> dict[str, bool]:
    lines = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
    return {row[1]: row[0] == "ok" for line in lines if len(row := line.split("\t")) > 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", help="natural, or a system voice's name")
    parser.add_argument("--model", default="small", help="the judge")
    parser.add_argument("--words", type=Path, help="a word a line, in place of the bank")
    parser.add_argument("--sample", type=int, help="this many words, drawn with --seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--log", type=Path, help="keep each result here, and skip the words that it already has")
    parser.add_argument("--prune", action="store_true", help="take the missed words out of the bank")
    options = parser.parse_args()

    words = options.words.read_text(encoding="utf-8").split() if options.words else list(word_bank())
    if options.sample:
        words = random.Random(options.seed).sample(words, min(options.sample, len(words)))
    verdicts = earlier_verdicts(options.log)
    with contextlib.ExitStack() as stack:
        log = stack.enter_context(options.log.open("a", encoding="utf-8")) if options.log else sys.stdout
        speaker = stack.enter_context(contextlib.closing(Speaker(options.voice, patience=120)))
        left = [word for word in words if word not in verdicts]
        for word, (transcript, probability) in hearings(speaker, Judge(options.model, options.threads), left):
            verdicts[word] = understood(word, transcript)
            print(
                "ok" if verdicts[word] else "MISSED",
                word,
                transcript,
                f"{probability:.3f}",
                sep="\t",
                file=log,
                flush=True,
            )
    right = sum(verdicts[word] for word in words)
    print(f"{right} of {len(words)} understood ({right / len(words):.1%})")
    if options.prune:
        BANK.write_text("".join(f"{word}\n" for word in word_bank() if verdicts.get(word, True)), encoding="utf-8")


if __name__ == "__main__":
    main()
