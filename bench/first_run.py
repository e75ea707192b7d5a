"""Times the real command on a laptop with no models, through a virtual sound card and a slow line on loopback.

python -m bench.first_run FOLDER [--megabits N] [--rough] [--quick-only]

The published Whisper files are kept in FOLDER, and are fetched once.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from bench.flite import speech
from bench.process import Unplug
from bench.slow_hub import SlowHub, serving
from bench.virtual_room import VirtualRoom
from host.lines import Lines
from models import store, whisper
from voice.audio import RATE

_HISS = 0.002  # of full scale
_THINKING_SECONDS = 0.5
_ANSWERS = {"yesno": "No, thank you.", "names": "Alice, Robert and Michael."}


def _evening(game: Unplug, room: VirtualRoom, models: Path, *, quick_only: bool) -> None:
    began = time.monotonic()

    def report(what: str) -> None:
        print(f"{time.monotonic() - began:6.1f} s  {what}", flush=True)

    report(f"The greeting: {game.until('say')['text']}")
    expect = game.until("listening")["expect"]
    if Lines()("ears.ready") not in [event.get("text") for event in game.events]:
        while game.until("say")["text"] != Lines()("ears.ready"):
            pass
        expect = game.until("listening")["expect"]
    report(f"The first question has been put: {game.last('say')['text']}")
    time.sleep(_THINKING_SECONDS)
    room.play(speech(_ANSWERS[expect]))
    heard = game.until("heard")["text"]
    report(f"Heard {heard!r}, and replied: {game.until('say')['text']}")
    if not quick_only:
        while game.until("footnote")["text"]:
            pass
        is_in = store.intact(models / whisper.folder(whisper.CAREFUL[0]).name, thorough=True)
        report("The careful model is in." if is_in else f"No careful model: {game.last('say')['text']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--megabits", type=float, default=50, help="a second")
    parser.add_argument("--rough", action="store_true", help="refusals, rate limits, and a drop every three seconds")
    parser.add_argument("--quick-only", action="store_true", help="stop after the first answer")
    options = parser.parse_args()
    for name in (whisper.QUICK[0], whisper.CAREFUL[0]):
        (published := options.folder / whisper.folder(name).name).mkdir(parents=True, exist_ok=True)
        whisper.fetch_published(name, published)
    hub = SlowHub(options.folder, options.megabits, rough=options.rough)
    with serving(hub), VirtualRoom() as room, tempfile.TemporaryDirectory() as scratch:
        room.loop(np.random.default_rng(0).standard_normal(10 * RATE, dtype=np.float32) * np.float32(_HISS))
        places = {"UNPLUG_HOME": f"{scratch}/home", "UNPLUG_MODELS": f"{scratch}/models"}
        with Unplug([], {**room.env, **places, "HF_ENDPOINT": hub.url, "NO_PROXY": "127.0.0.1"}) as game:
            _evening(game, room, Path(scratch, "models"), quick_only=options.quick_only)
    megabytes = hub.counts.pop("bytes") / 1e6
    print(f"The line carried {megabytes:.0f} MB. Requests: {dict(hub.counts)}")


if __name__ == "__main__":
    main()
