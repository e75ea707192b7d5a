"""The command line's shape and help."""

import argparse
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from host.games.flags import whole_number_between
from host.games.registry import GAMES
from voice.recognizers.registry import RECOGNIZERS

_EXAMPLES = """\
examples:
  unplug                                      the host asks who is playing, and what
  unplug memory --players Ann,Bob,Cy          straight into Memory
  unplug couples --players Ann,Bob,Cy         Couples with paper cards
  unplug couples --phones --screen            secrets on phones, scores on a big screen
  unplug memory --players Ann,Bob --typed     no microphone and no model
  unplug resume                               carry on the last unfinished game
  unplug demo                                 watch synthetic players

In a game, say "game master, help".
"""

Adder = Callable[[argparse.ArgumentParser], None]


def parse(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="unplug",
        usage="%(prog)s [COMMAND] [options]",
        description="An offline, hands-free game master. Put the laptop on the table and talk to it.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"unplug {_version()}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND", prog="unplug")
    playing: list[Adder] = [_hearing, _speaking, _devices, _showing]

    def command(name: str, summary: str, *adders: Adder) -> argparse.ArgumentParser:
        # With no defaults of its own, a command leaves alone any flags that came before it.
        added = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS, allow_abbrev=False
        )
        for add in adders:
            add(added)
        return added

    for add in (_table, *playing):
        add(parser)
    for name, game in GAMES.items():
        game.add_flags(parser.add_argument_group(name.title()))
        game.add_flags(command(name, game.SUMMARY, _table, *playing).add_argument_group(name.title()))
    command("resume", "carry on the last unfinished game", *playing)
    demo = command("demo", "synthetic players play both games; needs no sound card", _hearing, _speaking)
    demo.add_argument("--save", type=Path, default=None, metavar="FILE.wav", help="keep the sound of the games")
    demo.add_argument("--json", action="store_true", help="print JSON lines")
    demo.add_argument("--seed", type=int, metavar="N", help="other words and cards")
    hear = command("hear", "judge recordings as a live game would", _hearing)
    hear.add_argument("listing", type=Path, metavar="SCENES.jsonl")
    command("doctor", "check the microphone, speaker and models", _hearing, _speaking, _devices)
    command("models", "list and fetch models, and list the voices", _hearing, _speaking)
    return parser.parse_args(arguments)


def _table(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the table").add_argument
    add("--players", metavar="NAMES", help="in seating order, such as Ann,Bob,Siobhan=Shivawn")
    add("--rounds", type=whole_number_between(1, 100), metavar="N", help="rounds before the host offers another")
    add("--write", action="store_true", help="players first type their own words or couples, hidden")
    add("--seed", type=int, metavar="N", help="the same draws and deals every time")


def _hearing(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("hearing (a game remembers these)").add_argument
    add("--recognizer", choices=RECOGNIZERS, help="whisper, or the lighter vosk")
    add("--model", metavar="NAME|DIR", help="a model's name, or a folder or zip of your own")


def _speaking(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("speaking (a game remembers this)").add_argument
    add("--voice", metavar="NAME", help="natural, default, or a system voice that `unplug models` lists")


def _devices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("devices").add_argument
    add("--input-device", metavar="NAME", help="a microphone that `unplug doctor` lists")
    add("--output-device", metavar="NAME", help="a speaker that `unplug doctor` lists")


def _showing(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("input and output").add_argument
    add("--host", choices=("lively", "quiet"), help="a quiet host gives only the facts; a game remembers this")
    add("--typed", action="store_true", help="each line of input is an utterance; no sound and no model")
    add("--json", action="store_true", help="print one JSON object a line")
    add("--phones", action="store_true", help="show a QR code, for secrets on the players' phones")
    add("--screen", action="store_true", help="serve a table screen for a browser")
    add("--port", type=whole_number_between(0, 65535), metavar="N", help="for --phones and --screen")
    add("--address", metavar="HOST", help="this laptop's address in the QR code")
    add("--record", type=Path, metavar="DIR", help="keep what is said, for `unplug hear`")


def _version() -> str:
    try:
        return metadata.version("unplug-play")
    except metadata.PackageNotFoundError:
        return "(not installed)"
