"""Where each game keeps its files, for the layers that must find them without importing a game."""

from pathlib import Path

FOLDERS = {path.parent.name: path.parent for path in sorted(Path(__file__).parent.glob("games/*/dialogue.py"))}
"""By the game's name. Registering a game adds its folder, wherever that is."""


def files_of_games(suffix: str) -> tuple[Path, ...]:
    """Each game's NAME.suffix, if its folder has one."""
    return tuple(filter(Path.exists, (folder / f"{name}{suffix}" for name, folder in FOLDERS.items())))
