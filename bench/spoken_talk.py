"""How well table talk is understood when it is spoken: each phrase in a Kokoro voice, in a room, at its moment.

The phrases, the moments and the judge are those of the typed scorer that is named. Only the phrase itself is spoken:
the way to its moment and the judge's further answers are typed.
"""

import argparse
import contextlib
import csv
import os
import runpy
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from bench import kokoro
from bench.acoustics import Acoustics, add_rooms_flag
from bench.live_host import Event, LiveHost, hosting, texts
from voice.recognizers.registry import load_recognizer
from voice.synthesis.speaker import Speaker

Scorer = dict[str, Any]
"""The names that the scorer's file defines."""

_RESULTS = ("right", "missed", "wrong")
_NO_MOVE_GROUPS = {"nothing": "chatter", "says": "questions", "wait": "questions"}
_ONLY_TALK = {"heard", "say", "listening", "not_understood"}


class Phrase(NamedTuple):
    row: int
    """It picks the voice and the room, so a phrase sounds the same in every shard."""
    moment: str
    text: str
    effect: str

    @property
    def voice(self) -> str:
        return kokoro.VOICES[self.row % len(kokoro.VOICES)]

    @property
    def group(self) -> str:
        return _NO_MOVE_GROUPS.get(self.effect.split()[0], "moves")


class Game:
    """Stands in for the scorer's own Game, which is a typed process."""

    def __init__(self, host: LiveHost, scorer: Scorer) -> None:
        self.events: list[Event] = []
        self.reply = ""
        self.transcript = ""
        self.to_speak: Phrase | None = None
        """If set, the next line is this phrase, aloud."""
        self._host = host
        self._typed_game = scorer["Game"]

    @property
    def expect(self) -> str | None:
        return self._host.expect

    def say(self, text: str) -> None:
        host, phrase, self.to_speak = self._host, self.to_speak, None
        if host.expect is None:
            return
        seen, before = len(host.events), (host.question, host.seated)
        if phrase:
            host.speak(kokoro.say(text.format(*host.words), phrase.voice))
        else:
            host.type(text.format(*host.words))
        fresh = host.events[seen:]
        self.events += fresh
        self.reply = "".join(f" {line}" for line in texts(fresh, "say"))
        if phrase:
            self.transcript = " | ".join(texts(fresh, "heard"))
            ignored = (host.question, host.seated) == before and all(event["type"] in _ONLY_TALK for event in fresh)
            # Told of no shrug, the judge would answer the question that is still open, and blame the move on the host.
            if ignored and phrase.group == "moves":
                self.events.append({"type": "not_understood"})

    def moves(self) -> list[str]:
        return list(self._typed_game.moves(self))

    def leave_lobby(self) -> None:
        self._typed_game.leave_lobby(self)


def attempt(host: LiveHost, scorer: Scorer, phrase: Phrase, *, typed: bool) -> tuple[str, Game]:
    game = Game(host, scorer)
    for line in scorer["MOMENTS"][phrase.moment][1]:
        game.say(line)
    if game.expect is None:
        sys.exit(f"The game ended on the way to {phrase.moment}.")
    game.to_speak = None if typed else phrase
    return scorer["judge"](game, phrase.moment, phrase.text, phrase.effect), game


def read_phrases(path: Path) -> list[Phrase]:
    with path.open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Phrase(index, row["moment"], row["text"], row["effect"]) for index, row in enumerate(rows)]


def report(tallies: dict[str, Counter[str]]) -> None:
    for key in sorted(tallies, key=lambda key: (key == "all", not key.startswith("at "), key)):
        tally = tallies[key]
        shares = (f"{result} {tally[result]:3} {tally[result] / tally.total():6.1%}" for result in _RESULTS)
        print(f"{key:17} {tally.total():4}", *shares, sep="   ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path, help="a TSV of moment, text and effect")
    parser.add_argument("scorer", type=Path, help="the typed scorer's score.py")
    parser.add_argument("--only", metavar="MOMENT")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one phrase in N")
    parser.add_argument("--offset", type=int, default=0, metavar="K", help="beginning with the Kth, from 0")
    parser.add_argument("--misses", type=Path, help="write each miss to this TSV, with its phrase and transcript")
    parser.add_argument("--typed", action="store_true", help="type the phrases too, for comparison")
    add_rooms_flag(parser)
    options = parser.parse_args()
    phrases = [phrase for phrase in read_phrases(options.phrases) if options.only in (None, phrase.moment)]
    if not (phrases := phrases[options.offset :: options.every]):
        parser.error("that leaves no phrase to say")
    scorer, acoustics = runpy.run_path(str(options.scorer)), Acoustics.load(options.rooms)
    recognizer = load_recognizer("whisper")
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with contextlib.closing(Speaker()) as speaker, Path(options.misses or os.devnull).open("w", 1, "utf-8") as misses:
        print("result", "moment", "text", "effect", "voice", "transcript", "got", sep="\t", file=misses)
        for done, phrase in enumerate(phrases, 1):
            arguments = f"{scorer['MOMENTS'][phrase.moment][0]} --seed 1"
            with hosting(arguments, acoustics.place(phrase.row), speaker, recognizer) as host:
                result, game = attempt(host, scorer, phrase, typed=options.typed)
            for key in (f"at {phrase.moment}", phrase.group, "all"):
                tallies[key][result] += 1
            if result != "right":
                got = " ".join(game.moves() + texts(game.events, "say"))
                print(result, *phrase[1:], phrase.voice, game.transcript, got, sep="\t", file=misses)
            print(f"\r{done} of {len(phrases)}", end="\n" * (done == len(phrases)), file=sys.stderr)
    report(tallies)


if __name__ == "__main__":
    main()
