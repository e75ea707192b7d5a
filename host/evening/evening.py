"""An evening from greeting to goodbye: the lobby, then one game after another. Each step can be resumed."""

import argparse
import contextlib
import secrets
from typing import Any

from engine.game import leaders
from host.channels.piped import EndOfInput
from host.context import Context, Quit
from host.conversation.question import Interrupted
from host.errors import BadInput, Failure
from host.evening import habits, keeping, resumption, welcome
from host.evening.game_commands import GameCommands
from host.evening.host_commands import HostCommands
from host.evening.lesson import Lesson
from host.evening.lobby import Lobby
from host.evening.progress import Progress, Step
from host.evening.resumption import Resumption
from host.evening.rule_book import RuleBook
from host.evening.set_up import SetUp
from host.evening.voice_commands import VoiceCommands
from host.games.base import Dialogue, Options
from host.games.registry import GAMES
from host.saving.journal import SavedGame


class Evening:
    def __init__(self, context: Context, flags: argparse.Namespace) -> None:
        self._context = context
        self._announcer = context.announcer
        self._commands = context.command_stack
        self._flags = flags
        self._progress = Progress(secrets.randbits(48) if flags.seed is None else flags.seed)
        self._lobby = Lobby(context, GAMES, lambda stage: setattr(self._progress, "seating", stage))
        self._lesson = Lesson(context)
        self._book = RuleBook(context, GAMES, flags)
        self._set_up = SetUp(context, flags, self._book, self._lobby, self._lesson)
        self._voice = VoiceCommands(context)
        self._always = {**HostCommands(context).by_intent(), **self._voice.by_intent(), **self._book.by_intent()}
        self._dialogue: Dialogue[Any] | None = None
        self._resumed: Resumption | None = None
        self._troubles = [context.settings.trouble] if context.settings.trouble else []
        self._on_offer = self._find_offer()
        context.sharing.keeps_seats = self._on_offer is not None

    def go_back_to(self, found: Resumption) -> None:
        """Makes `run` carry this on. Nothing is said yet."""
        keeping.restore(self._context, self._flags, self._book, found)
        self._context.sharing.keeps_seats = True
        self._resumed, self._progress = found, found.evening.progress if found.evening else self._progress
        progress = self._progress
        progress.quit = False
        if found.saved and (found.is_in_play or progress.step is Step.PLAYING):
            progress.step, progress.game = Step.PLAYING, found.game
            progress.seed, progress.journal = found.saved.history.game.seed, found.saved.journal.path.name
        elif progress.step is Step.PLAYING:
            # Its journal is lost, but not what was written for it.
            progress.step, progress.journal = Step.SETTING_UP if progress.wrote else Step.BETWEEN_GAMES, ""

    def run(self, game: str | None = None, options: Options | None = None, saved: SavedGame | None = None) -> None:
        """Play a saved game, or the named one, or whatever the table chooses."""
        if saved:
            self.go_back_to(resumption.of_game(self._context.home, saved))
        try:
            self._commands.available = dict(self._always)
            if not self._resumed:
                self._begin(game, options)
            if self._resumed:
                self._resume(self._resumed)
            steps = {Step.LOBBY: self._gather, Step.SETTING_UP: self._start_game, Step.BETWEEN_GAMES: self._offer_more}
            while self._progress.step is not Step.OVER:
                steps[self._progress.step]()
            self._announcer.say("lobby.goodbye")
        except (Quit, EndOfInput):
            self._progress.quit = True
            self._say_where_we_stand()
        finally:
            if self._dialogue:
                self._dialogue.close()
        self._announcer.speech.wait()

    def _find_offer(self) -> Resumption | None:
        """A script that names its players is asked the same questions every time."""
        command = self._flags.command
        if self._context.roster.names or self._flags.players or command == "resume":
            return None
        found = resumption.worth_offering(self._context.home, self._troubles)
        return (
            found if found and command in (None, found.game) and not welcome.is_declined(self._context, found) else None
        )

    def _begin(self, game: str | None, options: Options | None) -> None:
        context, progress = self._context, self._progress
        progress.game, progress.options, progress.one_game = game or "", options, bool(game)
        progress.named_by_flag = bool(context.roster.names)
        progress.scripted = progress.one_game and progress.named_by_flag
        self._enter_lobby()
        if not self._on_offer:
            keeping.start_saving(context, self._flags, self._book, progress, None)
        welcome.greet(context, game)
        welcome.name_troubles(context, self._troubles)
        self._troubles = []
        welcome.wait_for_ears(context, knows_the_game=bool(game))
        if self._on_offer and welcome.offer(context, self._on_offer, self._always):
            self._take_up(self._on_offer)
        elif self._on_offer:
            context.sharing.free_seats()
            keeping.start_saving(context, self._flags, self._book, progress, None)
        if not self._resumed:
            self._voice.offer(tuple(self._always), may_ask=not progress.named_by_flag)

    def _take_up(self, found: Resumption) -> None:
        self.go_back_to(found)
        try:
            self._context.sharing.open(
                phones=bool(found.sharing.get("phones")), screen=bool(found.sharing.get("screen"))
            )
        except (BadInput, Failure) as failure:
            self._announcer.tell(str(failure))

    def _resume(self, found: Resumption) -> None:
        context, progress = self._context, self._progress
        context.settings.declined_game = ""
        if not found.evening and habits.is_last_table(context):
            progress.set_ups = dict(context.settings.set_ups)
        keeping.start_saving(context, self._flags, self._book, progress, found.evening)
        dialogue = GAMES[found.game](context, found.saved) if found.saved else None
        if dialogue:
            dialogue.show()
        if dialogue and not found.is_in_play:
            context.board.update(winners=leaders(dialogue.game.scores))
        welcome.name_troubles(context, self._troubles)
        welcome.welcome_back(context, found, progress)
        if dialogue and progress.step is Step.PLAYING:
            habits.remember_table(context, progress)
            dialogue.report_scores()
            dialogue.say_scores()
            self._play(dialogue)

    def _enter_lobby(self) -> None:
        progress = self._progress
        self._book.turn_to(GAMES.get(progress.game))
        self._commands.available = {**self._always, "practice": self._lesson.book_practice}
        # A game that was left for another has its finale until the next is chosen.
        if not (progress.changing and self._context.board.scene.status == "over"):
            self._context.board.new_game()
            self._lobby.show()

    def _gather(self) -> None:
        """Who is playing, and what."""
        context, progress = self._context, self._progress
        self._enter_lobby()
        self._lobby.seat_players(GAMES.get(progress.game), progress.seating)
        if not progress.game:
            game, by_host = self._lobby.choose_game(progress.played)
            progress.game = game.NAME
            if by_host:
                self._announcer.say("lobby.my_choice", game=game.NAME.title())
        self._lobby.check_names()
        progress.known = bool(progress.played) or (habits.is_last_table(context) and not progress.named_by_flag)
        if progress.known and not progress.played:
            progress.set_ups = dict(context.settings.set_ups)
        progress.step, progress.changing, progress.journal = Step.SETTING_UP, False, ""
        context.tonight.save()
        habits.remember_table(context, progress)

    def _start_game(self) -> None:
        context, progress = self._context, self._progress
        self._enter_lobby()
        self._lobby.seat_players(GAMES[progress.game], progress.seating)
        with contextlib.suppress(Interrupted):  # too few players are left
            saved = self._set_up.run(progress)
            progress.step = Step.PLAYING
        if progress.step is Step.PLAYING:
            self._play(GAMES[progress.game](context, saved))

    def _play(self, dialogue: Dialogue[Any]) -> None:
        context, progress = self._context, self._progress
        self._dialogue = dialogue
        self._book.follow(dialogue)
        self._lesson.forget_answers()
        table = GameCommands(dialogue, lambda: setattr(progress, "changing", True))
        practice = {"practice": lambda heard: self._lesson.practise_in(dialogue)}
        self._commands.available = {**self._always, **practice, **table.by_intent(), **dialogue.commands()}
        dialogue.play()
        dialogue.close()
        self._dialogue = None
        self._book.turn_to(None)
        self._commands.available = dict(self._always)
        habits.remember_table(context, progress)
        habits.remember_set_up(context, progress, dialogue.options)
        progress.played.append(dialogue.NAME)
        if progress.changing:
            progress.next_game()
        else:
            progress.step = Step.OVER if progress.one_game else Step.BETWEEN_GAMES

    def _offer_more(self) -> None:
        if self._lobby.offer_another(tuple(self._always)):
            self._progress.next_game()
        else:
            self._progress.step = Step.OVER

    def _say_where_we_stand(self) -> None:
        context = self._context
        context.channel.hush()
        context.tonight.save()
        if self._dialogue:
            self._dialogue.keep_table()
            self._announcer.say(
                "table.saved" if self._dialogue.is_saved and not context.tonight.trouble else "table.not_saved"
            )
        elif self._progress.is_precious:
            self._announcer.say("evening.not_saved" if context.tonight.trouble else "evening.saved")
        else:
            self._announcer.say("lobby.goodbye")
