import pytest

from tests.host.games.memory.test_dialogue import THREE, win
from tests.host.table import play


def miss(table, bid, missed):
    yield str(bid)
    yield ", ".join([*table.words[missed:], "I give up"])


def test_the_word_may_be_anywhere_in_the_sentence():
    def script(table):
        yield from miss(table, 4, missed=2)
        yield f"game master, I said the word {table.words[1]} at the very start"
        assert table.reply.endswith(f"did Ann say {table.words[1]}?")
        yield "yes"
        assert table.of("verdict")[-1]["missed"] == (table.words[0],)

    play(THREE, script)


@pytest.mark.parametrize(
    ("missed", "votes", "score"), [(2, ["yes", "yes"], 400), (3, ["no"], -400), (19, ["yes"], 400)]
)
def test_with_no_word_named_the_missed_ones_take_few_votes(missed, votes, score):
    def script(table):
        yield from miss(table, 20, missed)
        yield "game master, I said all of them"
        yield from votes
        assert table.prompt == ("bid", "Bob")

    assert play(THREE, script).scores["Ann"] == score


def test_a_win_disputed_with_no_word_named_asks_which():
    def script(table):
        yield from win(table, 20)
        yield "game master, she didn't say them all"
        assert "Which word" in table.reply
        yield from (table.words[7], "no")
        assert table.of("verdict")[-1]["missed"] == (table.words[7],)

    assert play(THREE, script).scores["Ann"] == -400


def test_a_verdict_is_open_until_the_first_bid_of_the_next_round():
    def script(table):
        yield from ("game master, skip", "game master, skip")
        yield from miss(table, 2, missed=1)
        yield from ("yes", "game master, I said that", "yes")
        assert (table.prompt, table.board.scene.round) == (("bid", "Bob"), 2)

    assert play(THREE, script).scores["Cy"] == 4
