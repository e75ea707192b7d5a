"""The processor time that `unplug resume` takes to reopen a long game of Memory and reach its first question.

python -m bench.resume [TURNS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.process import COMMAND, ROOT

_RUNS = 5
_NEW_GAME = ("memory", "--players", "Ann,Bob,Cy,Dee,Ed,Flo,Gus,Hal,Ivy,Jo", "--distraction", "0", "--rounds", "100")
_TURN = "5\nI give up\n"


def processor_seconds(home: Path, *arguments: str, lines: str = "") -> float:
    before, environment = os.times(), os.environ | {"UNPLUG_HOME": str(home)}
    command = [*COMMAND, *arguments, "--typed"]
    subprocess.run(command, input=lines, text=True, capture_output=True, check=True, cwd=ROOT, env=environment)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(turns: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        processor_seconds(home, *_NEW_GAME, lines=_TURN * turns)
        played = next(home.glob("games/*.jsonl")).read_text(encoding="utf-8").count('"Judge"')
        seconds = [processor_seconds(home, "resume") for _ in range(_RUNS)]
    print(f"Resuming {played} turns: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
