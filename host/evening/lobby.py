"""Before a game: who is playing, which game, and whether they need the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.question import Question, Reply
from host.conversation.retries import ask, confirm, wait_for_answer
from host.display.board import Seat
from host.errors import BadInput
from host.games.base import Dialogue
from host.lines import listed
from host.phrases.expectations import expecting
from host.players.names import split_names, spoken_form, tidy_name
from voice.heard import Heard

Games = Mapping[str, type[Dialogue[Any]]]


class Lobby:
    def __init__(self, context: Context, games: Games) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._roster = context.roster
        self._games = games

    def commands(self) -> dict[str, Command]:
        return {
            "add_player": self._add,
            "leave": self._remove,
            "score": lambda heard: self._announcer.say("lobby.no_game"),
            "whose_turn": lambda heard: self._announcer.say("lobby.no_game"),
        }

    def show(self) -> None:
        self._context.board.update(seats=tuple(map(Seat, self._roster.names)))

    def seat_players(self, fewest: int) -> None:
        last_table = self._context.settings.last_table
        if not self._roster.names and len(last_table) >= fewest:
            self._roster.seat(last_table)
            self.show()
            if confirm(self._conversation, self._lines("lobby.same_table", players=listed(last_table)), commands=None):
                return
            self._clear()
        self._roster.open = True
        try:
            line = self._lines("lobby.who")
            while not self._gathered(line, fewest):
                self._clear()
                line = self._lines("lobby.who_again")
        finally:
            self._roster.open = False

    def check_names(self) -> None:
        """Get a nickname for anyone whose name the recogniser could never report."""
        for name in self._roster.names:
            while name in self._roster.spoken and not self._context.channel.can_hear(self._roster.spoken[name]):
                line = self._lines("lobby.nickname", player=name)
                reply = ask(self._conversation, Question("names", expecting("names"), line, line, name))
                try:
                    self._roster.respell(name, tidy_name(str(reply.slots["text"])))
                except BadInput as refusal:
                    self._announcer.tell(str(refusal))

    def choose_game(self) -> type[Dialogue[Any]]:
        titles = tuple(name.title() for name in self._games)
        line = self._lines("lobby.which_game", games=listed(titles, "or"))
        hint = self._lines("lobby.which_game_hint", games=listed(titles, "or"))
        question = Question(
            "game",
            expecting(*(f"play_{name}" for name in self._games)),
            hint,
            line,
            choices=titles,
            bare_commands=("add_player",),
        )
        while True:
            game = self._games[ask(self._conversation, question).intent.removeprefix("play_")]
            if len(self._roster.names) >= (fewest := game.RULES[0].FEWEST_PLAYERS):
                return game
            self._announcer.say("lobby.needs_more", game=game.NAME.title(), fewest=fewest)

    def offer_lesson(self, game: type[Dialogue[Any]]) -> None:
        if confirm(self._conversation, self._lines("lobby.offer_rules")):
            self._announcer.say(f"{game.NAME}.rules")
        if confirm(self._conversation, self._lines("lobby.offer_practice")):
            game.practise(self._context)

    def _gathered(self, line: str, fewest: int) -> bool:
        """Take names until the table says that is everyone. False if it then finds them wrong."""
        while True:
            before = self._roster.names
            self._announcer.tell(line)
            reply = self._next_names(before)
            said = 0 if reply is None or reply.intent != "names" else self._seat(reply)
            self.show()
            names = self._roster.names
            finished = said > 1 or (reply is not None and reply.intent == "everyone")
            if finished and len(names) >= fewest:
                return self._confirmed()
            if newcomers := [name for name in names if name not in before]:
                self._announcer.say("lobby.hello", players=listed(newcomers))
            key = "lobby.too_few" if finished else "lobby.who_next" if len(names) < fewest else "lobby.who_else"
            line = self._lines(key, fewest=fewest)

    def _next_names(self, seated: tuple[str, ...]) -> Reply | None:
        """None if a phone or a command changed the table first."""
        question = Question(
            "names",
            replace(expecting("everyone", "names"), names=self._roster.spoken),
            self._lines("lobby.names_hint"),
            choices=("That's everyone",),
            bare_commands=("leave", "use_phones"),
            usable=lambda reply: [heard for heard in reply.heard if heard.sure or heard.intent == "names"],
            until=lambda: self._roster.names != seated,
        )
        while self._roster.names == seated:
            reply = wait_for_answer(self._conversation, question)
            if reply and (reply.intent == "everyone" or self._names_in(reply)):
                return reply
        return None

    def _names_in(self, reply: Reply) -> list[str]:
        return split_names(reply.text, spoken=reply.utterance is not None)

    def _seat(self, reply: Reply) -> int:
        """How many names were given, if all could be seated."""
        names = self._names_in(reply)
        seated = [self._try_to_seat(name) for name in names]
        return len(names) if all(seated) else 0

    def _try_to_seat(self, name: str) -> bool:
        try:
            self._roster.add(*spoken_form(name))
        except BadInput as refusal:
            self._announcer.tell(str(refusal))
            return False
        return True

    def _confirmed(self) -> bool:
        while True:
            names = self._roster.names
            question = Question(
                "yesno",
                expecting("yes", "no"),
                self._lines("lobby.confirm_hint"),
                choices=("Yes", "No"),
                bare_commands=("add_player", "leave"),
                until=lambda names=names: self._roster.names != names,  # type: ignore[misc]
            )
            self._announcer.say("lobby.confirm", players=listed(names))
            if reply := wait_for_answer(self._conversation, question):
                return reply.intent == "yes"
            self.show()

    def _clear(self) -> None:
        """Names that people typed on their own phones were not misheard, so they stay."""
        self._roster.remove(*set(self._roster.names) - self._context.sharing.seated)
        self.show()

    def _add(self, heard: Heard) -> None:
        if not heard.slots.get("text"):
            self._announcer.say("table.join_whom")
        elif self._try_to_seat(tidy_name(str(heard.slots["text"]))):
            self._announcer.say("lobby.hello", players=self._roster.names[-1])
            self.show()

    def _remove(self, heard: Heard) -> None:
        self._roster.remove(str(heard.slots["player"]))
        self._announcer.say("table.left", player=heard.slots["player"])
        self.show()
