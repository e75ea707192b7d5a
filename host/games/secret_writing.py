"""Secret writing before a game: on phones, or by hidden typing at the laptop."""

import re
from collections.abc import Callable, Iterable

from host.context import Context
from host.conversation.question import Question
from host.conversation.retries import BASIC_COMMANDS, wait_for_answer
from host.lines import listed
from host.phrases.expectations import expecting
from host.players.entry_form import Row

_COMMANDS = (*BASIC_COMMANDS, "use_phones", "new_phone")


def gather_writing(
    context: Context, game: str, rows: int, columns: int, stock: Callable[[str], Iterable[Row]], occasion: str = ""
) -> dict[str, tuple[Row, ...]]:
    """What each player wrote, which may be short or missing. The lines come from the `game`'s own group."""
    form = context.form
    title, tip = context.lines(f"{game}.write", rows=rows), context.lines(f"{game}.tip")
    form.open(context.roster.names, stock, title, tip, rows, columns)
    try:
        context.board.update(waiting_for=form.waiting_for)
        context.announcer.tell(f"{title}. {tip}")
        context.announcer.tell(_hint(context))
        while (waiting := form.waiting_for) and _wait_for_one(context, game, waiting):
            context.board.update(waiting_for=form.waiting_for)
            if form.waiting_for:
                context.announcer.say("writing.waiting_for", players=listed(form.waiting_for))
    finally:
        written = form.close()
        context.board.update(waiting_for=())
    return written


def _hint(context: Context) -> str:
    return context.lines("writing.write_on_phones" if context.sharing.phones else "writing.write_at_laptop")


def _wait_for_one(context: Context, game: str, waiting: tuple[str, ...]) -> bool:
    """False once the table says that it is ready."""
    question = Question(
        "ready",
        expecting("ready", "will_type", "player", moment="ready"),
        _hint(context),
        choices=("We're ready",),
        only_commands=_COMMANDS,
        patient=True,
        until=lambda: context.form.waiting_for != waiting,
    )
    reply = wait_for_answer(context.conversation, question)
    if reply and reply.intent != "ready":
        _type_in_private(context, game, str(reply.slots["player"]))
    return reply is None or reply.intent != "ready"


def _type_in_private(context: Context, game: str, player: str) -> None:
    form = context.form
    assert form.assignment is not None
    wanted, columns = form.assignment.rows, form.assignment.columns
    hint = context.lines(f"{game}.type", player=player)
    context.announcer.tell(hint)
    rows: list[Row] = []
    question = Question("ready", expecting("ready"), hint, "", player, (), ("pause", "quit", "help"), secret=True)
    try:
        context.output.reveal(f"{player}: 0 of {wanted}", [hint])
        for reply in context.conversation.hear(question):
            # Only the writer ends it, never a full form: their next line would be captioned.
            if reply.sure or not (reply.text or reply.utterance or reply.sender):
                break
            if reply.utterance or reply.sender:
                continue
            problems = _take_line(context, reply.text, columns, rows)
            del rows[wanted:]
            full = [context.lines("writing.form_full")] if len(rows) == wanted else []
            # A complaint quotes the entry, so it goes on the private screen and is not spoken.
            context.output.reveal(f"{player}: {len(rows)} of {wanted}", problems + full)
            if problems and not context.output.keeps_secrets:
                context.announcer.say("writing.entry_refused")
    finally:
        context.output.conceal()
    form.hand_in(player, rows)
    context.announcer.say("writing.written", player=player, count=len(rows))


def _take_line(context: Context, line: str, columns: int, rows: list[Row]) -> list[str]:
    """Add what is good in a typed line to `rows`, and return what is wrong with the rest."""
    entries = [entry for entry in re.split("[,;]", line) if entry.strip()]
    if columns == 2 and len(entries) == 1:
        entries = entries[0].split(" and ", 1)
    problems = []
    for start in range(0, len(entries), columns):
        row = (*entries[start : start + columns], "")[:columns]
        if problem := context.form.problems([*rows, row])[-1]:
            problems.append(problem)
        else:
            rows.append(row)
    return problems
