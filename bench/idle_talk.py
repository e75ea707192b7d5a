"""Whether five minutes of talk, in which no move is meant, makes a move or draws the host in.

The talk runs on whatever the host says. After a false move it goes on in a fresh game, at the same moment.
"""

import argparse
import contextlib
import random
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench import kokoro
from bench.acoustics import Acoustics, add_rooms_flag
from bench.live_host import LiveHost, hosting, texts
from voice.audio import Samples, duration
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

_PAUSE_SECONDS = (0.3, 1.9)
_LINES_AWAY = 3  # for which the host may listen for something else, as when it checks a guess, before a fresh game
_NO_MOVE = {"heard", "say", "listening", "not_understood", "scores"}


class Moment(NamedTuple):
    arguments: str
    way: tuple[str, ...]
    """Typed. {words} is the list that was last read."""
    expect: str


class Remark(NamedTuple):
    text: str
    sound: Samples
    pause: float
    """Seconds, after it."""


@dataclass
class Tally:
    false_moves: int = 0
    spoke_up: int = 0


# The talk mentions these players.
_COUPLES = "couples --players Helen,Marcus,Nadia,Owen"
MOMENTS = {
    "bid": Moment("memory --players Helen,Marcus,Nadia,Owen --distraction 0", (), "bid"),
    "ask": Moment(_COUPLES, ("ready",), "ask"),
    "match": Moment(_COUPLES, ("ready", "Does anyone have Marcus's salt?", "Nadia has it"), "yesno"),
    "another-round": Moment(
        "memory --players Helen,Marcus --distraction 0 --rounds 1", ("2", "{words}", "3", "{words}"), "yesno"
    ),
}


def read_talk(most_lines: int | None) -> list[Remark]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    rows, chance = [line.split(" ", 1) for line in lines if not line.startswith("#")], random.Random(0)
    return [
        Remark(text, kokoro.say(text, kokoro.VOICES[int(speaker)]), chance.uniform(*_PAUSE_SECONDS))
        for speaker, text in rows[:most_lines]
    ]


def go_to(host: LiveHost, moment: Moment) -> None:
    for line in moment.way:
        host.type(line.format(words=" ".join(host.words)))
    if host.expect != moment.expect:
        sys.exit(f"`unplug {moment.arguments}` came to {host.expect}, not to {moment.expect}.")


def talk_over(host: LiveHost, moment: Moment, talk: deque[Remark], tally: Tally) -> Iterator[str]:
    """Uses up the talk until the moment is lost, and describes each time that the host stirred."""
    lines_away = 0
    while talk and lines_away < _LINES_AWAY:
        remark, seen = talk.popleft(), len(host.events)
        host.play(remark.sound, 0, remark.pause)
        lines_away = 0 if host.expect == moment.expect else lines_away + 1
        if not talk or lines_away == _LINES_AWAY:
            host.settle()
        fresh = host.events[seen:]
        moves = [event["type"] for event in fresh if event["type"] not in _NO_MOVE]
        # An ask on paper has no JSON line until it is answered, and silence would answer it with a strike.
        moves += {None: ["end"], "holder": ["ask"]}.get(host.expect, [])
        said, heard = " ".join(texts(fresh, "say")), " | ".join(texts(host.events, "heard")[-1:])
        if moves:
            tally.false_moves += 1
            yield f"FALSE MOVE ({', '.join(moves)}) at {remark.text!r}, last heard {heard!r}: {said}"
            return
        if said:
            tally.spoke_up += 1
            yield f"spoke up at {remark.text!r}, last heard {heard!r}: {said}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MOMENTS, nargs="+")
    parser.add_argument("--lines", type=int, help="stop after this many lines of the talk")
    parser.add_argument("--seed", type=int, default=0, help="another room and noise")
    add_rooms_flag(parser)
    options = parser.parse_args()
    talk, acoustics, recognizer = read_talk(options.lines), Acoustics.load(options.rooms), load_recognizer("whisper")
    tallies = {name: Tally() for name in options.only or MOMENTS}
    with contextlib.closing(Speaker()) as speaker:
        for name, tally in tallies.items():
            moment, left = MOMENTS[name], deque(talk)
            place = acoustics.place(options.seed * len(MOMENTS) + list(MOMENTS).index(name))
            while left:
                with hosting(f"{moment.arguments} --seed 1", place, speaker, recognizer) as host:
                    go_to(host, moment)
                    for note in talk_over(host, moment, left, tally):
                        print(f"{name}: {note}", flush=True)
    print(f"{len(talk)} lines, {sum(duration(remark.sound) + remark.pause for remark in talk):.0f} s at each moment")
    for name, tally in tallies.items():
        print(f"at {name:14} false moves {tally.false_moves:3}   spoke up {tally.spoke_up:3}")


if __name__ == "__main__":
    main()
