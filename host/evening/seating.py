"""Getting the table seated: taking names, reading them back, and mending them until the table agrees."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import wait_for_answer
from host.evening.table_plan import TablePlan
from host.lines import listed
from host.phrases.expectations import expecting
from host.players.expectations import for_names, for_names_check
from host.players.mend_terms import Mend, Stage
from voice.heard import Heard

_SAME_BREATH_SECONDS = 3.0
"""Names that begin this soon after a list are the rest of it."""
_READ_BACKS_BEFORE_ADVICE = 4
_BY_ONESELF = re.compile(r"\b((just|only) me|my own|myself|alone|solo|no ?(body|one) else)\b", re.IGNORECASE)
_TRAILS_OFF = re.compile(r"(\band|\bthen|\bum|\buh|,)\W*$|(\.\.\.|…)$", re.IGNORECASE)


class Seating:
    def __init__(self, context: Context, plan: TablePlan, note_stage: Callable[[str], None]) -> None:
        """`note_stage` is told each stage by name, and an empty one once the table agrees."""
        self._note_stage = note_stage
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines
        self._roster = context.roster
        self._plan = plan
        self._fewest = 0
        self._list_ended = -math.inf
        self._read_backs = 0
        self._is_alone = False

    def seat_players(self, fewest: int) -> None:
        self._fewest = fewest
        last_table = self._context.settings.last_table
        if not self._roster.names and len(last_table) >= fewest:
            self._roster.seat(last_table)
            self._plan.show()
            self._go_on((Stage.CHECKING, ""), returning=True)
        else:
            self._go_on((Stage.GATHERING, self._lines("lobby.who")))

    def carry_on(self, stage: str, fewest: int) -> None:
        """After a resume. A question about one name is not put again, but the table is read back."""
        self._fewest = fewest
        if not self._roster.names:
            self._go_on((Stage.GATHERING, self._lines("lobby.who")))
        elif stage == Stage.GATHERING.name or len(self._roster.names) < fewest:
            self._announcer.say("lobby.so_far", players=listed(self._roster.names))
            self._go_on(self._ask_for_more(self._roster.names))
        else:
            self._go_on((Stage.CHECKING, ""))

    def fill_up(self, fewest: int) -> None:
        self._fewest = fewest
        self._go_on(self._short_of_players())

    def take_newcomers(self, fewest: int) -> None:
        self._fewest = fewest
        self._go_on((Stage.GATHERING, self._lines("lobby.who_joins")))

    def settle(self, mend: Mend, fewest: int) -> None:
        """Mend a table that was agreed. Only an open question, or too few players, needs the table's answer."""
        self._fewest = fewest
        question = self._plan.adopt(mend)
        if question:
            self._go_on((Stage.REFUSED, question))
        elif len(self._roster.names) >= fewest:
            self._announcer.say("lobby.now_playing", players=listed(self._roster.names))
        else:
            self._go_on(
                (Stage.GATHERING, self._lines("lobby.who_again")) if mend.restarts else self._short_of_players()
            )

    def _go_on(self, step: tuple[Stage, str] | None, *, returning: bool = False) -> None:
        self._read_backs = 0
        with self._roster.opened():
            while step:
                self._note_stage(step[0].name)
                step = self._check(returning=returning) if step[0] is Stage.CHECKING else self._take_names(*step)
                returning = False
        self._note_stage("")

    def _take_names(self, stage: Stage, line: str) -> tuple[Stage, str]:
        before = self._roster.names
        question = Question(
            "names",
            for_names(self._roster.spoken),
            self._lines("lobby.names_hint" if stage is Stage.GATHERING else "lobby.mend_hint"),
            line,
            choices=("That's everyone",),
            bare_commands=("use_phones",),
        )
        reply, mend = self._answer(question, lambda reply: stage)
        finished = reply is not None and any(heard.intent == "everyone" for heard in reply.heard)
        if reply and mend:
            if step := self._adopt(reply, mend, stage):
                return step
            # The "no" of "No, it's Allie" does not say that there is nobody else.
            finished = (finished and not mend.objects) or (mend.listed > 1 and not _trails_off(reply))
        elif finished:
            self._plan.forget_question()
        was_alone, self._is_alone = self._is_alone, False
        is_alone = was_alone or bool(reply and len(self._roster.names) == 1 and _BY_ONESELF.search(reply.text))
        if finished or is_alone or stage is not Stage.GATHERING:
            return (Stage.CHECKING, "") if len(self._roster.names) >= self._fewest else self._short_of_players()
        return self._ask_for_more(before)

    def _check(self, *, returning: bool = False) -> tuple[Stage, str] | None:
        """None once the table agrees."""
        before = self._roster.names
        self._read_backs += 1
        if self._read_backs == _READ_BACKS_BEFORE_ADVICE:
            self._announcer.say("lobby.by_seat")
        question = Question(
            "yesno",
            for_names_check(self._roster.spoken),
            self._lines("lobby.confirm_hint"),
            self._lines("lobby.same_table" if returning else "lobby.confirm", players=listed(before)),
            choices=("Yes", "No"),
        )
        reply, mend = self._answer(question, lambda reply: self._stage_at_check(reply, returning))
        if reply and mend and (step := self._adopt(reply, mend, Stage.CHECKING)):
            return step
        if len(self._roster.names) < self._fewest:
            return self._short_of_players()
        if reply is None or self._roster.names != before:
            return self._ask_for_more(before) if reply and _trails_off(reply) else (Stage.CHECKING, "")
        if reply.intent != "no":
            # The same list again is no reason to read it again, unless it came with a "no".
            return (
                None if reply.intent != "names" or (mend and mend.listed and not mend.objects) else (Stage.CHECKING, "")
            )
        if returning:
            self._plan.clear()
            return Stage.GATHERING, self._lines("lobby.who")
        return Stage.REFUSED, self._lines("lobby.what_to_change")

    def _stage_at_check(self, reply: Reply, returning: bool) -> Stage:
        if reply.utterance and reply.start - self._list_ended < _SAME_BREATH_SECONDS:
            return Stage.GATHERING
        if any(heard.intent == "yes" for heard in reply.sure):
            return Stage.SETTLED
        # New names at "Same table?" are another table, and not more of this one.
        return Stage.REFUSED if returning else Stage.CHECKING

    def _adopt(self, reply: Reply, mend: Mend, stage: Stage) -> tuple[Stage, str] | None:
        """The next step, if the mend calls for one of its own."""
        self._list_ended = reply.end if mend.listed else -math.inf
        if question := self._plan.adopt(mend):
            return (stage if stage is Stage.GATHERING and mend.listed <= 1 else Stage.REFUSED), question
        if mend.restarts and not mend.listed:
            return Stage.GATHERING, self._lines("lobby.who_again")
        return None

    def _short_of_players(self) -> tuple[Stage, str]:
        self._is_alone = self._fewest == 1  # "just me" has come before the name
        return Stage.GATHERING, self._lines(
            "lobby.your_name" if self._is_alone else "lobby.too_few", fewest=self._fewest
        )

    def _ask_for_more(self, before: tuple[str, ...]) -> tuple[Stage, str]:
        names = self._roster.names
        if names[: len(before)] != before and names:
            self._announcer.say("lobby.so_far", players=listed(names))
        elif newcomers := names[len(before) :]:
            self._announcer.say("lobby.hello", players=listed(newcomers))
        return Stage.GATHERING, self._lines("lobby.who_next" if len(names) < self._fewest else "lobby.who_else")

    def _answer(self, question: Question, stage_of: Callable[[Reply], Stage]) -> tuple[Reply | None, Mend | None]:
        """No reply if a phone changed the table first."""
        seated = self._roster.names
        question = replace(
            question,
            early=True,  # The rest of a list may be over before the host has begun to read back the first half.
            usable=lambda reply: self._usable(reply, question, stage_of(reply)),
            until=lambda: self._roster.names != seated,
            last_resort="lobby.one_at_a_time" if question.expect == "names" else "lobby.confirm_hint",
        )
        self._announcer.tell(question.line)
        while self._roster.names == seated:
            if reply := wait_for_answer(self._conversation, question):
                mend = self._plan.read(reply, stage_of(reply))
                return reply, mend if mend.understood else None
        self._plan.show()
        return None, None

    def _usable(self, reply: Reply, question: Question, stage: Stage) -> list[Heard]:
        mend = self._plan.read(reply, stage)
        if stage is Stage.REFUSED and question.expect == "names" and mend.agrees and not mend.understood:
            return [Heard("everyone")]
        if not reply.heard:  # It was taken for talk, by a reader that knows less of who is seated and what was asked.
            answered = mend.understood and self._plan.has_asked
            return [Heard("names", {"text": reply.text})] if mend.unmistakable or answered else []
        too_soon = reply.utterance is not None and reply.end < self._announcer.last_line_began
        answers = [] if too_soon else [heard for heard in reply.sure if heard.intent != "names"]
        if mend.understood:
            return [Heard("names", {"text": reply.text}), *answers]
        if answers or too_soon or question.expect != "yesno":
            return answers
        # Free text fits anything, so it may have swallowed a plain answer that had other words around it.
        if mend.objects or mend.agrees:
            return [Heard("yes" if mend.agrees else "no")]
        yes_no = expecting("yes", "no", "everyone")
        plain = yes_no.grammar.interpret(reply.text, yes_no, typed=reply.utterance is None)
        return [heard for heard in plain if heard.sure]


def _trails_off(reply: Reply) -> bool:
    return reply.utterance is not None and bool(_TRAILS_OFF.search(reply.text[-20:]))
