"""Memory's flags, and filling its hat."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine.chance import shuffled
from engine.game import MOST_PLAYERS
from engine.memory import WORDS_EACH, usual_rounds
from host.context import Context
from host.errors import BadInput
from host.games.base import Options, offer
from host.games.files.reading import say_what_was_read
from host.games.flags import number_between
from host.games.memory import easy
from host.games.memory.word_bank import word_bank
from host.games.memory.word_file import read_word_file
from host.games.secret_writing import gather_writing
from host.lines import counted, listed
from host.players.entry_form import Row
from voice.phonetics import twins
from voice.phonetics.saying import as_transcribed

USUAL_DISTRACTION_SECONDS = 30
LONE_DISTRACTION_SECONDS = 10
USUAL_RECALL_SECONDS = 60
LONGEST_SECONDS = 600


def add_flags(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add(
        "--words",
        action="append",
        type=Path,
        metavar="FILE",
        help="words for the hat: text, CSV, JSON or .xlsx; may be given again",
    )
    add(
        "--distraction",
        type=number_between(0, LONGEST_SECONDS),
        metavar="SECONDS",
        help="length of the distraction (30, or 10 alone; 0 skips it)",
    )
    add(
        "--recall", type=number_between(0.1, LONGEST_SECONDS), metavar="SECONDS", help="time to say the words back (60)"
    )
    add("--paper", action="store_true", help="the words are on slips in a real hat, and the reader reads them out")
    add("--human-reader", action="store_true", help="the reader reads the list from a private screen")
    add("--random-readers", action="store_true", help="draw the readers anew each round")
    add("--easy", metavar="NAMES", help="these players get easy words and a bid ladder of their own; or all")
    add("--heckle", choices=("on", "off"), help="the host's decoy words in the distraction (on for up to 3 players)")


def read_flags(flags: argparse.Namespace, players: Sequence[str] = ()) -> Options:
    if players and (strangers := easy.strangers(rules_in(flags), players)):
        raise BadInput(f"--easy: {listed(strangers)} must be among the --players, who are {listed(players)}.")
    if flags.paper and flags.words:
        raise BadInput(
            "--paper plays with the slips in your own hat, so --words would go unused. Leave one of them out."
        )
    files = [read_word_file(path) for path in flags.words or ()]
    words = [word for words, _ in files for word in words]
    return {"words": words, "words_read": [asdict(reading) for _, reading in files], **rules_in(flags)}


def rules_in(flags: argparse.Namespace) -> Options:
    return {
        "write": flags.write,
        "distraction": USUAL_DISTRACTION_SECONDS if flags.distraction is None else flags.distraction,
        "distraction_chosen": flags.distraction is not None,
        "recall": flags.recall or USUAL_RECALL_SECONDS,
        "paper": flags.paper,
        "human_reader": flags.human_reader,
        "random_readers": flags.random_readers,
        "heckling": None if flags.heckle is None else flags.heckle == "on",
        **easy.from_flag(flags.easy or ""),
    }


def distraction_seconds(options: Mapping[str, Any], players: int) -> float:
    """A lone player has it on every rung, with only the host to fill it."""
    is_lone_default = players == 1 and not options.get("distraction_chosen")
    return LONE_DISTRACTION_SECONDS if is_lone_default else float(options["distraction"])


def has_private_screen(context: Context) -> bool:
    return context.output.keeps_secrets or context.sharing.phones


def set_up(context: Context, options: Options, *, chatty: bool) -> dict[str, Any]:
    bank = [word for word in word_bank(clear_voice=context.channel.speaks_clearly) if context.channel.can_hear(word)]
    given: list[str] = list(options["words"])

    def suggestions(player: str) -> list[Row]:
        # By colour, not by seat: it stays a player's own when others come or go during the writing.
        share = context.roster.colours.get(player, 0)
        return [(word,) for word in shuffled(bank, options["seed"], "surprise")[share::MOST_PLAYERS]]

    def has_real_hat() -> bool:
        return bool(options.get("paper"))

    if strangers := easy.strangers(options, context.roster.names):
        context.announcer.say("memory.easy_stranger", names=listed(strangers))
    has_company = len(context.roster.names) > 1  # alone, one's own words are no secret
    writing = options["write"] or (context.sharing.phones and not given and has_company)
    if chatty and has_company and not writing and not given and context.output.keeps_secrets:
        writing = offer(context, "memory.own_words", lambda: bool(options.get("entries")) or has_real_hat())
    if entries := options.get("entries"):
        writing, given = entries == "own", given if entries == "own" else []
    readings = options.get("words_read", []) if given else []
    for number, reading in enumerate(readings, start=1):
        say_what_was_read(context.announcer, "word", reading, number if len(readings) > 1 else None)
    if writing and not has_real_hat():
        occasion = str(options["seed"])
        written = gather_writing(context, "memory", WORDS_EACH, 1, suggestions, occasion, unless=has_real_hat)
        writers = dict.fromkeys([*context.roster.names, *written])  # whoever has left, too
        given += [row[0] for player in writers for row in written.get(player, ())]
    own = list({word.casefold(): word for word in given}.values())
    audible = [word for word in own if context.channel.can_hear(word)]
    if len(audible) < len(own):
        context.announcer.say("memory.unhearable", words=counted(len(own) - len(audible), "word"))
    taken = {as_transcribed(word).casefold() for word in audible}
    bank = [word for word in bank if word.casefold() not in taken]
    return {
        "rounds": usual_rounds(len(context.roster.names)),
        "own_words": audible,
        "bank": bank,
        # The bank has no twins of its own.
        "twins": twins([*audible, *bank]) if audible else [],
        "human_reader": options["human_reader"],
        "random_readers": options["random_readers"],
    }
