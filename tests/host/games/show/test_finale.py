"""Standings from last to first, awards for what really happened, and the evening's tally."""

from host.display.finale import Award
from host.terminal.picture import Frame
from tests.host.games.show.turns import partner_ask, turn
from tests.host.table import play
from tests.host.test_terminal_picture import shown

FOUR = "--players Ann,Bob,Cy,Di --distraction 0 --rounds 1 --seed 1"


def one_round(table):
    for each in ((3, 0), (6, 0), (7, 1), (2, 0)):
        yield from turn(table, *each)


def in_order(text, *parts):
    places = [text.find(part) for part in parts]
    return -1 not in places and places == sorted(places)


def test_it_is_said_and_shown():
    def script(table):
        yield from one_round(table)
        yield "no"

    table = play(f"memory {FOUR}", script)
    assert in_order(
        table.reply,
        "Di, minus 45.",
        "Cy, minus 13.",
        "Ann, 13.",
        "winner is Bob, with 45",
        "Biggest list: Bob",
        "Bob 1.",
    )
    assert table.board.scene.finale.awards == (
        Award("Biggest list", ("Bob",), "with 6 words"),
        Award("Closest call", ("Cy",), "one short of 7"),
        Award("Lucky charm", ("Cy",), "36 points as a partner"),
    )
    assert in_order(shown(Frame(table.board.scene)), "Bob 45", "Di -45", "Closest call: Cy", "Wins tonight: Bob 1.")


def test_awards_leave_out_what_was_undone_and_outlast_a_resume():
    def before(table):
        yield from turn(table, 12)
        yield "game master, undo"
        yield from turn(table, 5, 1)
        yield from (f"I said {table.words[0]}", "yes")

    def after(table):
        yield from turn(table, 6, 3)
        yield from ("game master, end the game", "yes")

    play(f"memory {FOUR}", before)
    awards = play("resume", after).board.scene.finale.awards
    assert awards[:2] == (
        Award("Biggest list", ("Ann",), "with 5 words"),
        Award("Boldest bid", ("Bob",), "for 6 words"),
    )


def test_the_tally_adds_up_an_evening_of_both_games():
    def script(table):
        yield from ("memory", "no")
        yield from one_round(table)
        yield from ("no", "yes", "couples")
        while table.prompt[0] != "ask":
            yield "no" if table.prompt[0] == "yesno" else "ready"
        yield partner_ask(table, "Ann")
        yield from ("game master, end the game", "yes")
        assert "Quick start: Ann" in table.reply and "Wins tonight: Bob 1, Ann 1." in table.reply

    play(f"{FOUR} --dealt", script)


def test_a_game_with_no_turn_has_no_standings_awards_or_tally():
    table = play(f"memory {FOUR}", lambda table: iter(["game master, end the game", "yes"]))
    assert "Final scores" not in table.said and not table.board.scene.finale.as_text()


def test_a_quiet_host_leaves_the_awards_to_the_screens():
    def script(table):
        yield "game master, quiet host"
        yield from one_round(table)
        yield "no"

    table = play(f"memory {FOUR}", script)
    assert "Di, minus 45." in table.reply and "Biggest" not in table.reply and table.board.scene.finale.awards
