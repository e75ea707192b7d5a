"""A game of Couples, on paper or dealt: dealing, turns, passing, and its own commands."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine import table
from engine.couples import terms
from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples, takes_late_answer
from engine.couples.rules import Couples
from engine.game import Game
from engine.refusal import Refused
from engine.table import Event
from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted, Question, Reply
from host.conversation.retries import ask, confirm, wait_for_answer
from host.display.board import Seat, Secrets
from host.games.base import Dialogue, Options
from host.games.couples import clues, commentary, deck, hands, paper
from host.games.couples.asks import complete_ask, usable_answers
from host.games.couples.guide import CouplesGuide
from host.games.couples.panel import CardsInPlay, KnownCard, OwnCards, Standing
from host.lines import counted
from host.phrases.expectations import PAPER_ANSWERS, expecting, for_ask
from host.saving.journal import SavedGame
from voice.expectation import Expectation
from voice.heard import Heard

LAPS_BEFORE_HELP = 2

_SPELL_IT = "table.spell_or_type"


class CouplesDialogue(Dialogue[Couples]):
    NAME = "couples"
    SUMMARY = "ask for the card that completes one of yours"
    RULES = (PaperCouples, DealtCouples)
    ENDS_A_TURN = (terms.Matched, terms.Found, terms.Struck, table.Skipped)
    GUIDE = CouplesGuide

    add_flags = staticmethod(deck.add_flags)

    @staticmethod
    def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
        return deck.read_flags(flags, players)

    @staticmethod
    def set_up(context: Context, options: Options, *, chatty: bool) -> tuple[type[Game], dict[str, Any]]:
        if chatty:
            deck.ask_how_to_play(context, options)
        return DealtCouples if deck.is_dealt(context, options) else PaperCouples, {"rounds": 1}

    @staticmethod
    def practise(context: Context) -> None:
        player, author = context.roster.names[:2]
        line = context.lines("couples.practice", player=player, author=author)
        expectation = for_ask(context.roster.spoken)
        question = Question("ask", expectation, line, line, player, usable=usable_answers, last_resort=_SPELL_IT)
        reply = ask(context.conversation, question)
        asks = (complete_ask(context, player, heard, expectation) for heard in reply.sure if heard.intent == "ask")
        if whole := next(asks, None):
            context.announcer.say("couples.practised", author=whole.author, item=whole.said)

    def __init__(self, context: Context, saved: SavedGame) -> None:
        super().__init__(context, saved)
        # Said outright, so that a house rule which is taken back has something to go back to.
        self.options["cards"] = self.options.get("cards") or ("dealt" if self._dealt else "paper")
        self._must_look: str | None = None
        self._last_move = Heard("")
        self._asking = False
        self._help_offers = 0
        self._clues = 0
        self._clue_from: str | None = None

    @property
    def _dealt(self) -> bool:
        return isinstance(self.game, DealtCouples)

    def commands(self) -> dict[str, Command]:
        return {
            "asked_so_far": lambda heard: commentary.say_what_was_asked(self.announcer, self.game),
            "hint": self._hint,
            "end_round": self._end_round,
            "look": self._look,
        }

    def seat(self, player: str) -> Seat:
        view = self.game.view()
        if view.turn is None:
            return Seat(player, view.scores[player])
        role = "" if player != view.turn else "passes" if view.passing else "asks"
        standing = Standing(view.strikes[player], view.hand_sizes[player])
        return Seat(player, view.scores[player], role, bool(role), panel=standing)

    def secrets(self, player: str) -> Secrets:
        return Secrets(panel=OwnCards.in_view(self.game.view(player), player))

    def panel(self) -> CardsInPlay:
        known = tuple(KnownCard(card.author, card.item, holder) for card, holder in self.game.view().seen)
        return CardsInPlay(self.game.authors, known)

    def has_move_under_way(self) -> bool:
        return self._asking

    def announce(self, event: Event) -> None:
        if isinstance(event, terms.CardsPassed) and self._dealt:
            self._must_look = event.receiver
        if not commentary.announce(self.context, event, dealt=self._dealt):
            super().announce(event)
        if isinstance(event, table.RoundOver):
            self.say_scores()

    def start_round(self) -> None:
        self._must_look = None
        while not self._prepare_cards():
            pass
        if not self._dealt:
            self.make(terms.Deal())
            return
        self.make(terms.Deal(deck.next_deck(self.context, self.options, self.game.round + 1)))
        unphoned = [player for player in self.game.players if player not in self.context.sharing.seated]
        key = "couples.look_at_laptop" if unphoned else "couples.look_at_phones"
        self._wait_until_ready(self.lines(key, player=next(iter(unphoned), None)))

    def take_turn(self) -> None:
        if receiver := self._must_look:
            self._must_look = None
            key = "couples.new_card_on_phone" if receiver in self.context.sharing.seated else "couples.new_card"
            self._wait_until_ready(self.lines(key, player=receiver), receiver)
        elif self.game.passing:
            self._pass_a_card()
        else:
            self._offer_help_if_stuck()
            self._take_ask()

    def _prepare_cards(self) -> bool:
        """False if the table changed between paper and dealt cards meanwhile."""
        if self._wants_other_cards():
            self.play_by(PaperCouples if self._dealt else DealtCouples)
        if self._dealt:
            unannounced = 0 < self.game.round < self.game.rounds
            return not unannounced or self._wait_until_ready(self.lines("couples.ready_for_next"))
        players = len(self.game.players)
        self.announcer.say("couples.write_on_paper", couples=counted(terms.couples_each(players), "couple"))
        self.announcer.tell(self.lines.once("couples.tip"))
        self.announcer.say("couples.deal_odd" if players % 2 else "couples.deal_even")
        return self._wait_until_ready(self.lines("couples.say_ready"))

    def _wants_other_cards(self) -> bool:
        return self.game.turn is None and deck.is_dealt(self.context, self.options) != self._dealt

    def _wait_until_ready(self, line: str, player: str | None = None) -> bool:
        """False if the table asked for other cards instead."""
        question = Question(
            "ready",
            expecting("ready", moment="ready"),
            line,
            player=player,
            choices=("Ready",) if player else ("We're ready",),
            bare_commands=self._looking(),
            patient=True,
            until=self._wants_other_cards,
        )
        self.announcer.tell(line)
        while not self._wants_other_cards():
            if wait_for_answer(self.conversation, question):
                return True
        return False

    def _looking(self) -> tuple[str, ...]:
        """On paper, "show me your cards" is said to a neighbour."""
        return ("look",) if self._dealt else ()

    def _offer_help_if_stuck(self) -> None:
        offers = self.game.dry_laps // LAPS_BEFORE_HELP
        if offers > self._help_offers:
            self.announcer.say("couples.stuck")
        self._help_offers = offers

    def _expectation(self) -> Expectation:
        game, spoken = self.game, self.context.roster.spoken
        names = {author: spoken.get(author, author) for author in game.authors}
        return for_ask(names, game.items if isinstance(game, DealtCouples) else None)

    def _take_ask(self) -> None:
        player = self.game.asker
        expectation = self._expectation()
        line = self.lines.once("couples.first_turn", player=player) or self.lines("couples.turn", player=player)
        question = Question(
            "ask",
            expectation,
            self.lines("couples.ask_hint"),
            line,
            player,
            ("I have a pair", "I pass"),
            bare_commands=("end_round", *self._looking(), *(("hint",) if self._help_offers else ())),
            early=True,
            usable=self._usable,
            last_resort=_SPELL_IT,
        )
        author, self._clue_from = self._clue_from, None
        reply = clues.wait_for_clue(self.context, author, question) if author else None
        while True:
            reply, self._asking = reply or ask(self.conversation, question), True
            try:
                if self._play(reply, expectation):
                    return
            finally:
                self._asking = False
            reply, question = None, replace(question, line=self.lines("couples.ask_again", player=player))

    def _usable(self, reply: Reply) -> list[Heard]:
        answers = usable_answers(reply)
        if moves := [heard for heard in answers if heard.intent not in PAPER_ANSWERS]:
            # The last player, saying it again over the host's reply, must not spend this player's turn.
            said_again = moves[-1] == replace(self._last_move, start=moves[-1].start, sure=moves[-1].sure)
            return [] if said_again and reply.start < self.announcer.speech.ends_at else answers
        in_time = takes_late_answer(self.history.last_step)
        return [heard for heard in answers if heard.intent != "nobody" and in_time]

    def _play(self, reply: Reply, expectation: Expectation) -> bool:
        """False if the player must ask again, at no cost."""
        moves = [heard for heard in reply.sure if heard.intent not in PAPER_ANSWERS]
        self._last_move = moves[-1] if moves and reply.utterance else Heard("")
        if not moves:
            self._take_late_answer(reply)
        elif moves[-1].intent == "pass_turn":
            self.make(terms.PassTurn())
        elif moves[-1].intent == "claim":
            self.make(terms.Claim()) if self._dealt else self._exchange().claim()
        else:
            return self._ask(moves[-1], reply, expectation)
        return True

    def _ask(self, heard: Heard, reply: Reply, expectation: Expectation) -> bool:
        whole = complete_ask(self.context, self.game.asker, heard, expectation)
        if whole is None:
            return False
        try:
            if self._dealt:
                self.make(terms.Ask(whole.author, whole.said, whole.card))
                return True
            card = self._exchange().known_as(whole.author, whole.said)
            self.game.check_ask(card.author, card.item)
        except Refused as refusal:
            self.announcer.say(f"couples.{refusal.reason}", author=whole.author, item=whole.said)
            return False
        self._exchange().run(card, reply.sure[reply.sure.index(heard) + 1 :])
        return True

    def _take_late_answer(self, reply: Reply) -> None:
        sizes = self.game.hand_sizes
        report = self.undo()
        assert isinstance(report, terms.ReportAsk)
        key = "couples.late_answer" if self.game.hand_sizes == sizes else "couples.late_answer_after_pass"
        self.announcer.say(key, player=self.game.asker)
        self._exchange().run(terms.Card(report.author, report.item), reply.sure)

    def _exchange(self) -> paper.Exchange:
        assert isinstance(self.game, PaperCouples)
        return paper.Exchange(self.context, self.game, self.make)

    def _pass_a_card(self) -> None:
        if not self._dealt:
            self.make(terms.PassCard())
            return None
        player = self.game.asker
        line = self.lines("couples.choose_card", player=player, receiver=self.game.right_of(player))
        hint = self.lines("couples.pass_hint")
        expectation = expecting("any_card", "card_number", moment="pass_card")
        while True:
            question = Question(
                "pass", expectation, hint, line, player, ("Any card",), None, ("look",), captioned=False
            )
            reply = ask(self.conversation, question)
            number = None if reply.intent == "any_card" else int(reply.slots["number"] or 0)
            try:
                return self.make(terms.PassCard(number))
            except Refused:
                line = self.lines("couples.no_such_card")

    def _look(self, heard: Heard) -> None:
        player = heard.slots.get("player") or heard.slots.get("sender") or self.context.command_stack.interrupted.player
        if not self._dealt:
            self.announcer.say("couples.hand_is_on_paper")
        elif player in self.context.sharing.seated:
            self.announcer.say("couples.hand_is_on_phone", player=player)
        elif player in self.game.players:
            hands.look_at_hand(self.context, str(player))
        else:
            self.announcer.say("couples.whose_hand", player=self.game.players[0])

    def _hint(self, heard: Heard) -> None:
        if self._asking or self.game.passing:
            self.announcer.say("couples.clue_later")
        elif author := clues.clue_giver(self.game, self._clues):
            # The turn begins again, with the clue in place of its prompt.
            self._clue_from, self._clues = author, self._clues + 1
            raise Interrupted
        else:
            self.announcer.say("couples.no_clue")

    def _end_round(self, heard: Heard) -> None:
        if self.game.turn is None:
            self.announcer.say("table.not_now")
        elif confirm(self.conversation, self.lines("couples.end_round")):
            if not self._dealt:
                self.announcer.say("couples.show_the_rest")
            self.make(terms.EndRound())
            raise Interrupted
