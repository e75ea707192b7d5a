"""Getting cards into hands: the deal, a passed card, and the waits while people write or look."""

from engine.couples import terms
from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples
from engine.couples.rules import Couples
from engine.refusal import Refused
from host.conversation.question import Question
from host.conversation.retries import ask, wait_for_answer
from host.games.base import Dialogue
from host.games.couples import deck, hands
from host.lines import counted
from host.phrases.expectations import expecting


class Dealing:
    def __init__(self, dialogue: Dialogue[Couples]) -> None:
        self.looking: tuple[str, ...] = ()
        """The players whom play is waiting for, while they look at new cards."""
        self._dialogue = dialogue
        self._context = dialogue.context
        self._announcer = dialogue.announcer
        self._lines = dialogue.lines
        # A resumed game may have stopped while people were looking.
        self._look_cut_short = True

    @property
    def _game(self) -> Couples:
        return self._dialogue.game

    @property
    def _dealt(self) -> bool:
        return isinstance(self._game, DealtCouples)

    def deal(self) -> None:
        while not self._prepare_cards():
            pass
        if not self._dealt:
            self._dialogue.make(terms.Deal())
            return
        self._dialogue.make(terms.Deal(deck.next_deck(self._context, self._dialogue.options, self._game.round + 1)))
        unphoned = self._without_phones(self._game.players)
        key = "couples.look_at_laptop" if unphoned else "couples.look_at_phones"
        self._let_look(self._lines.instruction(key, player=next(iter(unphoned), None)))

    def pass_a_card(self) -> None:
        if not self._dealt:
            self._dialogue.make(terms.PassCard())
            return None
        player = self._game.asker
        line = self._lines.instruction("couples.choose_card", player=player, receiver=self._game.right_of(player))
        self._announcer.make_time_for(line)
        hint = self._lines("couples.pass_hint")
        expectation = expecting("any_card", "card_number", moment="pass_card")
        while True:
            question = Question(
                "pass", expectation, hint, line, player, ("Any card",), None, ("look",), captioned=False
            )
            reply = ask(self._context.conversation, question)
            number = None if reply.intent == "any_card" else int(reply.slots["number"] or 0)
            try:
                return self._dialogue.make(terms.PassCard(number))
            except Refused:
                line = self._lines("couples.no_such_card")

    def let_receiver_look(self, receiver: str) -> None:
        key = "couples.new_card" if self._without_phones((receiver,)) else "couples.new_card_on_phone"
        self._let_look(self._lines(key, player=receiver), receiver)

    def offer_another_look(self) -> bool:
        """True if a wait for people to look was cut short, with no turn since. It is offered once."""
        cut_short, self._look_cut_short = self._look_cut_short, False
        if not (cut_short and self._dealt):
            return False
        turn = self._game.last_turn
        players = tuple(event.receiver for event in turn if isinstance(event, terms.CardsPassed))
        if turn and not players:
            return False
        unphoned = self._without_phones(players or self._game.players)
        key = f"couples.{'new_card' if players else 'new_hands'}_still_{'at_laptop' if unphoned else 'on_phone'}"
        self._announcer.say(key, player=(unphoned or players or self._game.players)[0])
        return True

    def _without_phones(self, players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(player for player in players if player not in self._context.sharing.seated)

    def _let_look(self, line: str, player: str | None = None) -> None:
        self.looking, self._look_cut_short = (player,) if player else self._game.players, True
        self._dialogue.show()
        try:
            self._wait_until_ready(line, player)
            self._look_cut_short = False
        finally:
            self.looking = ()
            self._dialogue.show()

    def _prepare_cards(self) -> bool:
        """False if the table changed between paper and dealt cards meanwhile."""
        if self._wants_other_cards():
            self._dialogue.play_by(PaperCouples if self._dealt else DealtCouples)
        if self._dealt:
            unannounced = 0 < self._game.round < self._game.rounds
            return not unannounced or self._wait_until_ready(self._lines("couples.ready_for_next"))
        players = len(self._game.players)
        couples = counted(terms.couples_each(players), "couple")
        self._announcer.tell(self._lines.instruction("couples.write_on_paper", couples=couples))
        self._announcer.tell(self._lines.once("couples.tip"))
        self._announcer.tell(self._lines.once("couples.deal_odd" if players % 2 else "couples.deal_even"))
        return self._wait_until_ready(self._lines("couples.say_ready"))

    def _wants_other_cards(self) -> bool:
        return self._game.turn is None and deck.is_dealt(self._context, self._dialogue.options) != self._dealt

    def _wait_until_ready(self, line: str, player: str | None = None) -> bool:
        """False if the table asked for other cards instead."""
        question = Question(
            "ready",
            expecting("ready", moment="ready"),
            line,
            player=player,
            choices=("Ready",) if player else ("We're ready",),
            bare_commands=hands.bare_commands(self._game),
            patient=True,
            until=self._wants_other_cards,
        )
        self._announcer.tell(line)
        while not self._wants_other_cards():
            if wait_for_answer(self._context.conversation, question):
                return True
        return False
