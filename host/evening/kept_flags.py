"""The flags that shape an evening's games, and so come back with it."""

import argparse
from functools import cache
from pathlib import Path
from typing import Any

from host.games.registry import GAMES

_TABLE_FLAGS = ("rounds", "write", "address")


def snapshot(flags: argparse.Namespace) -> dict[str, Any]:
    names = (*_TABLE_FLAGS, *(name for game in GAMES for name in _flags_of(game)))
    return {name: _saved(getattr(flags, name)) for name in names}


def restore(flags: argparse.Namespace, saved: dict[str, Any]) -> None:
    """A flag that was given this time wins."""
    for name, value in saved.items():
        if (given := getattr(flags, name, None)) is None or given is False:
            setattr(flags, name, _loaded(value))


def drop_files(flags: argparse.Namespace, game: str) -> None:
    for name in _flags_of(game):
        value = getattr(flags, name)
        if any(isinstance(each, Path) for each in (value if isinstance(value, list) else [value])):
            setattr(flags, name, None)


@cache
def _flags_of(game: str) -> tuple[str, ...]:
    parser = argparse.ArgumentParser(add_help=False)
    GAMES[game].add_flags(parser)
    return tuple(vars(parser.parse_args([])))


def _saved(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_saved, value))
    # A resume may be run from another folder.
    return {"path": str(value.absolute())} if isinstance(value, Path) else value


def _loaded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_loaded, value))
    return Path(value["path"]) if isinstance(value, dict) else value
