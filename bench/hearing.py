"""Scores the default recogniser on the speech benchmark, and times it beside the peer.

python -m bench.hearing BENCHMARK [--seeds N N N] [--scale X] [--timed N] [--model NAME] [--whole-peer]
"""

import argparse
import contextlib
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import models.whisper
from bench.speakers import write_held_apart
from host.games.memory.word_bank import word_bank
from host.phrases.expectations import for_ask, for_recall
from host.subcommands.hear import hear
from voice.audio import read_audio
from voice.expectation import Expectation
from voice.hearing.utterances import Hearing
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import fetch_models, load_recognizer

Row = dict[str, Any]

_GUESTS = ("Amelia", "Victor", "Noor", "Patrick", "Yuki", "Frances", "Oscar", "Ingrid", "Leon", "Theresa", "Walter")
_CROWD_SAMPLE = 8
_RECALL_SAMPLE = 3


def read_rows(text: str) -> list[Row]:
    return [json.loads(line) for line in text.splitlines()]


def write_rows(path: Path, rows: Sequence[Row]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def run_script(*arguments: object) -> str:
    command = [sys.executable, "-B", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def hear_on_every_core(folder: Path, scenes: Sequence[Row], *flags: str) -> list[Row]:
    """For accuracy alone: a process to a core is quicker than one on all of them."""
    count = min(os.cpu_count() or 1, 4)
    dealt = sorted(scenes, key=lambda scene: (scene["expect"], len(scene.get("words", ())), scene.get("count", 0)))
    workers = []
    for index in range(count):
        listing = write_rows(folder / f"share{index}.jsonl", dealt[index::count])
        with listing.with_suffix(".out").open("wb") as output:
            command = [sys.executable, "-m", "host.cli", "hear", str(listing), *flags]
            workers.append(subprocess.Popen(command, stdout=output, env={**os.environ, "OMP_NUM_THREADS": "1"}))
    if {worker.wait() for worker in workers} != {0}:
        raise SystemExit("unplug hear failed")
    return [row for path in sorted(folder.glob("share*.out")) for row in read_rows(path.read_text(encoding="utf-8"))]


def _hear(listing: Path, recognizer: Recognizer) -> list[Row]:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        hear(listing, recognizer)
    return read_rows(output.getvalue())


def _seconds(recognizer: Recognizer, audio: Path, expectation: Expectation) -> float:
    samples, hearing = read_audio(audio), Hearing(recognizer)
    began = time.perf_counter()
    hearing.expect(expectation)
    utterances = hearing.feed(samples) + hearing.flush()
    if expectation.words:
        hearing.review(utterances)
    return time.perf_counter() - began


def _table(scene: Row, players: int) -> Expectation:
    """The scene's table cut down or filled up to `players`, with its author kept."""
    cards = {scene["author"]: scene["cards"][scene["author"]]} | scene["cards"] | dict.fromkeys(_GUESTS, ())
    bank = random.Random(0).sample(list(word_bank()), players)
    table = {name: [*cards[name], *bank][:players] for name in list(cards)[:players]}
    return for_ask({name: name for name in table}, table)


def _crowd_ratios(recognizer: Recognizer, folder: Path, asks: Sequence[Row], recalls: Sequence[Row]) -> None:
    small, large = (sum(_seconds(recognizer, folder / s["audio"], _table(s, size)) for s in asks) for size in (4, 12))
    print(f"ask, 12 players against 4: {large / small:.2f} times the compute")
    bank = list(word_bank())
    hat = [
        *bank,
        *(f"{first} {second}" for first, second in zip(bank * 3, bank[1:] + bank[2:] + bank[3:], strict=False)),
    ]
    small, large = (
        sum(_seconds(recognizer, folder / s["audio"], replace(for_recall(s["words"]), rivals=rivals)) for s in recalls)
        for rivals in (tuple(hat[:80]), tuple(hat[:2400]))
    )
    print(f"recall, a hat of 2,400 against 80: {large / small:.2f} times the compute")


def against_the_peer(benchmark: Path, listing: Path, recognizer: Recognizer) -> str:
    ours = median(row["seconds"] for row in _hear(listing, recognizer))
    peer = median(row["seconds"] for row in read_rows(run_script(benchmark / "baseline.py", listing, _peer_model())))
    return f"median compute: {ours:.2f} s, the peer {peer:.2f} s, ratio {ours / peer:.2f}"


def render(benchmark: Path, folder: Path, seeds: Sequence[int], *flags: object) -> list[Row]:
    """The scenes of all the seeds as one set. `flags` go to the benchmark's scenes.py."""
    pooled = dict[str, list[Row]](scenes=[], truth=[])
    for seed in seeds:
        run_script(benchmark / "scenes.py", folder, "--seed", seed, *flags)
        for name, rows in pooled.items():
            rows += read_rows((folder / f"{name}.jsonl").read_text(encoding="utf-8"))
    for name, rows in pooled.items():
        write_rows(folder / f"{name}.jsonl", rows)
    return pooled["scenes"]


def _hints(folder: Path, scenes: Sequence[Row], heard: Sequence[Row]) -> None:
    """Whether being asked again tells anything about the cards."""
    truths = {row["id"]: row["truth"] for row in read_rows((folder / "truth.jsonl").read_text(encoding="utf-8"))}
    sure = {row["id"]: any(one["sure"] for one in row["heard"]) for row in heard}
    asks = [scene["id"] for scene in scenes if "cards" in scene and truths[scene["id"]]]
    for name, is_card in (("a real card", True), ("something else", False)):
        own = [ask for ask in asks if (truths[ask][0]["card"] is not None) == is_card]
        print(f"asks for {name} that were not taken for sure: {sum(not sure[ask] for ask in own)} of {len(own)}")


def _time(benchmark: Path, folder: Path, scenes: Sequence[Row], count: int) -> None:
    recognizer = load_recognizer("whisper")
    truths = {row["id"]: row for row in read_rows((folder / "truth.jsonl").read_text(encoding="utf-8"))}
    moves = [scene for scene in scenes if truths[scene["id"]]["condition"] != "idle"]
    for kind in ("ask", "bid"):
        listing = write_rows(folder / "timed.jsonl", [scene for scene in moves if scene["expect"] == kind][:count])
        print(f"{kind}, {against_the_peer(benchmark, listing, recognizer)}")
    longest = [scene for scene in moves if len(scene.get("words", ())) == 20][:_RECALL_SAMPLE]
    waits = [row["review_seconds"] for row in _hear(write_rows(folder / "timed.jsonl", longest), recognizer)]
    print(f"end of a 20-word recall to the verdict: {', '.join(f'{wait:.2f}' for wait in waits)} s")
    asks = [scene | {"author": truths[scene["id"]]["truth"][0]["author"]} for scene in moves if "cards" in scene]
    recalls = sorted((scene for scene in moves if "words" in scene), key=lambda scene: len(scene["words"]))
    _crowd_ratios(recognizer, folder, asks[:_CROWD_SAMPLE], recalls[:2])


def _peer_model() -> Path:
    return models.whisper.ensure("base")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", type=Path, help="the folder that holds scenes.py, score.py and baseline.py")
    parser.add_argument("--seeds", "--seed", type=int, nargs="+", default=[0], help="their scenes are pooled")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the scenes and what was heard")
    parser.add_argument("--scale", type=float, default=1.0, help="more or fewer scenes")
    parser.add_argument("--timed", type=int, default=15, help="how many asks and bids to time; 0 for no timing")
    parser.add_argument("--model", help="score this model alone, such as base.en")
    parser.add_argument("--no-scores", action="store_true", help="only the timing")
    parser.add_argument("--whole-peer", action="store_true", help="score the peer too, which takes 13 minutes more")
    options = parser.parse_args()
    fetch_models("whisper")
    with tempfile.TemporaryDirectory() as scratch:
        folder, benchmark = options.keep or Path(scratch), options.benchmark
        clips = write_held_apart(benchmark, folder / "clips")
        scenes = render(benchmark, folder, options.seeds, "--clips", clips, "--scale", options.scale)
        if not options.no_scores:
            heard = hear_on_every_core(folder, scenes, *(["--model", options.model] if options.model else []))
            print(run_script(benchmark / "score.py", folder, write_rows(folder / "heard.jsonl", heard)), end="")
            _hints(folder, scenes, heard)
            strays = sum(other["sure"] for row in heard for other in row["other"])
            print(f"commands and other answers taken for sure, in all scenes: {strays}", flush=True)
        if options.whole_peer:
            peer = read_rows(run_script(benchmark / "baseline.py", folder / "scenes.jsonl", _peer_model()))
            print(
                "The peer:",
                run_script(benchmark / "score.py", folder, write_rows(folder / "peer.jsonl", peer)),
                sep="\n",
            )
        if options.timed:
            _time(benchmark, folder, scenes, options.timed)


if __name__ == "__main__":
    main()
