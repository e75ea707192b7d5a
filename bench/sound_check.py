"""Starts games on good and bad laptops, and counts the advice that each gets and the asks that it understands.

python -m bench.sound_check [--games N] [--seed N] [--rooms ROOMS]
"""

import argparse
import contextlib
import random
from collections import Counter
from typing import get_args

from bench.acoustics import Acoustics, add_rooms_flag
from bench.flite import speech
from bench.live_host import Laptop, LiveHost, hosting, texts
from bench.reply_times import PLAYERS
from host.games.memory.word_bank import word_bank
from host.lines import Lines
from voice.devices.simulated import Echo
from voice.hearing.sound_check import Fault
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

_GAME = f"couples --dealt --players {','.join(PLAYERS)}"
_ASKS = 4
_CONDITIONS = {
    # The players' decibels above the noise, and the laptop.
    "quiet room": (30, Laptop()),
    "ordinary room": (20, Laptop()),
    "headphones": (20, Laptop(echo=None)),
    "input 20 dB low": (20, Laptop(gain_db=-20)),
    "input 45 dB low": (20, Laptop(gain_db=-45)),
    "input 30 dB high": (20, Laptop(Echo(gain=0.1), gain_db=30)),
    "party, 10 dB": (10, Laptop()),
    "din, 5 dB": (5, Laptop()),
    "speaker far too loud": (20, Laptop(Echo(gain=15))),
    "speaker 1.3 s late": (20, Laptop(Echo(delay=1.3))),
}


def _understood(host: LiveHost, chance: random.Random) -> int:
    right = 0
    for _ in range(_ASKS):
        while host.expect not in ("ask", None):
            host.type({"yesno": "no", "pass": "any card"}.get(host.expect or "", "ready"))
        author, item = chance.choice([one for one in PLAYERS if one != host.player]), chance.choice(word_bank())
        before = len(host.events)
        host.speak(speech(f"Does anyone have {author}'s {item}?", chance.randrange(3)))
        right += any(f"{author}'s {item}".lower() in line.lower() for line in texts(host.events[before:], "say"))
    return right


def _advice(host: LiveHost) -> str:
    openings = {Lines().variants(f"sound.{fault}")[0].partition("{")[0]: fault for fault in get_args(Fault)}
    lines = texts(host.events, "say")
    return next((fault for line in lines for opening, fault in openings.items() if line.startswith(opening)), "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=8, help="in each condition")
    parser.add_argument("--seed", type=int, default=0)
    add_rooms_flag(parser)
    options = parser.parse_args()
    acoustics, recognizer = Acoustics.load(options.rooms), load_recognizer("whisper")
    with contextlib.closing(Speaker(patience=60)) as speaker:
        for name, (snr_db, laptop) in _CONDITIONS.items():
            advice, right = Counter[str](), 0
            for seed in range(options.seed, options.seed + options.games):
                place = acoustics.place(seed, snr_db)
                with hosting(f"{_GAME} --seed {seed}", place, speaker, recognizer, laptop) as host:
                    right += _understood(host, random.Random(seed))
                    advice[_advice(host)] += 1
            print(
                f"{name:22} {right:2} of {_ASKS * options.games} asks repeated rightly; advice: {dict(advice)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
