"""A game of Memory: bid, reading, distraction, recall, verdict, and the table's objections."""

import argparse
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from engine import memory, table
from engine.game import Game, Phase
from engine.memory import Memory, Verdict
from engine.table import Event
from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.question import Interrupted
from host.conversation.retries import confirm
from host.display.board import Seat, Secrets
from host.display.finale import Finale
from host.games.base import Dialogue, Options
from host.games.memory import commentary, easy, heckling, ladder, practice, reading, real_hat, remarks, setup
from host.games.memory.bidding import Bidding
from host.games.memory.decoys import Decoys
from host.games.memory.disputes import Dispute
from host.games.memory.guide import MemoryGuide
from host.games.memory.hat_turn import HatTurn
from host.games.memory.panel import Lights, ReadersList, Result
from host.games.memory.recall import Recall
from host.games.show.awards import Contest
from host.saving.journal import SavedGame
from voice.heard import Heard


class MemoryDialogue(Dialogue[Memory]):
    NAME = "memory"
    SUMMARY = "bid on how many words you can remember through the noise"
    RULES = (Memory,)
    ENDS_A_TURN = (Verdict, table.Skipped)
    GUIDE = MemoryGuide
    CHOSEN_WITH = ("real_hat",)

    add_flags = staticmethod(setup.add_flags)

    @staticmethod
    def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
        return setup.read_flags(flags, players)

    @staticmethod
    def set_up(context: Context, options: Options, *, chatty: bool) -> tuple[type[Game], dict[str, Any]]:
        return Memory, setup.set_up(context, options, chatty=chatty)

    practise = staticmethod(practice.practise)

    @classmethod
    def rules_line(cls, players: Sequence[str]) -> str:
        return "memory.rules_alone" if len(players) == 1 else "memory.rules"

    def __init__(self, context: Context, saved: SavedGame) -> None:
        super().__init__(context, saved)
        self._recall: Recall | None = None
        """The recall that is under way."""
        self._last_recall: Recall | None = None
        """Kept for its sound, in case its verdict is disputed."""
        self._reading_now: str | None = None
        self._hat_turn: HatTurn | None = None
        self._decoys_for = partial(heckling.decoys_for, self, Decoys(self.game.seed))

    def commands(self) -> dict[str, Command]:
        return {"foul": self._foul, "i_said": self._i_said, "did_not_say": self._did_not_say}

    def bare_commands(self) -> tuple[str, ...]:
        verdict = self.game.verdict
        return () if verdict is None else ("i_said",) if verdict.missed else ("did_not_say",)

    def guide(self) -> MemoryGuide:
        recall = self._recall_under_way
        return MemoryGuide(self.context, self.options, self.game, recall.progress if recall else None)

    def after_new_rules(self) -> None:
        lowest = self.game.view().lowest_bid
        self._apply_house_rules()
        super().after_new_rules()
        is_another_bid = real_hat.has_changed(self) or self.game.view().lowest_bid != lowest
        if self.game.turn and not self.game.words and is_another_bid:
            raise Interrupted

    def seat(self, player: str) -> Seat:
        view = self.game.view()
        role = "remembers" if player == view.turn else self._readers_role() if player == view.reader else ""
        return Seat(player, view.scores[player], role, player == view.turn)

    def secrets(self, player: str) -> Secrets:
        """The reader has the list only while reading it: not while the bid can be corrected, nor beside the recall."""
        return Secrets(panel=ReadersList(self.game.view(player).words if player == self._reading_now else ()))

    def panel(self) -> Lights:
        view, verdict = self.game.view(), self.game.verdict
        if view.phase is Phase.OVER:
            return Lights()
        if view.bid:
            slips_read = self._hat_turn.slips_read if self._hat_turn else None
            return Lights(len(self._got_so_far()), view.bid, slips_read=slips_read)
        return Lights(last_list=Result.of(verdict) if verdict else None)

    def start_round(self) -> None:
        self._apply_house_rules()
        had_real_hat = self.game.has_real_hat
        real_hat.get_ready(self)
        if had_real_hat and self.game.has_real_hat and self.game.round:
            self.announcer.say("memory.slips_back")
        self.make(memory.StartRound())

    def take_turn(self) -> None:
        if self.game.words:
            self.make(memory.Replay())
        real_hat.get_ready(self)
        self._take_bid()
        if self.game.has_real_hat:
            self._play_slips()
        else:
            self._play_list()

    def _play_slips(self) -> None:
        self._hat_turn = turn = HatTurn(self, self._decoys_for)
        try:
            with self.conversation.withholding():
                got = turn.run()
        finally:
            self._hat_turn = None
        self.make(memory.Judge(turn.name_slips(got)))

    def _play_list(self) -> None:
        player, words = str(self.game.turn), self.game.words
        decoys = self._decoys_for(words)
        if self._has_human_reader():
            self._let_reader_read(str(self.game.reader))
        else:
            reading.read_aloud(self.context, words)
        seconds = setup.distraction_seconds(self.options, len(self.game.players))
        reading.distract(self.context, player, seconds, decoys=decoys)
        alike = {word for pair in self.game.twins if set(pair) & set(words) for word in pair}
        rivals = [word for word in self.game.hat if word not in words and word not in alike]
        self._recall = Recall(self.context, player, words, rivals, self.options["recall"])
        try:
            self.make(memory.Judge(self._recall.run()))
        finally:
            self._recall, self._last_recall = None, self._recall

    def contests(self) -> Iterable[Contest]:
        return remarks.contests(self.game.players, remarks.verdicts_in(self.history))

    def finale(self) -> Finale:
        return ladder.finale(self, super().finale()) if ladder.was_climbed(self) else super().finale()

    def celebrate(self) -> None:
        ladder.celebrate(self) if ladder.was_climbed(self) else super().celebrate()

    def another_round(self) -> tuple[str, str]:
        alone = self.lines("memory.climb_again"), self.lines("memory.climb_again_hint")
        return alone if self.game.is_solo else super().another_round()

    def close(self) -> None:
        self._keep_record()

    def announce(self, event: Event) -> None:
        match event:
            case memory.BidTaken():
                commentary.announce_bid(
                    self, event, host_reads=not (self.game.has_real_hat or self._has_human_reader())
                )
            case table.RoundStarted(round) if self.game.is_solo:
                ladder.introduce(self, round)
            case memory.TurnReplayed(player):
                self.announcer.say("memory.redrawn" if self.game.has_real_hat else "memory.replayed", player=player)
            case table.Joined(player) if self.game.has_real_hat and not self.game.score_of(player):
                super().announce(event)
                self.announcer.say("memory.newcomer_writes", player=player, count=self.game.slips_each)
            case Verdict():
                commentary.announce_verdict(self, event)
            case _:
                super().announce(event)

    @property
    def _recall_under_way(self) -> Recall | None:
        return self._hat_turn.recall if self._hat_turn else self._recall

    def _has_human_reader(self) -> bool:
        has_screen = self.context.output.keeps_secrets or self.game.reader in self.context.sharing.seated
        return self.game.human_reader and has_screen and not self.game.is_solo

    def _readers_role(self) -> str:
        reads = self.game.has_real_hat or self._has_human_reader()
        return "reads" if reads else "is partner" if len(self.game.players) > 2 else ""

    def _apply_house_rules(self) -> None:
        """They wait while a list is out, so that nobody gains or loses sight of it."""
        if not self.game.words and (change := easy.change_wanted(self.game, self.options)):
            self.make(change)
        game, wanted = self.game, memory.SetReaders(self.options["human_reader"], self.options["random_readers"])
        if not game.words and wanted != memory.SetReaders(game.human_reader, game.random_readers):
            self.make(wanted)

    def _take_bid(self) -> None:
        self._apply_house_rules()
        if self.game.human_reader and not (self.game.has_real_hat or self.game.is_solo or self._has_human_reader()):
            self.announcer.tell(self.lines.once("memory.no_screen_for_reader"))
        Bidding(self, before_a_bid=self._keep_record).run()

    def _let_reader_read(self, reader: str) -> None:
        self._reading_now = reader
        self.show()
        try:
            reading.let_reader_read(self.context, reader, self.game.words, str(self.game.turn))
        finally:
            self._reading_now = None
            self.show()

    def _got_so_far(self) -> tuple[str, ...]:
        return recall.got if (recall := self._recall_under_way) else ()

    def _keep_record(self) -> None:
        """Called once a verdict can no longer be overruled."""
        verdict, best_lists = self.game.verdict, self.context.settings.best_lists
        if verdict and verdict.won and len(verdict.words) > best_lists.get(verdict.player.casefold(), 0):
            best_lists[verdict.player.casefold()] = len(verdict.words)
            self.context.settings.save()

    def _foul(self, heard: Heard) -> None:
        verdict = self.game.verdict
        player = self.game.turn if self.game.words else verdict.player if verdict else None
        if player is None:
            self.announcer.say("memory.no_turn_to_judge")
        elif confirm(
            self.conversation,
            self.lines("memory.confirm_foul", player=player),
            commands=("repeat", "help"),
            moment="vote",
        ):
            got = verdict.got if verdict else self._got_so_far()
            got = self._hat_turn.name_slips(got) if self._hat_turn else got
            self.make(memory.Overrule(got, foul=True) if verdict else memory.Judge(got, foul=True))
            raise Interrupted

    def _i_said(self, heard: Heard) -> None:
        self._object(heard, said=True)

    def _did_not_say(self, heard: Heard) -> None:
        self._object(heard, said=False)

    def _object(self, heard: Heard, *, said: bool) -> None:
        verdict = self.game.verdict
        if verdict is None:
            self.announcer.say("memory.no_turn_to_judge")
            return
        # After an undo, the last recall may be of another list.
        recall = self._last_recall if self._last_recall and self._last_recall.is_of(verdict.words) else None
        with self.bookmarks.half_made(self.lines("memory.vote_cut_off", player=verdict.player)):
            dispute = Dispute(self.context, verdict, recall)
            got = (dispute.settle_by_slips if self.game.has_real_hat else dispute.settle)(heard, said=said)
        if got is not None:
            self.make(memory.Overrule(got))
            raise Interrupted
