"""The table has the last word: the commands that every game obeys."""

import re
from collections.abc import Callable
from typing import Any

from engine import table
from engine.game import Game, Phase
from engine.refusal import Refused
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted
from host.conversation.retries import confirm
from host.errors import BadInput
from host.games.base import Dialogue
from host.lines import counted
from host.players.names import tidy_name
from voice.heard import Heard
from voice.phonetics import sound_alike
from voice.phonetics.spelling import fold

_AFTER_A_NAME = re.compile(r" (back( in)?( again)?|again)$", re.IGNORECASE)


class GameCommands:
    def __init__(self, dialogue: Dialogue[Any], on_change_of_game: Callable[[], None] = lambda: None) -> None:
        self._on_change_of_game = on_change_of_game
        self._dialogue = dialogue
        self._conversation = dialogue.conversation
        self._announcer = dialogue.announcer
        self._lines = dialogue.lines
        self._roster = dialogue.context.roster

    def by_intent(self) -> dict[str, Command]:
        return {
            "score": self._score,
            "whose_turn": self._whose_turn,
            "rules": lambda heard: self._announcer.say(self._dialogue.rules_line(self._roster.names)),
            "undo": self._undo,
            "skip": self._skip,
            "leave": self._leave,
            "award": lambda heard: self._award(heard, +1),
            "dock": lambda heard: self._award(heard, -1),
            "last_round": lambda heard: self._dialogue.make(table.LastRound()),
            "add_player": self._add_player,
            "end_game": self._end_game,
            "change_game": self._end_game,
        }

    def _score(self, heard: Heard) -> None:
        scores, player = self._dialogue.game.view().scores, str(heard.slots.get("player"))
        if player in scores:
            self._announcer.say("questions.score_of", player=player, points=counted(scores[player], "point"))
        else:
            self._dialogue.say_scores()

    def _whose_turn(self, heard: Heard) -> None:
        turn = self._dialogue.game.view().turn
        following = self._dialogue.guide().next_up()
        key = "table.whose_turn_then" if following else "table.whose_turn" if turn else "table.nobodys_turn"
        self._announcer.say(key, player=turn, following=following)

    def _undo(self, heard: Heard) -> None:
        dialogue, say = self._dialogue, self._announcer.say
        if dialogue.is_only_reporting:
            say("undo.dropped", player=dialogue.game.turn)
            raise Interrupted
        if dialogue.take_back_rule():
            say("questions.rule_undone")
            dialogue.after_new_rules()
            return
        before = dialogue.game
        try:
            made = dialogue.take_back()
        except Refused:
            say("table.nothing_to_undo")
            return
        touches_no_turn = isinstance(made.move, table.Award | table.LastRound)
        if touches_no_turn and dialogue.game.view() == before.view():
            say("undo.changed_nothing")
        else:
            say("undo.taken_back", thing=dialogue.guide().name_of(made))
        if not ((touches_no_turn and dialogue.has_move_under_way()) or self._turn_outlasts(before)):
            raise Interrupted

    def _turn_outlasts(self, before: Game) -> bool:
        """Whether the turn that was under way carries on, with its open question and its clock."""
        game, asked = self._dialogue.game, self._conversation.command_stack.interrupted.player
        return before.is_mid_turn and game.is_mid_turn and asked in (None, *game.players)

    def _skip(self, heard: Heard) -> None:
        turn = self._dialogue.game.view().turn
        if turn is None:
            self._whose_turn(heard)
            return
        if (player := heard.slots.get("player") or turn) != turn:
            self._announcer.say("questions.not_their_turn", turn=turn, player=player)
            return
        try:
            self._dialogue.make(table.Skip())
        except Refused:
            self._announcer.say("table.not_now")
            return
        raise Interrupted

    def _leave(self, heard: Heard) -> None:
        game, player = self._dialogue.game, str(heard.slots["player"])
        if player not in game.players:
            self._announcer.say("table.already_left", player=player)
            return
        if game.is_solo:
            self._end_game(Heard("end_game"))
            return
        key = "table.leave" if game.can_spare_a_player else "table.leave_and_end"
        if confirm(self._conversation, self._lines(key, player=player)):
            self._dialogue.make(table.Leave(player))
            if not self._turn_outlasts(game):
                raise Interrupted
            self._announcer.tell(self._dialogue.guide().after_leaving(game))

    def _award(self, heard: Heard, sign: int) -> None:
        player = str(heard.slots["player"])
        try:
            self._dialogue.make(table.Award(player, sign * int(heard.slots.get("number", 1) or 0)))
        except Refused:
            self._announcer.say("table.already_left", player=player)

    def _add_player(self, heard: Heard) -> None:
        if not self._dialogue.game.can_join:
            self._announcer.say("table.join_later")
            return
        if not heard.slots.get("text"):
            self._announcer.say("table.join_whom")
            return
        name, former = tidy_name(str(heard.slots["text"])), self._dialogue.former_players
        letters = {_letters(name), _letters(_AFTER_A_NAME.sub("", name))}
        spelled = [other for other, spoken in former.items() if {_letters(other), _letters(spoken)} & letters]
        # A name that was heard may be spelled any way, but so may a newcomer's that sounds the same.
        alike = [other for other in former if self._conversation.channel.listens and sound_alike(name, former[other])]
        for returning in [name] if name in former else (spelled or alike)[:1]:
            self._offer_seat(returning, former[returning])
        if not spelled:
            self._offer_seat(name, None)

    def _offer_seat(self, name: str, spoken: str | None) -> None:
        """Raises Interrupted once it is taken."""
        try:
            name = self._roster.add(name, spoken)
        except BadInput as refusal:
            self._announcer.tell(str(refusal))
            return
        points = counted(self._dialogue.game.score_of(name), "point")
        line = self._lines("table.rejoin" if spoken else "table.join", player=name, points=points)
        try:
            if confirm(self._conversation, line):
                self._dialogue.make(table.Join(name))
                raise Interrupted
        finally:
            if name not in self._dialogue.game.players:
                self._roster.remove(name)

    def _end_game(self, heard: Heard) -> None:
        game = self._dialogue.game
        finished = game.phase is Phase.BETWEEN_ROUNDS and game.round >= game.rounds
        if finished or confirm(self._conversation, self._lines(f"table.{heard.intent}")):
            if heard.intent == "change_game":
                self._on_change_of_game()  # before the finale, so that it is saved with the finale's first line
            self._dialogue.make(table.Finish())
            raise Interrupted


def _letters(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(name)))
