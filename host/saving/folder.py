"""The folder of saved games and settings, which one copy of the program uses at a time."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from engine.game import Game, Phase
from host.errors import Failure
from host.saving import journal
from host.saving.journal import Journal, SavedGame, Unreadable

GAMES_KEPT = 50


def home_folder() -> Path:
    return Path(os.environ.get("UNPLUG_HOME") or platformdirs.user_data_path("unplug-play", appauthor=False))


@contextlib.contextmanager
def sole_use(home: Path) -> Iterator[None]:
    lock = FileLock(home / "lock", timeout=0, mode=0o600)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Failure(
            "Unplug Play is already running. Quit the other copy first, or give this one its own UNPLUG_HOME."
        ) from None
    except (OSError, NotImplementedError):
        pass  # A full or read-only disk must not stop a party. The journal reports it.
    try:
        yield
    finally:
        lock.release()


def new_journal(home: Path, game: str) -> Journal:
    """Journals are numbered, because a laptop's clock can go backwards."""
    earlier = _journals(home)
    for path in earlier[:-GAMES_KEPT]:
        with contextlib.suppress(OSError):
            path.unlink()
    number = int(earlier[-1].name[:6]) + 1 if earlier else 1
    return Journal(home / "games" / f"{number:06}-{game}.jsonl")


def last_unfinished(home: Path, rules: dict[str, type[Game]]) -> SavedGame:
    damage: Unreadable | None = None
    for path in reversed(_journals(home)):
        try:
            saved = journal.load(path, rules)
        except Unreadable as unreadable:
            damage = damage or unreadable
            continue
        if saved.history.game.phase is not Phase.OVER:
            keep_damaged(saved)
            return saved
    raise damage or Failure("There is no unfinished game to resume. Start one with: unplug")


def newest_if_unfinished(home: Path, rules: dict[str, type[Game]]) -> SavedGame | None:
    """The last game that was begun, if it can be played on. A save that cannot be read must not stop a new evening."""
    with contextlib.suppress(Failure, OSError, IndexError):
        saved = journal.load(_journals(home)[-1], rules)
        if saved.history.game.phase is not Phase.OVER:
            return saved
    return None


def keep_damaged(saved: SavedGame) -> None:
    """Playing on overwrites the lines after the damage, which someone may yet want."""
    if saved.lost_lines > 1:
        with contextlib.suppress(OSError):
            shutil.copy(saved.journal.path, saved.journal.path.with_suffix(".damaged"))


def _journals(home: Path) -> list[Path]:
    return sorted((home / "games").glob("[0-9]" * 6 + "-*.jsonl"))
