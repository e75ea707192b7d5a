"""Answers about Memory. A list's words are told only from its verdict."""

import argparse
import math
from collections.abc import Mapping
from typing import Any

from engine.history import Made
from engine.memory import HIGHEST_BID, WORDS_EACH, Memory, Overrule, stake, usual_rounds
from host.context import Context
from host.games.guide import Answer, Guide, HouseRule, Options
from host.games.memory import easy, setup
from host.games.memory.bidding import why_so_high
from host.games.memory.house_rules import MemoryRules, duration
from host.games.memory.recall import Progress
from host.lines import counted, listed
from voice.heard import Heard

_EXAMPLE_BID_WORDS = 5
_RECORDS_TOLD = 4


class MemoryGuide(Guide[Memory]):
    def __init__(
        self, context: Context, options: Mapping[str, Any], game: Memory | None = None, recall: Progress | None = None
    ) -> None:
        super().__init__(context, options, game)
        self._view = game.view() if game else None
        self._recall = recall
        self._is_alone = len(context.roster.names) == 1

    @staticmethod
    def rules_in(flags: argparse.Namespace) -> Options:
        return setup.rules_in(flags)

    def about(self) -> str:
        return self.lines("memory.about")

    def usual_rounds(self, players: int) -> str:
        if players < Memory.FEWEST_PLAYERS:
            return self.lines("memory.usual_rounds")
        return self.lines("questions.usual_rounds", rounds=counted(usual_rounds(players), "round"))

    def left_of_round(self) -> str:
        if self._is_alone:
            return self.lines("memory.ladder")
        return self.lines("memory.turns_left", turns=counted(len(self.game.queue), "turn")) if self.game else ""

    def house_rules(self) -> dict[str, HouseRule]:
        return MemoryRules(self.context, self.options, self.game, recalling=self._recall is not None).by_intent()

    def next_up(self) -> str | None:
        return next(iter(self.game.queue[1:]), None) if self.game and self.game.turn else None

    def name_of(self, made: Made[Memory]) -> str:
        if isinstance(made.move, Overrule) and (verdict := made.before.verdict):
            return self.lines("undo.foul" if made.move.foul else "undo.correction", player=verdict.player)
        return super().name_of(made)

    def after_leaving(self, before: Memory) -> str:
        game = self.game or before
        return (
            "" if game.reader == before.reader else self.lines("table.stands_in", reader=game.reader, player=game.turn)
        )

    def answers(self) -> dict[str, Answer]:
        return {
            "what_is_it_worth": self._worth,
            "bid_range": self._bid_range,
            "who_reads": self._who_reads,
            "how_long": self._how_long,
            "recall_rules": lambda heard: self.lines("memory.recall_rules"),
            "about_distraction": self._about_distraction,
            "words_so_far": self._words_so_far,
            "who_is_easy": self._who_is_easy,
            "best_list": self._best_list,
            **dict.fromkeys(("how_many_to_write", "how_to_write") if self.options.get("paper") else (), self._slips),
        }

    def _who_is_easy(self, heard: Heard) -> str:
        players = easy.players_in(self.options, self.context.roster.names)
        return self.lines("memory.easy_for" if players else "memory.easy_for_nobody", players=listed(players))

    def _best_list(self, heard: Heard) -> str:
        """The host cannot tell who is asking, so with no name it gives the table's best few."""
        names, asked = self.context.roster.names, heard.slots.get("player")
        bests = {name: self.context.settings.best_lists.get(name.casefold(), 0) for name in names}
        if self.game and (verdict := self.game.verdict) and verdict.won and verdict.player in bests:
            bests[verdict.player] = max(bests[verdict.player], len(verdict.words))  # not yet past dispute
        told = sorted((name for name in bests if bests[name] and asked in (None, name)), key=lambda name: -bests[name])
        records = ", ".join(f"{name} {bests[name]}" for name in told[:_RECORDS_TOLD])
        return self.lines("memory.best_lists" if told else "memory.no_best_list", records=records)

    def _slips(self, heard: Heard) -> str:
        return self.lines("memory.about_slips", count=self.options.get("slips_each") or WORDS_EACH)

    @property
    def _readers_have_a_stake(self) -> bool:
        return len(self.context.roster.names) not in (1, 2)

    def _worth(self, heard: Heard) -> str:
        if isinstance(bid := heard.slots.get("number"), int):
            if not 1 <= bid <= HIGHEST_BID:
                return self.lines("memory.any_bid")
            if self._is_alone:
                return self.lines(
                    "memory.scoring_alone", words=counted(bid, "word"), stake=counted(stake(bid), "point")
                )
            return self.lines("memory.worth" if bid > 1 else "memory.worth_one", count=bid, stake=stake(bid))
        view = self._view
        bid = (view.bid or max(view.lowest_bid, _EXAMPLE_BID_WORDS)) if view else _EXAMPLE_BID_WORDS
        key = "memory.scoring_alone" if self._is_alone else "memory.scoring"
        line = self.lines(key, words=counted(bid, "word"), stake=counted(stake(bid), "point"))
        return f"{line} {self.lines('memory.reader_shares')}" if self._readers_have_a_stake else line

    def _bid_range(self, heard: Heard) -> str:
        game, view = self.game, self._view
        if not (game and view and view.turn):
            return self.lines("memory.bid_rule")
        if view.bid:
            return self.lines("memory.bid_in_play", player=view.turn, count=view.bid)
        if view.turn in game.easy:
            return self.lines("memory.range_own", player=view.turn, lowest=view.lowest_bid)
        if view.lowest_bid > 1:
            key = "memory.range_top" if view.lowest_bid == HIGHEST_BID else "memory.range_higher"
            return self.lines(key, why=why_so_high(self.lines, game), lowest=view.lowest_bid)
        if (last := game.verdict) and last.round == view.round and last.player not in game.easy:
            return self.lines("memory.range_after_loss", player=last.player, count=len(last.words))
        return self.lines("memory.any_bid")

    def _who_reads(self, heard: Heard) -> str:
        view, lines = self._view, self.lines
        if self._is_alone:
            return lines("memory.no_reader")
        drawn = lines("memory.readers_drawn" if self.options["random_readers"] else "memory.readers_next")
        now = lines("memory.reader_now", reader=view.reader, player=view.turn) if view and view.turn else ""
        human = self.options["human_reader"] and setup.has_private_screen(self.context)
        by = "reader_draws" if self.options.get("paper") else "reader_reads" if human else "host_reads"
        voice = lines(f"memory.{by}")
        shares = lines("memory.reader_shares" if self._readers_have_a_stake else "memory.reader_has_no_stake")
        return " ".join(filter(None, (now, drawn, shares, voice)))

    def _how_long(self, heard: Heard) -> str:
        if self._recall:
            return self.lines("memory.time_left", time=duration(math.ceil(self._recall.seconds_left)))
        distraction, recall = self._distraction_seconds, duration(self.options["recall"])
        key = "memory.times" if distraction else "memory.times_undistracted"
        return self.lines(key, distraction=duration(distraction), recall=recall)

    def _about_distraction(self, heard: Heard) -> str:
        seconds, key = self._distraction_seconds, f"memory.about_distraction{'_alone' if self._is_alone else ''}"
        return self.lines(key if seconds else "memory.undistracted", time=duration(seconds))

    @property
    def _distraction_seconds(self) -> float:
        return setup.distraction_seconds(self.options, len(self.context.roster.names))

    def _words_so_far(self, heard: Heard) -> str:
        view = self._view
        if view and view.bid:
            got = self._recall.words_got if self._recall else 0
            return self.lines("memory.so_far", got=got, count=view.bid, left=view.bid - got)
        if verdict := self.game and self.game.verdict:
            key = "memory.had_foul" if verdict.foul else "memory.had_some" if verdict.missed else "memory.had_all"
            got, count = len(verdict.got), len(verdict.words)
            return self.lines(key, player=verdict.player, got=got, count=count, missed=listed(verdict.missed))
        return self.lines("memory.no_list_yet")
