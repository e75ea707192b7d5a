"""One player gets Memory as a ladder."""

import pytest

from tests.host.games.show.turns import turn
from tests.host.table import play

ALONE = "memory --players Ann --distraction 0 --seed 1"


def climb(*turns):
    def script(table):
        for each in turns:
            yield from turn(table, *each)
        assert "Climb again?" in table.reply
        yield "no"

    return script


def test_the_bids_rise_until_a_miss_and_the_best_is_remembered():
    def script(table):
        yield from turn(table, 3)
        yield "game master, what's my best?"
        assert "Ann 3" in table.reply
        yield "3"
        assert "from 4 to 20" in table.reply
        yield from climb((5, 0), (6, 1))(table)

    first = play(ALONE, script)
    assert "You climbed to 5 words, Ann. That's your best yet." in first.reply and "winner" not in first.said
    assert first.scores == {"Ann": 9 + 25} and first.context.settings.wins == {}
    second = play(ALONE, climb((2, 0), (3, 3)))
    assert second.said.count("Your best is 5 words.") == 2
    assert second.board.scene.finale.headline == "Up to 2 words!"


def test_twenty_is_the_top_of_the_ladder():
    assert play(ALONE, climb((20, 0))).context.settings.best_lists == {"ann": 20}


def test_a_misheard_word_does_not_end_the_climb_and_a_false_one_does():
    def script(table):
        yield from turn(table, 3, 1)
        yield from (f"I said {table.words[0]}", "yes")
        assert table.prompt == ("bid", "Ann") and table.board.scene.prompt.choices[0] == "4"
        yield from (f"I didn't say {table.words[0]}", "no")
        assert "Climb again?" in table.reply
        yield "yes"
        assert table.board.scene.prompt.choices[0] == "1"

    assert play(ALONE, script).scores == {"Ann": 0}


def test_a_climb_is_resumed_on_its_rung():
    play(ALONE, lambda table: turn(table, 4))
    assert "5" in play("resume", lambda table: iter(())).reply


@pytest.mark.parametrize("flag", ["--paper", "--human-reader", "--random-readers"])
def test_rules_that_need_a_reader_give_way_and_show_no_list(flag):
    def script(table):
        yield "2"
        assert table.prompt == ("recall", "Ann") and not table.private and not table.board.secrets("Ann").words

    play(f"{ALONE} {flag}", script)


@pytest.mark.parametrize(
    "words",
    [
        ("just me", "Ann"),
        ("Ann", "that's everyone"),
        ("Ann", "I'm on my own"),
        ("just me, Ann",),
    ],
)
def test_the_lobby_takes_one_player_straight_to_memory(words):
    def script(table):
        yield from (*words, "yes", "yes")
        assert "climb is over" in table.reply and "everyone else" not in table.reply
        yield from ("no", "2")

    assert play("", script).of("distraction")[0]["seconds"] == 10


def test_a_friend_can_join_and_a_lone_leaver_ends_the_game():
    def joins(table):
        yield from turn(table, 2)
        yield from ("game master, add Bob", "yes")
        yield from turn(table, 3)
        assert table.prompt == ("bid", "Bob")

    play(ALONE, joins)
    assert play(ALONE, lambda table: iter(["game master, Ann is leaving", "yes"])).of("game_over")
