"""What goes into an evening's file, and how it is put back."""

import argparse

from host.context import Context
from host.evening import kept_flags, resumption
from host.evening.progress import Progress
from host.evening.resumption import Resumption, SavedEvening
from host.evening.rule_book import RuleBook
from host.saving.folder import keep_damaged, latest_evening, newest_game_number


def start_saving(
    context: Context, flags: argparse.Namespace, book: RuleBook, progress: Progress, resumed: SavedEvening | None
) -> None:
    tonight, roster, sharing = context.tonight, context.roster, context.sharing

    def save_writing() -> None:
        if progress.wrote:
            tonight.save("writing")
        else:
            progress.wrote = True
            tonight.save("writing", "progress")

    def warn(trouble: str) -> None:
        context.channel.notices.append(context.lines("evening.cannot_save", folder=context.home, trouble=trouble))

    tonight.track("progress", lambda: vars(progress))
    tonight.track("flags", lambda: kept_flags.snapshot(flags))
    tonight.track("house_rules", book.snapshot)
    tonight.track("table", lambda: {"spoken": roster.spoken, "colours": roster.colours})
    tonight.track("sharing", lambda: {"phones": sharing.phones, "screen": sharing.screen_url is not None})
    tonight.track("writing", context.form.snapshot)
    context.form.changed, tonight.on_trouble = save_writing, warn
    progress.newest_game = newest_game_number(context.home)
    resumption.make_way(context.home, resumed)
    tonight.path = latest_evening(context.home)
    tonight.save()


def restore(context: Context, flags: argparse.Namespace, book: RuleBook, found: Resumption) -> None:
    """Before phones are let in, so that they find their seats and their writing."""
    roster = context.roster
    if found.evening:
        parts = found.evening.parts
        kept_flags.restore(flags, parts["flags"])
        book.restore(parts["house_rules"])
        context.form.restore(parts["writing"])
        context.tonight.notes = parts["notes"]
        roster.colours = parts["table"]["colours"]
        roster.seat(parts["table"]["spoken"])
    if found.saved:
        keep_damaged(found.saved)
    if found.saved and found.is_in_play:
        roster.seat({name: found.saved.opening.spoken.get(name, name) for name in found.players})
