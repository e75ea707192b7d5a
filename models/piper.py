"""Piper voices, fetched from rhasspy/piper-voices."""

import json
import re
from functools import partial
from pathlib import Path

from models import ModelError, store

DEFAULT_VOICE = "en_US-ljspeech-medium"
DOWNLOAD_MEGABYTES = 64

_SHA256 = {
    "en_US-john-medium": "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    "en_US-ljspeech-medium": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    "en_GB-cori-high": "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
}
_SETTINGS_SHA256 = {DEFAULT_VOICE: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"}
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)")


def locate(voice: str | None = None) -> Path | None:
    """The voice's .onnx file, which lies beside its .onnx.json, if it is ready for use. Never goes online."""
    voice = voice or DEFAULT_VOICE
    if is_name(voice):
        return folder(voice) / f"{voice}.onnx" if store.intact(folder(voice)) else None
    own = Path(voice).expanduser()
    return own if own.is_file() and Path(f"{own}.json").is_file() else None


def ensure(voice: str | None = None, *, thorough: bool = False) -> Path:
    """The voice's .onnx file, fetched first if it is missing or damaged. `thorough` reads every byte of it."""
    voice = voice or DEFAULT_VOICE
    if is_name(voice):
        return store.install(folder(voice), partial(_build, voice), thorough=thorough) / f"{voice}.onnx"
    own = locate(voice)
    if own is None:
        raise ModelError(
            f"{voice} is not a Piper voice. Give a name such as {DEFAULT_VOICE}, or an .onnx file that lies "
            "beside its .onnx.json."
        )
    return own


def folder(voice: str) -> Path:
    return store.root() / f"piper-{voice}"


def is_name(voice: str) -> bool:
    return _NAME.fullmatch(voice) is not None


def _build(voice: str, target: Path, downloads: Path) -> None:
    from models.download import download, hub_url

    path = _NAME.sub(r"\g<language>/\g<locale>/\g<speaker>/\g<quality>/\g<0>", voice)
    url = hub_url("rhasspy/piper-voices", path)
    title = f"the voice {voice}"
    settings = download([f"{url}.onnx.json"], downloads / f"{voice}.onnx.json", _SETTINGS_SHA256.get(voice), title)
    try:
        json.loads(settings.read_bytes())
    except ValueError as error:
        raise ModelError(f"Cannot fetch {title}: its settings arrived damaged. Try again.") from error
    weights = download([f"{url}.onnx"], downloads / f"{voice}.onnx", _SHA256.get(voice), title)
    for file in (settings, weights):
        store.move(file, target / file.name)
