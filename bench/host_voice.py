"""The host's voice as a game sets it up, and the most memory that it and the bench hold together."""

import contextlib
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import psutil

from host.channels.stock import stock_sentences
from voice.synthesis.speaker import Speaker, is_natural
from voice.synthesis.voices import Voices

_SAMPLED_EVERY_SECONDS = 0.1


@contextlib.contextmanager
def host_voice(name: str | None) -> Iterator[Speaker | Voices]:
    """The natural voice has the system's behind it, and begins with no stock lines on disk."""
    if not is_natural(name):
        with contextlib.closing(Speaker(name)) as speaker:
            yield speaker
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Voices(Speaker(), Path(folder), stock_sentences)) as voices,
    ):
        voices.use_natural()
        yield voices


@contextlib.contextmanager
def reporting_peak_memory() -> Iterator[None]:
    sizes, is_over, bench = [0], threading.Event(), psutil.Process()

    def sample() -> None:
        while not is_over.wait(_SAMPLED_EVERY_SECONDS):
            # A child that has yet to become its own program shows the bench's memory as its own.
            with contextlib.suppress(psutil.Error):
                workers = [child for child in bench.children() if "voice.synthesis.worker" in child.cmdline()]
                sizes.append(sum(process.memory_info().rss for process in (bench, *workers)))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
    print(f"Peak memory, voice workers included: {max(sizes) / 1e6:.0f} MB")
