"""Finding where to go back to: the latest evening, or else an earlier game or writing that was left unfinished."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path

from engine.game import Phase
from host.errors import Failure
from host.evening.progress import Progress, Step
from host.games.registry import GAMES, RULES
from host.saving import evening_file, folder, journal
from host.saving.evening_file import Parts
from host.saving.journal import SavedGame, Unreadable

_NOTHING_ELSE = "There is nothing else to resume. Start a new game with: unplug"


@dataclass(frozen=True)
class SavedEvening:
    path: Path
    parts: Parts
    progress: Progress

    @classmethod
    def load(cls, path: Path) -> "SavedEvening":
        parts = evening_file.load(path)
        return cls(path, parts, Progress(**parts["progress"]))

    def holds(self, saved: SavedGame) -> bool:
        """The seed counts too, since a number is used again once its journal is deleted."""
        name, seed = saved.journal.path.name, saved.opening.setup.get("seed")
        return self.progress.step is Step.PLAYING and (self.progress.journal, self.progress.seed) == (name, seed)


@dataclass(frozen=True)
class Resumption:
    """At least one of the evening and the game is there."""

    evening: SavedEvening | None
    saved: SavedGame | None
    troubles: tuple[str, ...] = ()
    """The files that were damaged or missing, in sentences."""

    @property
    def game(self) -> str:
        return self.saved.opening.game if self.saved else self.evening.progress.game if self.evening else ""

    @property
    def players(self) -> tuple[str, ...]:
        if self.saved and self.is_in_play:
            return tuple(self.saved.history.game.players)
        return tuple(self.evening.parts["table"]["spoken"]) if self.evening else ()

    @property
    def is_in_play(self) -> bool:
        return self.saved is not None and self.saved.history.game.phase is not Phase.OVER

    @property
    def sharing(self) -> dict[str, bool]:
        """Whether phones and the table screen were in use."""
        return self.evening.parts["sharing"] if self.evening else self.saved.opening.sharing if self.saved else {}


def find(home: Path) -> Resumption:
    """For `unplug resume`. Raises Failure if there is nothing."""
    folder.check_access(home)
    troubles: list[str] = []
    latest = _latest(home, troubles)
    found = _with_its_game(home, latest, troubles) if latest else None
    if not (found and latest and _comes_first(latest, home)):
        found = _left_unfinished(home, troubles) or found
    if found is None:
        raise Failure(" ".join([*dict.fromkeys(troubles), _NOTHING_ELSE]) if troubles else folder.NOTHING_TO_RESUME)
    return replace(found, troubles=tuple(dict.fromkeys(troubles)))


def worth_offering(home: Path, troubles: list[str]) -> Resumption | None:
    """The game or the writing that was under way last time. A save that cannot be read must not stop a new evening."""
    try:
        folder.check_access(home)
        latest = _latest(home, troubles)
        if latest and latest.progress.is_precious and not _has_newer_game(latest, home):
            found = _with_its_game(home, latest, troubles)
        else:
            found = next((of_game(home, journal.load(path, RULES)) for path in folder.journals(home)[-1:]), None)
    except Failure as failure:
        troubles.append(str(failure))
        return None
    if found is None or found.game not in GAMES:
        return None
    writing = found.saved is None and found.evening is not None and found.evening.progress.wrote
    return found if found.is_in_play or writing else None


def of_game(home: Path, saved: SavedGame) -> Resumption:
    """A game, with its evening if that was saved too."""
    return Resumption(next((each for each in _evenings(home) if each.holds(saved)), None), saved)


def make_way(home: Path, evening: SavedEvening | None) -> None:
    """Before this evening, or a new one, is saved as the latest."""
    path = folder.latest_evening(home)
    if evening and evening.path == path:
        return
    try:
        if SavedEvening.load(path).progress.is_precious:
            folder.set_evening_aside(home)
    except Failure:
        folder.set_evening_aside(home, damaged=True)
    if evening:
        with contextlib.suppress(OSError):
            evening.path.replace(path)


def _latest(home: Path, troubles: list[str]) -> SavedEvening | None:
    path = folder.latest_evening(home)
    try:
        # With no such folder, nobody has played here since evenings were first saved.
        return SavedEvening.load(path) if path.parent.is_dir() else None
    except Failure as failure:
        troubles.append(str(failure))
        return None


def _with_its_game(home: Path, evening: SavedEvening, troubles: list[str]) -> Resumption | None:
    """None if nothing of the evening is left to play."""
    progress, saved = evening.progress, None
    if progress.step is Step.OVER:
        return None
    path = folder.journal_path(home, progress.journal)
    # While setting up, a journal is named just before it is begun.
    if progress.journal and (progress.step is not Step.SETTING_UP or path.exists()):
        try:
            saved = journal.load(path, RULES)
        except Unreadable as unreadable:
            if progress.step is not Step.SETTING_UP:
                troubles.append(str(unreadable) if path.exists() else f"The saved game {path} is missing.")
    found = Resumption(evening, saved)
    has_ended = progress.step is Step.PLAYING and not found.is_in_play and not (saved is None and progress.wrote)
    return None if has_ended and progress.one_game and not progress.changing else found


def _comes_first(evening: SavedEvening, home: Path) -> bool:
    """A lobby that is empty, or was left on purpose, must not hide an unfinished game."""
    progress = evening.progress
    wanted = progress.is_precious or (bool(evening.parts["table"]["spoken"]) and not progress.quit)
    return wanted and not _has_newer_game(evening, home)


def _has_newer_game(evening: SavedEvening, home: Path) -> bool:
    """As when an older Unplug Play, which saves no evenings, has been run since."""
    return folder.newest_game_number(home) > evening.progress.newest_game


def _left_unfinished(home: Path, troubles: list[str]) -> Resumption | None:
    saved, damage = folder.find_unfinished(home, RULES)
    troubles += map(str, damage)
    number = folder.number_of(saved.journal.path) if saved else 0
    for evening in _evenings(home, troubles):
        progress = evening.progress
        if progress.step is Step.SETTING_UP and progress.wrote and progress.newest_game >= number:
            return _with_its_game(home, evening, troubles)
    return of_game(home, saved) if saved else None


def _evenings(home: Path, troubles: list[str] | None = None) -> list[SavedEvening]:
    """Newest first."""
    evenings = []
    for path in (folder.latest_evening(home), *reversed(folder.earlier_evenings(home))):
        try:
            evenings += [SavedEvening.load(path)] if path.exists() else []
        except Failure as failure:
            if troubles is not None:
                troubles.append(str(failure))
    return evenings
