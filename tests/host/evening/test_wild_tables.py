"""A table that says anything at any moment must never crash the host, or leave it a game that cannot be resumed."""

import random

import pytest

from tests.host.phrases.test_offered_phrases import LISTED
from tests.host.table import play

PHRASES = [phrase for phrase, intent in LISTED if intent not in ("use_phones", "quit")]
PHRASES += [
    "yes",
    "no",
    "ready",
    "I pass",
    "three",
    "Ann, Bob, Dianne, Chris",
    "who has Bob's",
    "who has the cat",
    "",
] * 5


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "memory --players Ann,Bob,Dianne,Chris --distraction 1 --human-reader --random-readers",
        "couples --players Ann,Bob,Dianne,Chris",
        "couples --players Ann,Bob,Dianne,Chris --write --rounds 2",
    ],
)
def test_any_phrase_at_any_moment(arguments, seed):
    chance = random.Random(seed)

    def script(table):
        table.may_stop_early = True
        for _ in range(250):
            yield 10 if chance.random() < 0.03 else chance.choice(PHRASES)

    table = play(f"{arguments} --seed {seed}", script)
    assert "{" not in table.said and "None" not in table.said
    if "unplug resume" in table.reply:
        resumed = play("resume", lambda table: iter(()))
        assert resumed.scores == {seat.name: seat.score for seat in table.board.scene.seats}
