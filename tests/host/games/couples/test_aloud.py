"""What differs on paper when words are spoken. The host is handed utterances as a recogniser would give them."""

import pytest

from host.games.couples.invitation import OPEN_SECONDS, OPEN_TO_A_BARE_WORD_SECONDS
from tests.host.games.couples.test_exchange import ASK, FOUR, outcomes
from tests.host.games.couples.test_invitation import MATCH, named
from tests.host.table import play
from voice.audio import silence
from voice.heard import Heard, Utterance


def aloud(table, text, *heard):
    table.put(Utterance(text, heard, table.now, table.now, silence(0)))
    yield 0.5


@pytest.mark.parametrize(
    ("wait", "said", "kept"),
    [
        (1, "Pepper.", True),
        (OPEN_TO_A_BARE_WORD_SECONDS + 1, "Pepper.", False),
        (OPEN_TO_A_BARE_WORD_SECONDS + 1, "Salt and pepper.", True),
        (OPEN_SECONDS + 1, "Salt and pepper.", False),
    ],
)
def test_the_barer_the_wording_the_sooner_it_has_to_come(wait, said, kept):
    def script(table):
        yield from ("ready", *MATCH, wait)
        yield from aloud(table, said)

    assert named(play(FOUR, script)) == [("salt", "pepper")] * kept


@pytest.mark.parametrize(
    ("said", "heard"),
    [("Pepa.", ()), ("Splendid.", ()), ("Yes, it's a match.", (Heard("claim", loose=True),))],
)
def test_a_reaction_to_a_match_is_let_pass(said, heard):
    def script(table):
        yield from ("ready", *MATCH)
        yield from aloud(table, said, *heard)
        assert (table.reply, table.prompt, named(table)) == ("", ("ask", "Bob"), [])

    play(FOUR, script)


def test_a_couple_that_is_repeated_and_misheard_stays_as_it_was():
    def script(table):
        yield from ("ready", *MATCH)
        yield from aloud(table, "Salt and pepper.")
        yield from aloud(table, "Oh, salt and paper.")

    assert named(play(FOUR, script)) == [("salt", "pepper")]


def test_a_doubted_ask_stands_once_it_is_heard_alike_twice():
    def script(table):
        yield "ready"
        for item, expect in ("spit", "ask"), ("split", "ask"), ("split", "holder"):
            yield from aloud(table, f"Who has Cy's {item}?", Heard("ask", {"player": "Cy", "item": item}, sure=False))
            assert table.prompt[0] == expect

    play(FOUR, script)


def test_a_doubted_ask_stands_once_its_holder_answers_and_is_not_the_last_players():
    def script(table):
        yield from ("ready", ASK, "nobody")
        yield from aloud(table, "Who has Ann's split?", Heard("ask", {"player": "Ann", "item": "split"}, sure=False))
        yield from aloud(table, "Cy has it.", Heard("has_it", {"player": "Cy"}))
        assert "Cy has Ann's split. Bob, show Ann your card." in table.reply

    assert not play(FOUR, script).of("undone")


def test_the_host_owns_up_when_a_holder_answers_an_ask_that_it_missed():
    def script(table):
        yield from ("ready", 10)
        yield from aloud(table, "Would anyone be holding my zapple?")
        yield from aloud(table, "I have it.", Heard("have_it"))
        assert (table.reply, table.prompt) == ("Sorry, I missed the ask. Ask again, Ann.", ("ask", "Ann"))

    play(FOUR, script)


def test_the_answer_to_a_missed_ask_is_no_late_answer_unless_it_is_said_again():
    def script(table):
        yield from ("ready", ASK, "nobody", 10)
        yield from aloud(table, "Who's got Pumsdog?")
        yield from aloud(table, "Ellie has it.", Heard("has_it", {"player": "Ellie"}))
        assert (table.of("undone"), table.prompt) == ([], ("ask", "Bob"))
        yield from aloud(table, "Ellie has it.", Heard("has_it", {"player": "Ellie"}))
        assert "No strike, Ann" in table.reply

    play(FOUR, script)


def test_a_holder_who_speaks_to_the_asker_makes_no_claim_for_her():
    def script(table):
        yield from ("ready", ASK)
        yield from aloud(table, "I have it, Ann.", Heard("has_it", {"player": "Ann"}))
        assert table.reply == "Who has it?"

    play(FOUR, script)


@pytest.mark.parametrize(("wait", "holder"), [(1, "Ellie"), (10, "Bob")])
def test_a_holder_is_corrected_at_once_or_not_at_all(wait, holder):
    def script(table):
        yield from ("ready", ASK, "Bob has it, no match", wait)
        yield from aloud(table, "No, Ellie has it.", Heard("has_it", {"player": "Ellie"}))

    assert outcomes(play(FOUR, script))[-1] == ("found", holder)


def test_a_holder_who_sounds_like_the_card_is_no_half_of_a_couple():
    def script(table):
        yield from ("ready", "who has Bob's candle")
        yield from aloud(
            table, "Me, Daniel, and it's a match.", Heard("has_it", {"player": "Daniel"}, False, likely=True)
        )

    table = play("couples --players Ann,Bob,Daniel", script)
    assert ([match["holder"] for match in table.of("matched")], named(table)) == (["Daniel"], [])


def test_a_likely_holder_is_said_back_once():
    def script(table):
        yield from ("ready", "who has Bob's candle")
        yield from aloud(table, "Meet Daniel.", Heard("has_it", {"player": "Daniel"}, False, likely=True))
        assert "Daniel has Bob's candle" in table.said and "Daniel has it?" not in table.said

    assert play("couples --players Ann,Bob,Daniel", script).finished
