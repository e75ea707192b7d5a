"""Couples' flags, and where a dealt round's couples come from: a file, secret writing, and the stock for the rest."""

import argparse
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine.chance import shuffled
from engine.couples.terms import couples_each
from host.context import Context
from host.games.base import Options, offer
from host.games.couples.authors import owners
from host.games.couples.built_in import Couple
from host.games.couples.couples_file import NO_AUTHOR, read_couples_file
from host.games.couples.dealt_tonight import DealtTonight
from host.games.couples.sharing_out import key_of, share_out
from host.games.couples.stock import Stock
from host.games.files.reading import say_what_was_read
from host.games.secret_writing import gather_writing
from host.lines import listed

Shares = dict[str, list[Couple]]


def add_flags(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--couples", type=Path, metavar="FILE", help="deal these couples (author,first,second): CSV, JSON or .xlsx")
    add("--dealt", action="store_true", help="deal from the host's stock, with no paper")
    add("--easy-couples", action="store_true", help="deal couples that a child can guess")


def read_flags(flags: argparse.Namespace, players: Sequence[str]) -> Options:
    """With no `players`, the file's authors are matched to the table at each deal."""
    options = {"couples": {}, "players_named": bool(flags.players), **rules_in(flags)}
    if flags.couples:
        file = read_couples_file(flags.couples, players)
        options |= {"couples": file.couples, "couples_themes": file.themes, "couples_read": asdict(file.reading)}
    return options


def rules_in(flags: argparse.Namespace) -> Options:
    dealt = bool(flags.dealt or flags.couples or flags.write or flags.easy_couples)
    return {"dealt": dealt, "write": flags.write, "easy_couples": flags.easy_couples}


def is_dealt(context: Context, options: Mapping[str, Any]) -> bool:
    """What the table has said wins over flags and phones, here and in `is_written`."""
    if cards := options.get("cards"):
        return bool(cards == "dealt")
    return bool(options["dealt"] or context.sharing.phones)


def is_written(context: Context, options: Mapping[str, Any]) -> bool:
    """Whether the players write the couples that the host deals."""
    if entries := options.get("entries"):
        return bool(entries == "own")
    return bool(options["write"] or (context.sharing.phones and not options.get("easy_couples")))


def ask_how_to_play(context: Context, options: Options) -> None:
    """Asks only what no flag or house rule has settled, and puts the answers into `options`."""
    if is_dealt(context, options):
        return
    if offer(context, "couples.have_paper", lambda: bool(options.get("cards"))) is False:
        options["cards"] = "dealt"
    if is_dealt(context, options) and context.output.keeps_secrets:
        options["write"] = bool(offer(context, "couples.own_couples", lambda: bool(options.get("entries"))))


def next_deck(context: Context, options: Options, round: int) -> tuple[tuple[str, str, str], ...]:
    """Couples that no other round of the evening has dealt. The same round gets the same ones again."""
    entries = "easy" if options.get("easy_couples") and not is_written(context, options) else options.get("entries")
    dealt = DealtTonight(context, options["seed"], round)
    stock = _stock(context, options, round, dealt)
    players, shares = context.roster.names, dealt.already(entries)
    if shares:  # The round is starting again, perhaps at another table.
        kept = {player: shares.get(player, [])[: couples_each(len(players))] for player in players}
        shares = _from_file(context, options, round, dealt, kept) if shares != kept else kept
    else:
        shares = _from_file(context, options, round, dealt, {player: [] for player in players})
    if any(shares.values()):
        if short := [player for player in players if len(shares[player]) < couples_each(len(players))]:
            context.announcer.say("couples.topped_up", players=listed(short))
    elif is_written(context, options):
        shares = _written(context, stock, dealt.occasion)
    shares = _filled(context, shares, stock, dealt)
    dealt.keep(shares, entries)
    return tuple((player, first, second) for player, own in shares.items() for first, second in own)


def _stock(context: Context, options: Options, round: int, dealt: DealtTonight) -> Stock:
    """Rounds of which the evening has no record are taken to have dealt the file and the stock in order."""
    players = context.roster.names
    is_an_old_game = "players_named" not in options  # whose table may have changed, unrecorded
    easy = bool(options.get("easy_couples"))
    stock = Stock(options["seed"], round, dealt, from_the_end=is_an_old_game and round > 1, easy=easy)
    quota = couples_each(max(len(players), len(options["couples"]) if is_an_old_game else 0))
    for earlier in dealt.unrecorded_rounds:
        from_file = [own[(earlier - 1) * quota : earlier * quota] for own in options["couples"].values()]
        couples = [*from_file, *stock.in_turn(players, earlier).values()]
        dealt.assume(earlier, {NO_AUTHOR: [couple for own in couples for couple in own]})
    return stock


def _from_file(context: Context, options: Options, round: int, dealt: DealtTonight, shares: Shares) -> Shares:
    """`shares`, topped up from each player's own couples in the file, and then from those that are anyone's."""
    if options.get("entries") or not options["couples"]:
        return shares
    if round == 1 and "couples_read" in options:
        say_what_was_read(context.announcer, "couple", options["couples_read"])
    fresh: Shares = {
        author: [(first, second) for first, second in own if dealt.is_fresh((first, second))]
        for author, own in options["couples"].items()
    }
    owner_of = owners(context, options, [author for author in fresh if fresh[author]], round)
    players, quota = list(shares), couples_each(len(shares))
    unheard: list[str] = []

    def couples_of(owner: str) -> Iterator[Couple]:
        own = [couple for author in owner_of if owner_of[author] == owner for couple in fresh[author]]
        for couple in own if owner else shuffled(own, options["seed"], "share", round):
            if all(map(context.channel.can_hear, couple)):
                yield couple
            elif owner not in unheard:
                unheard.append(owner)

    own = {player: share_out(couples_of(player), {player: shares[player]}, quota)[player] for player in players}
    # When too few are left to go round, chance says who goes without.
    in_turn = {player: own[player] for player in shuffled(players, options["seed"], "takers", round)}
    shared = share_out(couples_of(NO_AUTHOR), in_turn, quota)
    if authors := [author for author in unheard if author]:
        context.announcer.say("couples.unhearable", players=listed(authors))
    if NO_AUTHOR in unheard:
        context.announcer.say("files.unhearable")
    if shared != own and round == 1 and set(owner_of) <= {NO_AUTHOR, *options.get("couples_themes", ())}:
        context.announcer.say("files.shared_out")
    if not any(fresh.values()) or (not any(shared.values()) and round > 1):
        context.announcer.say("files.used_up" if is_written(context, options) else "files.used_up_so_mine")
    elif not any(shared.values()) and not is_written(context, options):
        context.announcer.say("files.so_mine")
    return {player: shared[player] for player in players}


def _written(context: Context, stock: Stock, occasion: str) -> Shares:
    def suggestions(player: str) -> Iterable[Couple]:
        players = context.roster.names
        return stock.fresh_for(player, players) if player in players else ()

    written = gather_writing(context, "couples", couples_each(len(context.roster.names)), 2, suggestions, occasion)
    return {author: [(first, second) for first, second in rows] for author, rows in written.items()}


def _filled(context: Context, shares: Shares, stock: Stock, dealt: DealtTonight) -> Shares:
    """Every player's full quota. Only a stock that has run out repeats itself."""
    players = context.roster.names
    quota = couples_each(len(players))
    full = {player: shares.get(player, [])[:quota] for player in players}

    def top_up(player: str, couples: Iterable[Couple]) -> None:
        taken = {key_of(couple) for own in full.values() for couple in own}
        rows = context.form.filled(full[player], quota, (couple for couple in couples if key_of(couple) not in taken))
        full[player] = [(row[0], row[1]) for row in rows if row]

    for player in players:
        top_up(player, stock.fresh_for(player, players))
    for player in [player for player in players if len(full[player]) < quota]:
        top_up(player, stock.stalest_first())
    if not all(dealt.is_fresh(couple) for player in players for couple in full[player][len(shares.get(player, ())) :]):
        context.announcer.say("files.stock_used_up")
    return full
