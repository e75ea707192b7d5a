"""The folder of installed models. A model is there whole and checked, or not at all."""

import contextlib
import errno
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import sleep

import platformdirs

from models import ModelError

MANIFEST = "unplug-manifest.json"

_HELD_FILE_WAITS_SECONDS = (0.1, 0.2, 0.5, 1, 2, 4, 8, 15)

Build = Callable[[Path, Path], None]
"""Fills its first folder with a model. The second is for downloads, and outlasts an interruption."""


def root() -> Path:
    chosen = os.environ.get("UNPLUG_MODELS")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("unplug-play-models", appauthor=False)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in _files(folder))


def downloaded_bytes(folder: Path) -> int:
    """How much has arrived for a model that is not yet installed, whichever process is fetching it."""
    try:
        return size_of(_workplace(folder) / "downloads")
    except OSError:  # a file was renamed meanwhile
        return 0


def move(source: Path, target: Path, waits_seconds: Sequence[float] = _HELD_FILE_WAITS_SECONDS) -> Path:
    """On Windows a rename is refused for as long as an antivirus is reading the file, or any file in the folder."""
    for seconds in waits_seconds:
        try:
            return source.replace(target)
        except PermissionError:
            sleep(seconds)
    return source.replace(target)


def intact(folder: Path, *, thorough: bool = False) -> bool:
    """Whether a model is as it was installed. Unless thorough, only files whose date has changed are read."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        touched = False
        for name, (size, modified, digest) in manifest.items():
            status = (folder / name).stat()
            if status.st_size != size:
                return False
            if (thorough or status.st_mtime_ns != modified) and sha256(folder / name) != digest:
                return False
            touched |= status.st_mtime_ns != modified
            manifest[name] = [size, status.st_mtime_ns, digest]
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    if touched:  # copied from another machine, say: spare the next launch the reading
        with contextlib.suppress(OSError):
            _save_manifest(folder, manifest)
    return bool(manifest)


def install(folder: Path, build: Build, *, thorough: bool = False) -> Path:
    """`folder`, built first unless it is intact."""
    if intact(folder, thorough=thorough):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _alone(folder):
            if not intact(folder, thorough=thorough):
                _replace(folder, build)
    except OSError as error:
        cure = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Check that it can be written to"
        raise ModelError(
            f"Cannot install {folder.name} in {folder.parent}: {error.strerror or error}. "
            f"{cure}, or set UNPLUG_MODELS to another folder."
        ) from error
    return folder


def _workplace(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.partial")


def _replace(folder: Path, build: Build) -> None:
    work = _workplace(folder)
    fresh, damaged, downloads = work / "new", work / "old", work / "downloads"
    if folder.exists():
        print(f"The model in {folder} is damaged. Fetching it again.", file=sys.stderr)
    for leftover in (fresh, damaged):
        shutil.rmtree(leftover, ignore_errors=True)
    fresh.mkdir(parents=True)
    downloads.mkdir(exist_ok=True)
    try:
        build(fresh, downloads)
        _save_manifest(fresh, {path.relative_to(fresh).as_posix(): _describe(path) for path in _files(fresh)})
        if folder.exists():
            move(folder, damaged)
        move(fresh, folder)
    finally:
        shutil.rmtree(fresh, ignore_errors=True)
    shutil.rmtree(work, ignore_errors=True)


@contextlib.contextmanager
def _alone(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another copy of the program to fetch {folder.name}.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def _describe(path: Path) -> list[int | str]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, sha256(path)]


def _save_manifest(folder: Path, manifest: dict[str, list[int | str]]) -> None:
    draft = folder / f"{MANIFEST}.{os.getpid()}"
    draft.write_text(json.dumps(manifest), encoding="utf-8")
    move(draft, folder / MANIFEST)
