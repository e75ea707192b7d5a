"""The table's questions and house rules, all evening. Make one `RuleBook`, and tell it how the evening goes on:

book = RuleBook(context, GAMES, flags)

book.turn_to(game)                       # on entering the lobby, with None if no game is chosen, and on choosing
available = {**host_commands, **lobby.commands(), **book.by_intent()}

options = book.options_for(game, options)    # before the lesson and `set_up`; use and save this very dict
rules, setup = game.set_up(context, options, chatty=chatty)
setup = book.with_rounds(setup)              # in place of reading --rounds

book.follow(dialogue)                    # before `dialogue.play()`, for a resumed game too
available = {**host_commands, **book.by_intent(), **table.by_intent(), **dialogue.commands()}

book.turn_to(None)                       # after the game; keep `book.by_intent()` available at "Another game?"
"""

import argparse
from collections.abc import Mapping
from typing import Any

from host.context import Context
from host.conversation.command_stack import Command
from host.evening.house_rules import HouseRules
from host.evening.plans import Plans
from host.evening.questions import Questions
from host.games.base import Dialogue, Options


class RuleBook:
    def __init__(self, context: Context, games: Mapping[str, type[Dialogue[Any]]], flags: argparse.Namespace) -> None:
        self._plans = Plans(context, games, flags)
        self._commands = {**Questions(context, self._plans).by_intent(), **HouseRules(context, self._plans).by_intent()}

    def by_intent(self) -> dict[str, Command]:
        """The same commands serve in the lobby and in a game."""
        return dict(self._commands)

    def turn_to(self, game: type[Dialogue[Any]] | None) -> None:
        """No game is being played. Questions are about `game`, or with None about them all."""
        if played := self._plans.dialogue:
            self._plans.said[played.NAME] |= played.rules_said
        self._plans.chosen, self._plans.dialogue, self._plans.setting_up = game, None, None

    def options_for(self, game: type[Dialogue[Any]], options: Options) -> Options:
        """`options` with the house rules said so far. Any that are said during the set-up go into the result too."""
        self.turn_to(game)
        self._plans.setting_up = {**options, **self._plans.said[game.NAME]}
        return self._plans.setting_up

    def with_rounds(self, setup: dict[str, Any]) -> dict[str, Any]:
        """A number of rounds that was said counts for one game, and --rounds for every other."""
        rounds = self._plans.rounds
        return {**setup, "rounds": rounds} if rounds else setup

    def follow(self, dialogue: Dialogue[Any]) -> None:
        self.turn_to(type(dialogue))
        self._plans.dialogue, self._plans.rounds_said = dialogue, None

    def snapshot(self) -> dict[str, Any]:
        plans = self._plans
        said = dict(plans.said)
        if playing := plans.dialogue:
            said[playing.NAME] = said[playing.NAME] | playing.rules_said
        return {"said": said, "rounds": plans.rounds_said}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self._plans.said |= snapshot["said"]
        self._plans.rounds_said = snapshot["rounds"]
