import pytest

from host.games.memory.word_bank import word_bank
from tests.host.games.show.turns import remarks
from tests.host.table import play

THREE = "memory --players Ann,Bob,Cy --seed 1 --rounds 1"


def win(table, bid):
    yield str(bid)
    yield ", ".join(table.words)


def lose(table, bid):
    yield str(bid)
    yield " ".join(table.words[1:])
    yield "I give up"


def test_a_whole_game_names_the_winner():
    def script(table):
        assert table.prompt == ("bid", "Ann")
        yield from win(table, 5)
        assert table.scores == {"Ann": 25, "Bob": 25, "Cy": 0}
        yield from lose(table, 6)
        assert f"{table.words[0]}." in table.reply
        yield from win(table, 2)
        assert table.prompt == ("yesno", None)
        yield "no"

    table = play(THREE, script)
    assert table.of("game_over")[0]["scores"] == {"Ann": 29, "Bob": -11, "Cy": -32}
    assert "winner is Ann" in table.said


@pytest.mark.parametrize("bid", ["5", "0", "21"])
def test_a_refused_bid_is_asked_again_at_no_cost(bid):
    def script(table):
        yield from win(table, 5)
        yield bid
        assert "from 6 to 20" in table.reply
        assert table.prompt == ("bid", "Bob")

    assert len(play(THREE, script).of("words")) == 1


def test_the_clock_runs_thirty_seconds_then_sixty_with_a_warning():
    def script(table):
        yield "3"
        yield table.words[0]
        yield 65

    table = play(THREE, script)
    at = {event["text"].split()[0]: event["at"] for event in table.of("say")}
    assert at["Silence!"] - table.of("distraction")[0]["at"] == pytest.approx(30, abs=0.3)
    assert at["Ten"] - at["Silence!"] == pytest.approx(50, abs=0.3)
    assert table.of("verdict")[0]["at"] - at["Silence!"] == pytest.approx(60, abs=0.3)
    assert table.scores["Ann"] == -9


def test_pausing_stops_the_clock():
    def script(table):
        yield "2"
        yield 50
        yield "game master, pause"
        assert table.board.scene.paused
        yield 200
        yield "carry on"
        yield 5
        yield " ".join(table.words)

    assert play(THREE, script).scores["Ann"] == 4


def test_the_list_is_in_no_caption_and_is_not_repeated(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(f"zebra{a}{b}" for a in "bdfgjlmn" for b in "bdfgjlmn"))

    def script(table):
        yield "4"
        yield "game master, repeat"
        assert "Silence" in table.reply
        assert "zebra" not in table.said + repr(table.board.scene)
        assert table.flashed == [*table.words, None]

    play(f"{THREE} --words {tmp_path}/words.txt", script)


def test_a_wrong_word_that_is_also_a_command_costs_nothing():
    def script(table):
        yield "1"
        for word in ("undo", "skip", "quit", "stop"):
            yield word
            assert table.prompt == ("recall", "Ann")
        yield table.words[0]

    assert play(THREE, script).scores["Ann"] == 1


def test_a_command_word_on_the_list_is_a_word(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(["done", "pause", "stop", *word_bank()[:37]]))

    def script(table):
        for _ in range(2):
            yield "20"
            yield from table.words

    table = play(f"memory --players Ann,Bob --rounds 1 --seed 1 --words {tmp_path}/words.txt", script)
    assert {"done", "pause", "stop"} <= {word for event in table.of("words") for word in event["words"]}
    assert table.scores == {"Ann": 400, "Bob": 400}


@pytest.mark.parametrize(("vote", "score"), [("yes", 9), ("no", -9)])
def test_the_table_votes_on_i_said(vote, score):
    def script(table):
        yield from lose(table, 3)
        yield f"I said {table.words[0]}"
        assert f"did Ann say {table.words[0]}?" in table.reply
        yield vote
        assert table.prompt == ("bid", "Bob")

    assert play(THREE, script).scores == {"Ann": score, "Bob": score, "Cy": 0}


def test_the_table_can_take_a_word_away():
    def script(table):
        yield from win(table, 3)
        yield f"game master, she didn't say {table.words[1]}"
        yield "no"

    assert play(THREE, script).scores["Ann"] == -9


def test_the_last_verdict_can_be_overruled_when_another_round_is_offered():
    def script(table):
        yield from win(table, 1)
        yield from lose(table, 2)
        yield f"I said {table.words[0]}"
        yield "yes"
        yield "no"

    assert play("memory --players Ann,Bob --rounds 1", script).of("game_over")[0]["scores"] == {"Ann": 1, "Bob": 4}


def test_a_confirmed_foul_loses_the_turn():
    def script(table):
        yield "3"
        yield "game master, foul"
        yield "no"
        assert table.prompt == ("recall", "Ann")
        yield "game master, foul"
        yield "yes"

    assert play(THREE, script).scores == {"Ann": -9, "Bob": -9, "Cy": 0}


def test_undo_replays_the_turn_with_new_words():
    def script(table):
        yield from lose(table, 8)
        first = table.words
        yield "game master, undo"
        assert table.scores == {"Ann": 0, "Bob": 0, "Cy": 0}
        assert table.prompt == ("bid", "Ann")
        yield "8"
        assert not set(first) & set(table.words)

    play(THREE, script)


def test_a_human_reader_gets_the_list_in_private():
    def script(table):
        yield "3"
        assert table.prompt == ("ready", "Bob")
        _, *words = table.private
        assert table.board.secrets("Bob").words == tuple(words)
        assert not table.board.secrets("Ann").words
        yield words[0]
        yield "done"
        assert not table.private
        assert not table.of("words")
        assert words[0] not in [event["text"] for event in table.of("heard")]
        yield " ".join(words)

    assert play(f"{THREE} --human-reader", script).scores["Ann"] == 9


def test_hidden_typing_fills_the_hat_and_shows_nowhere():
    words = [f"purple {word}" for word in word_bank()[:40]]

    def script(table):
        yield "Ann"
        yield "pear, pair, 🙂"
        assert "sounds the same" in " ".join(table.private)
        yield ", ".join(words[:19])
        yield "purple extra"
        yield ""
        assert "Waiting for Bob" in table.reply
        yield "Bob"
        yield ", ".join(words[20:])
        yield ""
        assert "purple" not in repr(table.events)
        yield "20"
        assert set(table.words) <= {"pear", *words}

    play("memory --players Ann,Bob --write", script)


def test_a_best_list_and_wins_are_remembered():
    def game(bid):
        def script(table):
            yield from win(table, bid)
            yield "skip"
            yield "no"

        return play("memory --players Ann,Bob --rounds 1", script).said

    games = [game(bid) for bid in (3, 3, 4)]
    assert [any(remark in said for remark in remarks("personal_best")) for said in games] == [False, False, True]
    third = games[-1]
    assert "3 wins for Ann" in third


def test_repeating_a_bid_is_no_objection_and_neither_is_gossip():
    def script(table):
        yield from lose(table, 3)
        yield "she said the train was late again"
        assert table.prompt == ("bid", "Bob")
        yield "I said five"
        assert len(table.words) == 5

    play(THREE, script)
