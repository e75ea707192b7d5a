"""Whisper models: fetched from OpenAI's Hugging Face repositories, and converted to CTranslate2's format."""

import re
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from models import ModelError, NotFetched, store, visual_cpp

_PUBLISHED = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_CONVERTED = ("model.bin", "config.json", "tokenizer.json")
_REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
}
_SHA256 = {
    "tiny": {
        "config.json": "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98",
        "generation_config.json": "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
        "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "model.safetensors": "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    },
    "base": {
        "config.json": "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
        "generation_config.json": "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
        "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "model.safetensors": "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    },
    "small": {
        "config.json": "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
        "generation_config.json": "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
        "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "model.safetensors": "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    },
    "base.en": {
        "config.json": "160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76",
        "generation_config.json": "c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f",
        "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
        "model.safetensors": "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
    },
    "small.en": {
        "config.json": "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
        "generation_config.json": "aad4e18c0fb1d063c5b38b4080cec3c4c8cdfff95e1de4797013470654a5a72a",
        "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
        "model.safetensors": "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
    },
}
NAMES = tuple(_SHA256)
"""The models with pinned checksums. Any other name that OpenAI publishes, such as tiny.en, is tried too."""
QUICK = ("base.en", "base")
CAREFUL = ("small.en", "small")
"""The usual models, each with its stand-in. The English ones hear far better in a room, and are the same size."""
QUICK_DOWNLOAD_BYTES = 293_000_000
CAREFUL_DOWNLOAD_BYTES = 970_000_000

_NAME = re.compile(r"(tiny|base|small|medium|large)(\.en|(-[a-z0-9]+)*)")


def locate(name_or_dir: str | Path) -> Path | None:
    """The model's folder, if it is ready for use. Never goes online."""
    if _is_name(name_or_dir):
        return folder(str(name_or_dir)) if store.intact(folder(str(name_or_dir))) else None
    own = Path(name_or_dir).expanduser()
    return own if all((own / name).is_file() for name in _CONVERTED) else None


def ensure(name_or_dir: str | Path, *, thorough: bool = False) -> Path:
    """The model's folder, fetched first if it is missing or damaged. `thorough` reads every byte of it."""
    if _is_name(name_or_dir):
        return store.install(folder(str(name_or_dir)), partial(_build, str(name_or_dir)), thorough=thorough)
    own = locate(name_or_dir)
    if own is None:
        raise ModelError(
            f"{name_or_dir} is not a Whisper model. Give --model a name ({', '.join(NAMES)}), or a CTranslate2 "
            f"folder that holds {', '.join(_CONVERTED)}. A Vosk model needs --recognizer vosk."
        )
    return own


def installed(names: Sequence[str]) -> Path | None:
    """The first of them that is ready for use."""
    return next(filter(None, map(locate, names)), None)


def wanted(model: str | None) -> list[tuple[str, ...]]:
    """The names that will do for each model of the recogniser: the usual two, or the one that the user named."""
    return [(model,)] if model else [QUICK, CAREFUL]


def ensure_one(names: Sequence[str], *, thorough: bool = False) -> Path:
    """The first of them that can be had, so that a laptop with no internet plays on with the one that it has."""
    try:
        return ensure(names[0], thorough=thorough)
    except ModelError as error:
        # A line that failed one download would fail another, and half of the first is kept.
        if len(names) == 1 or (isinstance(error, NotFetched) and error.may_pass and not installed(names[1:])):
            raise
    print(f"Whisper {names[0]} cannot be had just now, so {names[1]} stands in.", file=sys.stderr)
    return ensure_one(names[1:], thorough=thorough)


def folder(name: str) -> Path:
    return store.root() / f"whisper-{name}"


def fetch_published(name: str, downloads: Path) -> None:
    """OpenAI's own files, before conversion."""
    from models.download import download, hub_url

    for file in _PUBLISHED:
        url = hub_url(f"openai/whisper-{name}", file, _REVISIONS.get(name, "main"))
        download([url], downloads / file, _SHA256.get(name, {}).get(file), f"Whisper {name}")


def _is_name(name_or_dir: str | Path) -> bool:
    return isinstance(name_or_dir, str) and _NAME.fullmatch(name_or_dir) is not None


def _build(name: str, target: Path, downloads: Path) -> None:
    visual_cpp.require()
    from safetensors import SafetensorError

    from models.whisper_conversion import convert

    fetch_published(name, downloads)
    print(f"Converting Whisper {name}", file=sys.stderr)
    try:
        convert(downloads, target)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        shutil.rmtree(downloads)
        raise ModelError(
            f"Cannot convert Whisper {name}: the download is damaged or of another design ({error}). "
            f"Try again, or give --model one of {', '.join(NAMES)}."
        ) from error
