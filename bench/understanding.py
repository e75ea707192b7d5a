"""How well sentences are understood that the classifier was not fitted to.

python -m bench.understanding [FILE]    # misses go to stderr
"""

import random
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from bench import examples
from bench.examples import Example, Filled
from host.phrases import load_classifier, load_grammar
from host.phrases.expectations import PAPER_ANSWERS
from voice.expectation import Expectation
from voice.grammar.tokens import words_of
from voice.heard import Heard
from voice.meaning.classifier import CHATTER, Classifier
from voice.understanding import understand

HELD_APART = Path(__file__).with_name("held_apart.txt")
AWAITED = {
    "names": ("everyone", "names"),
    "names_check": ("yes", "no", "names"),
    "game": ("play_memory", "play_couples", "play_any"),
    "bid": ("bid", "bid_lowest", "bid_highest"),
    "bid_taken": ("bid",),
    "recall": ("give_up",),
    "ready": ("ready",),
    "paused": ("carry_on", "ready"),
    "ask": ("ask", "claim", "pass_turn", *PAPER_ANSWERS),
    "holder": (*PAPER_ANSWERS, "is_match", "no_match", "yes", "no", "player"),
    "match": ("is_match", "no_match", "yes", "no", "has_it"),
    "pass_card": ("any_card", "card_number"),
}
"""At any other moment, yes or no."""
_MEMORY_ONLY = ("foul", "i_said", "did_not_say")
_COUPLES_ONLY = ("look", "hint", "end_round", "asked_so_far")
OUTCOMES = ("right", "checked", "missed", "needless", "wrong")
"""Acted on; asked about rightly; not noticed; a question or a harmless reply that nobody wanted; a move not meant."""


def expectation_at(moment: str, players: dict[str, str], classifier: Classifier) -> Expectation:
    grammar = load_grammar()
    commands = tuple(sorted(classifier.intents.intersection(grammar.graphs) - classifier.manners.answers))
    other_game = _MEMORY_ONLY if moment in ("ready", "ask", "holder", "match", "pass_card") else _COUPLES_ONLY
    commands = tuple(command for command in commands if command not in other_game)
    awaited = AWAITED.get(moment, ("yes", "no"))
    words = ("xylophone",) if moment == "recall" else ()
    return Expectation(grammar, awaited, commands, players, words=words, moment=moment, classifier=classifier)


def tally(sentences: Iterable[Example], classifier: Classifier, *, tell: bool = False) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for example in sentences:
        filled = examples.fill(example.template, random.Random(example.template))
        # As it is most often said: a command after the wake phrase, and a question without.
        manners = classifier.manners
        if example.intent not in {CHATTER, *manners.answers, *manners.harmless} and len(filled.text) % 3:
            filled = replace(filled, text=f"Game master, {filled.text}")
        heard = understand(filled.text, expectation_at(example.moment, filled.players, classifier)).heard
        outcomes[outcome := _outcome(example, filled, heard, classifier)] += 1
        if tell and outcome != "right":
            got = [(one.intent, dict(one.slots), one.sure) for one in heard]
            print(outcome, example.kind, filled.text, got, sep="\t", file=sys.stderr)
    return outcomes


def _outcome(example: Example, filled: Filled, heard: Iterable[Heard], classifier: Classifier) -> str:
    manners = classifier.manners
    stand_ins = {**manners.at(example.moment).stand_ins, **({"player": "has_it"} if example.moment == "holder" else {})}
    meant = stand_ins.get(example.intent, example.intent)
    acted = [one for one in heard if (one.sure or one.likely) and stand_ins.get(one.intent, one.intent) != CHATTER]
    if not (acted := [one for one in acted if one.intent not in ("wake", "word")]):
        return "right" if meant == CHATTER else "missed"
    one = acted[-1]
    slots = {} if meant in manners.whole_text or meant in manners.harmless else filled.slots
    slots = {slot: value for slot, value in slots.items() if slot in classifier.table.slots[meant]}
    same_slots = all(str(one.slots.get(slot)).casefold() == str(value).casefold() for slot, value in slots.items())
    if stand_ins.get(one.intent, one.intent) == meant and same_slots:
        return "right" if one.sure else "checked"
    # The lobby reads a sentence about names again for itself, and seats nobody from talk.
    whole = all(slot in one.slots for slot, needed in classifier.table.slots.get(one.intent, {}).items() if needed)
    moves = one.sure and whole and one.intent not in {*manners.harmless, *manners.confirmed, "names"}
    return "wrong" if moves else "needless"


def held_apart(path: Path = HELD_APART) -> list[Example]:
    """Without the sentences that the examples happen to hold too."""
    fitted = {words_of(example.template) for example in examples.read(examples.EXAMPLES)}
    return [example for example in examples.read([path]) if words_of(example.template) not in fitted]


def report(path: Path = HELD_APART, *, tell: bool = False) -> None:
    sentences = held_apart(path)
    outcomes = tally(sentences, load_classifier(), tell=tell)
    print(f"{len(sentences)} sentences:", *(f"{name} {outcomes[name] / len(sentences):.1%}" for name in OUTCOMES))


if __name__ == "__main__":
    report(*map(Path, sys.argv[1:]), tell=True)
