"""From a chosen game to its journal. After a resume it runs again from the top, and skips what has been answered."""

import argparse
import copy
from typing import Any

from host.context import Context
from host.conversation.retries import confirm
from host.errors import BadInput
from host.evening import habits, kept_flags
from host.evening.lesson import Lesson
from host.evening.lobby import Lobby
from host.evening.progress import Progress
from host.evening.rule_book import RuleBook
from host.games.base import Dialogue, Options
from host.games.registry import GAMES
from host.saving import journal
from host.saving.folder import new_journal, number_of
from host.saving.journal import Opening, SavedGame


class SetUp:
    def __init__(
        self, context: Context, flags: argparse.Namespace, book: RuleBook, lobby: Lobby, lesson: Lesson
    ) -> None:
        self._context, self._flags, self._book, self._lobby, self._lesson = context, flags, book, lobby, lesson

    def run(self, progress: Progress) -> SavedGame:
        context, game = self._context, GAMES[progress.game]
        self._book.turn_to(game)
        if progress.options is None:
            progress.options = self._read_flags(game, progress)
        given = {**progress.set_ups.get(game.NAME, {}), **copy.deepcopy(progress.options), "seed": progress.seed}
        options = self._book.options_for(game, given)
        if progress.chatty is None:
            progress.chatty = not progress.scripted and self._introduce(game, progress)
        self._lesson.practise_if_wanted(game)
        commands = context.command_stack
        del commands.available["practice"]
        commands.available |= self._lobby.late_mends(game)
        before = dict(options)
        rules, setup = game.set_up(context, options, chatty=progress.chatty)
        setup = self._book.with_rounds({**setup, "players": context.roster.names, "seed": progress.seed})
        opening = Opening(game.NAME, rules.__name__, setup, options, context.roster.spoken)
        saving = new_journal(context.home, game.NAME)
        # In this order, no crash leaves a game that its evening does not know of.
        progress.journal, progress.newest_game = saving.path.name, number_of(saving.path)
        context.tonight.save()
        saving.begin(opening)
        habits.remember_set_up(context, progress, options, (key for key in options if options[key] != before.get(key)))
        return SavedGame(opening, journal.start(rules, opening), saving)

    def _read_flags(self, game: type[Dialogue[Any]], progress: Progress) -> Options:
        """The files were good at launch, but may have been changed or moved since."""
        context = self._context
        if progress.scripted:
            return game.read_flags(self._flags, context.roster.names)
        while True:
            try:
                return game.read_flags(self._flags, ())
            except BadInput as refusal:
                context.announcer.tell(str(refusal))
            if not confirm(context.conversation, context.lines("evening.read_again"), moment="offer"):
                kept_flags.drop_files(self._flags, game.NAME)

    def _introduce(self, game: type[Dialogue[Any]], progress: Progress) -> bool:
        """Whether the game should ask its own questions: of a table in no hurry, or to choose among its rules."""
        first_time = game.NAME not in progress.set_ups
        if progress.known and first_time:
            self._context.announcer.say("lobby.rules_on_request", game=game.NAME.title())
        unhurried = not progress.known and self._lesson.offer(game)
        return unhurried or (first_time and len(game.RULES) > 1)
