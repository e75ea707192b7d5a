"""The first words of an evening: the greeting, the offer of what was left unfinished, and the welcome back."""

from collections.abc import Iterable

from host.context import Context
from host.conversation.retries import confirm
from host.evening.progress import Progress, Step
from host.evening.resumption import Resumption
from host.lines import listed


def greet(context: Context, game: str | None) -> None:
    if game and context.roster.names:
        context.announcer.say("lobby.welcome_to", game=game.title(), players=listed(context.roster.names))
    else:
        context.announcer.say("lobby.welcome")
    if context.sharing.phones:
        context.announcer.say("lobby.phones")


def wait_for_ears(context: Context, *, knows_the_game: bool) -> None:
    """On a first run. Guests with phones need not wait, since they can take their seats meanwhile."""
    if not (context.channel.will_listen_soon and (line := context.lines.once("ears.fetching"))):
        return
    context.announcer.tell(line)
    if context.sharing.phones:
        context.announcer.say("ears.use_phones")
        return
    if not (knows_the_game or context.settings.quiet_host):
        context.announcer.rest()
        context.announcer.say("ears.meanwhile")
    context.conversation.wait_to_listen()


def name_troubles(context: Context, troubles: Iterable[str]) -> None:
    for trouble in troubles:
        context.announcer.tell(trouble, aside=True)


def is_declined(context: Context, found: Resumption) -> bool:
    return found.saved is not None and found.saved.journal.path.name == context.settings.declined_game


def offer(context: Context, found: Resumption, commands: Iterable[str]) -> bool:
    """What is turned down is not offered again, but `unplug resume` still finds it."""
    key = "lobby.unfinished" if found.saved else "evening.unfinished_writing"
    line = context.lines(key, game=found.game.title(), players=listed(found.players))
    if confirm(context.conversation, line, commands=tuple(commands), moment="offer"):
        return True
    if found.saved:
        context.settings.declined_game = found.saved.journal.path.name
        context.settings.save()
    return False


def welcome_back(context: Context, found: Resumption, progress: Progress) -> None:
    say, players = context.announcer.say, listed(context.roster.names)
    name_troubles(context, found.troubles)
    if found.troubles and found.is_in_play:
        say("evening.what_is_left")
    if found.is_in_play or progress.step is Step.SETTING_UP:
        say("table.resumed", game=progress.game.title(), players=players)
    else:
        say("evening.resumed" if players and not progress.seating else "evening.resumed_alone", players=players)
    if found.saved and found.saved.lost_lines:
        say("table.torn" if found.saved.lost_lines == 1 else "table.damaged")
    if found.sharing.get("phones") and (trouble := context.sharing.seats_trouble):
        name_troubles(context, [trouble])
        say("evening.scan_again")
    wait_for_ears(context, knows_the_game=True)
