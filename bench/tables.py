"""How many spoken tables are seated right with no keyboard, when they correct the host as people would."""

import argparse
import contextlib
import random
from typing import NamedTuple

import numpy as np

from bench import kokoro
from bench.acoustics import Acoustics, add_rooms_flag
from bench.guests import PAUSE, STYLES, Guests, Line, draw_names, faults
from bench.live_host import LiveHost, hosting, texts
from voice.audio import Samples, silence
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

MOST_CORRECTIONS = 8
"""Then a table gives up."""

_TABLE_SIZES = range(3, 9)
_MOST_CONFIRMATIONS = 5  # lines that neither give a name nor correct one
_PAUSE_SECONDS = 0.12


class Outcome(NamedTuple):
    right: bool
    spelled_right: bool
    corrections: int
    transcript: list[str]


def sound_of(line: Line) -> Samples:
    """Kokoro hardly pauses by itself, so each part is said alone."""
    gap = silence(_PAUSE_SECONDS)
    parts = [part for text in line.text.split(PAUSE) for part in (gap, kokoro.say(text, line.voice))]
    return np.concatenate(parts[1:])


def seat(host: LiveHost, guests: Guests) -> Outcome:
    transcript: list[str] = []
    corrections, lines_left = 0, len(guests.names) + _MOST_CONFIRMATIONS
    while host.expect:
        line = guests.next_line(list(host.seated.values()), host.expect)
        if line is None:
            return Outcome(True, list(host.seated) == [name.written for name in guests.names], corrections, transcript)
        if (line.corrects and corrections == MOST_CORRECTIONS) or (not line.corrects and not lines_left):
            break
        corrections += line.corrects
        lines_left -= not line.corrects
        seen = len(host.events)
        host.speak(sound_of(line))
        transcript += [
            f"{line.voice}: {kokoro.written(line.text).replace(PAUSE, ' ')}",
            f"    heard: {' | '.join(texts(host.events[seen:], 'heard'))}",
            f"    host: {' '.join(texts(host.events[seen:], 'say'))} [{host.expect}: {', '.join(host.seated)}]",
        ]
    return Outcome(False, False, corrections, transcript)


def report(outcomes: list[Outcome]) -> None:
    right = [outcome for outcome in outcomes if outcome.right]
    needed = sorted(outcome.corrections for outcome in right)
    print(f"seated right           {len(right)} of {len(outcomes)}")
    print(f"and spelled right      {sum(outcome.spelled_right for outcome in right)}")
    print(f"right at the first try {needed.count(0)}")
    print(f"corrections needed     {sum(needed)} in all at those tables: {needed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="other tables, names and wordings")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="just these tables, counted from 0")
    parser.add_argument("--verbose", action="store_true", help="print all that was said and heard")
    add_rooms_flag(parser)
    options = parser.parse_args()
    acoustics, recognizer, outcomes = Acoustics.load(options.rooms), load_recognizer("whisper"), []
    with contextlib.closing(Speaker()) as speaker:
        for number in options.only or range(options.tables):
            chance = random.Random(f"{options.seed} {number}")
            names = draw_names(chance.choice(_TABLE_SIZES), chance)
            style = STYLES[number % len(STYLES)]
            with hosting("--seed 1", acoustics.place(chance.getrandbits(32)), speaker, recognizer) as host:
                outcomes.append(outcome := seat(host, Guests(names, style, chance)))
            meant, seated = ", ".join(name.written for name in names), ", ".join(host.seated)
            verdict = "right" if outcome.right else "WRONG" if faults(names, list(host.seated.values())) else "STUCK"
            result = f"{number:2} {verdict} {style:10} {outcome.corrections} corrections: {meant}"
            print(result if seated == meant else f"{result} -> {seated}", flush=True)
            if options.verbose:
                print(*(f"      {line}" for line in outcome.transcript), sep="\n", flush=True)
    report(outcomes)


if __name__ == "__main__":
    main()
