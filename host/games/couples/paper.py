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
from host.conversation.retries import ask, confirm, wait_for_answer
from host.conversation.timer import Timer
from host.games.couples.answers import VERDICTS
from host.games.couples.corrections import MEANT_CARD, corrected_card
from host.games.couples.naming import Named
from host.games.couples.so_far import SoFar, speaks_for_all
from host.games.couples.verdicts import SaidAloud, card_of
from host.phrases.expectations import PAPER_ANSWERS, expecting, for_yes_no
from voice.heard import Heard
from voice.phonetics import find_item

SILENCE_BEFORE_ANYONE = 6.0
SILENCE_BEFORE_STRIKE = 3.0

_ALL_ANSWERS = (*PAPER_ANSWERS, *VERDICTS, "yes", "no", "player")

Make = Callable[[Move, SaidAloud, Named | None], None]


class Exchange:
    """One ask's answers, taken in whatever order and bundles they come."""

    def __init__(self, context: Context, game: PaperCouples, make: Make, show: Callable[[Card], None]) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._game = game
        self._make = make
        self._show = show
        self._so_far = SoFar(context, game.asker, None)
        self._read_back: tuple[Card, str | None] | None = None
        """The card and holder that the host has said aloud."""

    def known_as(self, author: str, said: str) -> Card:
        """A card keeps the name under which the table first met it."""
        known = [card.item for card in (*self._game.seen, *self._game.matched_cards) if card.author == author]
        return Card(author, find_item(said, sorted(known)) or said)

    def run(self, card: Card, early: Reply) -> None:
        """`early` holds the answers that came with the ask, or after its strike."""
        self._turn_to(card)
        if early.sure:
            self._so_far.note(early)
        while not self._listen_first():
            pass
        while not self._report():
            self._turn_to(self._card)
            self._ask_who()

    def claim(self, said: Reply) -> None:
        asker = self._game.asker
        self._so_far.note_couple(said)
        self._announcer.tell(line := self._lines.instruction("couples.judge_claim", player=asker))
        hint = self._lines("couples.judge_claim_hint", player=asker)
        question = Question(
            "yesno", for_yes_no(moment="match"), hint, line, None, ("Yes", "No"), usable=self._so_far.verdict_in
        )
        reply = self._answer_to(question)
        self._so_far.note_couple(reply)
        match = reply.intent in ("yes", "is_match")
        self._insisting(lambda insist: self._make_report(terms.ReportClaim(match, insist)), asker)

    def _turn_to(self, card: Card) -> None:
        self._card, self._so_far = card, SoFar(self._context, self._game.asker, card)
        self._show(card)

    def _question(self, line: str = "", intents: tuple[str, ...] = _ALL_ANSWERS) -> Question:
        game = self._game
        names = {name: self._context.roster.spoken.get(name, name) for name in (*game.players, *game.authors)}
        choices = (*(f"{player} has it" for player in game.players), "Nobody")
        expectation = replace(expecting(*intents, moment="holder"), names=names)
        hint = self._lines("couples.holder_hint")
        return Question("holder", expectation, hint, line, None, choices, early=True, usable=self._so_far.answers_in)

    def _listen_first(self) -> bool:
        """People answer at once, so the host keeps quiet. Speech that was not caught is never taken for silence.

        False if the asker asked again, which starts the wait afresh.
        """
        for seconds in (SILENCE_BEFORE_ANYONE, SILENCE_BEFORE_STRIKE):
            if self._so_far.held is not None:
                return True
            if seconds == SILENCE_BEFORE_STRIKE:
                self._announcer.say("couples.anyone", author=self._card.author, item=self._card.item)
                self._read_back = self._card, None
            card = self._card
            asked = self._lines("couples.asked_for", player=self._game.asker, author=card.author, item=card.item)
            question = self._question(asked, (*_ALL_ANSWERS, "ask"))
            for reply in self._conversation.hear(question, Timer.after(self._announcer.speech, seconds)):
                self._so_far.note(replace(reply, heard=tuple(self._so_far.answers_in(reply))))
                if self._so_far.held is not None:
                    self._context.channel.hush()
                    return True
                if self._so_far.match or any(heard.intent in PAPER_ANSWERS for heard in reply.heard):
                    self._ask_who()
                    return True
                if self._changed_mind(reply.sure):
                    return False
        self._so_far.held = False
        return True

    def _changed_mind(self, answers: Sequence[Heard]) -> bool:
        asks = (heard for heard in answers if heard.intent == "ask" and {"player", "item"} <= heard.slots.keys())
        if (card := next(map(self._other_card, asks), None)) and card != self._card:
            self._turn_to(card)
            self._announcer.say("couples.changed_ask", author=card.author, item=card.item)
        return card is not None

    def _other_card(self, heard: Heard) -> Card | None:
        """None if it may not be asked for."""
        card = self.known_as(str(heard.slots["player"]), str(heard.slots["item"]))
        try:
            self._game.check_ask(card.author, card.item)
        except Refused:
            return None
        return card

    def _ask_who(self) -> None:
        line = self._lines("couples.who_has_it")
        while self._so_far.holder is None and self._so_far.held is not False:
            reply = ask(self._conversation, replace(self._question(line), usable=self._says_who))
            self._so_far.held = None
            self._so_far.note(reply)
            line = self._lines("couples.name_please")

    def _says_who(self, reply: Reply) -> list[Heard]:
        answers = self._so_far.answers_in(reply)
        return [heard for heard in answers if heard.intent != "no" or len(answers) > 1 or speaks_for_all(reply)]

    def _ask_match(self) -> None:
        asker = self._game.asker
        heard, key = ("own_pair", "judge_own_pair") if self._so_far.holder == asker else ("holder_has", "judge_match")
        facts = {"player": asker, "holder": self._so_far.holder, **vars(self._card)}
        facts["card"] = card_of(self._lines, facts)
        said = self._lines(f"couples.{heard}", **facts), self._lines.instruction(f"couples.{key}", **facts)
        read_back, _ = map(self._announcer.tell, said)
        expectation = expecting(*VERDICTS, "yes", "no", "has_it", moment="match")
        hint, line = self._lines(f"couples.{key}_hint", **facts), " ".join(said)
        question = Question("yesno", expectation, hint, line, None, ("Yes", "No"), early=True, usable=self._news_in)
        reply = self._answer_to(question)
        if not read_back.interrupted:
            self._read_back = self._card, self._so_far.holder
        if reply.intent != MEANT_CARD:
            self._so_far.note(reply)
        elif card := self._other_card(reply.sure[-1]):
            holder = self._so_far.holder
            self._turn_to(card)
            self._so_far.held, self._so_far.holder = True, holder

    def _answer_to(self, question: Question) -> Reply:
        """For a question that has been put."""
        while (reply := wait_for_answer(self._conversation, question)) is None:
            pass
        return reply

    def _news_in(self, reply: Reply) -> list[Heard]:
        return corrected_card(self._context, reply, self._card) or self._so_far.news_in(reply)

    def _report(self) -> bool:
        """False if the table took back what it said."""
        if self._so_far.held:
            self._ask_who()
        while True:
            holder = self._so_far.holder
            if (insisted := self._insisting(self._check_holder, holder)) is None:
                return False
            if holder and self._so_far.match is None:
                self._ask_match()
            if self._so_far.holder == holder and (not holder or self._so_far.match is not None):
                break
        report = terms.ReportAsk(self._card.author, self._card.item, holder, bool(self._so_far.match))
        return (
            self._insisting(lambda insist: self._make_report(replace(report, insist=insist or insisted)), holder)
            is not None
        )

    def _make_report(self, report: terms.ReportAsk | terms.ReportClaim) -> None:
        couple = self._so_far.couple if report.match else None
        read_back = isinstance(report, terms.ReportAsk) and self._read_back == (self._card, report.holder)
        self._make(report, SaidAloud(card=read_back, couple=couple is not None), couple)

    def _check_holder(self, insist: bool) -> None:
        self._game.check_holder(self._card, self._so_far.holder, insist=insist)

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
