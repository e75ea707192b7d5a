"""Two guests who answer the same question make one move, and whoever was second is told."""

import pytest

from tests.host.conversation.phones import Phone, asked, prompt_of
from tests.host.decks import dealt_game
from tests.host.table import play
from voice.audio import silence
from voice.grammar import WAKE
from voice.heard import Heard, Utterance

MEMORY = "memory --players Ann,Bob,Cy --distraction 0 --rounds 1 --seed 1"


def lose_a_turn():
    yield from ("1", "I give up")


def to_another_round(table):
    yield from ("Ann, Bob", "yes", "memory", "no")
    while "round?" not in table.reply:
        yield {"bid": "1", "recall": "I give up", "yesno": "no"}[table.prompt[0]]


@pytest.mark.parametrize("first", ["tapped", "said"])
@pytest.mark.parametrize("phone_is_slow", [False, True])
def test_a_second_no_does_not_end_the_evening(first, phone_is_slow):
    def script(table):
        yield from to_another_round(table)
        bob, offer = Phone(table, "Bob"), prompt_of(table)
        yield Phone(table, "Ann").tap("No") if first == "tapped" else "no"
        yield bob.tap("No", prompt=offer) if phone_is_slow else bob.tap("No", before=offer)
        assert "another game" in table.board.scene.prompt.question
        [notice] = bob.notices
        assert notice.startswith("Ann had" if first == "tapped" else "Someone had")
        yield bob.tap("No")

    assert play("--distraction 0 --rounds 1", script).of("say")[-1]["text"] == "Thanks for playing!"


def test_whoever_answered_may_answer_the_next_question_at_once():
    def script(table):
        yield from to_another_round(table)
        ann, offer = Phone(table, "Ann"), prompt_of(table)
        yield ann.tap("No")
        yield ann.tap("Yes", before=offer)
        assert table.prompt[0] == "game"

    play("--distraction 0 --rounds 1", script)


@pytest.mark.parametrize("how", ["slow phone", "open menu", "typed in the menu"])
def test_two_undos_take_back_one_turn_unless_the_first_was_seen(how):
    def script(table):
        yield from (*lose_a_turn(), *lose_a_turn())
        bob, seen = Phone(table, "Bob"), prompt_of(table)
        yield Phone(table, "Ann").command("undo")
        yield {
            "slow phone": bob.command("undo", prompt=seen),
            "open menu": bob.command("undo", before=seen),
            "typed in the menu": bob.send("game master, take that back", None, before=seen),
        }[how]
        assert len(table.of("undone")) == 1
        assert bob.notices[0].startswith("Ann has just done that")
        yield bob.command("undo", before=prompt_of(table))
        assert len(table.of("undone")) == 2

    play(MEMORY, script)


def test_a_late_undo_does_not_take_back_a_move_that_its_sender_never_saw(tmp_path):
    def script(table):
        yield from ("ready", "I pass")
        alice, seen = Phone(table, "Alice"), prompt_of(table)
        yield "I pass"
        yield alice.command("undo", prompt=seen)
        assert (table.of("undone"), len(alice.notices)) == ([], 1)
        yield alice.command("pause", prompt=seen)
        assert table.board.scene.paused

    play(dealt_game(tmp_path), script)


def test_a_second_ready_pause_or_carry_on_lands_on_nothing_else(tmp_path):
    def script(table):
        alice, robert, seen = Phone(table, "Alice"), Phone(table, "Robert"), prompt_of(table)
        yield robert.tap("We're ready")
        yield alice.tap("I pass", before=seen)
        seen = prompt_of(table)
        yield robert.command("pause")
        yield alice.command("pause", prompt=seen)
        yield alice.tap("Carry on", before=seen)
        assert table.board.scene.paused
        seen = prompt_of(table)
        yield robert.tap("Carry on")
        yield alice.tap("I pass", before=seen)
        assert (table.of("struck"), table.board.scene.paused, len(alice.notices)) == ([], False, 4)

    play(dealt_game(tmp_path), script)


def test_an_answer_on_its_way_outlives_a_command_and_a_word_outlives_a_pause():
    def script(table):
        ann, bob, seen = asked(table), Phone(table, "Bob"), prompt_of(table)
        yield bob.command("score")
        yield ann.tap("3", prompt=seen)
        first, second, third = table.words
        seen = prompt_of(table)
        yield bob.command("score")
        yield ann.recall(first, prompt=seen)
        yield bob.command("pause")
        yield ann.recall(second, prompt=seen)
        yield ann.recall(third, prompt=seen)
        assert len(table.of("word_got")) == 1
        yield bob.tap("Carry on")
        assert (len(table.of("verdict")[0]["got"]), ann.notices) == (3, [])

    play(MEMORY, script)


@pytest.mark.parametrize(("got", "counts"), [(1, False), (2, True)])
def test_a_recall_that_its_own_player_ended_holds_back_no_tap_as_the_clock_does(got, counts):
    def script(table):
        yield from (*lose_a_turn(), "2")
        bob, recall = asked(table), prompt_of(table)
        for word in table.words[:got]:
            yield bob.recall(word)
        yield 61
        table.may_stop_early = True
        yield bob.tap("No", before=recall)

    assert bool(play("memory --players Ann,Bob --distraction 0 --rounds 1", script).of("game_over")) is counts


def test_a_call_to_the_host_leaves_a_phone_s_form_as_it_was():
    def script(table):
        ann = asked(table)
        yield ann.tap("1")
        recall = table.board.scene.prompt
        table.put(Utterance("Game master.", (Heard(WAKE),), table.now, table.now + 0.5, silence(0.5), addressed=True))
        yield 1
        called = table.board.scene.prompt
        assert (table.reply, called.topic, called.intents) == ("Yes?", recall.topic, recall.intents)
        yield ann.recall(table.words[0])
        yield "score"
        assert table.of("verdict")[0]["got"]

    play(MEMORY, script)


def test_a_holder_s_tap_counts_though_the_host_has_just_asked_again():
    def script(table):
        yield from ("ready", "Does anyone have Bob's moon?")
        cy, seen = Phone(table, "Cy"), prompt_of(table)
        yield 7
        assert "Anyone?" in table.reply
        yield cy.tap("Cy has it", prompt=seen)
        assert "Is it a match?" in table.reply

    play("couples --players Ann,Bob,Cy", script)


@pytest.mark.parametrize(("seconds_later", "counts"), [(0.4, False), (2.0, True)])
def test_a_spoken_no_that_seconds_a_tap_answers_nothing_else(seconds_later, counts):
    def script(table):
        yield from to_another_round(table)
        yield Phone(table, "Ann").tap("No")
        began = table.of("heard")[-1]["at"] + seconds_later
        table.put(Utterance("No.", (Heard("no"),), began, began + 0.5, silence(0.5)))
        table.may_stop_early = True
        yield 1

    assert play("--distraction 0 --rounds 1", script).finished is not counts


@pytest.mark.parametrize(("seconds_later", "strikes"), [(0.4, 1), (2.0, 2)])
def test_a_pass_that_is_tapped_and_said_aloud_costs_the_next_player_nothing(seconds_later, strikes):
    def script(table):
        yield "we're ready"
        yield Phone(table, "Ann").tap("I pass")
        began = table.of("heard")[-1]["at"] + seconds_later
        table.put(Utterance("I pass.", (Heard("pass_turn"),), began, began + 0.5, silence(0.5)))
        yield 1

    assert len(play("couples --players Ann,Bob,Cy", script).of("struck")) == strikes


def test_a_topic_lasts_through_interruptions_and_not_into_another_turn():
    def script(table):
        def topic():
            return table.board.scene.prompt.topic

        yield "1"
        recall = topic()
        for interruption in ("game master, pause", "game master, quit"):
            yield interruption
            assert topic() != recall
            yield "carry on" if table.board.scene.paused else "no"
            assert topic() == recall
        yield from ("game master, undo", "1")
        assert (table.prompt, topic() == recall) == (("recall", "Ann"), False)
        yield "I give up"
        bid = topic()
        yield from ("game master, Cy is leaving", "yes")
        assert (table.prompt, topic()) == (("bid", "Bob"), bid)

    play(MEMORY, script)
