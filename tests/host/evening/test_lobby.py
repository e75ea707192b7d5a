import contextlib

import pytest

from host.lines import Lines
from host.players.names import split_names
from tests.host.table import play
from voice.audio import duration
from voice.synthesis.speaker import Speaker


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, Bob and Cy.", ["Ann", "Bob", "Cy"]),
        ("ann bob cy", ["Ann", "Bob", "Cy"]),
        ("Ann Bob and Uncle Ray", ["Ann", "Bob", "Uncle Ray"]),
        ("Zoë, O'Brien, Mary Jane", ["Zoë", "O'Brien", "Mary Jane"]),
        ("Will and Mary Jane", ["Will", "Mary Jane"]),
        ("Um, my name is Siobhan.", ["Siobhan"]),
        ("Mary Jane", ["Mary Jane"]),
        ("Ann. Bob. Dr. Nguyen.", ["Ann", "Bob", "Dr Nguyen"]),
        ("Can you pass the crisps, Bob?", []),
    ],
)
def test_names_as_people_give_them(text, names):
    assert split_names(text, spoken=True) == names


def test_names_one_at_a_time_with_two_that_sound_alike():
    def script(table):
        yield from ("Ann", "that's everyone")
        assert "at least 2" in table.reply
        yield "Anne"
        assert "sound too alike" in table.reply
        yield from ("Bob", "that's everyone")
        assert "I have Ann and Bob" in table.reply
        yield "add Cy"
        assert "I have Ann, Bob and Cy" in table.reply
        yield "no"
        yield from ("Dee, Ed", "yes", "couples")
        assert "Couples needs 3" in table.reply
        yield from ("add Flo", "couples")
        assert "rules?" in table.reply

    assert play("", script).context.roster.names == ("Dee", "Ed", "Flo")


def test_rules_and_a_practice_turn_are_offered_and_score_nothing():
    def script(table):
        yield from ("memory", "yes")
        assert "bid squared" in table.reply
        yield "yes"
        yield " ".join(table.words)
        yield "no"
        assert table.prompt == ("bid", "Ann")
        assert [seat.score for seat in table.board.scene.seats] == [0, 0]

    assert "All three!" in play("--players Ann,Bob", script).said


def test_the_last_table_is_remembered():
    play("memory --players Ann,Bob", lambda table: iter(()))

    def script(table):
        assert "Same table as last time: Ann and Bob?" in table.said
        yield "yes"
        assert table.prompt[0] == "game"

    play("", script)


@pytest.mark.parametrize("game", ["memory", "couples"])
def test_the_rules_take_under_45_seconds(game):
    with contextlib.closing(Speaker()) as speaker:
        sentences = Lines()(f"{game}.rules").split(". ")
        assert sum(duration(speaker.render(sentence)) + 0.25 for sentence in sentences) < 45
