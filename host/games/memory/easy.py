"""Who has easy words and a bid ladder of their own."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

from engine.memory import Memory, SetEasy
from host.players.clean_text import plain

_EVERYONE = ("all", "everyone", "everybody")


@cache
def easy_words() -> tuple[str, ...]:
    """Those of the bank that a young child knows."""
    rows = resources.files(__package__).joinpath("easy_words.txt").read_text(encoding="utf-8").splitlines()
    return tuple(row for row in rows if row and not row.startswith("#"))


def from_flag(names: str) -> dict[str, Any]:
    named = [name for name in map(plain, names.split(",")) if name]
    for_all = len(named) == 1 and named[0].casefold() in _EVERYONE
    return {"easy": [] if for_all else named, "easy_for_all": for_all}


def players_in(options: Mapping[str, Any], players: Sequence[str]) -> tuple[str, ...]:
    named = {name.casefold() for name in options.get("easy") or ()}
    return tuple(player for player in players if options.get("easy_for_all") or player.casefold() in named)


def strangers(options: Mapping[str, Any], players: Sequence[str]) -> list[str]:
    """Those who are to have easy words, but are not at the table."""
    return [name for name in options.get("easy") or () if name.casefold() not in map(str.casefold, players)]


def with_player(options: Mapping[str, Any], players: Sequence[str], player: str, *, wanted: bool) -> dict[str, Any]:
    others = [other for other in players_in(options, players) if other != player]
    return {"easy": [*others, player] if wanted else others, "easy_for_all": False}


def change_wanted(game: Memory, options: Mapping[str, Any]) -> SetEasy | None:
    players = players_in(options, game.players)
    if set(players) == set(game.easy) & set(game.players):
        return None
    # The game's own bank lacks whatever the recogniser cannot hear, and whatever a player wrote.
    bank = set(game.bank)
    return SetEasy(players, tuple(word for word in easy_words() if word in bank) if players else ())
