"""The couple that is said after a match on paper."""

import pytest
from rich.console import Console

from host.games.couples.naming import Naming
from tests.host.games.couples.test_exchange import ASK, FOUR, SECOND_ASK, played
from tests.host.table import play
from voice.devices.simulated import SimulatedDevice

MATCH = (ASK, "Ellie has it", "yes")
FINISH = ("end the round", "yes", "no")


def named(table):
    return [(event["item"], event["partner"]) for event in table.of("couple_named")]


def finale(table):
    return [(couple.player, couple.item, couple.partner) for couple in table.board.scene.panel.couples_won]


def on_the_terminal(table):
    console = Console(width=100, record=True, quiet=False)
    with console.capture() as captured:
        console.print(table.board.scene.panel.under_seats())
    return captured.get()


@pytest.mark.parametrize(
    "said",
    [
        *("salt and pepper", "Pepper and salt!", "it went with pepper", "mine was pepper", "Pepper!", "It was pepper."),
        *("oh, pepper", "Salt goes with pepper, of course", "Yes, salt, and pepper", "I had pepper"),
    ],
)
def test_a_couple_is_shown_in_silence_and_costs_the_next_player_nothing(said):
    def script(table):
        yield from ("ready", *MATCH)
        assert "go with?" in table.reply
        assert table.prompt == ("ask", "Bob")
        yield said
        assert (table.reply, table.prompt) == ("", ("ask", "Bob"))
        assert "salt and pepper" in table.board.scene.panel.last_ask.outcome
        assert "salt and pepper" in on_the_terminal(table)
        assert table.cards_of("Ann").pile == ("salt and pepper",)

    assert named(play(FOUR, script)) == [("salt", "pepper")]


@pytest.mark.parametrize(
    "answers",
    [
        ["Ellie has it", "yes, it's a match, salt and pepper"],
        ["Ellie has it", "Yes, pepper!"],
        ["Ellie has it", "yep, it goes with pepper"],
        ["Me, Ellie, and it's a match, salt and pepper"],
    ],
)
def test_a_couple_that_comes_with_the_verdict_is_not_asked_for(answers):
    table = played(ASK, *answers)
    assert named(table) == [("salt", "pepper")]
    assert "go with?" not in table.said


@pytest.mark.parametrize(
    "lines",
    [
        ["I have a pair", "yes", "yes", "bread and butter"],
        ["I have a pair", "yes, bread and butter", "yes"],
        ["I have a pair, bread and butter", "yes", "yes"],
    ],
)
def test_a_claim_is_named_by_both_its_halves(lines):
    table = played(*lines)
    assert named(table) == [("bread", "butter")]
    assert "bread and butter" in table.board.scene.panel.last_ask.outcome


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize(
    "talk",
    [
        *("Brilliant!", "nice one", "Well done, Ann", "I had no idea", "mine was harder", "That was lucky", "Genius"),
        *("tea and biscuits", "Salt!", "pizza?", "It was obvious", "I went with my gut", "Bob", "Ann and Bob", "good"),
        *("salt and what?", "Salt and I don't know", "Can you pass the salt and pepper", "It's a match", "thanks"),
        *("Yes, that's a match", "Yes, honey", "your turn", "Two points"),
    ],
)
def test_table_talk_is_no_couple(talk, typed):
    assert Naming("salt", {"Ann": "Ann", "Bob": "Bob"}, typed).find(talk) is None


@pytest.mark.parametrize(
    ("item", "said", "partner"),
    [
        ("night", "night and day", "day"),
        ("Jerry", "Tom and Jerry", "Tom"),
        ("fish and chips", "Fish and chips and vinegar", "vinegar"),
        ("Hamlet", "It went with Horatio", "Horatio"),
        ("Paris", "mine was the Eiffel Tower", "the Eiffel Tower"),
    ],
)
def test_a_half_can_be_anything_if_the_wording_is_plain(item, said, partner):
    assert Naming(item, {"Tom": "Tom"}, typed=False).find(said).partner == partner


@pytest.mark.parametrize(
    "line", ["pass", "skip", "undo", "score", "I have a pair", "Ann's pepper", "who has the pepper"]
)
def test_a_move_or_a_command_is_never_a_couple(line):
    table = played(*MATCH, line)
    assert named(table) == []
    assert table.prompt[0] == "holder" or "Ann's pepper" not in line
    assert len(table.of("say")) > len(played(*MATCH).of("say")) or table.prompt[0] == "holder"


def test_a_rare_half_counts_alone_only_if_it_is_typed():
    assert Naming("Hamlet", {}, typed=True).find("Horatio!").partner == "Horatio"
    assert Naming("Hamlet", {}, typed=False).find("Horatio!") is None


def test_an_ask_in_the_same_breath_is_taken_too():
    table = played(*MATCH, f"Salt and pepper! {SECOND_ASK}")
    assert (named(table), table.prompt[0]) == ([("salt", "pepper")], "holder")


@pytest.mark.parametrize(
    "lines",
    [
        [ASK, "Ellie has it", "no, it goes with pepper"],
        [ASK, "Ellie has it", "no", "salt and pepper"],
        [ASK, "Ellie has it, no match, mine was pepper"],
        ["I have a pair, bread and butter", "no"],
        [*MATCH, SECOND_ASK, "salt and pepper"],
        [*MATCH, "I pass", "salt and pepper"],
    ],
)
def test_nothing_is_recorded_without_a_match_or_after_its_moment(lines):
    assert named(played(*lines)) == []


def test_a_wrong_name_can_be_put_right_and_binds_nobody():
    table = played(*MATCH, "salt and paper", "no, pepper", "Who has Cy's pepper?")
    assert table.cards_of("Ann").pile == ("salt and pepper",)
    assert table.prompt[0] == "holder"


def test_one_undo_takes_back_the_match_with_its_couple():
    table = played(*MATCH, "salt and pepper", "undo", *FINISH)
    assert "I've taken back Ann's turn" in table.said
    assert (table.scores["Ann"], finale(table)) == (0, [])


def test_the_couple_outlasts_a_late_answer_to_the_next_ask():
    table = played(*MATCH, "salt and pepper", SECOND_ASK, "nobody", "Cy has it", "yes", "saucer", *FINISH)
    assert finale(table) == [("Ann", "salt", "pepper"), ("Bob", "cup", "saucer")]


def test_the_finale_has_the_couples_of_a_resumed_game():
    played(*MATCH, "salt and pepper")

    def script(table):
        assert table.cards_of("Ann").pile == ("salt and pepper",)
        yield from (SECOND_ASK, "Cy has it", "yes", *FINISH)

    table = play("resume", script)
    assert finale(table) == [("Ann", "salt", "pepper")]
    assert "Tonight's couple: salt and pepper." in table.said
    assert "salt and pepper (Ann)" in on_the_terminal(table)


def test_a_rounds_last_couple_is_no_answer_to_another_round_and_lasts_into_a_dealt_one():
    def script(table):
        yield from ("ready", "Who has Bob's cup", "Cy has it", "yes", "Who has Cy's bat", "Ann has it", "yes")
        yield from ("Who has Ann's salt", "Bob has it", "yes", "Yes, salt and pepper")
        assert (table.reply, table.prompt[0]) == ("", "yesno")
        yield from ("yes", "game master, you deal", "ready", *FINISH)

    assert finale(play("couples --players Ann,Bob,Cy", script)) == [("Cy", "salt", "pepper")]


@pytest.mark.parametrize("said", ["Pepper, of course.", "Yes, pepper."])
def test_a_bare_couple_begun_before_the_offer_of_another_round_is_no_yes(recognizer, said):
    def speak_into_the_offer(table):
        if table.events[-1]["text"] == "Another round?":
            table.simulation.speak(said, after=table.context.channel.quiet_at - table.now - 0.3)

    def script(table):
        table.hooks["say"] = lambda: speak_into_the_offer(table)
        table.type("ready")
        for card, holder in (("Bob's cup", "Cy"), ("Cy's bat", "Ann"), ("Ann's salt", "Bob")):
            for line in (f"Who has {card}", f"{holder} has it", "yes"):
                yield 0.1
                table.type(line)
        yield 3
        assert "pepper" in table.of("heard")[-1]["text"].lower()
        assert table.board.scene.prompt.question == "Another round?"

    play("couples --players Ann,Bob,Cy", script, recognizer=recognizer, device=SimulatedDevice())


def test_a_couple_is_only_text_on_the_terminal():
    table = played(*MATCH, "salt and [red]pep\x1b[2Jper")
    assert "red]pepper" in on_the_terminal(table)
