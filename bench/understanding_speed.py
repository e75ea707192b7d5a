"""The time and memory that understanding takes: for an ordinary sentence, and for the longest line that is allowed.

python -m bench.understanding_speed
"""

import random
import statistics
import string
import time
from dataclasses import replace

import psutil

from bench import examples
from bench.understanding import AWAITED, expectation_at, held_apart
from host.channels.inbox import LONGEST_MESSAGE
from host.games.memory.word_bank import word_bank
from host.phrases import load_classifier, load_grammar
from voice.expectation import Expectation
from voice.understanding import understand

_PLAYERS = {name: name for name in ("Tom", "Sarah", "Grandma", "Ellie", "Jack")}
_REPEATED = ("um ", "um uh well so ", "no wait five, ", "does anyone have Tom's ball I mean ", "1 2 3 ", "game master ")


def milliseconds(text: str, expectation: Expectation) -> float:
    began = time.perf_counter()
    understand(text, expectation)
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    chance = random.Random(0)
    sentences = [(example.moment, examples.fill(example.template, chance)) for example in held_apart()]
    load_grammar()
    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    classifier = load_classifier()
    print(f"Loading: {1000 * (time.perf_counter() - began):.0f} ms")
    times = [milliseconds(f.text, expectation_at(moment, _PLAYERS | f.players, classifier)) for moment, f in sentences]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} sentences: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"Memory, with the caches that they filled: {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")
    worst = (0.0, "", "")
    for moment in AWAITED:
        expectation = expectation_at(moment, _PLAYERS, classifier)
        expectation = replace(expectation, words=tuple(word_bank()[:20]) if expectation.words else ())
        gibberish = "".join(chance.choices(string.ascii_lowercase + " " * 4, k=LONGEST_MESSAGE))
        for line in (gibberish, *((piece * LONGEST_MESSAGE)[:LONGEST_MESSAGE] for piece in _REPEATED)):
            worst = max(worst, (milliseconds(line, expectation), moment, line[:24]))
    print("The slowest long line: {:.0f} ms, at {}, {!r}".format(*worst))


if __name__ == "__main__":
    main()
