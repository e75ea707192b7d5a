import traceback

import pytest

from tests.host.table import play

FOUR = "couples --players Ann,Bob,Cy,Dianne"
ASK = "Does anyone have Dianne's ball?"


def strikes(table):
    return {seat.name: seat.panel.strikes for seat in table.board.scene.seats if seat.panel.strikes}


@pytest.mark.parametrize(
    "answers",
    [
        [ASK, "I have it", "Bob", "yes"],
        [ASK, "Yes, I have Dianne's ball", "Bob has it", "it's a match"],
        [ASK, "Bob has it", "yes"],
        [ASK, "Bob has it. Yes, it's a match"],
        [ASK, "I have it. It's a match", "Bob"],
        [f"{ASK} Bob has it.", "yes"],
    ],
)
def test_answers_are_taken_in_any_bundles(answers):
    def script(table):
        yield "we're ready"
        yield from answers
        assert table.prompt == ("ask", "Bob")

    assert play(FOUR, script).scores == {"Ann": 2, "Bob": 0, "Cy": 0, "Dianne": 0}


def test_the_host_listens_first_then_asks_anyone_then_gives_a_strike():
    def script(table):
        yield "we're ready"
        yield ASK
        assert (table.reply, table.prompt[0]) == ("", "holder")
        yield 12

    table = play(FOUR, script)
    asked = table.of("heard")[-1]["at"]
    anyone = next(event["at"] for event in table.of("say") if "Anyone?" in event["text"])
    assert anyone - asked == pytest.approx(6, abs=0.3)
    assert table.of("struck")[0]["at"] - anyone == pytest.approx(3, abs=0.3)


def test_a_late_answer_reverses_a_strike_until_the_next_ask():
    def script(table):
        yield from ("ready", ASK, "nobody")
        assert strikes(table) == {"Ann": 1}
        yield from ("Cy has it", "no")
        assert strikes(table) == {}
        assert table.prompt == ("ask", "Bob")
        yield "Cy has it"
        assert table.prompt == ("ask", "Bob")

    play(FOUR, script)


def test_a_late_answer_takes_back_a_third_strike_and_its_card():
    def script(table):
        yield from ("ready", *["I pass"] * 8, ASK, "nobody")
        assert "Ann, pass any card to Dianne" in table.reply
        yield from ("Cy has it", "no")
        assert [seat.panel.cards for seat in table.board.scene.seats] == [4, 4, 4, 4]

    assert "take your card back" in play(FOUR, script).said


def test_the_same_fruitless_ask_is_a_strike_however_it_is_worded():
    def script(table):
        yield from ("ready", ASK, "Cy has it", "no", "skip", "skip", "skip")
        yield from ("who has the balls from Diane", "Cy has it", "no")
        assert strikes(table) == {"Ann": 1}

    play(FOUR, script)


def test_an_impossible_report_is_questioned_and_the_table_has_the_last_word():
    def script(table):
        yield from ("ready", ASK, "Cy has it", "no", ASK, "Ann has it")
        assert "I last saw Dianne's ball with Cy" in table.reply
        yield "no"
        assert table.prompt[0] == "holder"
        yield from ("Ann has it", "yes", "yes")

    assert play(FOUR, script).scores["Bob"] == 2


def test_a_claim_is_checked_by_the_author():
    def script(table):
        yield from ("ready", "I have a pair", "no")
        assert strikes(table) == {"Ann": 1}
        yield from ("I have a pair", "yes")
        assert "Nobody has passed Bob a card" in table.reply
        yield "yes"

    assert play(FOUR, script).scores["Bob"] == 2


def test_an_asker_may_change_their_mind_before_anyone_answers():
    def script(table):
        yield from ("ready", ASK, "who has Bob's cup", "Cy has it", "no")
        assert [(card.author, card.item) for card in table.board.scene.panel.known_cards] == [("Bob", "cup")]

    play(FOUR, script)


def test_a_matched_card_is_refused_at_no_cost():
    def script(table):
        yield from ("ready", ASK, "Cy has it", "yes", ASK)
        assert "already matched" in table.reply
        assert (table.prompt, strikes(table)) == (("ask", "Bob"), {})

    play(FOUR, script)


def test_undo_in_mid_exchange_drops_that_ask_and_not_the_turn_before():
    def script(table):
        yield from ("ready", ASK, "Cy has it", "yes", "who has Ann's cup", "game master, undo")
        assert table.prompt == ("ask", "Bob")

    assert play(FOUR, script).scores["Ann"] == 2


@pytest.mark.parametrize(("answer", "struck"), [("nope", {}), ("not me", {}), ("no", {"Ann": 1})])
def test_one_players_no_is_no_strike_but_the_bare_typed_word_is(answer, struck):
    def script(table):
        yield from ("ready", ASK, answer)
        assert strikes(table) == struck

    play(FOUR, script)


def test_repeat_says_what_was_asked_for():
    def script(table):
        yield from ("ready", ASK, "game master, repeat")
        assert table.reply == "Ann asked for Dianne's ball."

    play(FOUR, script)


def test_skipping_somebody_out_of_turn_says_what_to_do():
    def script(table):
        yield from ("ready", "game master, skip Cy")
        assert "It's Ann's turn, not Cy's" in table.reply

    assert not play(FOUR, script).of("skipped")


@pytest.mark.parametrize(("first", "again"), [([], [ASK]), (["Bob has it"], ["No, Cy has it", "No, Bob has it"])])
def test_asking_or_correcting_again_and_again_does_not_deepen_the_stack(first, again):
    depths = set()

    def script(table):
        yield from ("ready", ASK, *first)
        for line in again * 5:
            yield line
            depths.add(len(traceback.extract_stack()))
        yield from ("Cy has it", "yes")

    assert play(FOUR, script).scores["Ann"] == 2
    assert len(depths) == 1
