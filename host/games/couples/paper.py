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
from host.games.couples.answers import VERDICTS, holder_beside_verdict, read_answers, verdict_in
from host.games.couples.naming import Named, Naming, Wording, is_a_usual_thing
from host.games.couples.verdicts import SaidAloud, instruction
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
        self._item: str | None = None
        """None in a claim."""
        self._forget()

    def known_as(self, author: str, said: str) -> Card:
        """A card keeps the name under which the table first met it."""
        known = [card.item for card in (*self._game.seen, *self._game.matched_cards) if card.author == author]
        return Card(author, find_item(said, sorted(known)) or said)

    def run(self, card: Card, early: Reply) -> None:
        """`early` holds the answers that came with the ask, or after its strike."""
        self._turn_to(card)
        if early.sure:
            self._note(early)
        while not self._listen_first():
            pass
        while not self._report():
            self._forget()
            self._ask_who()

    def claim(self, said: Reply) -> None:
        asker = self._game.asker
        self._note_couple(said)
        self._announcer.tell(line := instruction(self._lines, "couples.judge_claim", player=asker))
        hint = self._lines("couples.judge_claim_hint", player=asker)
        question = Question("yesno", for_yes_no(moment="match"), hint, line, None, ("Yes", "No"), usable=self._verdict)
        reply = self._answer_to(question)
        self._note_couple(reply)
        match = reply.intent in ("yes", "is_match")
        self._insisting(lambda insist: self._make_report(terms.ReportClaim(match, insist)), asker)

    def _turn_to(self, card: Card) -> None:
        self._card, self._item = card, card.item
        self._forget()
        self._show(card)

    def _forget(self) -> None:
        self._held: bool | None = None
        self._holder: str | None = None
        self._match: bool | None = None
        self._couple: Named | None = None
        self._read_back: tuple[Card, str | None] | None = None
        """The card and holder that the host has said aloud."""

    def _note(self, reply: Reply) -> None:
        """Of a reply that has been through `_answers`."""
        for heard in reply.sure:
            match heard.intent:
                case "has_it" | "player":
                    self._held, self._holder = True, str(heard.slots["player"])
                case "is_match" | "no_match":
                    self._match = heard.intent == "is_match"
                case "yes" | "no" if self._holder:
                    self._match = heard.intent == "yes"
                case "have_it" | "yes":
                    self._held = True
                case "nobody" | "no" if not self._held and (_speaks_for_all(reply) or heard.intent == "nobody"):
                    self._held = False
        if reply.sender and self._held and not self._holder:
            self._holder = reply.sender
        if self._match:
            self._note_couple(reply)

    def _note_couple(self, reply: Reply) -> None:
        self._couple = self._couple_in(reply) or self._couple

    def _couple_in(self, reply: Reply) -> Named | None:
        """A bare word counts only beside the verdict itself: "Yes, pepper!"."""
        named = Naming(self._item, self._context.roster.spoken, typed=reply.utterance is None).find(reply.text)
        is_plain = named and (named.wording is not Wording.BARE or (named.rest and is_a_usual_thing(named.partner)))
        return named if is_plain else None

    def _answers(self, reply: Reply) -> list[Heard]:
        """Beside a couple, the rest is read alone: two things that it has never met can sway the classifier."""
        named = self._couple_in(reply)
        return read_answers(self._context, replace(reply, text=named.rest) if named else reply, self._game)

    def _verdict(self, reply: Reply) -> list[Heard]:
        named = None if reply.sure else self._couple_in(reply)
        verdict = named and named.rest and verdict_in(self._context, named.rest)
        return [verdict] if verdict else list(reply.sure)

    def _question(self, line: str = "", intents: tuple[str, ...] = _ALL_ANSWERS) -> Question:
        game = self._game
        names = {name: self._context.roster.spoken.get(name, name) for name in (*game.players, *game.authors)}
        choices = (*(f"{player} has it" for player in game.players), "Nobody")
        expectation = replace(expecting(*intents, moment="holder"), names=names)
        hint = self._lines("couples.holder_hint")
        return Question("holder", expectation, hint, line, None, choices, early=True, usable=self._answers)

    def _listen_first(self) -> bool:
        """People answer at once, so the host keeps quiet. Speech that was not caught is never taken for silence.

        False if the asker asked again, which starts the wait afresh.
        """
        for seconds in (SILENCE_BEFORE_ANYONE, SILENCE_BEFORE_STRIKE):
            if self._held is not None:
                return True
            if seconds == SILENCE_BEFORE_STRIKE:
                self._announcer.say("couples.anyone", author=self._card.author, item=self._card.item)
                self._read_back = self._card, None
            card = self._card
            asked = self._lines("couples.asked_for", player=self._game.asker, author=card.author, item=card.item)
            question = self._question(asked, (*_ALL_ANSWERS, "ask"))
            for reply in self._conversation.hear(question, Timer.after(self._announcer.speech, seconds)):
                self._note(replace(reply, heard=tuple(self._answers(reply))))
                if self._held is not None:
                    self._context.channel.hush()
                    return True
                if self._match or any(heard.intent in PAPER_ANSWERS for heard in reply.heard):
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
                    self._turn_to(card)
                    self._announcer.say("couples.changed_ask", author=card.author, item=card.item)
                return True
        return False

    def _ask_who(self) -> None:
        line = self._lines("couples.who_has_it")
        while self._holder is None and self._held is not False:
            reply = ask(self._conversation, replace(self._question(line), usable=self._says_who))
            self._held = None
            self._note(reply)
            line = self._lines("couples.name_please")

    def _says_who(self, reply: Reply) -> list[Heard]:
        answers = self._answers(reply)
        return [heard for heard in answers if heard.intent != "no" or len(answers) > 1 or _speaks_for_all(reply)]

    def _ask_match(self) -> None:
        asker = self._game.asker
        heard, key = ("own_pair", "judge_own_pair") if self._holder == asker else ("holder_has", "judge_match")
        facts = {"player": asker, "holder": self._holder, **vars(self._card)}
        said = self._lines(f"couples.{heard}", **facts), instruction(self._lines, f"couples.{key}", **facts)
        read_back, _ = map(self._announcer.tell, said)
        expectation = expecting(*VERDICTS, "yes", "no", "has_it", moment="match")
        hint, line = self._lines(f"couples.{key}_hint", **facts), " ".join(said)
        question = Question("yesno", expectation, hint, line, None, ("Yes", "No"), early=True, usable=self._is_news)
        reply = self._answer_to(question)
        if not read_back.interrupted:
            self._read_back = self._card, self._holder
        # In "No, Bob has it" the no is about the holder.
        corrected = any(heard.intent == "has_it" for heard in reply.sure)
        self._note(replace(reply, heard=tuple(each for each in reply.sure if not (corrected and each.intent == "no"))))

    def _answer_to(self, question: Question) -> Reply:
        """For a question that has been put."""
        while (reply := wait_for_answer(self._conversation, question)) is None:
            pass
        return reply

    def _is_news(self, reply: Reply) -> list[Heard]:
        answers = [*holder_beside_verdict(self._context, reply), *self._verdict(reply)]
        return [heard for heard in answers if heard.slots.get("player", "") != self._holder]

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
            self._insisting(lambda insist: self._make_report(replace(report, insist=insist or insisted)), holder)
            is not None
        )

    def _make_report(self, report: terms.ReportAsk | terms.ReportClaim) -> None:
        couple = self._couple if report.match else None
        read_back = isinstance(report, terms.ReportAsk) and self._read_back == (self._card, report.holder)
        self._make(report, SaidAloud(card=read_back, couple=couple is not None), couple)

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
