"""One player's turn at the laptop's keyboard. Only that keyboard ends it, and every line from it stays private."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from host.context import Context, Quit
from host.conversation.question import Question, Reply
from host.games.secret_writing.typed_lines import is_from_keyboard, list_goes_on, rows_in
from host.phrases.expectations import expecting
from host.players.row_checks import RowChecker
from host.players.sheets import Row, Sheet
from voice.heard import Heard
from voice.understanding import understand

_COMPLAINTS_SHOWN = 5


class PrivateTyping:
    """Earlier rows are kept, and never shown: anybody can type a name."""

    def __init__(self, context: Context, game: str, player: str, *, named: bool) -> None:
        """`named` if the name was typed, and not merely heard."""
        assert context.form.assignment is not None
        self._context, self._player, self._named = context, player, named
        self._form, self._announcer, self._lines = context.form, context.announcer, context.lines
        self._assignment = context.form.assignment
        self._hint = context.lines(f"{game}.type", player=player)
        self._question = Question(
            "ready", expecting(), self._hint, "", player, (), ("pause", "quit", "help"), clarified=False, secret=True
        )
        self._complaints: list[str] = []
        self._changed = False

    def run(self) -> None:
        context = self._context
        self._announcer.tell(self._hint)
        try:
            self._show([self._hint])
            with self._own_commands():
                while not self._type_until_news():
                    context.board.update(waiting_for=self._form.waiting_for)
        finally:
            context.output.conceal()
        self._finish()

    @property
    def _sheet(self) -> Sheet:
        return self._form.saved.sheet(self._player)

    def _type_until_news(self) -> bool:
        """True at the writer's empty line, and never at a full form: their next line would be captioned."""
        board, form = self._context.board, self._form
        question = replace(self._question, until=lambda: form.waiting_for != board.scene.waiting_for)
        for reply in filter(is_from_keyboard, self._context.conversation.hear(question)):
            if reply.text:
                self._take(reply)
            elif not list_goes_on(self._context, question, self._player):
                return True
        return False

    def _finish(self) -> None:
        sheet = self._sheet
        # A typed name and Enter leaves it all to the host, unless that player is at work on a phone, or may yet be.
        gives_up = self._named and self._player not in self._context.sharing.seated and not sheet.has_phone_rows
        if not (self._changed or sheet.typed or gives_up):
            self._announcer.say("writing.nothing_changed", player=self._player)
            return
        if not sheet.has_phone_rows or self._player not in self._context.sharing.seated:
            self._amend(lambda sheet: replace(sheet, state="done"))
        self._announcer.say("writing.written", player=self._player, count=self._count())

    def _take(self, reply: Reply) -> None:
        if reply.addressed:
            notes = [self._lines("writing.finish_first")]
        elif reply.text.startswith("/"):
            notes = [self._correct(*reply.text.partition(" ")[::2])]
        else:
            notes = self._add(reply.text)
        self._show(notes)

    def _add(self, line: str) -> list[str]:
        """Keep what is good in a line. A complaint quotes the entry, so it is shown in private and is not spoken."""
        rows = rows_in(line, self._assignment.columns)
        problems = [self._lines("writing.which_go_together")] if rows is None else []
        sheet = self._sheet
        from_phone = self._form.good_rows(replace(sheet, typed=()))
        own, on_phone = RowChecker(self._form.can_hear, sheet.typed), RowChecker(self._form.can_hear, from_phone)
        room = self._assignment.rows - len(from_phone) - len(sheet.typed)
        good: list[Row] = []
        for row in rows or ():
            if len(good) >= room:
                problems.append(self._lines("writing.no_room"))
                break
            if problem := own.problem(row) or (on_phone.problem(row) and self._lines("writing.has_it_already")):
                problems.append(problem)
            else:
                good.append(row)
        if good:
            self._keep([*sheet.typed, *good])
        if problems and room > len(good) and not self._context.output.keeps_secrets:
            self._announcer.say("writing.entry_refused")
        # In a pasted list the next line comes before a complaint can be read.
        self._complaints = list(dict.fromkeys([*self._complaints, *problems]))[-_COMPLAINTS_SHOWN:]
        return self._complaints

    def _correct(self, order: str, entry: str) -> str:
        typed, self._complaints = self._sheet.typed, []
        if order.lower() == "/clear" and not entry:
            self._keep(())
            self._announcer.say("writing.starting_over", player=self._player)
            return self._lines("writing.cleared")
        if order.lower() != "/drop":
            return self._lines("writing.no_such_order")
        meant = [row for row in typed if not entry or entry.strip('"').casefold() in _names_of(row)]
        if not meant:
            return self._lines("writing.nothing_to_drop")
        self._keep([row for row in typed if row != meant[-1]])
        return self._lines("writing.dropped")

    def _keep(self, typed: Sequence[Row]) -> None:
        alone, self._changed = self._player not in self._context.sharing.seated, True
        self._amend(
            lambda sheet: replace(
                sheet,
                state="writing",
                typed=tuple(typed),
                typed_without_phone=sheet.typed_without_phone if sheet.typed else alone,
            )
        )

    def _amend(self, change: Callable[[Sheet], Sheet]) -> None:
        self._form.amend(self._player, self._assignment.id, change)

    def _count(self) -> int:
        return min(self._assignment.rows, len(self._form.good_rows(self._sheet)))

    def _show(self, notes: Sequence[str]) -> None:
        count, wanted = self._count(), self._assignment.rows
        full = [self._lines("writing.form_full")] if count == wanted else []
        tips = self._lines("writing.typing_tips").splitlines()
        self._context.output.reveal(f"{self._player}: {count} of {wanted}", [*notes, *full, "", *tips])

    @contextlib.contextmanager
    def _own_commands(self) -> Iterator[None]:
        """The usual pause and quit ask in public, and would caption whatever was typed or pasted meanwhile."""
        stack = self._context.command_stack
        usual = stack.available
        stack.available = {**usual, "pause": self._pause, "quit": self._quit}
        stack.available.pop("wait", None)
        try:
            yield
        finally:
            stack.available = usual

    def _pause(self, heard: Heard) -> None:
        self._context.board.update(paused=True)
        try:
            self._ask("ready", self._lines("table.paused"), ("carry_on", "ready"), ("Carry on",))
        finally:
            self._context.board.update(paused=False)
        self._announcer.say("table.carrying_on")

    def _quit(self, heard: Heard) -> None:
        if self._ask("yesno", self._lines("writing.quit"), ("yes", "no"), ("Yes", "No")) == "yes":
            raise Quit

    def _ask(self, expect: str, line: str, intents: tuple[str, ...], choices: tuple[str, ...]) -> str | None:
        """A typed line that is no answer is one of the writer's, and an empty one drops the question."""
        conversation = self._context.conversation
        question = replace(
            self._question, expect=expect, expectation=expecting(*intents), hint=line, player=None, choices=choices
        )
        self._announcer.tell(line)
        self._show([line])
        for reply in conversation.hear(question):
            whole_line = reply.text.replace(",", " ")  # or "left, right" would hold a yes
            heard = reply.heard if reply.utterance else understand(whole_line, question.expectation).heard
            if answers := [each.intent for each in heard if each.sure]:
                self._show([])
                return answers[-1]
            if is_from_keyboard(reply) and reply.text:
                self._take(reply)
            elif is_from_keyboard(reply) and not list_goes_on(self._context, question, self._player):
                break
        self._show([])
        return None


def _names_of(row: Row) -> set[str]:
    """A row may be named by any of its entries, or as it was typed."""
    return {name.casefold() for name in (*row, ", ".join(row), ",".join(row), " and ".join(row))}
