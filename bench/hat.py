"""Scores Memory with a real hat on the speech benchmark.

python -m bench.hat BENCHMARK [--seeds N N N] [--scale X]
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from bench.hearing import Row, hear_on_every_core, read_rows, render, run_script, write_rows
from voice.recognizers.registry import fetch_models


def _beyond_the_score(folder: Path, heard: Sequence[Row]) -> None:
    """Whatever is not credited goes to the reader, so the benchmark's `found` is always all. This tells more."""
    truths = {row["id"]: row for row in read_rows((folder / "truth.jsonl").read_text(encoding="utf-8"))}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for row in heard:
        truth, slips = truths[row["id"]], len(row["heard"])
        said = [row["heard"][place] for place in truth["truth"]]
        tallies[truth["condition"]].update(
            turns=1,
            said=len(said),
            traced=sum(one["trace"] for one in said),
            short=row["counted"] < slips,
            over=row["counted"] > slips,
            whole=len(said) == slips,
            unasked=len(said) == slips and all(one["sure"] for one in said),
        )
    for condition, tally in sorted(tallies.items()):
        print(
            f"{condition}: {tally['traced'] / tally['said']:.1%} of the said words left a trace;",
            f"of {tally['turns']} readings, {tally['short']} were counted short and {tally['over']} over;",
            f"of {tally['whole']} whole recalls, {tally['unasked']} won with no question",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", type=Path, help="the folder that holds scenes.py and score.py")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0], help="their scenes are pooled")
    parser.add_argument("--scale", type=float, default=1.0, help="more or fewer scenes")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the scenes and what was heard")
    options = parser.parse_args()
    fetch_models("whisper")
    with tempfile.TemporaryDirectory() as scratch:
        folder, benchmark = options.keep or Path(scratch), options.benchmark
        heard = hear_on_every_core(
            folder, render(benchmark, folder, options.seeds, "--set", "hat", "--scale", options.scale)
        )
        print(run_script(benchmark / "score.py", folder, write_rows(folder / "heard.jsonl", heard)), end="")
        _beyond_the_score(folder, heard)


if __name__ == "__main__":
    main()
