"""Who played last and how they like to play, so that a table is not asked twice."""

from collections.abc import Iterable

from host.context import Context
from host.evening.progress import Progress
from host.games.base import Options


def is_last_table(context: Context) -> bool:
    """Whether everyone here was at the last table."""
    return set(map(str.casefold, context.roster.names)) <= set(map(str.casefold, context.settings.last_table))


def remember_table(context: Context, progress: Progress) -> None:
    settings = context.settings
    if not is_last_table(context):
        settings.set_ups = dict(progress.set_ups)
    settings.last_table = context.roster.spoken
    settings.save()


def remember_set_up(context: Context, progress: Progress, options: Options, asked: Iterable[str] = ()) -> None:
    """The choices that the game asked for, such as paper or dealt, as they now stand. Flags are not remembered."""
    keys = (*progress.set_ups.get(progress.game, ()), *asked)
    choices = {key: options[key] for key in keys if isinstance(options.get(key), str)}
    progress.set_ups[progress.game] = context.settings.set_ups[progress.game] = choices
    context.settings.save()
