"""The rules and a practice turn, for a table that wants them."""

import contextlib
from typing import Any

from host.context import Context
from host.conversation.question import Interrupted
from host.conversation.retries import BASIC_COMMANDS, confirm
from host.display.board import Seat
from host.display.panel import Panel
from host.games.base import Dialogue
from voice.heard import Heard

_BETWEEN_TURNS = ("bid", "ask")
"""The kinds of question at which a game can wait while somebody practises."""
_PRACTICE = "lobby.offer_practice"


class Lesson:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._announcer = context.announcer

    @property
    def _answers(self) -> dict[str, bool]:
        """Saved with the evening, as are those that a game's own set-up gets."""
        answers: dict[str, bool] = self._context.tonight.notes.setdefault("answers", {})
        return answers

    def forget_answers(self) -> None:
        self._answers.clear()

    def offer(self, game: type[Dialogue[Any]]) -> bool:
        """Whether the table wanted the rules. Only then is it offered practice."""
        if not self._wants("lobby.offer_rules"):
            return False
        self._announcer.say(game.rules_line(self._context.roster.names))
        self._wants(_PRACTICE)
        return True

    def book_practice(self, heard: Heard) -> None:
        """The command, before a game has begun."""
        self._answers[_PRACTICE] = True
        self._announcer.say("lobby.practice_booked")

    def practise_if_wanted(self, game: type[Dialogue[Any]]) -> None:
        if self._answers.get(_PRACTICE):
            with contextlib.suppress(Interrupted):
                self._practise(game)
            self._context.board.new_game()
            self._context.board.update(seats=tuple(map(Seat, self._context.roster.names)))
            self._answers[_PRACTICE] = False

    def practise_in(self, dialogue: Dialogue[Any]) -> None:
        """The command, in a game. Nothing that could change the game is heeded meanwhile."""
        commands = self._context.command_stack
        if commands.interrupted.expect not in _BETWEEN_TURNS or dialogue.has_move_under_way():
            self._announcer.say("lobby.practice_later")
            return
        available = commands.available
        commands.available = {intent: available[intent] for intent in BASIC_COMMANDS if intent in available}
        try:
            self._practise(type(dialogue))
        finally:
            commands.available = available
            dialogue.show()
        raise Interrupted

    def _practise(self, game: type[Dialogue[Any]]) -> None:
        board = self._context.board
        scores = {seat.name: seat.score for seat in board.scene.seats}
        seats = tuple(Seat(name, scores.get(name, 0)) for name in self._context.roster.names)
        title = self._context.lines("lobby.practice_title", game=game.NAME.title())
        board.update(title=title, status="playing", round=0, rounds=0, seats=seats, panel=Panel())
        game.practise(self._context)

    def _wants(self, key: str) -> bool:
        if key not in self._answers:
            wanted = confirm(self._context.conversation, self._context.lines(key), commands=None, moment="offer")
            self._answers[key] = wanted or self._answers.get(key, False)
        return self._answers[key]
