"""Answers that come together or early, and how little the host says."""

import pytest

from host.channels.inbox import Message
from tests.host.table import play

FOUR = "couples --players Ann,Bob,Cy,Ellie"
ASK = "Does anyone have Cy's salt?"
SECOND_ASK = "Who has Ann's cup?"


def outcomes(table):
    return [(event["type"], event["holder"]) for event in table.events if event["type"] in ("matched", "found")]


def played(*lines):
    def script(table):
        yield from ("ready", *lines)

    return play(FOUR, script)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        (["Me, Ellie, and it's a match"], "matched"),
        (["Ellie's got it, no match"], "found"),
        (["That's me, Ellie", "yes"], "matched"),
        (["yep, I've got that, it's Ellie", "no"], "found"),
        (["Ellie here, I have it, and they go together"], "matched"),
        (["Ellie is sitting on it, and that's the pair all right"], "matched"),
        (["Turns out Ellie has it but it's the wrong one"], "found"),
        (["Guilty, and it's a match", "Ellie"], "matched"),
        (["Ellie has it, and yes, it's a match"], "matched"),
        (["It's a match", "Ellie"], "matched"),
        (["I have it", "Ellie, and no, they don't match"], "found"),
        (["Bob has it", "No, Ellie has it, and it's a match"], "matched"),
    ],
)
def test_a_bundle_needs_no_further_question(answers, outcome):
    assert outcomes(played(ASK, *answers)) == [(outcome, "Ellie")]


@pytest.mark.parametrize("answer", ["Ellie has it, bingo", "Ellie's got it, bad luck", "Me, Ellie, that's the one"])
def test_an_aside_after_the_holder_is_no_verdict(answer):
    table = played(ASK, answer)
    assert (outcomes(table), table.prompt[0]) == ([], "yesno")


def test_a_phone_need_not_name_its_owner():
    assert outcomes(played(ASK, Message("I've got it, and it's a match", "Ellie"))) == [("matched", "Ellie")]


def test_a_late_answer_may_bring_its_verdict():
    table = played(ASK, "nobody", "Ellie has it, and it's a match")
    assert (outcomes(table), table.scores["Ann"]) == ([("matched", "Ellie")], 2)


def test_instructions_are_given_once_and_then_by_help():
    def script(table):
        yield from ("ready", ASK, "Ellie has it")
        assert "Ann, show Cy your card" in table.reply
        yield "yes"
        assert "Ellie, hand it over" in table.reply
        yield from (SECOND_ASK, "Cy has it")
        assert table.reply == "Cy has Ann's cup. A match?"
        yield "game master, help"
        assert "Bob shows Ann their card" in table.reply
        yield "yes"
        assert "hand it over" not in table.reply

    play(FOUR, script)


@pytest.mark.parametrize(
    "answers",
    [["Ellie has it", "yes"], ["Ellie has it", "no"], ["Ellie has it, it's a match"], ["Ellie has it, no match"]],
)
def test_the_host_says_once_which_card_and_holder_it_heard(answers):
    said = [event["text"] for event in played(ASK, *answers).of("say") if "Cy's salt" in event["text"]]
    assert len(said) == 1
    assert "Ellie" in said[0]


@pytest.mark.parametrize("answer", ["nobody", 12])
def test_the_host_says_once_which_card_nobody_had(answer):
    table = played(ASK, answer)
    assert (table.said.count("Cy's salt"), len(table.of("struck"))) == (1, 1)


@pytest.mark.parametrize(("verdict", "outcome"), [("it's a match", "matched"), ("no match", "found")])
def test_a_misheard_holder_is_corrected_after_the_verdict(verdict, outcome):
    table = played(ASK, f"Bob has it, {verdict}", "No, Ellie has it")
    assert outcomes(table) == [(outcome, "Bob"), (outcome, "Ellie")]
    assert table.prompt == ("ask", "Bob")
    assert [seat.panel.cards for seat in table.board.scene.seats] == ([3, 4, 4, 3] if outcome == "matched" else [4] * 4)


@pytest.mark.parametrize("correction", ["No, I said malt", "no, Cy's malt", "I asked for Cy's malt"])
def test_a_misheard_card_is_corrected_when_it_is_read_back(correction):
    def script(table):
        yield from ("ready", ASK, "Ellie has it", correction)
        assert table.reply == "Ellie has Cy's malt. A match?"
        yield "yes"

    assert [event["item"] for event in play(FOUR, script).of("matched")] == ["malt"]


@pytest.mark.parametrize("verdict", ["I said no", "No, Ann's wrong", "No, it's pepper", "No, Cy's shaking his head"])
def test_a_refusal_is_no_correction(verdict):
    assert [event["item"] for event in played(ASK, "Ellie has it", verdict).of("found")] == ["salt"]


def test_a_tip_for_the_next_player_corrects_nothing():
    assert outcomes(played(ASK, "Bob has it, no match", "Ellie has it")) == [("found", "Bob")]
