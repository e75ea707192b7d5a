"""Vosk models: fetched from their makers, or taken from a folder or zip that the user has."""

import hashlib
import re
import shutil
import stat
import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from models import ModelError, store

DEFAULT_MODEL = "vosk-model-small-en-us-0.15"
MAKERS = "https://alphacephei.com/vosk/models"

_SHA256 = {DEFAULT_MODEL: "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"}
_NAME = re.compile(r"vosk-model-[a-z0-9.-]+(?<!\.zip)")
_ACOUSTIC_MODELS = ("am/final.mdl", "final.mdl")  # the present layout, and the flat one before it
_UNPACKED_LIMIT_BYTES = 20 * 10**9  # the largest published model is under half of this


def locate(name_or_dir: str | Path | None = None) -> Path | None:
    """The model's folder, if it is ready for use. Never goes online."""
    given = Path(name_or_dir or DEFAULT_MODEL).expanduser()
    if _is_name(name_or_dir):
        installed = folder(given.name)
        if own := _unzipped_by_hand(installed):
            return own
    elif given.is_file():
        installed = _unpacked(given)
    else:
        return _model_in(given)
    return installed if store.intact(installed) else None


def ensure(name_or_dir: str | Path | None = None, *, thorough: bool = False) -> Path:
    """The model's folder, fetched or unpacked first if need be. `thorough` reads every byte of it."""
    given = Path(name_or_dir or DEFAULT_MODEL).expanduser()
    if _is_name(name_or_dir):
        place = folder(given.name)
        return _unzipped_by_hand(place) or store.install(place, partial(_fetch, given.name), thorough=thorough)
    if given.is_file():
        return store.install(_unpacked(given), partial(_unpack, given), thorough=thorough)
    own = _model_in(given)
    if own is None:
        raise _not_a_model(given, "it holds no am/final.mdl" if given.exists() else "there is no such folder or zip")
    return own


def folder(name: str) -> Path:
    return store.root() / name


def takes_grammar(model: Path) -> bool:
    """Whether the model can build its graph at run time. The large ones come with a fixed graph instead."""
    graphs = (model / "graph", model)
    return not any((graph / "HCLG.fst").is_file() for graph in graphs)


def _is_name(name_or_dir: str | Path | None) -> bool:
    if not name_or_dir:
        return True
    # People unpack a model under its published name, so a folder of that name comes first.
    return isinstance(name_or_dir, str) and bool(_NAME.fullmatch(name_or_dir)) and not Path(name_or_dir).is_dir()


def _unzipped_by_hand(place: Path) -> Path | None:
    return None if (place / store.MANIFEST).exists() else _model_in(place)


def _unpacked(archive: Path) -> Path:
    status = archive.stat()
    version = hashlib.sha256(f"{status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:8]
    return folder(f"vosk-{archive.stem.removeprefix('vosk-')}-{version}")


def _model_in(outer: Path) -> Path | None:
    """Looks one level down as well: unzipping often leaves a folder inside a folder."""
    for pattern in (*_ACOUSTIC_MODELS, *(f"*/{name}" for name in _ACOUSTIC_MODELS)):
        found = list(outer.glob(pattern))
        if len(found) == 1:
            return found[0].parents[1] if pattern.endswith("am/final.mdl") else found[0].parent
    return None


def _fetch(name: str, target: Path, downloads: Path) -> None:
    from models.download import download, hub_url

    urls = [f"{MAKERS}/{name}.zip"]
    if name in _SHA256:  # a mirror is trusted only as far as it can be checked
        urls.append(hub_url("rhasspy/vosk-models", f"en/{name}.zip"))
    try:
        archive = download(urls, downloads / f"{name}.zip", _SHA256.get(name), name)
    except ModelError as error:
        raise ModelError(f"{error} Or save {urls[0]} yourself, and give it to --model.") from error
    _unpack(archive, target, downloads)


def _unpack(archive: Path, target: Path, scratch: Path) -> None:
    contents = scratch / "contents"
    shutil.rmtree(contents, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            _check_members(archive, zipped.infolist())
            zipped.extractall(contents)
        model = _model_in(contents)
        if model is None:
            raise _not_a_model(archive, "it holds no am/final.mdl")
        for part in model.iterdir():
            store.move(part, target / part.name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise _not_a_model(archive, "it is not a zip, or is damaged") from error
    finally:
        shutil.rmtree(contents, ignore_errors=True)


def _check_members(archive: Path, members: list[zipfile.ZipInfo]) -> None:
    for member in members:
        paths = (PurePosixPath(member.filename), PureWindowsPath(member.filename))
        if stat.S_ISLNK(member.external_attr >> 16) or any(path.anchor or ".." in path.parts for path in paths):
            raise _not_a_model(archive, f"its entry {member.filename!r} points outside the model's folder")
    if sum(member.file_size for member in members) > _UNPACKED_LIMIT_BYTES:
        raise _not_a_model(archive, "it is far too large")


def _not_a_model(path: Path, cause: str) -> ModelError:
    return ModelError(
        f"{path} is not a Vosk model: {cause}. Give --model a folder or zip from {MAKERS}, or leave it out."
    )
