import pytest

from tests.host.games.couples.test_paper import ASK, FOUR, strikes
from tests.host.table import play


@pytest.mark.parametrize(("going_on", "prompt"), [(ASK, ("holder", None)), ("I pass", ("ask", "Cy"))])
def test_the_host_keeps_quiet_through_a_clue_and_takes_the_next_move(going_on, prompt):
    def script(table):
        yield from ("ready", "I pass", "game master, hint")
        assert table.reply.endswith("Bob, ask when you're ready.")
        for talk in ("It lives in the kitchen drawer", "Cy has it", 200):
            yield talk
            assert (table.reply, strikes(table)) == ("", {"Ann": 1})
        yield going_on
        assert table.prompt == prompt

    play(FOUR, script)


def test_ready_ends_the_wait_for_a_clue():
    def script(table):
        yield from ("ready", "game master, hint", "ready")
        assert "Ann" in table.reply

    play(FOUR, script)


def test_a_hint_does_not_drop_an_ask_that_is_being_answered():
    def script(table):
        yield from ("ready", ASK, "game master, hint", "Bob has it", "yes")

    assert play(FOUR, script).scores["Ann"] == 2
