"""Couples' flags, and where a dealt round's couples come from: a file, secret writing, and the stock for the rest."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.chance import shuffled
from engine.couples.terms import couples_each
from host.context import Context
from host.errors import BadInput
from host.games.base import Options, offer
from host.games.couples.built_in import built_in_sets
from host.games.couples.couples_file import read_couples
from host.games.secret_writing import gather_writing
from host.lines import listed
from host.players.entry_form import Row


def add_flags(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--couples", type=Path, metavar="FILE", help="deal these couples: CSV with author,first,second")
    add("--dealt", action="store_true", help="deal from the host's stock, with no paper")


def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
    if flags.couples and not players and not flags.couples.is_file():
        raise BadInput(f"--couples: there is no file {flags.couples}. Check its name and folder.")
    # Its authors can be checked only once the lobby has the names.
    couples = read_couples(flags.couples, players) if flags.couples and players else {}
    return {"couples": couples, **rules_in(flags)}


def rules_in(flags: argparse.Namespace) -> Options:
    return {"dealt": bool(flags.dealt or flags.couples or flags.write), "write": flags.write}


def is_dealt(context: Context, options: Mapping[str, Any]) -> bool:
    """What the table has said wins over flags and phones, here and in `is_written`."""
    if cards := options.get("cards"):
        return bool(cards == "dealt")
    return bool(options["dealt"] or context.sharing.phones)


def is_written(context: Context, options: Mapping[str, Any]) -> bool:
    """Whether the players write the couples that the host deals."""
    if entries := options.get("entries"):
        return bool(entries == "own")
    return bool(options["write"] or context.sharing.phones)


def ask_how_to_play(context: Context, options: Options) -> None:
    """Asks only what no flag or house rule has settled, and puts the answers into `options`."""
    if is_dealt(context, options):
        return
    if offer(context, "couples.have_paper", lambda: bool(options.get("cards"))) is False:
        options["cards"] = "dealt"
    if is_dealt(context, options) and context.output.keeps_secrets:
        options["write"] = bool(offer(context, "couples.own_couples", lambda: bool(options.get("entries"))))


def next_deck(context: Context, options: Options, round: int) -> tuple[tuple[str, str, str], ...]:
    """A file with couples to spare supplies later rounds too."""
    players = context.roster.names
    quota = couples_each(len(players))

    def stock(player: str) -> Iterator[Row]:
        sets = shuffled(built_in_sets(), options["seed"], "stock")
        own = ((round - 1) * len(players) + players.index(player)) % len(sets)
        # A set's decoys are at its front, but a lone couple has no use for one.
        yield from sets[own] if quota > 1 else shuffled(sets[own], options["seed"], round)
        for spare in range(1, len(sets)):
            yield from reversed(sets[(own + spare * len(players)) % len(sets)])

    supplied = {} if options.get("entries") else options["couples"]
    from_file = {player: supplied.get(player, ())[(round - 1) * quota : round * quota] for player in players}
    given: dict[str, Sequence[Sequence[str]]] = {
        player: [couple for couple in couples if all(map(context.channel.can_hear, couple))]
        for player, couples in from_file.items()
    }
    if unheard := [player for player in players if len(given[player]) < len(from_file[player])]:
        context.announcer.say("couples.unhearable", players=listed(unheard))
    if not any(given.values()) and is_written(context, options):
        given = {**given, **gather_writing(context, "couples", quota, 2, stock, f"{options['seed']}:{round}")}
    elif any(given.values()) and (short := [player for player in players if len(given[player]) < quota]):
        context.announcer.say("couples.topped_up", players=listed(short))
    filled = {player: context.form.filled(given[player], quota, stock(player)) for player in players}
    return tuple((player, first, second) for player in players for first, second in filled[player])
