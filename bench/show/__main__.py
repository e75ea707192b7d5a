"""Plays whole spoken games in a simulated room, and reports how much the host talks, on the audio clock.

python -m bench.show [--games memory alone] [--seed 1] [--quiet] [--voice natural] [--transcript]
"""

import argparse
import random
import tempfile
from pathlib import Path

from bench import paper_couples
from bench.host_voice import host_voice, reporting_peak_memory
from bench.paper_table.room import Room
from bench.show.players import Players
from bench.show.speeches import PARTS, TURNS, flavour_in, longest_with_pauses, sentences_in, speeches_in
from host.evening.evening import Evening
from host.players.names import seat_from_flag
from host.subcommands.arguments import parse
from host.subcommands.simulation import Simulation
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker
from voice.synthesis.voices import Voices

_NAMES = ("Ellie", "Tom", "Sam", "Maya", "Oliver", "Priya", "Jack", "Rosa", "Daniel", "Lucy")
_GAMES = {
    "memory": ("memory", 3),
    "crowd": ("memory", 6),
    "alone": ("memory", 1),
    "dealt": ("couples --dealt", 4),
}
_ON_PAPER = "paper"
_LONGEST_GAME_SECONDS = 3600
_LIMIT_SECONDS = 8
_REPEATS_SHOWN = 3


def play(game: str, seed: int, speaker: Speaker | Voices, recognizer: Recognizer, *, quiet: bool) -> Room:
    if game == _ON_PAPER:
        return paper_couples.play(seed, "familiar", speaker, recognizer, lobby=False, quiet=quiet).room
    arguments, size = _GAMES[game]
    flags, names = parse([*arguments.split(), "--seed", str(seed)]), random.Random(seed).sample(_NAMES, size)
    room = Room(seed, _LONGEST_GAME_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(room.device, speaker, recognizer, room, Path(folder), flags)
        simulation.channel.inbox, room.context = room, simulation.context
        room.script, room.context.settings.quiet_host = Players(room, names, seed).play(), quiet
        seat_from_flag(room.context.roster, ",".join(names))
        Evening(room.context, flags).run(flags.command)
    room.time_last_line()
    return room


def report(game: str, room: Room) -> None:
    speeches, sentences, flavour = speeches_in(room), sentences_in(room), flavour_in(room)
    turns = sum(event["type"] == "scores" for event in room.events)
    by_part = {part: [speech for speech in speeches if speech.part == part] for part in PARTS}
    words = sum(len(speech.text.split()) for speech in by_part[TURNS])
    share = sum(speech.seconds for speech in speeches) / room.now
    print(f"{game}: {turns} turns in {room.now:.0f} s, host's share {share:.1%}, {words / turns:.1f} words a turn")
    for part, own in by_part.items():
        seconds = [speech.seconds for speech in own] or [0.0]
        print(f"  {part:14} {sum(seconds) / room.now:5.1%}   {len(own):3} speeches, longest {max(seconds):4.1f} s")
    print(f"  between turns, with the host's own pauses counted in: longest {longest_with_pauses(speeches):.1f} s")
    for speech in by_part[TURNS]:
        if speech.seconds > _LIMIT_SECONDS:
            print(f"  over {_LIMIT_SECONDS} s: {speech.seconds:.1f} s: {speech.text}")
    commonest = ", ".join(f"{text!r} {times}" for text, times in sentences.most_common(_REPEATS_SHOWN))
    print(f"  sentences: {sentences.total()}, repeats {sentences.total() - len(sentences)}; commonest {commonest}")
    print(f"  flavour lines: {flavour.total()}, repeats {flavour.total() - len(flavour)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", choices=[*_GAMES, _ON_PAPER], default=[*_GAMES, _ON_PAPER])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quiet", action="store_true", help="with the quiet host")
    parser.add_argument("--voice")
    parser.add_argument("--transcript", action="store_true")
    options, recognizer = parser.parse_args(), load_recognizer("whisper")
    with reporting_peak_memory(), host_voice(options.voice) as speaker:
        for game in options.games:
            room = play(game, options.seed, speaker, recognizer, quiet=options.quiet)
            if options.transcript:
                paper_couples.print_transcript(room)
            report(game, room)


if __name__ == "__main__":
    main()
