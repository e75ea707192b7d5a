"""A player's turn: hearing their ask, claim or pass, and making the move."""

from dataclasses import replace

from engine.couples import terms
from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples, takes_late_answer
from engine.couples.rules import Couples
from engine.couples.terms import Card
from engine.refusal import Refused
from engine.table import Move
from host.conversation.question import Question, Reply
from host.conversation.retries import ask
from host.games.base import Dialogue
from host.games.couples import clues, hands, paper
from host.games.couples.answers import VERDICTS, read_answers
from host.games.couples.asks import complete_ask, tidy, usable_answers
from host.games.couples.corrections import corrected_holder
from host.games.couples.invitation import Invitation
from host.games.couples.missed_asks import MissedAsks
from host.games.couples.naming import Named
from host.games.couples.verdicts import SaidAloud
from host.phrases.expectations import PAPER_ANSWERS, for_ask
from voice.expectation import Expectation
from voice.heard import Heard

LAPS_BEFORE_HELP = 2
SPELL_IT = "table.spell_or_type"

_ANSWER_WITH_NO_ASK = "answer_with_no_ask"


class Turns:
    def __init__(self, dialogue: Dialogue[Couples]) -> None:
        self.under_way = False
        """A move has been heard, and is not yet made."""
        self.asked_for: Card | None = None
        """The card that a paper table is answering for."""
        self.said_aloud = SaidAloud()
        """What the verdict on a paper table's report need not say."""
        self.invitation = Invitation(dialogue, lambda: self.under_way)
        self._dialogue = dialogue
        self._context = dialogue.context
        self._announcer = dialogue.announcer
        self._lines = dialogue.lines
        self._last_move = Heard("")
        self._missed = MissedAsks()
        self._help_offers = 0

    @property
    def _game(self) -> Couples:
        return self._dialogue.game

    @property
    def _dealt(self) -> bool:
        return isinstance(self._game, DealtCouples)

    def take(self, clue_from: str | None, *, still_looking: bool) -> None:
        self._offer_help_if_stuck()
        self._missed = MissedAsks()
        question, reply = self._question(), None
        if clue_from:
            reply = clues.wait_for_clue(self._context, clue_from, question)
        elif still_looking:
            reply = self._wait_for_lookers(question)
        while True:
            reply, self.under_way = reply or ask(self._context.conversation, question), True
            try:
                if self._play(reply, question.expectation):
                    return
            finally:
                self.under_way = False
                if self.asked_for:
                    self._show_ask(None)
            self._missed = MissedAsks()
            reply, question = None, replace(question, line=self._lines("couples.ask_again", player=question.player))

    def _offer_help_if_stuck(self) -> None:
        offers = self._game.dry_laps // LAPS_BEFORE_HELP
        if offers > self._help_offers:
            line = self._lines.instruction("couples.stuck")
            self._announcer.make_time_for(line, self._lines.peek("couples.turn", player=self._game.asker))
            self._announcer.tell(line)
        self._help_offers = offers

    def _question(self) -> Question:
        game, player, spoken = self._game, self._game.asker, self._context.roster.spoken
        names = {author: spoken.get(author, author) for author in game.authors}
        return Question(
            "ask",
            for_ask(names, game.items if isinstance(game, DealtCouples) else None, self._mentioned()),
            self._lines("couples.ask_hint"),
            self._prompt(),
            player,
            ("I have a pair", "I pass"),
            bare_commands=("end_round", *hands.bare_commands(game), *(("hint",) if self._help_offers else ())),
            early=True,
            usable=self._usable,
            last_resort=SPELL_IT,
            repeats=self._repeated,
        )

    def _prompt(self) -> str:
        game, lines = self._game, self._lines
        first = "couples.first_turn" if self._dealt else "couples.first_turn_on_paper"
        if not game.last_turn and (opening := lines.once(first, player=game.asker)):
            return opening
        if not isinstance(game, PaperCouples):
            return lines("couples.turn", player=game.asker)
        # After "With what?", a bare name would seem to be who is to say.
        invited = game.just_won and not game.just_won.partner
        return lines("couples.turn_after_match" if invited else "couples.turn_on_paper", player=game.asker)

    def _mentioned(self) -> list[str]:
        """The items that the whole table has heard in this round."""
        view = self._game.view()
        found, matched = [card.item for card in dict(view.seen)], [match.item for match in view.matches if match.item]
        return [*found, *matched, *(miss.item for miss in view.misses)]

    def _repeated(self, heard: Heard) -> str:
        """In the player's own words, which give nothing away. A paper table answers for itself."""
        author, item = heard.slots.get("player"), tidy(heard.public_item or heard.slots.get("item") or "")
        asks = self._dealt and heard.intent == "ask" and author not in (None, self._game.asker) and item
        return self._lines("couples.ask_repeated", author=author, item=item) if asks else ""

    def _wait_for_lookers(self, turn: Question) -> Reply | None:
        """Nobody is hurried, and nobody need say "ready": a move ends the wait too. None if there was no move."""
        expectation = replace(turn.expectation, intents=(*turn.expectation.intents, "ready"))
        line = self._lines("couples.ask_when_ready", player=turn.player)
        reply = ask(self._context.conversation, replace(turn, expectation=expectation, line=line, patient=True))
        moves = tuple(heard for heard in reply.heard if heard.intent != "ready")
        return replace(reply, heard=moves) if moves else None

    def _usable(self, reply: Reply) -> list[Heard]:
        answers = usable_answers(reply)
        if moves := [heard for heard in answers if heard.intent not in PAPER_ANSWERS]:
            # The last player, saying it again over the host's reply, must not spend this player's turn.
            said_again = moves[-1] == replace(self._last_move, start=moves[-1].start, sure=moves[-1].sure)
            return [] if said_again and reply.start < self._announcer.speech.ends_at else answers
        return [] if self._dealt else self._usable_on_paper(reply)

    def _usable_on_paper(self, reply: Reply) -> list[Heard]:
        """With no sure move in it, a reply may still bear on this turn's ask or on the last one."""
        game, last_step = self._game, self._dialogue.history.last_step
        self._missed.note(reply)
        if asks := self._missed.said_twice(reply):
            return asks
        if asks := self._missed.borne_out_by(reply):
            return [*asks, *read_answers(self._context, reply, game.asker)]
        if takes_late_answer(last_step) and not self._missed.is_answer_to_a_question(reply):
            answers = read_answers(self._context, reply, game.misses[-1].player)
            return [heard for heard in answers if heard.intent != "nobody"]
        unasked = [Heard(_ANSWER_WITH_NO_ASK)] if self._missed.answered_by(reply) else []
        return corrected_holder(self._context, reply, last_step) or unasked

    def _play(self, reply: Reply, expectation: Expectation) -> bool:
        """False if the player must ask again, at no cost."""
        if reply.intent == _ANSWER_WITH_NO_ASK:
            self._announcer.say("couples.missed_the_ask")
            return False
        moves = [heard for heard in reply.sure if heard.intent not in (*PAPER_ANSWERS, *VERDICTS)]
        self._last_move = moves[-1] if moves and reply.utterance else Heard("")
        if not moves:
            self._take_late_answer(reply)
        elif moves[-1].intent == "pass_turn":
            self._dialogue.make(terms.PassTurn())
        elif moves[-1].intent == "claim":
            self._dialogue.make(terms.Claim()) if self._dealt else self._exchange().claim(reply)
        else:
            return self._ask(moves[-1], reply, expectation)
        return True

    def _ask(self, heard: Heard, reply: Reply, expectation: Expectation) -> bool:
        whole = complete_ask(self._context, self._game.asker, heard, expectation)
        if whole is None:
            return False
        try:
            if self._dealt:
                self._dialogue.make(terms.Ask(whole.author, whole.said, whole.card))
                return True
            card = self._exchange().known_as(whole.author, whole.said)
            self._game.check_ask(card.author, card.item)
        except Refused as refusal:
            self._announcer.say(f"couples.{refusal.reason}", author=whole.author, item=whole.said)
            return False
        self._hear_answers(card, replace(reply, heard=reply.sure[reply.sure.index(heard) + 1 :]))
        return True

    def _hear_answers(self, card: Card, early: Reply) -> None:
        with self._dialogue.bookmarks.half_made(self._lines("couples.ask_cut_off", player=self._game.asker)):
            self._exchange().run(card, early)

    def _take_late_answer(self, reply: Reply) -> None:
        sizes = self._game.hand_sizes
        report = self._dialogue.undo()
        assert isinstance(report, terms.ReportAsk)
        card = Card(report.author, report.item)
        self._show_ask(card)
        if report.holder is None:
            key = "couples.late_answer" if self._game.hand_sizes == sizes else "couples.late_answer_after_pass"
            self._announcer.say(key, player=self._game.asker)
        self._hear_answers(card, reply)

    def _exchange(self) -> paper.Exchange:
        assert isinstance(self._game, PaperCouples)
        return paper.Exchange(self._context, self._game, self._report, self._show_ask)

    def _show_ask(self, card: Card | None) -> None:
        self.asked_for = card
        self._dialogue.show()

    def _report(self, move: Move, said_aloud: SaidAloud, couple: Named | None) -> None:
        """The result takes the ask's place on the screens before it is announced."""
        card, self.asked_for, self.said_aloud = self.asked_for, None, said_aloud
        try:
            self._dialogue.make(move)
        except Refused:
            self.asked_for = card
            raise
        self.invitation.open(couple)
