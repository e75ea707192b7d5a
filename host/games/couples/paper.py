"""The exchange that follows an ask on paper: who has it, and is it a match?"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.couples import terms
from engine.couples.paper import PaperCouples
from engine.couples.terms import Card
from engine.refusal import Reason, Refused
from engine.table import Move
from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import ask, confirm
from host.conversation.timer import Timer
from host.phrases.expectations import PAPER_ANSWERS, expecting
from voice.heard import Heard
from voice.phonetics import find_item

SILENCE_BEFORE_ANYONE = 6.0
SILENCE_BEFORE_STRIKE = 3.0

_ALL_ANSWERS = (*PAPER_ANSWERS, "is_match", "no_match", "yes", "no", "player")


class Exchange:
    """One ask's answers, taken in whatever order and bundles they come."""

    def __init__(
        self, context: Context, game: PaperCouples, make: Callable[[Move], None], show: Callable[[Card], None]
    ) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._game = game
        self._make = make
        self._show = show
        self._forget()

    def known_as(self, author: str, said: str) -> Card:
        """A card keeps the name under which the table first met it."""
        known = [card.item for card in (*self._game.seen, *self._game.matched_cards) if card.author == author]
        return Card(author, find_item(said, sorted(known)) or said)

    def run(self, card: Card, early: Sequence[Heard] = ()) -> None:
        self._card = card
        self._show(card)
        self._note(early)
        while not self._listen_first():
            pass
        while not self._report():
            self._forget()
            self._ask_who()

    def claim(self) -> None:
        asker = self._game.asker
        match = confirm(
            self._conversation, self._lines("couples.judge_claim", player=asker), commands=None, moment="match"
        )
        self._insisting(lambda insist: self._make(terms.ReportClaim(match, insist)), asker)

    def _forget(self) -> None:
        self._held: bool | None = None
        self._holder: str | None = None
        self._match: bool | None = None

    def _note(self, answers: Sequence[Heard], *, for_all: bool = False) -> None:
        for heard in answers:
            match heard.intent:
                case "has_it" | "player":
                    self._held, self._holder = True, str(heard.slots["player"])
                case "is_match" | "no_match":
                    self._match = heard.intent == "is_match"
                case "yes" | "no" if self._holder:
                    self._match = heard.intent == "yes"
                case "have_it" | "yes":
                    self._held = True
                case "nobody" | "no" if not self._held and (for_all or heard.intent == "nobody"):
                    self._held = False

    def _question(self, line: str = "", intents: tuple[str, ...] = _ALL_ANSWERS) -> Question:
        game = self._game
        names = {name: self._context.roster.spoken.get(name, name) for name in (*game.players, *game.authors)}
        choices = (*(f"{player} has it" for player in game.players), "Nobody")
        expectation = replace(expecting(*intents, moment="holder"), names=names)
        return Question("holder", expectation, self._lines("couples.holder_hint"), line, None, choices, early=True)

    def _listen_first(self) -> bool:
        """People answer at once, so the host keeps quiet. Speech that was not caught is never taken for silence.

        False if the asker asked again, which starts the wait afresh.
        """
        for seconds in (SILENCE_BEFORE_ANYONE, SILENCE_BEFORE_STRIKE):
            if self._held is not None:
                return True
            if seconds == SILENCE_BEFORE_STRIKE:
                self._announcer.say("couples.anyone", author=self._card.author, item=self._card.item)
            card = self._card
            asked = self._lines("couples.asked_for", player=self._game.asker, author=card.author, item=card.item)
            question = self._question(asked, (*_ALL_ANSWERS, "ask"))
            for reply in self._conversation.hear(question, Timer.after(self._announcer.speech, seconds)):
                self._note(reply.sure, for_all=_speaks_for_all(reply))
                if reply.sender and self._held and not self._holder:
                    self._holder = reply.sender
                if self._held is not None:
                    self._context.channel.hush()
                    return True
                if any(heard.intent in PAPER_ANSWERS for heard in reply.heard):
                    self._ask_who()
                    return True
                if self._changed_mind(reply.sure):
                    return False
        self._held = False
        return True

    def _changed_mind(self, answers: Sequence[Heard]) -> bool:
        for heard in answers:
            if heard.intent == "ask" and "player" in heard.slots and "item" in heard.slots:
                card = self.known_as(str(heard.slots["player"]), str(heard.slots["item"]))
                try:
                    self._game.check_ask(card.author, card.item)
                except Refused:
                    return False
                if card != self._card:
                    self._card = card
                    self._show(card)
                    self._announcer.say("couples.changed_ask", author=card.author, item=card.item)
                return True
        return False

    def _ask_who(self) -> None:
        line = self._lines("couples.who_has_it", author=self._card.author, item=self._card.item)
        while self._holder is None and self._held is not False:
            reply = ask(self._conversation, replace(self._question(line), usable=_says_who))
            self._held = None
            self._note(reply.sure, for_all=_speaks_for_all(reply))
            if reply.sender and self._held and not self._holder:
                self._holder = reply.sender
            line = self._lines("couples.name_please")

    def _ask_match(self) -> None:
        asker = self._game.asker
        key = "couples.judge_own_pair" if self._holder == asker else "couples.judge_match"
        line = self._lines(key, player=asker, author=self._card.author, item=self._card.item, holder=self._holder)
        expectation = expecting("is_match", "no_match", "yes", "no", "has_it", moment="match")
        hint = self._lines("couples.match_hint")
        question = Question("yesno", expectation, hint, line, None, ("Yes", "No"), early=True, usable=self._is_news)
        answers = ask(self._conversation, question).sure
        # In "No, Bob has it" the no is about the holder.
        corrected = any(heard.intent == "has_it" for heard in answers)
        self._note([heard for heard in answers if not (corrected and heard.intent == "no")])

    def _is_news(self, reply: Reply) -> list[Heard]:
        return [heard for heard in reply.sure if heard.slots.get("player", "") != self._holder]

    def _report(self) -> bool:
        """False if the table took back what it said."""
        if self._held:
            self._ask_who()
        while True:
            holder = self._holder
            if (insisted := self._insisting(self._check_holder, holder)) is None:
                return False
            if holder and self._match is None:
                self._ask_match()
            if self._holder == holder:
                break
        report = terms.ReportAsk(self._card.author, self._card.item, holder, bool(self._match))
        return (
            self._insisting(lambda insist: self._make(replace(report, insist=insist or insisted)), holder) is not None
        )

    def _check_holder(self, insist: bool) -> None:
        self._game.check_holder(self._card, self._holder, insist=insist)

    def _insisting(self, attempt: Callable[[bool], None], player: str | None) -> bool | None:
        """Whether the table had to insist on a report, or None if it does not stand."""
        try:
            attempt(False)
            return False
        except Refused as refusal:
            reason = refusal.reason
        if reason in (Reason.TOO_FEW_CARDS, Reason.NO_SUCH_PLAYER):
            self._announcer.say("couples.too_few_cards", player=player)
            return None
        if reason is Reason.NEVER_PASSED_A_CARD:
            line = self._lines("couples.never_passed", player=player)
        else:
            card = self._card
            line = self._lines(f"couples.{reason}", author=card.author, item=card.item, seen=self._game.seen.get(card))
        if not confirm(self._conversation, line):
            return None
        attempt(True)
        return True


def _speaks_for_all(reply: Reply) -> bool:
    """A "no" is one player's answer. Only the bare word, typed at the laptop, is the whole table's."""
    return reply.utterance is None and reply.sender is None and reply.text.strip().casefold() == "no"


def _says_who(reply: Reply) -> list[Heard]:
    return [heard for heard in reply.sure if heard.intent != "no" or len(reply.sure) > 1 or _speaks_for_all(reply)]
