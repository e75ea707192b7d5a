import pytest

from tests.host.games.memory.test_dialogue import THREE, win
from tests.host.table import Table, play


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(Table, "erases", True)


def object_once(table, text):
    def hook():
        del table.hooks["bid_taken"]
        table.type(text)

    table.hooks["bid_taken"] = hook


def test_the_lowest_and_highest_bids_need_no_number():
    def script(table):
        yield from win(table, 3)
        yield from ("the minimum", "I give up", "the maximum")

    assert [event["count"] for event in play(THREE, script).of("bid_taken")] == [3, 4, 20]


@pytest.mark.parametrize(("bid", "why"), [("2", "Ann made 3"), ("25", "20 is the most")])
def test_a_refused_bid_says_why(bid, why):
    def script(table):
        yield from win(table, 3)
        yield bid
        assert why in table.reply

    play(THREE, script)


@pytest.mark.parametrize("correction", ["no, I said fifteen", "no, fifteen"])
def test_a_misheard_bid_is_corrected_before_any_word_is_given(at_a_terminal, correction):
    def script(table):
        object_once(table, correction)
        yield "five"
        assert [word for word in table.flashed if word] == table.words
        yield " ".join(table.words)
        assert table.scores["Ann"] == 225
        yield from ("game master, undo", "game master, undo")
        assert "nothing I can take back" in table.reply

    assert len(play(THREE, script).of("words")) == 1


def test_a_correction_that_is_too_low_is_asked_again(at_a_terminal):
    def script(table):
        yield from win(table, 3)
        object_once(table, "no, two")
        yield "twelve"
        assert (table.prompt, "Ann made 3" in table.reply) == (("bid", "Bob"), True)
        yield "four"

    assert [len(event["words"]) for event in play(THREE, script).of("words")] == [3, 4]


def test_a_human_reader_sees_no_list_until_the_bid_is_final():
    def script(table):
        table.hooks["bid_taken"] = lambda: seen.extend(table.board.secrets("Bob").words)
        yield "3"
        assert len(table.board.secrets("Bob").words) == 3

    seen = []
    play(f"{THREE} --human-reader", script)
    assert not seen


def test_a_spoken_correction_over_the_announcement_is_heard_in_time(english_recognizer):
    def script(table):
        def hook():
            del table.hooks["bid_taken"]
            table.simulation.speak("No, I said three.", 0)

        table.hooks["bid_taken"] = hook
        yield "I'll try five."

    table = play(f"{THREE} --distraction 0", script, recognizer=english_recognizer)
    assert [len(event["words"]) for event in table.of("words")] == [3]
