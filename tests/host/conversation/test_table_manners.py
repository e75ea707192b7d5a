"""Checking, waiting, keeping quiet and owning up."""

import pytest

from host.channels.inbox import Message
from tests.host.table import play

MEMORY = "memory --players Tom,Maya,Will --distraction 0"
COUPLES = "couples --players Tom,Maya,Will,Dev"
OVERHEARD_SKIP = "Tom's asleep, so miss out his turn"
TWO_NUMBERS = "I'll take five or six"


def test_a_likely_meaning_is_checked_and_then_acted_on():
    def script(table):
        yield OVERHEARD_SKIP
        assert (table.reply, table.prompt[0], table.of("skipped")) == ("Skip Tom?", "yesno", [])
        assert "Skip Tom?" in table.board.scene.prompt.hint
        yield "yes"
        assert table.prompt == ("bid", "Maya")

    play(MEMORY, script)


@pytest.mark.parametrize(("answer", "bids"), [("no", []), ("No, nine", [9]), ("nine", [9]), ("lovely weather", [])])
def test_a_check_can_be_refused_corrected_or_ignored(answer, bids):
    def script(table):
        yield TWO_NUMBERS
        assert table.reply in ("5?", "6?")
        yield answer
        assert [event["count"] for event in table.of("bid_taken")] == bids
        assert table.prompt == ("recall" if bids else "bid", "Tom")

    play(MEMORY, script)


def test_checks_never_pile_up():
    def script(table):
        yield from [TWO_NUMBERS] * 300
        yield "four"
        assert len(table.words) == 4

    play(MEMORY, script)


def test_chatter_gets_silence_and_what_is_meant_for_the_host_an_honest_line():
    def script(table):
        yield "Could somebody pass the crisps?"
        assert (table.reply, table.of("not_understood")) == ("", [])
        puzzles = ["Game master, what's the capital of Peru?", "qwfp zxcv", Message("Nice weather today", "Tom")]
        for count, puzzle in enumerate(puzzles, 1):
            yield puzzle
            assert "didn't follow" in table.reply
            assert len(table.of("not_understood")) == count
        assert table.prompt == ("bid", "Tom")

    play(MEMORY, script)


def test_a_word_that_holds_master_does_not_call_the_host():
    def script(table):
        yield "three"
        yield "masterpiece, skip"
        assert (table.prompt, table.of("skipped")) == (("recall", "Tom"), [])

    play(MEMORY, script)


def test_hang_on_holds_the_clock_of_an_ask_until_the_next_answer():
    def script(table):
        yield "we're ready"
        yield "Does anyone have Maya's ball?"
        yield "Hang on, let me find my glasses"
        assert "wait" in table.reply
        yield 60
        assert (table.prompt[0], table.of("struck")) == ("holder", [])
        yield "Will has it"
        yield "no match"
        yield "Does anyone have Tom's hat?"
        yield 12
        assert [event["player"] for event in table.of("struck")] == ["Maya"]

    play(COUPLES, script)


def test_hang_on_does_not_hold_a_recall():
    def script(table):
        yield "three"
        yield "Hang on, let me think"
        yield "Game master, hang on"
        yield 61
        assert [verdict["won"] for verdict in table.of("verdict")] == [False]

    play(MEMORY, script)


def test_the_holder_can_be_corrected_at_the_match():
    def script(table):
        yield from ("we're ready", "Does anyone have Maya's ball?", "Will has it", "No, Dev has it")
        assert "Dev has Maya's ball" in table.reply
        yield "no"
        assert table.of("found")[-1]["holder"] == "Dev"

    play(COUPLES, script)


def test_whose_turn_also_names_the_next_player():
    def script(table):
        yield "Who's after me?"
        assert "Tom's turn, then Maya's" in table.reply

    play(MEMORY, script)


def test_aloud_the_host_waits_keeps_quiet_answers_and_lets_a_check_lapse(recognizer):
    def script(table):
        yield "Hang on, let me find my glasses."
        assert "wait" in table.reply
        yield "We stayed there for two weeks in the summer."
        yield 50
        assert table.reply == ""
        yield "How many points do you get for five words?"
        assert "25" in table.reply
        yield "Just skip Alice, she is asleep."
        assert table.reply == "Skip Alice?"
        yield 10
        assert (table.board.scene.prompt.expect, table.of("skipped")) == ("bid", [])
        yield "I reckon I can just about manage three."
        assert [event["count"] for event in table.of("bid_taken")] == [3]

    play("memory --players Alice,Robert --distraction 0", script, recognizer=recognizer)


def test_free_wording_is_checked_while_the_table_is_deep_in_talk(recognizer):
    def script(table):
        yield "Did anyone see the football last night?"
        yield "I have to get up early tomorrow for the dentist."
        yield "We stayed there for two weeks in the summer."
        yield "I reckon I can just about manage three."
        assert (table.reply, table.of("bid_taken")) == ("3?", [])
        yield "Yes, that's right."
        assert [event["count"] for event in table.of("bid_taken")] == [3]

    play("memory --players Alice,Robert --distraction 0", script, recognizer=recognizer)
