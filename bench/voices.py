"""How many words are understood when a voice says them one at a time.

The judge is an open Whisper transcription, with no prompt: it is never told the word, or that there is a bank.
"""

import argparse
import contextlib
import math
import random
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers

from bench import kokoro
from host.games.memory.relay import SECONDS_A_WORD
from host.games.memory.word_bank import word_bank
from models import piper, whisper
from voice.audio import RATE, Samples, silence
from voice.phonetics import same_word
from voice.recognizers.whisper.spectrogram import HOP, log_mel
from voice.synthesis.finish import polished
from voice.synthesis.speaker import NATURAL, PATIENCE, STARTING_PATIENCE, Speaker

Reader = Callable[[Sequence[str]], list[Samples]]

WINDOW = 8 * RATE // HOP
BATCH = 8
HEAD_START_SECONDS = 3.0
"""From a bid to its first word: the shortest announcement, and the gap for a correction."""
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


def read_in_time(speaker: Speaker, words: Sequence[str]) -> list[Samples]:
    """As a game asks for a list, so that there is only so long for retakes."""
    speaker.prepare_words(words)
    began, sounds = time.monotonic() + HEAD_START_SECONDS, []
    for number, word in enumerate(words):
        time.sleep(0 if speaker.is_prepared else max(0.0, began + number * SECONDS_A_WORD - time.monotonic()))
        sounds.append(speaker.render_word(word))
    return sounds


def hearings(read: Reader, judge: Judge, words: Sequence[str]) -> Iterator[tuple[str, tuple[str, float]]]:
    for start in range(0, len(words), BATCH):
        batch = words[start : start + BATCH]
        yield from zip(batch, judge.transcribe(read(batch)), strict=True)


def reader_for(options: argparse.Namespace, stack: contextlib.ExitStack) -> Reader:
    if options.kokoro:
        return lambda words: [polished(kokoro.say(f"{word}.", options.kokoro)) for word in words]
    if options.piper:
        piper.DEFAULT_VOICE, options.voice = options.piper, NATURAL
    speaker = Speaker(options.voice, patience=PATIENCE if options.in_time else 120)
    stack.enter_context(contextlib.closing(speaker)).has_started(STARTING_PATIENCE)
    return partial(read_in_time, speaker) if options.in_time else lambda words: list(map(speaker.render_word, words))


def earlier_verdicts(log: Path | None) -> dict[str, bool]:
    lines = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
    return {row[1]: row[0] == "ok" for line in lines if len(row := line.split("\t")) > 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", help="natural, or a system voice's name")
    parser.add_argument("--piper", metavar="NAME", help="try another of Piper's voices as the natural one")
    parser.add_argument("--kokoro", metavar="NAME", help="try one of Kokoro's voices, on its first take")
    parser.add_argument("--in-time", action="store_true", help="allow only the retakes that a game has time for")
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
        read = reader_for(options, stack)
        left = [word for word in words if word not in verdicts]
        for word, (transcript, probability) in hearings(read, Judge(options.model, options.threads), left):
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
