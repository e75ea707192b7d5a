"""Memory with a real hat, typed."""

import json

import pytest

from host.errors import BadInput
from tests.host.conversation.phones import Phone
from tests.host.table import play

GAME = "memory --paper --players Ann,Bob,Cy --distraction 1"
SLIPS = "zebra, ice cream, flurble"


def before_the_verdict(table):
    kinds = [event["type"] for event in table.events]
    return json.dumps(table.events[: kinds.index("verdict") if "verdict" in kinds else None])


def test_a_whole_round_with_no_word_given_away():
    def script(table):
        assert "20 words" in table.said
        yield from ("we're ready", "three")
        assert table.prompt == ("slips", "Bob")
        yield from ("zebra", "ice cream", "game master, pause", "flurble", "carry on")
        assert table.board.scene.panel.slips_read == 2
        yield from ("flurble", "zebras", "flurble")
        assert not any(word in repr(table.board.scene) for word in SLIPS.split(", "))
        yield "ice cream"
        assert "keep those slips out" in table.reply
        yield from ("four", "a, b, c, d", "d c b a", "five", "red, green, blue, pink, grey", "red green blue pink grey")
        assert "slips go back" in table.reply

    table = play(GAME, script)
    assert not any(word in before_the_verdict(table) for word in SLIPS.split(", "))
    assert table.of("verdict")[0]["got"] == ("zebra", "ice cream", "flurble")
    assert table.scores == {"Ann": 34, "Bob": 25, "Cy": 41}
    assert not table.of("words") and not any(table.flashed)


@pytest.mark.parametrize(
    ("answers", "won"),
    [
        (["yes"], False),
        (["no", "yes"], False),
        (["no", "no"], True),
        (["yes, she said that", "nope, Ann definitely got it"], True),
        (["no, she never said it"], False),
        (["she got all of them"], True),
        (["that isn't one of the slips", "no"], True),
        (["that's not a slip", "yes"], False),
    ],
)
def test_the_reader_has_the_last_word_on_a_loss(answers, won):
    def script(table):
        yield from ("ready", "3", SLIPS, "zebra", "I give up")
        for answer in answers:
            assert table.prompt == ("yesno", "Bob") and not table.of("verdict")
            yield answer

    assert [verdict["won"] for verdict in play(GAME, script).of("verdict")] == [won]


def test_a_long_list_takes_at_most_four_questions():
    def script(table):
        yield from ("ready", "6", "a, b, c, d, e, f", "I'm done", "no", "no", "no")
        assert "any of them" in table.reply
        yield "no"

    assert play(GAME, script).scores["Ann"] == 36


def test_a_short_count_is_asked_about_and_reading_on_answers_it():
    def script(table):
        yield from ("ready", "3", "zebra", "zebra")
        assert "counts once" in table.reply
        yield "I can't read this one"
        assert "draw another" in table.reply
        yield "that's all"
        assert "1 of 3" in table.reply
        yield from ("no", "kettle", "done", "moon")
        assert table.prompt == ("recall", "Ann")
        yield "moon kettle zebra"

    assert play(GAME, script).scores["Ann"] == 9


def test_a_reader_who_types_nothing_judges_the_whole_list():
    def script(table):
        reader = Phone(table, "Bob")
        yield from ("ready", "2")
        yield reader.tap("Done")
        yield reader.tap("Yes")
        yield "I'm done"
        assert "any of them" in table.reply
        yield reader.tap("No")

    assert play(GAME, script).scores["Ann"] == 4


def test_only_the_reader_gives_slips_by_phone():
    def script(table):
        yield from ("ready", "2")
        yield Phone(table, "Ann").send("easy, peasy", None)
        assert table.board.scene.panel.slips_read == 0
        yield Phone(table, "Bob").send("hard, cheese", None)
        assert table.prompt == ("recall", "Ann")

    assert play(GAME, script).finished


def test_slips_beyond_the_bid_do_not_count():
    def script(table):
        yield from ("ready", "2", SLIPS)
        assert "3, for a bid of 2" in table.reply
        yield from ("yes", "zebra, ice cream")

    assert play(GAME, script).of("verdict")[0]["got"] == ("zebra", "ice cream")


def test_a_bid_that_the_hat_cannot_fill_and_a_hat_that_runs_out():
    def script(table):
        yield from ("we only wrote two each", "ready", "seven")
        assert "only 6 slips" in table.reply
        yield from ("3", SLIPS, SLIPS)
        assert "Put the used slips back" in table.reply
        yield from ("4", "one, two", "the hat's empty")
        assert "slips back" in table.reply
        yield "three, four"
        assert table.prompt == ("recall", "Bob")

    assert play(GAME, script).finished


def test_undo_draws_again_and_the_slips_stay_out():
    def script(table):
        yield from ("game master, we wrote two each", "ready", "3", SLIPS, SLIPS, "game master, undo")
        assert table.prompt == ("bid", "Ann") and table.scores["Ann"] == 0
        yield from ("2", "sun", "game master, undo", "6")
        assert "slips left" in table.reply and "6 slips" not in table.reply

    assert play(GAME, script).finished


@pytest.mark.parametrize("before", [["zebra"], [SLIPS], [SLIPS, "zebra"], [SLIPS, "I give up"]])
def test_a_foul_at_any_moment(before):
    def script(table):
        yield from ("ready", "3", *before, "game master, foul", "yes")
        assert table.prompt == ("bid", "Bob")

    [verdict] = play(GAME, script).of("verdict")
    assert verdict["foul"] and "zebra" in verdict["got"] + verdict["missed"] and verdict["gains"]["Ann"] == -9


def test_a_dispute_goes_to_the_reader():
    def script(table):
        yield from ("ready", "3", SLIPS, SLIPS, "she never said zebra")
        assert table.prompt == ("yesno", "Bob")
        yield "yes"
        assert table.of("verdict")[-1]["missed"] == ("zebra",)
        yield from ("but I said zebra", "no")

    assert play(GAME, script).scores["Ann"] == 9


def test_a_turn_that_was_broken_off_is_drawn_again_and_left_no_word_on_the_disk(unplug_home):
    play(GAME, lambda table: iter(("ready", "1", "sun", "sun", "3", "zebra")))
    assert not any("zebra" in path.read_text() for path in unplug_home.rglob("*.json*"))

    def script(table):
        assert "starts again" in table.said and table.prompt == ("bid", "Bob")
        yield from ("2", "moon, star", "star moon")

    assert play("resume", script).scores == {"Ann": 1, "Bob": 5, "Cy": 4}


def test_a_resumed_table_that_was_still_writing_is_waited_for():
    play(GAME, lambda table: iter(()))

    def script(table):
        assert table.prompt == ("ready", None)
        yield "ready"

    assert play("resume", script).prompt == ("bid", "Ann")


def test_changing_hats_between_turns():
    def script(table):
        yield from (
            "game master, we've got them in a hat",
            "ready",
            "1",
            "sun",
            "sun",
            "game master, you read the words",
            "2",
        )
        yield " ".join(table.words)

    assert play("memory --players Ann,Bob,Cy --distraction 0", script).scores == {"Ann": 1, "Bob": 5, "Cy": 4}


@pytest.mark.parametrize(
    "lines",
    [
        ("we've got them in a hat", "memory", "no"),
        ("Memory, with a real hat", "no"),
        ("memory", "yes", "no", "we've got them in a hat"),
    ],
)
def test_saying_so_in_the_lobby(lines):
    def script(table):
        yield from ("Ann, Bob and Cy", "yes", *lines)
        assert "one to a slip" in table.reply

    assert play("", script).finished


def test_a_skipped_turn_can_be_undone_after_a_change_of_hats():
    def script(table):
        yield from ("2", "game master, skip", "game master, we have a real hat", "ready")
        yield from ("game master, undo", "game master, undo")
        assert table.prompt == ("bid", "Ann")

    assert play("memory --players Ann,Bob,Cy --distraction 0", script).finished


def test_questions_while_the_table_writes():
    def script(table):
        yield "how many do we need to write?"
        assert table.reply.startswith("20 each")

    assert play(GAME, script).finished


def test_a_hat_ends_the_writing_on_phones():
    def script(table):
        yield "game master, we have a real hat"
        assert "one to a slip" in table.reply

    assert play("memory --players Ann,Bob --phones --address 127.0.0.1 --port 0", script).finished


def test_a_file_of_words_is_not_silently_ignored(tmp_path):
    with pytest.raises(BadInput, match="--words would go unused"):
        play(f"{GAME} --words {tmp_path}/words.txt", lambda table: iter(()))
