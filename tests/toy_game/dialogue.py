from engine import table
from engine.refusal import Refused
from host.conversation.question import Question
from host.conversation.retries import ask
from host.display.board import Seat, Secrets
from host.games.base import Dialogue
from host.games.flags import whole_number_between
from host.lines import counted
from host.phrases.expectations import expecting
from tests.toy_game.panel import Handful, Heap
from tests.toy_game.rules import LayOut, Sticks, SticksTaken, Take


class SticksDialogue(Dialogue[Sticks]):
    NAME = "sticks"
    SUMMARY = "take the last stick"
    RULES = (Sticks,)
    ENDS_A_TURN = (SticksTaken, table.Skipped)

    @staticmethod
    def add_flags(parser):
        parser.add_argument("--sticks", type=whole_number_between(1, 30), metavar="N", help="how many to lay out (7)")

    @staticmethod
    def read_flags(flags, players):
        return {"sticks": flags.sticks or 7}

    @staticmethod
    def set_up(context, options, *, chatty):
        return Sticks, {"rounds": 1, "sticks": options["sticks"]}

    @staticmethod
    def practise(context):
        context.announcer.say("sticks.no_practice")

    def commands(self):
        return {"sticks_left": lambda heard: self.announcer.say("sticks.left", left=counted(self.game.left, "stick"))}

    def seat(self, player):
        view = self.game.view()
        role = "takes" if player == view.turn else ""
        return Seat(player, view.scores[player], role, bool(role), panel=Handful(view.taken.get(player, 0)))

    def secrets(self, player):
        return Secrets()

    def panel(self):
        return Heap(self.game.view().left)

    def start_round(self):
        self.make(LayOut())

    def take_turn(self):
        player = self.game.turn
        line = self.lines("sticks.turn", player=player)
        question = Question("take", expecting("take"), self.lines("sticks.hint"), line, player, ("1", "2", "3"))
        try:
            self.make(Take(ask(self.conversation, question).slots["count"]))
        except Refused:
            self.announcer.say("sticks.too_many")

    def announce(self, event):
        if isinstance(event, SticksTaken):
            self.announcer.say("sticks.left", left=counted(event.left, "stick"))
        else:
            super().announce(event)
