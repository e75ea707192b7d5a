"""Which game the table is talking about, and how each would be played."""

import argparse
from collections.abc import Mapping
from typing import Any

from host.context import Context
from host.games.base import Dialogue, Options
from host.games.guide import Guide


class Plans:
    def __init__(self, context: Context, games: Mapping[str, type[Dialogue[Any]]], flags: argparse.Namespace) -> None:
        self.games = games
        self.chosen: type[Dialogue[Any]] | None = None
        self.dialogue: Dialogue[Any] | None = None
        """The chosen game, once it is being played."""
        self.setting_up: Options | None = None
        """The chosen game's options, until it is being played."""
        self.said: dict[str, Options] = {name: {} for name in games}
        """Each game's house rules by voice. They last the evening."""
        self.rounds_said: int | None = None
        self.is_recording = bool(flags.record)
        self._context = context
        self._flags = flags

    @property
    def rounds(self) -> int | None:
        """For the next game. None leaves it to the game."""
        return self.rounds_said or self._flags.rounds or None

    def is_chosen(self, name: str) -> bool:
        return self.chosen is not None and name == self.chosen.NAME

    def guide(self, name: str) -> Guide[Any]:
        if self.dialogue and self.is_chosen(name):
            return self.dialogue.guide()
        guide = self.games[name].GUIDE
        return guide(self._context, {**guide.rules_in(self._flags), **self.said[name]})

    def guides(self) -> dict[str, Guide[Any]]:
        return {name: self.guide(name) for name in self.games}
