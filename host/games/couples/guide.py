"""Answers about Couples, and its house rules by voice. Nothing here sees a hand."""

import argparse

from engine.couples.dealt import DealtCouples
from engine.couples.rules import Couples, CouplesView
from engine.couples.terms import POINTS_A_COUPLE, couples_each
from host.games.couples import deck
from host.games.guide import Answer, Guide, HouseRule, Options, Ruling, Starting
from host.lines import counted, listed
from voice.heard import Heard


class CouplesGuide(Guide[Couples]):
    @staticmethod
    def rules_in(flags: argparse.Namespace) -> Options:
        return deck.rules_in(flags)

    def about(self) -> str:
        return self.lines("couples.about")

    def left_of_round(self) -> str:
        if (view := self._round) is None:
            return ""
        return self.lines("couples.couples_left", couples=counted(sum(view.hand_sizes.values()) // 2, "couple"))

    def next_up(self) -> str | None:
        return self.game.next_asker if self.game and self.game.turn else None

    def answers(self) -> dict[str, Answer]:
        return {
            "how_many_to_write": self._how_many_to_write,
            "how_to_write": self._how_to_write,
            "strikes": self._strikes,
            "cards": self._cards,
            "ask_rules": self._ask_rules,
            "what_is_it_worth": self._worth,
            # These sound like Memory's questions, but in a game of Couples they are about Couples.
            "how_long": lambda heard: f"{self.lines('couples.no_clock')} {self.left_of_round()}" if self.game else "",
            "words_so_far": lambda heard: self._cards(heard) if self.game else "",
        }

    def house_rules(self) -> dict[str, HouseRule]:
        return {
            "on_paper": lambda heard: self._ruling("couples.rule_on_paper", cards="paper"),
            "dealt": lambda heard: self._ruling("couples.rule_dealt", cards="dealt"),
            "own_entries": lambda heard: self._ruling("questions.own_entries", entries="own"),
            # The host's couples can only be dealt by the host.
            "stock_entries": lambda heard: self._ruling("questions.stock_entries", entries="stock", cards="dealt"),
            "easy_couples": self._easy,
            "easy_for_all": self._easy,
            "usual_for_all": lambda heard: self._ruling("couples.rule_usual", easy_couples=False),
        }

    def _easy(self, heard: Heard) -> Ruling:
        return self._ruling("couples.rule_easy", easy_couples=True, entries="stock", cards="dealt")

    def _ruling(self, key: str, **changes: str | bool) -> Ruling:
        return Ruling(self.lines(key), changes, Starting.NEXT_ROUND if self._round else Starting.NOW)

    @property
    def _round(self) -> CouplesView | None:
        """The public view, while cards are in play."""
        return self.game.view() if self.game and self.game.turn else None

    @property
    def _dealt(self) -> bool:
        return isinstance(self.game, DealtCouples) if self.game else deck.is_dealt(self.context, self.options)

    @property
    def _quota(self) -> int:
        """The couples in each player's name, or 0 until there are enough players to tell."""
        players = len(self.context.roster.names)
        return couples_each(players) if players >= Couples.FEWEST_PLAYERS else 0

    def _how_many_to_write(self, heard: Heard) -> str:
        if not self._quota:
            return self.lines("couples.quota_unknown")
        supplied = self._dealt and not deck.is_written(self.context, self.options)
        key = "couples.quota_supplied" if supplied else "couples.quota"
        return self.lines(key, couples=counted(self._quota, "couple"), cards=2 * self._quota)

    def _how_to_write(self, heard: Heard) -> str:
        lines = self.lines
        if self._dealt:
            return f"{lines('couples.what_is_a_couple')} {lines('couples.i_deal')}"
        dealing = "odd" if len(self.context.roster.names) % 2 else "even"
        deal = lines(f"couples.deal_{dealing}") if self._quota else ""
        return f"{lines('couples.what_is_a_couple')} {lines('couples.what_goes_on_a_card')} {deal}"

    def _strikes(self, heard: Heard) -> str:
        if (view := self._round) is None:
            return self.lines("couples.about_strikes")
        if (player := str(heard.slots.get("player"))) in view.strikes:
            return self.lines("couples.strikes_of", player=player, strikes=counted(view.strikes[player], "strike"))
        struck = [
            self.lines("couples.has", player=player, things=counted(strikes, "strike"))
            for player, strikes in view.strikes.items()
            if strikes
        ]
        standing = f"{listed(struck)}." if struck else self.lines("couples.no_strikes")
        return f"{standing} {self.lines('couples.about_strikes')}"

    def _cards(self, heard: Heard) -> str:
        if (view := self._round) is None:
            return self.lines("couples.hand_to_come" if self._quota else "couples.hand_unknown", cards=2 * self._quota)
        sizes = view.hand_sizes
        if (player := str(heard.slots.get("player"))) in sizes:
            return self.lines("couples.cards_of", player=player, cards=counted(sizes[player], "card"))
        if len(set(sizes.values())) == 1:
            held = self.lines("couples.cards_each", cards=counted(max(sizes.values()), "card"))
        else:
            held = self.lines("couples.cards_held", sizes=", ".join(f"{name} {size}" for name, size in sizes.items()))
        return f"{held} {self.left_of_round()}"

    def _ask_rules(self, heard: Heard) -> str:
        answering = self.lines("couples.host_answers" if self._dealt else "couples.holder_answers")
        return f"{self.lines('couples.ask_rules')} {answering}"

    def _worth(self, heard: Heard) -> str:
        is_about_a_bid = self.game is None and heard.slots.get("number") is not None
        return "" if is_about_a_bid else self.lines("couples.worth", points=POINTS_A_COUPLE)
