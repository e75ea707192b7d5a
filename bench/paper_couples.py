"""Plays whole spoken games of Couples on paper, in a simulated room with echo, and times them on the audio clock.

python -m bench.paper_couples [--seeds 1 2] [--wordings fresh] [--lobby] [--transcript]

A hit is a found card, timed from the start of the first try at its ask to the end of the host's verdict.
bench/paper_table/players.py states the players' habits and reaction times.
"""

import argparse
import contextlib
import random
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from bench.paper_table.players import Players, Turn
from bench.paper_table.room import TYPED, Line, Room
from host.evening.evening import Evening
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.phonetics import same_word
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker
from voice.synthesis.voices import Voices

WORDINGS = tomllib.loads((Path(__file__).parent / "paper_table" / "wordings.toml").read_text(encoding="utf-8"))
_NAMES = ("Ellie", "Tom", "Sam", "Maya", "Oliver", "Priya", "Jack", "Rosa", "Daniel", "Lucy")
_TABLE_SIZES = (4, 5)


@dataclass(frozen=True)
class Hit:
    turn: Turn
    seconds: float


@dataclass(frozen=True)
class Game:
    room: Room
    players: Players

    @property
    def hits(self) -> list[Hit]:
        lines, turns = self.room.host_lines, self.players.turns
        found = (turn for turn in turns if turn.holder and turn.outcome and not turn.claim)
        return [Hit(turn, lines[turn.outcome["host_lines"]].end - turn.said[0].start) for turn in found]

    def seconds(self, since: str) -> list[float]:
        """The host's, its breaths and all, from the first event of a type to the host's last word."""
        first = next(event for event in self.room.events if event["type"] == since)
        return [last - then for last, then in zip(self.room.device.tally, first["tally"], strict=True)]

    def couples_kept(self) -> tuple[int, int]:
        """How many were recorded with the right partner, and how many with another."""
        won = [turn for turn in self.players.turns if turn.match and turn.outcome]
        right = wrong = 0
        for event in (event for event in self.room.events if event["type"] == "couple_named"):
            card = [turn.card for turn in won if turn.outcome["at"] <= event["at"]][-1]
            assert card
            is_right = any(
                same_word(event[half], self.players.hands.partner[card].item) for half in ("item", "partner")
            )
            right, wrong = right + is_right, wrong + (not is_right)
        return right, wrong


def play(
    seed: int, wordings: str, speaker: Speaker | Voices, recognizer: Recognizer, *, lobby: bool, quiet: bool = False
) -> Game:
    names = random.Random(seed).sample(_NAMES, _TABLE_SIZES[seed % len(_TABLE_SIZES)])
    flags = parse(["--seed", str(seed)] if lobby else ["couples", "--seed", str(seed)])
    room = Room(seed)
    players = Players(room, names, WORDINGS[wordings], seed)
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(room.device, speaker, recognizer, room, Path(folder), flags)
        simulation.channel.inbox, room.context, room.script = room, simulation.context, players.play()
        room.context.settings.quiet_host = quiet
        seat_from_flag(room.context.roster, "" if lobby else ",".join(names))
        try:
            Evening(room.context, flags).run(flags.command)
        except TimeoutError:
            print_transcript(room)
            raise
    room.time_last_line()
    return Game(room, players)


def print_transcript(room: Room) -> None:
    """What the host made of it is in brackets."""
    shown = {"heard": "{text}", "couple_named": "couple: {item} and {partner}"}
    notes = (event for event in room.events if event["type"] in shown)
    heard = (Line("", f"[{shown[event['type']].format(**event)}]", event["at"] - 0.01, 0) for event in notes)
    for line in sorted((*room.lines, *heard), key=lambda line: line.start):
        print(f"{line.start:6.1f} {f'{line.end:6.1f}' if line.who else '':6} {line.who:7} {line.text}")


def report(games: Sequence[Game]) -> None:
    hits, turns = [hit for game in games for hit in game.hits], [turn for game in games for turn in game.players.turns]
    groups = {
        "all hits": hits,
        "  matches": [hit for hit in hits if hit.turn.match],
        "  one at a time": [hit for hit in hits if hit.turn.style in ("stepwise", "named")],
        "    in four steps": [hit for hit in hits if hit.turn.style == "stepwise"],
        "  together or early": [hit for hit in hits if hit.turn.style in ("early", "together")],
    }
    print(f"{len(games)} games, {len(turns)} turns, {sum(turn.undone for turn in turns)} wrong results undone")
    for name, group in groups.items():
        if seconds := [hit.seconds for hit in group]:
            said = fmean(len(hit.turn.said) for hit in group)
            times = f"median {median(seconds):4.1f} s   slowest {max(seconds):4.1f} s"
            print(f"{name:20} {len(group):3}   {times}   {said:.1f} utterances")
    for name, since in (("from the deal", "round_started"), ("from the greeting", "say")):
        host, breaths, whole = map(sum, zip(*(game.seconds(since) for game in games), strict=True))
        sounding = (host - breaths) / whole
        print(f"host's share {name}: {host / whole:.1%} of {whole:.0f} s, or {sounding:.1%} without its breaths")
    right, wrong = map(sum, zip(*(game.couples_kept() for game in games), strict=True))
    print(f"couples: {sum(turn.couple_said for turn in turns)} said, {right} kept, {wrong} wrong ones kept")
    print("lines that had to be typed:", sum(line.text.startswith(TYPED) for turn in turns for line in turn.said))
    print("not understood:", sum(event["type"] == "not_understood" for game in games for event in game.room.events))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[1, 2], help="a game each: five players if odd, or four"
    )
    parser.add_argument("--wordings", choices=WORDINGS, default="familiar")
    parser.add_argument("--lobby", action="store_true", help="begin with the names and the choice of a game")
    parser.add_argument("--transcript", action="store_true")
    options, recognizer, games = parser.parse_args(), load_recognizer("whisper"), []
    with contextlib.closing(Speaker()) as speaker:
        for seed in options.seeds:
            games.append(play(seed, options.wordings, speaker, recognizer, lobby=options.lobby))
            if options.transcript:
                print_transcript(games[-1].room)
    report(games)


if __name__ == "__main__":
    main()
