"""Taking a bid, and taking it again if it was misheard."""

from collections.abc import Callable
from dataclasses import replace

from engine import memory
from engine.memory import HIGHEST_BID, Memory
from engine.refusal import Reason, Refused
from host.conversation.question import Question, Reply
from host.conversation.retries import ask, confirm
from host.conversation.timer import Timer
from host.games.base import Dialogue
from host.lines import Lines, counted
from host.phrases import load_grammar
from host.phrases.expectations import expecting, for_bid
from voice.heard import Heard

CORRECTION_GAP_SECONDS = 1.2
"""Between the announcement of a bid and the first word."""

_BIDS = ("bid", "bid_lowest", "bid_highest")
_COMMANDS_IN_THE_GAP = ("pause", "undo")


def why_so_high(lines: Lines, game: Memory) -> str:
    verdict = game.verdict
    if game.turn in game.easy:
        return lines("memory.own_was_won", player=game.turn)
    if verdict and verdict.player not in game.easy:
        return lines("memory.made", player=verdict.player, count=len(verdict.words))
    return lines("memory.an_earlier_was_won" if game.easy else "memory.last_was_won")


def prompt_key(game: Memory) -> str:
    lowest = game.view().lowest_bid
    higher = "memory.bid_alone" if game.is_solo else "memory.bid_higher"
    return "memory.bid" if lowest == 1 else "memory.bid_top" if lowest == HIGHEST_BID else higher


class Bidding:
    def __init__(self, dialogue: Dialogue[Memory], before_a_bid: Callable[[], None]) -> None:
        self._dialogue = dialogue
        self._context = dialogue.context
        self._conversation = dialogue.conversation
        self._lines = dialogue.lines
        self._before_a_bid = before_a_bid
        self._player = str(dialogue.game.turn)
        self._lowest = dialogue.game.view().lowest_bid
        top = self._lowest == HIGHEST_BID
        self._hint = self._lines("memory.bid_top_hint" if top else "memory.bid_hint", lowest=self._lowest)
        self._why_so_high = why_so_high(self._lines, dialogue.game)

    def run(self) -> None:
        """Returns when the list is drawn and the bid can no longer change."""
        if self._dialogue.game.has_real_hat and self._dialogue.game.slips_left < self._lowest:
            self._dialogue.make(memory.RefillHat())
            self._context.announcer.say("memory.hat_too_low")
        self._insist(self._opening_line())
        while (count := self._correction()) is not None:
            self._insist(self._try(count))

    def _opening_line(self) -> str:
        lowest, player = self._lowest, self._player
        first = self._lines.once("memory.bid_first", player=player) if lowest == 1 else ""
        return first or self._lines(prompt_key(self._dialogue.game), player=player, lowest=lowest)

    def _insist(self, line: str) -> None:
        """Ask with `line`, and then with each refusal, until a bid stands."""
        expectation, choices = replace(for_bid(), intents=_BIDS), tuple(map(str, range(self._lowest, HIGHEST_BID + 1)))
        while line:
            bare = self._dialogue.bare_commands()
            question = Question("bid", expectation, self._hint, line, self._player, choices, bare_commands=bare)
            question = replace(question, repeats=self._repeated)
            line = self._try(self._count_in(ask(self._conversation, question)))

    def _repeated(self, heard: Heard) -> str:
        count = heard.slots.get("number")
        stands = isinstance(count, int) and self._lowest <= count <= HIGHEST_BID
        return self._lines("memory.bid_repeated", words=counted(int(count or 0), "word")) if stands else ""

    def _count_in(self, reply: Reply) -> int:
        named = {"bid_lowest": self._lowest, "bid_highest": HIGHEST_BID}
        return named.get(reply.intent) or int(reply.slots.get("number") or 0)

    def _try(self, count: int) -> str:
        """Why it was refused, or nothing."""
        self._before_a_bid()
        try:
            self._dialogue.make(memory.CorrectBid(count) if self._dialogue.game.words else memory.Bid(count))
        except Refused as refusal:
            if refusal.reason is Reason.OUT_OF_WORDS and (game := self._dialogue.game).has_real_hat:
                return self._lines("memory.out_of_slips", slips=counted(game.slips_left + len(game.words), "slip"))
            if refusal.reason is Reason.OUT_OF_WORDS:
                return self._lines("memory.out_of_words")
            low = "memory.bid_too_low" if self._lowest > 1 else "memory.bid_nothing"
            key = "memory.bid_too_high" if refusal.reason is Reason.BID_TOO_HIGH else low
            return self._lines(key, why=self._why_so_high, hint=self._hint)
        return ""

    def _correction(self) -> int | None:
        """Listens through the announcement and a short gap. No answer is awaited, so no piped line is read."""
        context = self._context
        if not self._dialogue.game.has_real_hat:
            context.channel.prepare(words=self._dialogue.game.words)
        can_object = context.channel.listens or context.output.erases or context.sharing.seated
        gap = Timer.after(context.announcer.speech, CORRECTION_GAP_SECONDS if can_object else 0)
        question = Question(
            "distraction",
            expecting("bid", moment="bid_taken"),
            self._lines("memory.correction_hint"),
            player=self._player,
            only_commands=_COMMANDS_IN_THE_GAP,
            awaited=False,
            early=True,
        )
        for reply in self._conversation.hear(question, gap):
            numbers = [heard.slots.get("number") for heard in reply.heard if heard.sure or heard.likely]
            if numbers and isinstance(count := numbers[-1], int) and count != self._dialogue.game.view().bid:
                break
        else:
            return None
        context.channel.hush()
        # Anyone may call out a number, so a spoken one that takes nothing back is checked.
        if not reply.sure or (reply.utterance and not load_grammar().conventions.takes_something_back(reply.text)):
            line = self._lines("memory.confirm_correction", player=self._player, count=count)
            if not confirm(self._conversation, line, self._player):
                context.announcer.say("memory.bid_stands", count=self._dialogue.game.view().bid)
                return None
        return count
