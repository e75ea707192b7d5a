"""Easy words and a ladder of one's own, and easy couples."""

import pytest

from host.games.couples.built_in import built_in_sets
from host.games.couples.sharing_out import key_of
from host.games.memory.easy import easy_words
from host.games.memory.word_bank import word_bank
from tests.host.games.show.turns import turn
from tests.host.table import play
from voice.phonetics import twins

FAMILY = "memory --players Ann,Mia,Bob --distraction 0 --seed 1"
EASY_COUPLES = {couple for own in built_in_sets(easy=True) for couple in own}


def lowest(table):
    return int(table.board.scene.prompt.choices[0])


def is_easy(table):
    return set(table.words) <= set(easy_words())


def test_a_child_has_easy_words_and_neither_meets_nor_moves_the_tables_bid():
    def script(table):
        yield from turn(table, 12)
        assert not is_easy(table) and (table.prompt, lowest(table)) == (("bid", "Mia"), 1)
        yield from turn(table, 8)
        assert is_easy(table) and lowest(table) == 13
        for question in ("who has easy words?", "does Bob get the easy words?"):
            yield f"game master, {question}"
            assert "Easy words go to Mia." in table.reply
        yield "5"
        assert "Mia made" not in table.reply
        yield from turn(table, 13, 13)
        assert (table.prompt, lowest(table)) == (("bid", "Mia"), 9)
        yield from turn(table, 9, 1)
        assert is_easy(table)

    play(f"{FAMILY} --easy mia", script)


def test_easy_words_by_voice_count_for_the_open_bid_and_are_saved():
    def script(table):
        yield from turn(table, 9)
        assert lowest(table) == 10
        yield "game master, easy words for Mia"
        assert lowest(table) == 1 and "10" not in table.reply
        yield "game master, undo"
        assert lowest(table) == 10
        yield "game master, give me easy words"

    def resumed(table):
        yield from turn(table, 8)
        assert is_easy(table)
        yield "game master, normal words for Mia"
        yield from turn(table, 10)
        assert (table.prompt, lowest(table)) == (("bid", "Mia"), 1)
        yield from turn(table, 15)
        assert not is_easy(table)

    play(FAMILY, script)
    play("resume", resumed)


def test_a_name_that_is_not_at_the_table_is_named():
    def script(table):
        yield from ("Ann, Bob", "yes", "no")
        assert "Mia easy words, but I don't have that name" in table.reply

    play("memory --easy Mia", script)


@pytest.mark.parametrize(("flag", "words"), [("--easy-couples", ()), ("", ("game master, easy couples",))])
def test_easy_couples_are_dealt(flag, words):
    table = play(f"couples --players Ann,Mia,Bob,Leo {flag}", lambda table: iter(words))
    written = [couple for name in table.context.roster.names for couple in table.cards_of(name).written]
    assert len(written) == 8 and set(written) <= EASY_COUPLES


def test_the_lists_are_sound():
    assert len(set(easy_words())) >= 210 and set(easy_words()) <= set(word_bank())  # a whole ladder is 210
    sets = built_in_sets(easy=True)
    assert len(sets) >= 12 and len(set(map(key_of, EASY_COUPLES))) == 6 * len(sets)
    assert not any(twins([item for couple in own for item in couple]) for own in sets)
