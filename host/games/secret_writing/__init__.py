"""Secret writing before a game: on phones, or by hidden typing at the laptop."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from host.context import Context
from host.games.secret_writing.waiting import FEW_NAMES, WaitingRoom
from host.lines import listed
from host.players.sheets import Row, Rows

Stock = Callable[[str], Iterable[Row]]


def gather_writing(
    context: Context,
    game: str,
    rows: int,
    columns: int,
    stock: Stock,
    occasion: str = "",
    *,
    unless: Callable[[], bool] = lambda: False,
) -> dict[str, Rows]:
    """What each player wrote, which may be short or missing. The lines come from the `game`'s own group.

    Called again for the same `occasion`, it goes on with what was written. It is called off once `unless` holds.
    """
    form = context.form
    title, tip = context.lines(f"{game}.write", rows=rows), context.lines(f"{game}.tip")
    before = form.saved.assignment
    writers, occasion = context.roster.names, occasion and f"{game}:{occasion}"
    form.open(writers, _with_newcomers(stock, writers), title, tip, rows, columns, occasion, _noun(context, game))
    if form.assignment is None:
        return form.close()
    try:
        context.board.update(waiting_for=form.waiting_for)
        if before and before.id == form.assignment.id and form.saved.sheets:
            context.announcer.say("writing.going_on", title=title)
        else:
            context.announcer.tell(f"{title}. {tip}")
        WaitingRoom(context, game, unless).wait()
    finally:
        form.hold()
        context.board.update(waiting_for=())
    written = form.close()
    if not unless():
        _say_whose_gaps(context, context.roster.names, written, rows)
    return written


def _with_newcomers(stock: Stock, writers: Sequence[str]) -> Stock:
    """The game knows only the first writers. Each newcomer borrows from the far end of the stock of one of those."""
    lenders: dict[str, str] = {}

    def of(player: str) -> Iterable[Row]:
        if player in writers:
            return stock(player)
        return reversed(list(stock(lenders.setdefault(player, writers[len(lenders) % len(writers)]))))

    return of


def _noun(context: Context, game: str) -> str:
    try:
        return context.lines(f"writing.row_in_{game}")
    except KeyError:
        return ""


def _say_whose_gaps(context: Context, players: Sequence[str], written: Mapping[str, Rows], wanted: int) -> None:
    """Never how many, or which."""
    short = [player for player in players if len(written.get(player, ())) < wanted]
    full = [player for player in players if player not in short]
    if not full:
        context.announcer.say("writing.gaps_of_all")
    elif len(short) > max(FEW_NAMES, len(full)):
        context.announcer.say("writing.gaps_of_most", players=listed(full))
    elif short:
        context.announcer.say("writing.gaps_of", players=listed(short))
