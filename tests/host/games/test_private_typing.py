"""Typing in private at the laptop, against the real host."""

import json

import pytest

from bench.process import Unplug
from host.channels.inbox import Message
from host.games.secret_writing.typed_lines import rows_in
from host.terminal.keyboard import LineEditor
from tests.host.table import play

MEMORY = "memory --players Ann,Michael --write"
COUPLES = "couples --players Ann,Bob,Cy,Dianne --write"


def typed_by(table, player):
    return [", ".join(row) for row in table.context.form.saved.sheet(player).typed]


def paste(table, text):
    for line in text.split("\n"):
        table.type(line)
    return 3


@pytest.mark.parametrize(
    ("line", "columns", "rows"),
    [
        ("pear, plum;fig,", 1, [("pear",), ("plum",), ("fig",)]),
        ('"Eats, Shoots and Leaves", pear', 1, [("Eats, Shoots and Leaves",), ("pear",)]),
        ("20,000 leagues, Sammy Davis, Jr., 7,8", 1, [("20,000 leagues",), ("Sammy Davis, Jr.",), ("7",), ("8",)]),
        ('12" single, the "big" one', 1, [('12" single',), ('the "big" one',)]),
        ("Laurel and Hardy", 2, [("Laurel", "Hardy")]),
        ("fish and chips, vinegar; cat, dog", 2, [("fish and chips", "vinegar"), ("cat", "dog")]),
        ('"Paris, Texas", desert', 2, [("Paris, Texas", "desert")]),
        ("Paris, Texas, desert", 2, None),
        ("salt", 2, [("salt", "")]),
    ],
)
def test_a_line_is_parted_at_commas_that_are_not_inside_an_entry(line, columns, rows):
    assert rows_in(line, columns) == rows


def test_opening_again_keeps_the_rows_and_only_an_order_drops_them():
    def script(table):
        yield from ("Ann", "pear, plum, fig, kiwi", "", "Ann")
        assert table.private[0] == "Ann: 4 of 20" and "plum" not in repr(table.private)
        yield from ("", "Ann", "/drop Plum", "/drop", "/drop yak", "/wipe", "game master, remove Michael")
        assert typed_by(table, "Ann") == ["pear", "fig"]
        yield "/clear"
        assert "Ann is starting over" in table.reply
        yield from ("yak", "")
        assert typed_by(table, "Ann") == ["yak"]

    assert play(MEMORY, script).finished


def test_a_pasted_list_stays_private_past_empty_lines_and_a_full_form():
    def script(table):
        yield from ("Ann", "", "Bob", "", "Cy", "", "Dianne")
        yield paste(table, "\nsalt, pepper\n\n\nglove, hand\n\nyak, zebra\nkiwi, fig")
        assert "no room" in " ".join(table.private)
        yield ""
        assert table.cards_of("Dianne").written == (("salt", "pepper"), ("glove", "hand"))

    events = repr(play(COUPLES, script).events)
    assert not any(secret in events for secret in ("pepper", "zebra", "kiwi"))


@pytest.mark.parametrize(("command", "answer"), [("pause", "carry on"), ("quit", "no")])
def test_what_is_pasted_under_a_pause_or_a_quit_question_is_kept_in_private(command, answer):
    def script(table):
        yield from ("Ann", f"game master, {command}")
        yield paste(table, "yak\n\nleft, right, zebra")
        yield from (answer, "fig", "")
        assert typed_by(table, "Ann") == ["yak", "left", "right", "zebra", "fig"]
        assert not table.board.scene.paused

    table = play(MEMORY, script)
    assert table.finished and "zebra" not in repr(table.events) and "yak" not in repr(table.events)


def test_a_word_typed_before_private_typing_is_open_is_neither_captioned_nor_a_name():
    def script(table):
        yield from ("pickle", "yak, zebra")
        assert table.private == [] and table.of("heard") == []
        yield "Micheal"
        assert table.private[0] == "Michael: 0 of 20"

    assert play(MEMORY, script).finished


@pytest.mark.parametrize(("writers", "gaps"), [([], "everyone."), (["Ben"], "everyone but Ben.")])
def test_a_large_table_is_told_briefly_whose_gaps_were_filled(writers, gaps):
    def script(table):
        for writer in writers:
            yield from (writer, "yak, zebra; cat, dog; kiwi, fig", "")
            assert "Waiting for 5 of you." in table.reply
        yield "we're ready"
        assert f"filling the gaps for {gaps}" in table.reply

    assert play("couples --players Anna,Ben,Cy,Dianne,Michael,Robert --write", script).finished


def test_a_house_rule_is_taken_during_the_writing_unless_it_would_waste_it():
    def script(table):
        yield from (
            "game master, no distraction please",
            "game master, play three rounds",
            "game master, use your words",
        )
        assert "can't do that just now" in table.reply
        yield from ("we're ready", "1")
        assert table.prompt == ("recall", "Ann") and table.board.scene.rounds == 3

    assert not play(MEMORY, script).of("distraction")


def test_no_phone_opens_or_ends_private_typing():
    def script(table):
        yield Message("Ann", "Michael")
        assert table.private == [] and "Ann, press Enter" in table.reply
        yield ""
        for sender in ("Michael", "Ann"):
            yield Message("done", sender)
        assert table.private[0] == "Ann: 0 of 20"
        yield ""
        assert table.context.form.waiting_for == ("Ann", "Michael")

    assert play(MEMORY, script).finished


def test_a_piped_script_ends_each_list_with_an_empty_line_and_may_have_gaps_in_it(unplug_home):
    lines = "Ann\nyak\n\npickle\n\nseven\n\nMichael\nzebu\n\n\nokapi\n\n2\n"
    with Unplug(f"{MEMORY} --typed --distraction 0".split()) as unplug:
        output, _ = unplug.process.communicate(lines.encode(), 60)
    events = [json.loads(line) for line in output.splitlines()]
    assert [event["text"] for event in events if event["type"] == "heard"] == ["Ann", "Michael", "2"]
    [journal] = unplug_home.glob("games/*.jsonl")
    hat = json.loads(journal.read_text().splitlines()[0])["setup"]["own_words"]
    assert hat == ["yak", "pickle", "seven", "zebu", "okapi"]


@pytest.mark.parametrize(
    ("bursts", "entered", "left"),
    [
        (["\x1b[200~yak\n\nAnn\n\n\x1b[201~", "\n"], ["yak", "Ann", ""], ""),
        (["\x1b[2", "00~yak\r\n", "\r\nfig\x1b", "[201~\n\n"], ["yak", "fig", ""], ""),
        (["\x1b[200~yak\n", "", "\n"], ["yak", ""], ""),
        (["yak\n\nfig"], ["yak"], "fig"),
        (["yak\n\ntime out\n\n\nBob\n\n"], ["yak", "time out", "Bob", ""], ""),
        (["yak\n\n", "Bob\n"], ["yak", "", "Bob"], ""),
    ],
)
def test_the_terminal_leaves_out_the_empty_lines_of_a_private_paste(bursts, entered, left):
    lines = []
    editor = LineEditor(lines.append, lambda: None)
    editor.private = True
    for burst in bursts:
        editor.press(burst)
    assert (lines, editor.text) == (entered, left)


def test_talk_neither_opens_nor_ends_private_typing(recognizer):
    def script(table):
        yield from ("Michael.", "Michael is typing.")
        assert table.private == [] and "Michael, press Enter" in table.said
        yield from (Message(""), Message("yak"), "I'm done.", "We are ready.", Message("zebra"))
        assert table.private[0] == "Michael: 2 of 20"
        yield from (Message(""), "I'm done.")
        assert "Ann hasn't written anything yet. Start anyway?" in table.reply
        yield 25
        assert table.prompt == ("ready", None) and "I'll wait" in table.reply

    table = play(MEMORY, script, recognizer=recognizer, most_retries=1)
    assert table.finished and "zebra" not in repr(table.events)
