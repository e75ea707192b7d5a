"""A game of Couples, on paper or dealt: what comes next, what the screens are given, and its own commands."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any

from engine import table
from engine.couples import terms
from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples
from engine.couples.rules import Couples
from engine.game import Game, Phase
from engine.table import Event
from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted
from host.conversation.retries import confirm
from host.display.board import Seat, Secrets
from host.games.base import Dialogue, Options
from host.games.couples import clues, commentary, deck, hands, practice, remarks, result, verdicts
from host.games.couples.dealing import Dealing
from host.games.couples.guide import CouplesGuide
from host.games.couples.panel import CardsInPlay, KnownCard, OwnCards, Standing, couples_won
from host.games.couples.turns import Turns
from host.games.show.awards import Contest
from host.saving.journal import SavedGame
from voice.heard import Heard


class CouplesDialogue(Dialogue[Couples]):
    NAME = "couples"
    SUMMARY = "ask for the card that completes one of yours"
    RULES = (PaperCouples, DealtCouples)
    ENDS_A_TURN = (terms.Matched, terms.Found, terms.Struck, table.Skipped)
    GUIDE = CouplesGuide

    add_flags = staticmethod(deck.add_flags)
    practise = staticmethod(practice.practise)

    @staticmethod
    def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
        return deck.read_flags(flags, players)

    @staticmethod
    def set_up(context: Context, options: Options, *, chatty: bool) -> tuple[type[Game], dict[str, Any]]:
        if chatty:
            deck.ask_how_to_play(context, options)
        return DealtCouples if deck.is_dealt(context, options) else PaperCouples, {"rounds": 1}

    def __init__(self, context: Context, saved: SavedGame) -> None:
        super().__init__(context, saved)
        # Said outright, so that a house rule which is taken back has something to go back to.
        self.options["cards"] = self.options.get("cards") or ("dealt" if self._dealt else "paper")
        self._dealing = Dealing(self)
        self._turns = Turns(self)
        self._must_look: str | None = None
        self._clues = 0
        self._clue_from: str | None = None

    @property
    def _dealt(self) -> bool:
        return isinstance(self.game, DealtCouples)

    def play(self) -> None:
        with self._turns.invitation.heeded():
            super().play()

    def commands(self) -> dict[str, Command]:
        return {
            "asked_so_far": lambda heard: commentary.say_what_was_asked(self.announcer, self.game),
            "hint": self._hint,
            "end_round": self._end_round,
            "look": self._look,
        }

    def seat(self, player: str) -> Seat:
        game = self.game
        if game.turn is None:
            return Seat(player, game.scores[player])
        standing = Standing(self._crosses(player), game.hand_sizes[player])
        return Seat(player, game.scores[player], self._role(player), player == game.turn, panel=standing)

    def _role(self, player: str) -> str:
        looking = self._dealing.looking
        if player == self.game.turn:
            return "is next" if looking else "passes" if self.game.passing else "asks"
        return "looks" if looking == (player,) else ""

    def _crosses(self, player: str) -> int:
        """On paper nobody reports that the card was passed, so a third strike stays up until the next move."""
        struck = (event for event in self.game.last_turn if isinstance(event, terms.Struck) and event.player == player)
        if (last := next(struck, None)) and not (self._dealt or self._turns.asked_for):
            return last.strikes
        return self.game.strikes[player]

    def secrets(self, player: str) -> Secrets:
        return Secrets(panel=OwnCards.in_view(self.game.view(player), player))

    def panel(self) -> CardsInPlay:
        game = self.game
        if game.phase is Phase.OVER:
            return CardsInPlay(couples_won=couples_won(game.view()))
        known = tuple(KnownCard(card.author, card.item, holder) for card, holder in game.view().known)
        if card := self._turns.asked_for:
            return CardsInPlay(game.authors, known, result.open_ask(self.lines, game.asker, card))
        return CardsInPlay(game.authors, known, result.last_ask(self.lines, game, dealt=self._dealt))

    def has_move_under_way(self) -> bool:
        return self._turns.under_way

    def announce(self, event: Event) -> None:
        if isinstance(event, terms.CardsPassed) and self._dealt:
            self._must_look = event.receiver
        on_paper = not self._dealt and verdicts.announce(self, event, self._turns.said_aloud)
        if not (on_paper or commentary.announce(self, event)):
            super().announce(event)

    def contests(self) -> Iterable[Contest]:
        return remarks.contests(self.history)

    def look_back(self) -> None:
        if self.flavour.is_wanted:
            commentary.recall_couples(self.announcer, couples_won(self.game.view()))

    def start_round(self) -> None:
        self._must_look = None
        self._dealing.deal()

    def take_turn(self) -> None:
        if receiver := self._must_look:
            self._must_look = None
            self._dealing.let_receiver_look(receiver)
        elif self.game.passing:
            self._dealing.pass_a_card()
        else:
            author, self._clue_from = self._clue_from, None
            self._turns.take(author, still_looking=self._dealing.offer_another_look())

    def _look(self, heard: Heard) -> None:
        player = heard.slots.get("player") or heard.slots.get("sender") or self.context.command_stack.interrupted.player
        if not self._dealt:
            self.announcer.say("couples.hand_is_on_paper")
        elif self.game.turn is None:
            self.announcer.say("couples.no_cards_in_play")
        elif player in self.context.sharing.seated:
            self.announcer.say("couples.hand_is_on_phone", player=player)
        elif player in self.game.players:
            hands.look_at_hand(self.context, str(player))
        else:
            self.announcer.say("couples.whose_hand", player=self.game.players[0])

    def _hint(self, heard: Heard) -> None:
        if self._turns.under_way or self.game.passing:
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
