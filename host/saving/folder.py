"""The folder of saved games, evenings and settings, which one copy of the program uses at a time."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from engine.game import Game, Phase
from host.errors import Failure, cause_of, cure_for
from host.saving import journal
from host.saving.journal import Journal, SavedGame, Unreadable

GAMES_KEPT = 50
EVENINGS_KEPT = 10
NOTHING_TO_RESUME = "There is no unfinished game to resume. Start one with: unplug"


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
    _prune(journals(home), GAMES_KEPT)
    return Journal(journal_path(home, f"{newest_game_number(home) + 1:06}-{game}.jsonl"))


def journal_path(home: Path, name: str) -> Path:
    return home / "games" / name


def journals(home: Path) -> list[Path]:
    return _numbered(home / "games", "-*.jsonl")


def number_of(path: Path) -> int:
    return int(path.name[:6])


def newest_game_number(home: Path) -> int:
    return max(map(number_of, journals(home)), default=0)


def last_unfinished(home: Path, rules: dict[str, type[Game]]) -> SavedGame:
    saved, damage = find_unfinished(home, rules)
    if saved is None:
        raise damage[0] if damage else Failure(NOTHING_TO_RESUME)
    keep_damaged(saved)
    return saved


def find_unfinished(home: Path, rules: dict[str, type[Game]]) -> tuple[SavedGame | None, list[Unreadable]]:
    """The newest game that can be played on, and what is wrong with any newer ones."""
    damage = []
    for path in reversed(journals(home)):
        try:
            saved = journal.load(path, rules)
        except Unreadable as unreadable:
            damage.append(unreadable)
            continue
        if saved.history.game.phase is not Phase.OVER:
            return saved, damage
    return None, damage


def check_access(home: Path) -> None:
    """A folder that cannot be listed must not pass for an empty one."""
    for folder in (home, home / "games", latest_evening(home).parent):
        try:
            with contextlib.suppress(FileNotFoundError):
                list(folder.iterdir())
        except OSError as error:
            raise Failure(f"The saves in {folder} cannot be opened: {cause_of(error)}. {cure_for(error)}") from None


def latest_evening(home: Path) -> Path:
    return home / "evenings" / "latest.json"


def earlier_evenings(home: Path) -> list[Path]:
    """The unfinished ones that a later evening has set aside."""
    return _numbered(home / "evenings", ".json")


def set_evening_aside(home: Path, *, damaged: bool = False) -> None:
    earlier, latest = earlier_evenings(home), latest_evening(home)
    _prune(earlier, EVENINGS_KEPT)
    name = "latest.damaged" if damaged else f"{max(map(number_of, earlier), default=0) + 1:06}.json"
    with contextlib.suppress(OSError):
        latest.replace(latest.with_name(name))


def keep_damaged(saved: SavedGame) -> None:
    """Playing on overwrites the lines after the damage, which someone may yet want."""
    if saved.lost_lines > 1:
        with contextlib.suppress(OSError):
            shutil.copy(saved.journal.path, saved.journal.path.with_suffix(".damaged"))


def _numbered(folder: Path, ending: str) -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(folder.glob("[0-9]" * 6 + ending))
    return []


def _prune(paths: list[Path], kept: int) -> None:
    for path in paths[:-kept]:
        with contextlib.suppress(OSError):
            path.unlink()
