"""`unplug models`: fetches and verifies what a game would use, and lists what there is."""

import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path

import models.piper
import models.piper_parts
import models.vosk
import models.whisper
from host.players.clean_text import plain
from models import store
from voice.recognizers.registry import RECOGNIZERS, fetch_models
from voice.synthesis.speaker import NATURAL, VoiceFault, is_natural, voice_names


def models_command(kind: str | None, model: str | None, voice: str | None) -> int:
    """Raises ModelError for a model that cannot be had, but lists the others first."""
    chosen: list[Path] = []
    try:
        chosen += fetch_models(kind or RECOGNIZERS[0], model, thorough=True)
        if is_natural(voice):
            weights = models.piper.ensure(thorough=True)
            chosen += [weights.parent, models.piper_parts.ensure(weights, thorough=True)]
    finally:
        print(*_model_lines(chosen), "", *_voice_lines(), sep="\n")
    return 0


def _model_lines(chosen: list[Path]) -> Iterator[str]:
    flags = {models.whisper.folder(name): f"--model {name}" for name in models.whisper.NAMES}
    flags[models.vosk.folder(models.vosk.DEFAULT_MODEL)] = "--recognizer vosk"
    flags[models.piper.folder(models.piper.DEFAULT_VOICE)] = f"--voice {NATURAL}"
    installed = sorted(manifest.parent for manifest in store.root().glob(f"*/{store.MANIFEST}"))
    folders = list(dict.fromkeys([*flags, *installed, *chosen]))
    names = [plain(folder.name if folder.parent == store.root() else str(folder)) for folder in folders]
    yield f"Models in {plain(str(store.root()))} (* is what these options use)"
    for folder, name in zip(folders, names, strict=True):
        mark = "*" if folder in chosen else " "
        size = f"{store.size_of(folder) / 1e6:.0f} MB" if folder.exists() else ""
        state = _state(folder, folder in chosen)
        yield f"{mark} {name:{max(map(len, names))}}  {state:11} {size:>7}  {flags.get(folder, '')}".rstrip()


def _state(folder: Path, chosen: bool) -> str:
    if not folder.exists():
        return "not fetched"
    if store.intact(folder):
        return "verified" if chosen else "present"
    return "damaged" if (folder / store.MANIFEST).exists() else "your own"


def _voice_lines() -> Iterator[str]:
    yield "System voices, for --voice NAME"
    try:
        names = [plain(name) for name in voice_names()]
    except VoiceFault as fault:
        yield f"  None. {fault}"
        return
    width = max(40, shutil.get_terminal_size().columns - 2)
    yield from (f"  {line}" for line in textwrap.wrap("; ".join(names), width, break_on_hyphens=False))
