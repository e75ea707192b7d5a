"""An evening from greeting to goodbye: the lobby, then one game after another."""

import argparse
import secrets
from typing import Any

from host.channels.piped import EndOfInput
from host.context import Context, Quit
from host.conversation.retries import confirm
from host.errors import BadInput, Failure
from host.evening.game_commands import GameCommands
from host.evening.host_commands import HostCommands
from host.evening.lesson import Lesson
from host.evening.lobby import Lobby
from host.evening.rule_book import RuleBook
from host.games.base import Dialogue, Options
from host.games.registry import GAMES, RULES
from host.lines import listed
from host.saving import journal
from host.saving.folder import keep_damaged, new_journal, newest_if_unfinished
from host.saving.journal import Opening, SavedGame


class Evening:
    def __init__(self, context: Context, flags: argparse.Namespace) -> None:
        self.took_up_offer = False
        """Whether the table chose to go on with an unfinished game."""
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._commands = context.command_stack
        self._flags = flags
        self._lobby = Lobby(context, GAMES)
        self._lesson = Lesson(context)
        self._book = RuleBook(context, GAMES, flags)
        self._always = {**HostCommands(context).by_intent(), **self._book.by_intent()}
        self._seed: int = secrets.randbits(48) if flags.seed is None else flags.seed
        self._dialogue: Dialogue[Any] | None = None
        self._played: list[str] = []
        self._set_ups: dict[str, dict[str, str]] = {}
        """How this table has chosen to play each game that it knows."""

    def run(self, game: str | None = None, options: Options | None = None, saved: SavedGame | None = None) -> None:
        """Play a saved game, or the named one, or whatever the table chooses."""
        try:
            changing = self._resume(saved) if saved else self._begin(game, options)
            sociable = game is None and saved is None
            while changing or (sociable and self._wants("lobby.another_game", "more")):
                changing = self._new_game(None, None)
            self._announcer.say("lobby.goodbye")
        except (Quit, EndOfInput):
            self._say_where_we_stand()
        finally:
            if self._dialogue:
                self._dialogue.close()
        self._announcer.speech.wait()

    def _wants(self, key: str, moment: str, **fields: object) -> bool:
        return confirm(self._conversation, self._lines(key, **fields), commands=tuple(self._always), moment=moment)

    def _begin(self, game: str | None, options: Options | None) -> bool:
        self._enter_lobby(game)
        if game and self._context.roster.names:
            self._announcer.say("lobby.welcome_to", game=game.title(), players=listed(self._context.roster.names))
        else:
            self._announcer.say("lobby.welcome")
        if self._context.sharing.phones:
            self._announcer.say("lobby.phones")
        if not game and not self._context.roster.names and (saved := self._unfinished_game_if_wanted()):
            return self._take_up(saved)
        return self._new_game(game, options)

    def _unfinished_game_if_wanted(self) -> SavedGame | None:
        """A game that is turned down is not offered again, but `unplug resume` still finds it."""
        settings, saved = self._context.settings, newest_if_unfinished(self._context.home, RULES)
        if saved is None or saved.opening.game not in GAMES or saved.journal.path.name == settings.declined_game:
            return None
        players = listed(saved.history.game.players)
        if self._wants("lobby.unfinished", "offer", game=saved.opening.game.title(), players=players):
            return saved
        settings.declined_game = saved.journal.path.name
        settings.save()
        return None

    def _take_up(self, saved: SavedGame) -> bool:
        self.took_up_offer = True
        keep_damaged(saved)
        self._context.roster.seat({name: saved.opening.spoken.get(name, name) for name in saved.history.game.players})
        sharing, shared = self._context.sharing, saved.opening.sharing
        try:
            if shared.get("phones") and not sharing.phones:
                sharing.open_phones()
            if shared.get("screen") and not sharing.screen_url:
                sharing.open_screen()
        except (BadInput, Failure) as failure:
            self._announcer.tell(str(failure))
        return self._resume(saved)

    def _enter_lobby(self, game: str | None) -> None:
        self._book.turn_to(GAMES[game] if game else None)
        self._commands.available = {**self._always, "practice": self._lesson.book_practice}
        self._context.board.new_game()
        self._lobby.show()

    def _new_game(self, name: str | None, options: Options | None) -> bool:
        """Set a game up and play it. True if the table left it for another."""
        context, roster = self._context, self._context.roster
        named_by_flag = bool(roster.names) and not self._played
        self._enter_lobby(name)
        fewest = min(game.RULES[0].FEWEST_PLAYERS for game in GAMES.values() if name in (None, game.NAME))
        while len(roster.names) < fewest:
            self._lobby.seat_players(fewest)
        game = GAMES[name] if name else self._lobby.choose_game(self._played)
        self._lobby.check_names()
        # A script that names its players is asked the same questions every time.
        known = bool(self._played) or (self._is_last_table() and not named_by_flag)
        self._remember_table()
        if known and not self._played:
            self._set_ups = dict(context.settings.set_ups)
        options = {**(options or game.read_flags(self._flags, roster.names)), "seed": self._seed}
        options = self._book.options_for(game, {**self._set_ups.get(game.NAME, {}), **options})
        chatty = not (name and named_by_flag) and self._introduce(game, known=known)
        self._lesson.practise_if_wanted(game)
        del self._commands.available["practice"]
        before = dict(options)
        rules, setup = game.set_up(context, options, chatty=chatty)
        self._remember_set_up(game.NAME, options, [key for key in options if options[key] != before.get(key)])
        setup = self._book.with_rounds({**setup, "players": roster.names, "seed": self._seed})
        self._seed += 1
        opening = Opening(game.NAME, rules.__name__, setup, options, roster.spoken)
        saving = new_journal(context.home, game.NAME)
        saving.begin(opening)
        return self._play(game(context, SavedGame(opening, journal.start(rules, opening), saving)))

    def _introduce(self, game: type[Dialogue[Any]], *, known: bool) -> bool:
        """Whether the game should ask its own questions: of a table in no hurry, or to choose among its rules."""
        first_time = game.NAME not in self._set_ups
        if known and first_time:
            self._announcer.say("lobby.rules_on_request", game=game.NAME.title())
        unhurried = not known and self._lesson.offer(game)
        return unhurried or (first_time and len(game.RULES) > 1)

    def _resume(self, saved: SavedGame) -> bool:
        game = saved.history.game
        dialogue = GAMES[saved.opening.game](self._context, saved)
        self._context.settings.declined_game = ""
        if self._is_last_table():
            self._set_ups = dict(self._context.settings.set_ups)
        self._remember_table()
        self._announcer.say("table.resumed", game=saved.opening.game.title(), players=listed(game.players))
        if saved.lost_lines:
            self._announcer.say("table.torn" if saved.lost_lines == 1 else "table.damaged")
        dialogue.report_scores()
        dialogue.say_scores()
        return self._play(dialogue)

    def _play(self, dialogue: Dialogue[Any]) -> bool:
        self._dialogue = dialogue
        self._played.append(dialogue.NAME)
        self._book.follow(dialogue)
        table = GameCommands(dialogue)
        practice = {"practice": lambda heard: self._lesson.practise_in(dialogue)}
        self._commands.available = {**self._always, **practice, **table.by_intent(), **dialogue.commands()}
        dialogue.play()
        dialogue.close()
        self._dialogue = None
        self._book.turn_to(None)
        self._remember_table()
        self._remember_set_up(dialogue.NAME, dialogue.options, [])
        self._commands.available = dict(self._always)
        return table.changing_game

    def _is_last_table(self) -> bool:
        """Whether everyone here was at the last table."""
        last_table = set(map(str.casefold, self._context.settings.last_table))
        return set(map(str.casefold, self._context.roster.names)) <= last_table

    def _remember_table(self) -> None:
        settings = self._context.settings
        if not self._is_last_table():
            settings.set_ups = dict(self._set_ups)
        settings.last_table = self._context.roster.spoken
        settings.save()

    def _remember_set_up(self, game: str, options: Options, asked: list[str]) -> None:
        """The choices that the game asked for, such as paper or dealt, as they now stand. Flags are not remembered."""
        keys = (*self._set_ups.get(game, ()), *asked)
        self._set_ups[game] = {key: options[key] for key in keys if isinstance(options.get(key), str)}
        self._context.settings.set_ups[game] = self._set_ups[game]
        self._context.settings.save()

    def _say_where_we_stand(self) -> None:
        self._context.channel.hush()
        if self._dialogue is None:
            self._announcer.say("lobby.goodbye")
        else:
            self._dialogue.keep_table()
            self._announcer.say("table.saved" if self._dialogue.is_saved else "table.not_saved")
