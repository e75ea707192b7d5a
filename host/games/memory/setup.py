"""Memory's flags, and filling its hat."""

import argparse
from pathlib import Path
from typing import Any

from engine.chance import shuffled
from engine.game import MOST_PLAYERS
from engine.memory import WORDS_EACH, usual_rounds
from host.context import Context
from host.games.base import Options, offer
from host.games.flags import number_between
from host.games.memory.word_bank import word_bank
from host.games.memory.word_file import read_words
from host.games.secret_writing import gather_writing
from host.lines import counted
from host.players.entry_form import Row
from voice.phonetics import twins

USUAL_DISTRACTION_SECONDS = 30
USUAL_RECALL_SECONDS = 60
LONGEST_SECONDS = 600


def add_flags(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--words", action="append", type=Path, metavar="FILE", help="words for the hat; may be given again")
    add(
        "--distraction",
        type=number_between(0, LONGEST_SECONDS),
        metavar="SECONDS",
        help="length of the distraction (30; 0 skips it)",
    )
    add(
        "--recall", type=number_between(0.1, LONGEST_SECONDS), metavar="SECONDS", help="time to say the words back (60)"
    )
    add("--human-reader", action="store_true", help="the reader reads the list from a private screen")
    add("--random-readers", action="store_true", help="draw the readers anew each round")


def read_flags(flags: argparse.Namespace) -> Options:
    return {"words": [word for path in flags.words or () for word in read_words(path)], **rules_in(flags)}


def rules_in(flags: argparse.Namespace) -> Options:
    return {
        "write": flags.write,
        "distraction": USUAL_DISTRACTION_SECONDS if flags.distraction is None else flags.distraction,
        "recall": flags.recall or USUAL_RECALL_SECONDS,
        "human_reader": flags.human_reader,
        "random_readers": flags.random_readers,
    }


def has_private_screen(context: Context) -> bool:
    return context.output.keeps_secrets or context.sharing.phones


def set_up(context: Context, options: Options, *, chatty: bool) -> dict[str, Any]:
    players = context.roster.names
    bank = [word for word in word_bank() if context.channel.can_hear(word)]
    given: list[str] = options.pop("words")

    def suggestions(player: str) -> list[Row]:
        return [(word,) for word in shuffled(bank, options["seed"], "surprise")[players.index(player) :: MOST_PLAYERS]]

    writing = options["write"] or (context.sharing.phones and not given)
    if chatty and not writing and not given and context.output.keeps_secrets:
        writing = offer(context, "memory.own_words", lambda: bool(options.get("entries")))
    if entries := options.get("entries"):
        writing, given = entries == "own", given if entries == "own" else []
    if writing:
        written = gather_writing(context, "memory", WORDS_EACH, 1, suggestions, str(options["seed"]))
        given += [row[0] for player in players for row in written.get(player, ())]
    own = list({word.casefold(): word for word in given}.values())
    audible = [word for word in own if context.channel.can_hear(word)]
    if len(audible) < len(own):
        context.announcer.say("memory.unhearable", words=counted(len(own) - len(audible), "word"))
    taken = {word.casefold() for word in audible}
    bank = [word for word in bank if word.casefold() not in taken]
    return {
        "rounds": usual_rounds(len(players)),
        "own_words": audible,
        "bank": bank,
        # The bank has no twins of its own.
        "twins": twins([*audible, *bank]) if audible else [],
        "human_reader": options["human_reader"],
        "random_readers": options["random_readers"],
    }
