import pytest

from tests.host.table import play

THREE = "--players Ann,Bob,Cy"
MEMORY = f"memory {THREE} --seed 1"


def decree(*rules):
    return (f"game master, {rule}" for rule in rules)


def win(table, bid):
    yield str(bid)
    yield ", ".join(table.words)


def start(table, game):
    yield game
    while table.prompt[0] == "yesno":
        yield "no"


def distractions(table):
    return [event["seconds"] for event in table.of("distraction")]


def test_rules_from_the_lobby_shape_the_game_and_are_saved_with_it():
    def script(table):
        yield from decree("a shorter distraction", "play five rounds", "use your words")
        yield from start(table, "Memory")
        yield from win(table, 1)

    table = play(THREE, script)
    assert "15 seconds of distraction, when we play Memory." in table.said
    assert "your own secret words" not in table.said
    resumed = play("resume", lambda table: win(table, 2))
    assert (distractions(table), distractions(resumed), resumed.board.scene.rounds) == ([15], [15], 5)


def test_rules_in_mid_game_outlast_an_undone_turn_and_a_resume():
    def script(table):
        yield from win(table, 1)
        yield from decree("make the distraction ten seconds", "play one round", "twenty seconds to answer")
        yield from win(table, 2)
        yield from decree("undo", "undo")
        assert table.scores == {"Ann": 0, "Bob": 0, "Cy": 0}

    def resumed(table):
        yield "1"
        yield 22
        assert table.scores["Ann"] == -1

    assert distractions(play(MEMORY, script)) == [30, 10]
    table = play("resume", resumed)
    assert (distractions(table), table.board.scene.rounds) == ([10], 1)


@pytest.mark.parametrize("rule", ["no distraction", "play nine rounds", "a human reader"])
def test_an_undo_straight_after_a_rule_takes_back_the_rule_and_not_the_turn(rule):
    def script(table):
        yield from win(table, 1)
        yield from decree(rule, "undo")
        assert table.prompt == ("bid", "Bob")

    play(MEMORY, script)
    table = play("resume", lambda table: win(table, 2))
    assert (distractions(table), table.board.scene.rounds, table.scores["Ann"]) == ([30], 3, 1)


@pytest.mark.parametrize(
    ("rule", "refusal"),
    [("play zero rounds", "1 to 100"), ("zero seconds to answer", "1 to 600"), ("a longer distraction", "already 600")],
)
def test_the_limits_are_those_of_the_flags(rule, refusal):
    def script(table):
        yield from decree(rule)
        assert refusal in table.reply
        yield from decree("undo")
        assert "nothing I can take back" in table.reply

    play(f"{MEMORY} --distraction 600", script)


def test_a_running_recall_keeps_its_deadline():
    def script(table):
        yield "2"
        yield from decree("more time to answer")
        assert "90 seconds to say the words, from the next turn." in table.reply
        yield 62
        assert table.prompt == ("bid", "Bob")

    play(MEMORY, script)


def test_a_human_reader_starts_with_the_next_list_and_never_sees_this_one():
    def script(table):
        yield "1"
        yield from decree("a human reader")
        assert "from the next turn" in table.reply
        assert not table.board.secrets("Bob").words
        yield from (table.words[0], "2")
        assert (table.prompt, len(table.private[1:])) == (("ready", "Cy"), 2)

    play(MEMORY, script)


def test_more_rounds_answer_the_offer_of_another():
    def script(table):
        yield from decree("skip", "skip", "skip", "play three rounds")
        assert (table.prompt, table.board.scene.round) == (("bid", "Bob"), 2)
        yield from decree("play one round")
        assert "already reached round 2" in table.reply

    play(f"{MEMORY} --rounds 1", script)


def test_a_table_with_no_paper_is_dealt_to_at_once_and_resumes_with_the_same_hands():
    def script(table):
        yield from decree("you deal the cards")
        assert "The cards are dealt" in table.reply
        yield from ("ready", "I pass")

    before = play(f"couples {THREE}", script)
    after = play("resume", lambda table: iter(()))
    assert after.prompt == ("ask", "Bob")
    assert after.cards_of("Ann") == before.cards_of("Ann")
    assert len(after.cards_of("Ann").hand) == 2


def test_paper_takes_over_at_the_next_round_and_the_points_stay():
    def script(table):
        yield "ready"
        yield from decree("give Ann 3 points", "play on paper")
        assert "from the next round" in table.reply
        yield from ("game master, end the round", "yes")
        assert "secretly write 1 couple" in table.reply
        yield from ("ready", "who has Ann's cup", "Cy has it", "yes")

    play(f"couples {THREE} --dealt --rounds 2", script)
    assert play("resume", lambda table: iter(())).scores == {"Ann": 3, "Bob": 2, "Cy": 0}


def test_a_rule_is_kept_for_the_next_game_but_a_number_of_rounds_is_not():
    def script(table):
        yield from decree("no distraction", "play seven rounds", "change the game")
        yield "yes"
        yield from start(table, "Memory")
        yield from win(table, 1)

    table = play(MEMORY, script)
    assert (distractions(table), table.board.scene.rounds) == ([], 3)
