"""Fits the judge's odds and writes voice/judge/odds.json.

python -m bench.odds BENCHMARK WORK_FOLDER [--only answers|words|hats]

The examples are kept in WORK_FOLDER, so a change to the policy or to an answer's features needs no more listening.
Empty it after any other change to the judge or the models.
"""

import argparse
import json
import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from bench.odds import examples, hats
from bench.odds.fitting import fit_answers, fit_words
from bench.odds.policy import ALONE_BARS, BARS, ROOM_BARS, VOSK_BARS, VOSK_WEIGHTS
from bench.odds.report import report_answers, report_words
from bench.odds.scenes import Studio
from voice.judge.judge import Judge
from voice.judge.odds import TABLE, Odds
from voice.recognizers.registry import fetch_models
from voice.recognizers.whisper import WhisperRecognizer

_SHARES = 12
_RECALLS = 180
_HAT_TURNS = {"entry": 120, "careful.agreement": 120}
_MOST_WORKERS = 4


@cache
def _judge() -> WhisperRecognizer:
    return WhisperRecognizer.load()


def _weights() -> dict[str, Any]:
    return dict(json.loads(TABLE.read_bytes())["whisper"]["weights"])


def _write(weights: dict[str, Any]) -> None:
    table = {
        "whisper": {"weights": _weights() | weights, "bars": BARS},
        "whisper_alone": {"weights": {}, "bars": ALONE_BARS},
        "vosk": {"weights": VOSK_WEIGHTS, "bars": VOSK_BARS},
        "room": {"weights": {}, "bars": ROOM_BARS},
    }
    TABLE.write_text(json.dumps(table, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def _listen(benchmark: Path, part: str, share: int, path: Path) -> None:
    studio, own = Studio(benchmark), slice(share, None, _SHARES)
    judge: Judge = _judge()
    judge.odds = Odds(_weights(), BARS)
    found: list[object]
    if part == "answers":
        found = [answer for scene in studio.answers(own) for answer in examples.answers(scene, judge)]
    elif part in _HAT_TURNS:
        turns = map(hats.HatStudio(benchmark).turn, range(_HAT_TURNS[part])[own])
        each = (hats.entries(turn, judge)[0] if part == "entry" else hats.agreements(turn, judge) for turn in turns)
        found = [word for words in each for word in words]
    else:
        judge = judge if part == "careful" else Judge(judge.ears, judge.odds)
        found = [word for scene in studio.recalls(_RECALLS, own) for word in examples.words(scene, judge)]
    path.write_bytes(pickle.dumps(found))


def _examples(benchmark: Path, work: Path, part: str) -> list[Any]:
    paths = [work / f"{part}-{share}.pickle" for share in range(_SHARES)]
    with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS), get_context("spawn")) as pool:
        jobs = [pool.submit(_listen, benchmark, part, at, path) for at, path in enumerate(paths) if not path.exists()]
        for job in jobs:
            job.result()
    return [example for path in paths for example in pickle.loads(path.read_bytes())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", type=Path, help="the folder of the speech benchmark")
    parser.add_argument("work", type=Path, help="a folder for the examples")
    parser.add_argument("--only", choices=("answers", "words", "hats"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    os.environ["OMP_NUM_THREADS"] = "1"  # a process to a core is quicker than one on all of them
    fetch_models("whisper")
    if options.only in (None, "answers"):
        answers = _examples(options.benchmark, options.work, "answers")
        _write(fit_answers(answers))
        report_answers(answers)
    # What the careful model is asked about depends on the quick one's odds, so those come first.
    stages = {"words": ("quick", "careful"), "hats": tuple(_HAT_TURNS)}
    for stage in (stage for part, own in stages.items() if options.only in (None, part) for stage in own):
        words = [word for word in _examples(options.benchmark, options.work, stage) if word.question.startswith(stage)]
        _write(fit_words(words))
        report_words(words)
