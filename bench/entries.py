"""Entries that are not said as they are spelt, recalled and asked for in Flite's voices and heard by Whisper.

    python -m bench.entries

The entries, and what is said for each, are model-written.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bench.flite import speech
from host.phrases import load_classifier
from host.phrases.expectations import for_ask, for_recall
from voice.audio import silence
from voice.expectation import Expectation
from voice.heard import Heard
from voice.hearing.utterances import Hearing
from voice.recognizers.protocol import Recognizer
from voice.recognizers.registry import load_recognizer

OUTCOMES = ("right", "asked again or doubted", "wrong")
_LIST_LENGTH = 6
_HISS = 0.0005
_NAMES = {name: name for name in ("Dianne", "Bob", "Sam")}
# An entry, what a player says for it, and perhaps a near miss that must not count.
_ENTRIES = """
Richard III|Richard the third|Richard the second; £20 note|twenty pound note|fifty pound note; seal (animal)|seal
Formula 1|formula one; 10:30|ten thirty|ten forty; snowplough|snow plow
Star Wars Episode IV|Star Wars episode four|Star Wars episode six; 99¢ store|ninety nine cent store; M&M's|em and ems
360°|three hundred and sixty degrees; C. S. Lewis|see ess Lewis; mountain pass|mountain pass
Pope John Paul II|Pope John Paul the second; 50% off|fifty percent off|ten percent off; Mercury (planet)|mercury
5th Avenue|fifth avenue|sixth avenue; 🍕 pizza|pizza; St. Patrick's Day|saint Patrick's day
Godfather Part II|Godfather part two|Godfather part three; $100 bill|hundred dollar bill; Disney+|Disney plus
1969|nineteen sixty nine|nineteen sixty five; neighbourhood|neighborhood; take a break|take a break
Louis XVI|Louie the sixteenth; 3/4 length|three quarter length; Martin Luther King Jr.|Martin Luther King junior
B-52|bee fifty two; Web 2.0|web two point oh; please, sir, can I have more|please sir can I have more
Rambo III|Rambo three|Rambo two; €2 coin|two euro coin; #throwback|hashtag throwback
6 a.m.|six ay em|nine ay em; the 60s|the sixties; match (fire)|match
Maroon 5|maroon five; Dr Pepper|doctor pepper; flat tyre|flat tire
2+2|two plus two; 98.6|ninety eight point six; Ready, Steady, Cook|ready steady cook
Edward VII|Edward the seventh|Edward the second; 1,001 Nights|a thousand and one nights; jalapeño|halapeenyo
WD-40|double you dee forty; 20/20 vision|twenty twenty vision; no way out|no way out
"""


class Case(NamedTuple):
    entry: str
    said: str
    near_miss: str = ""


CASES = [Case(*case.split("|")) for line in _ENTRIES.strip().splitlines() for case in line.split("; ")]


def listen(recognizer: Recognizer, expectation: Expectation, lines: Sequence[str], voice: int) -> list[Heard]:
    sound = np.concatenate([silence(0.6), *(part for line in lines for part in (speech(line, voice), silence(1.2)))])
    hearing = Hearing(recognizer)
    hearing.expect(expectation)
    utterances = hearing.feed(sound + np.random.default_rng(0).normal(0, _HISS, len(sound)).astype(np.float32))
    utterances += hearing.flush()
    return hearing.review(utterances) if expectation.words else [one for each in utterances for one in each.heard]


def recalled(recognizer: Recognizer, cases: Sequence[Case], lines: Sequence[str], voice: int) -> dict[object, bool]:
    """The entries that were heard, and whether each was sure."""
    heard = listen(recognizer, for_recall(case.entry for case in cases), lines, voice)
    return {one.slots["word"]: one.sure for one in heard}


def ask(recognizer: Recognizer, cases: Sequence[Case], said: str, meant: str | None, voice: int) -> str:
    expectation = replace(for_ask(_NAMES, {"Bob": [case.entry for case in cases]}), classifier=load_classifier())
    heard = listen(recognizer, expectation, [f"Does anyone have Bob's {said}?"], voice)
    moves = [(one.intent, one.slots.get("player"), one.slots.get("card")) for one in heard if one.sure]
    return OUTCOMES[1 if not moves else 0 if moves == [("ask", "Bob", meant)] else 2]


def trials(recognizer: Recognizer) -> Iterator[tuple[str, str, str]]:
    """Each task, what was said, and the outcome."""
    for voice, start in enumerate(range(0, len(CASES), _LIST_LENGTH)):
        cases = CASES[start : start + _LIST_LENGTH]
        sure = recalled(recognizer, cases, [case.said for case in cases], voice)
        for case in cases:
            yield "recall", case.said, OUTCOMES[{True: 0, False: 1, None: 2}[sure.get(case.entry)]]
            yield "ask", case.said, ask(recognizer, cases, case.said, case.entry, voice)
        near = [case for case in cases if case.near_miss]
        sure = recalled(recognizer, cases, [case.near_miss for case in near], voice) if near else {}
        for case in near:
            yield "near miss in recall", case.near_miss, OUTCOMES[{None: 0, False: 1, True: 2}[sure.get(case.entry)]]
            yield "near miss in an ask", case.near_miss, ask(recognizer, cases, case.near_miss, None, voice)


def main() -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for task, said, outcome in trials(load_recognizer("whisper")):
        counts[task][outcome] += 1
        if outcome != OUTCOMES[0]:
            print(f"{task}: {said}: {outcome}", flush=True)
    for task, count in counts.items():
        print(f"{task}: {', '.join(f'{count[outcome]} {outcome}' for outcome in OUTCOMES)}")


if __name__ == "__main__":
    main()
