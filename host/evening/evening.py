"""An evening from greeting to goodbye: the lobby, then one game after another."""

import argparse
import secrets
from typing import Any

from host.channels.piped import EndOfInput
from host.context import Context, Quit
from host.conversation.retries import confirm
from host.evening.game_commands import GameCommands
from host.evening.host_commands import HostCommands
from host.evening.lobby import Lobby
from host.games.base import Dialogue, Options
from host.games.registry import GAMES
from host.lines import listed
from host.saving import journal
from host.saving.folder import new_journal
from host.saving.journal import Opening, SavedGame


class Evening:
    def __init__(self, context: Context, flags: argparse.Namespace) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._commands = context.command_stack
        self._flags = flags
        self._lobby = Lobby(context, GAMES)
        self._host_commands = HostCommands(context).by_intent()
        self._seed: int = secrets.randbits(48) if flags.seed is None else flags.seed
        self._dialogue: Dialogue[Any] | None = None

    def run(self, game: str | None = None, options: Options | None = None, saved: SavedGame | None = None) -> None:
        """Play a saved game, or the named one, or whatever the table chooses."""
        try:
            changing = self._resume(saved) if saved else self._begin(game, options)
            sociable = game is None and saved is None
            while changing or (sociable and confirm(self._conversation, self._lines("lobby.another_game"))):
                changing = self._new_game(None, None)
            self._announcer.say("lobby.goodbye")
        except (Quit, EndOfInput):
            self._say_where_we_stand()
        finally:
            if self._dialogue:
                self._dialogue.close()
        self._announcer.speech.wait()

    def _begin(self, game: str | None, options: Options | None) -> bool:
        self._enter_lobby()
        if game and self._context.roster.names:
            self._announcer.say("lobby.welcome_to", game=game.title(), players=listed(self._context.roster.names))
        else:
            self._announcer.say("lobby.welcome")
        if self._context.sharing.phones:
            self._announcer.say("lobby.phones")
        return self._new_game(game, options)

    def _enter_lobby(self) -> None:
        self._commands.available = {**self._host_commands, **self._lobby.commands()}
        self._context.board.new_game()
        self._lobby.show()

    def _new_game(self, name: str | None, options: Options | None) -> bool:
        """Set a game up and play it. True if the table left it for another."""
        context, roster = self._context, self._context.roster
        chatty = name is None or not roster.names
        self._enter_lobby()
        fewest = min(game.RULES[0].FEWEST_PLAYERS for game in GAMES.values() if name in (None, game.NAME))
        while len(roster.names) < fewest:
            self._lobby.seat_players(fewest)
        game = GAMES[name] if name else self._lobby.choose_game()
        self._lobby.check_names()
        # From here on the table is fixed, until the game itself can take people in and out.
        del self._commands.available["add_player"], self._commands.available["leave"]
        self._remember_table()
        options = {**(options or game.read_flags(self._flags, roster.names)), "seed": self._seed}
        if chatty:
            self._lobby.offer_lesson(game)
        rules, setup = game.set_up(context, options, chatty=chatty)
        setup = {**setup, "players": roster.names, "seed": self._seed}
        if self._flags.rounds:
            setup["rounds"] = self._flags.rounds
        self._seed += 1
        opening = Opening(game.NAME, rules.__name__, setup, options, roster.spoken)
        saving = new_journal(context.home, game.NAME)
        saving.begin(opening)
        return self._play(game(context, SavedGame(opening, journal.start(rules, opening), saving)))

    def _resume(self, saved: SavedGame) -> bool:
        game = saved.history.game
        dialogue = GAMES[saved.opening.game](self._context, saved)
        self._announcer.say("table.resumed", game=saved.opening.game.title(), players=listed(game.players))
        if saved.lost_lines:
            self._announcer.say("table.torn" if saved.lost_lines == 1 else "table.damaged")
        dialogue.report_scores()
        dialogue.say_scores()
        return self._play(dialogue)

    def _play(self, dialogue: Dialogue[Any]) -> bool:
        self._dialogue = dialogue
        table = GameCommands(dialogue)
        self._commands.available = {**self._host_commands, **table.by_intent(), **dialogue.commands()}
        dialogue.play()
        dialogue.close()
        self._dialogue = None
        self._remember_table()
        self._commands.available = dict(self._host_commands)
        return table.changing_game

    def _remember_table(self) -> None:
        self._context.settings.last_table = self._context.roster.spoken
        self._context.settings.save()

    def _say_where_we_stand(self) -> None:
        self._context.channel.hush()
        if self._dialogue is None:
            self._announcer.say("lobby.goodbye")
        else:
            self._dialogue.keep_table()
            self._announcer.say("table.saved" if self._dialogue.is_saved else "table.not_saved")
