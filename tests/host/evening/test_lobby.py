import contextlib
import json

import pytest

from host.errors import BadInput
from host.lines import Lines
from host.players.names import split_names
from host.players.roster import Roster
from host.saving.settings import Settings
from tests.host.table import play
from voice.audio import duration
from voice.synthesis.speaker import Speaker

FIVE = "Tom, Sarah, Grandma, Ellie and Jack"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, Bob and Cy.", ["Ann", "Bob", "Cy"]),
        ("ann bob cy", ["Ann", "Bob", "Cy"]),
        ("Ann Bob and Uncle Ray", ["Ann", "Bob", "Uncle Ray"]),
        ("Zoë, O'Brien, Mary Jane", ["Zoë", "O'Brien", "Mary Jane"]),
        ("Will and Mary Jane", ["Will", "Mary Jane"]),
        ("Um, my name is Siobhan.", ["Siobhan"]),
        ("Mary Jane", ["Mary Jane"]),
        ("Ann. Bob. Dr. Nguyen.", ["Ann", "Bob", "Dr Nguyen"]),
        ("Can you pass the crisps, Bob?", []),
    ],
)
def test_names_as_people_give_them(text, names):
    assert split_names(text, spoken=True) == names


def test_names_one_at_a_time_with_two_that_sound_alike():
    def script(table):
        yield from ("Ann", "Anne")
        assert "sound too alike" in table.reply
        yield from ("Bob", "that's everyone")
        assert "I have Ann and Bob" in table.reply
        yield "add Cy"
        assert "I have Ann, Bob and Cy" in table.reply
        yield "no"
        yield from ("Dee, Ed", "yes", "couples")
        assert "Couples needs 3" in table.reply
        yield from ("add Flo", "couples")
        assert "rules?" in table.reply

    assert play("", script).context.roster.names == ("Dee", "Ed", "Flo")


def test_rules_and_a_practice_turn_are_offered_and_score_nothing():
    def script(table):
        yield from ("memory", "yes")
        assert "bid squared" in table.reply
        yield "yes"
        yield " ".join(table.words)
        yield "no"
        assert table.prompt == ("bid", "Ann")
        assert [seat.score for seat in table.board.scene.seats] == [0, 0]

    assert "All three!" in play("--players Ann,Bob", script).said


def answers(arguments, *lines):
    return play(arguments, lambda table: iter(lines))


def seated_after(*lines):
    return ", ".join(answers("", *lines).context.roster.names)


def finish(table):
    yield from ("game master, end the game", "yes")
    assert "another game?" in table.reply


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        (["Tom", "Ellie", "no, it's Allie", "oh um it's me Gran"], "Tom, Allie, Gran"),
        ([FIVE, "no", "You forgot Grandpa, after Grandma"], "Tom, Sarah, Grandma, Grandpa, Ellie, Jack"),
        ([FIVE, "no", "Ellie", "A L L I E"], "Tom, Sarah, Grandma, Allie, Jack"),
        ([FIVE, "no", "that's everyone", "yes"], "Tom, Sarah, Grandma, Ellie, Jack"),
        ([FIVE, "it's Ellie, not Ellie", "P-R-I-Y-A"], "Tom, Sarah, Grandma, Priya, Jack"),
        ([FIVE, "No, it's Bartholomew", "Sarah"], "Tom, Bartholomew, Grandma, Ellie, Jack"),
        ([FIVE, "No, it's Bartholomew", "nobody"], "Tom, Sarah, Grandma, Ellie, Jack, Bartholomew"),
        ([FIVE, "game master, remove Jack and add Lucy"], "Tom, Sarah, Grandma, Ellie, Lucy"),
        ([FIVE, "Yes, thanks Alexa"], "Tom, Sarah, Grandma, Ellie, Jack"),
        ([FIVE, "start again", "Ann", "Bob"], "Ann, Bob"),
        ([FIVE, "yes", "Oh, it's Allie, not Ellie", "Grandma's not playing"], "Tom, Sarah, Allie, Jack"),
        ([FIVE, "yes", "add Lucy after Tom", "Lucy loves playing cards"], "Tom, Lucy, Sarah, Grandma, Ellie, Jack"),
        ([FIVE, "yes", "remove jack add lucy"], "Tom, Sarah, Grandma, Ellie, Lucy"),
        ([FIVE, "yes", "Don't remove Jack."], "Tom, Sarah, Grandma, Ellie, Jack"),
        ([FIVE, "yes", "game master, add a player", "Lucy"], "Tom, Sarah, Grandma, Ellie, Jack, Lucy"),
        ([FIVE, "no", "never mind", "Lucy too"], "Tom, Sarah, Grandma, Ellie, Jack, Lucy"),
        ([FIVE, "no", "You left out Ben and Lucy."], "Tom, Sarah, Grandma, Ellie, Jack, Ben, Lucy"),
        (["Ann, Bob and Game Master"], "Ann, Bob"),
        (["Ann, Anne and Bob", "call her Nancy"], "Ann, Nancy, Bob"),
        (["Ann, Anne and Bob", "call the first one Nancy"], "Nancy, Anne, Bob"),
        (["Tom, Sarah, Tom and Bob", "Big Tom"], "Tom, Sarah, Big Tom, Bob"),
        (["Ann and Bob", "Bob's not playing", "Cy"], "Ann, Cy"),
    ],
)
def test_a_table_is_mended_without_losing_the_rest(lines, seated):
    assert seated_after(*lines) == seated


def test_a_mend_among_names_given_one_by_one_does_not_end_them():
    assert answers("", "Tom", "Ellie", "no, it's Allie").prompt[0] == "names"


def test_a_table_that_keeps_correcting_is_told_once_to_go_by_seats():
    mends = ("It's Allie, not Ellie", "It's Callie, not Allie", "It's Kelly, not Callie")
    assert "by its seat" not in answers("", FIVE, *mends[:2]).said
    table = answers("", FIVE, *mends, "the fourth one is K E E L Y", "drop the last one")
    assert table.said.count("by its seat") == 1
    assert table.context.roster.names == ("Tom", "Sarah", "Grandma", "Keely")


@pytest.mark.parametrize("name", [["Game Master"], ["gamemaster"], ["The Game-Master"], ["Gary", "Game Master"]])
def test_nobody_may_be_called_game_master(name):
    with pytest.raises(BadInput, match=f"{name[-1]} is what you call me"):
        Roster().add(*name)


def test_a_full_table_is_refused_once():
    table = answers("", "Ann, Bob, Cy, Dee, Ed, Flo, Gus, Hal, Ivy, Joe, Kim, Lou, Max, Ned")
    assert (table.said.count("The table is full"), table.prompt[0]) == (1, "yesno")


def test_a_list_that_a_pause_breaks_in_two_ends_up_whole(recognizer):
    def script(table):
        table.simulation.speak("Michael, Jessica, David.")
        table.simulation.speak("Robert and Susan.", after=1.5)
        yield 12
        assert table.reply.count("I have") == 2
        assert "I have Michael, Jessica, David, Robert and Susan." in table.reply

    assert play("", script, recognizer=recognizer).finished


def test_a_new_table_of_five_bids_within_five_answers_and_a_minute(recognizer):
    def script(table):
        yield from ("Michael, Robert, Jessica, Alice and David.", "Yes, that's right.", "Let's play memory.")
        yield from ("No, thank you.", "I'll try three.")

    table = play("--distraction 0", script, recognizer=recognizer)
    assert len(table.context.roster.names) == 5
    assert table.of("bid_taken")[0]["at"] < 60


def test_a_returning_table_needs_two_answers_and_keeps_its_way_of_playing():
    def first_evening(table):
        yield from ("Ann, Bob and Cy", "yes", "couples", "no")
        assert "paper" in table.reply
        yield from ("no", "no", "we're ready")
        yield from finish(table)

    play("", first_evening)
    table = answers("", "yes", "couples")
    assert "Same table as last time: Ann, Bob and Cy?" in table.said
    assert "The cards are dealt" in table.reply
    assert answers("", "no", "yes", "memory").prompt == ("bid", "Ann")


def test_a_newcomer_to_the_last_table_is_offered_the_rules():
    answers("memory --players Ann,Bob", "game master, end the game", "yes")
    assert "the rules?" in answers("", "yes, and Lucy too", "yes", "memory").reply
    assert "Who's playing?" in answers("", "no").reply


def test_a_second_game_does_not_ask_about_the_rules_again():
    def script(table):
        yield from ("Ann, Bob and Cy", "yes", "you choose", "no")
        yield from finish(table)
        yield from ("yes", "memory")
        assert table.prompt == ("bid", "Ann")
        yield from finish(table)
        yield from ("yes", "surprise us", "yes")
        assert table.prompt[0] == "ready"

    assert play("", script).said.count("Would you like the rules?") == 1


def test_an_unfinished_game_is_offered_until_it_is_turned_down():
    answers("memory --players Ann,Bob", "game master, give Bob 3 points")
    assert answers("", "yes").scores == {"Ann": 0, "Bob": 3}
    assert answers("--players Cy,Dee").prompt[0] == "game"
    assert "Same table" in answers("", "no").reply
    assert "carry on" not in answers("").said
    assert answers("resume").scores == {"Ann": 0, "Bob": 3}


@pytest.mark.parametrize("content", ["", "{", '{"format": 99}\n', "[1]\n"])
def test_a_damaged_save_does_not_stop_a_new_evening(unplug_home, content):
    (unplug_home / "games").mkdir()
    (unplug_home / "games" / "000001-memory.jsonl").write_text(content)
    assert answers("").prompt[0] == "names"


def test_damaged_set_ups_are_forgotten(unplug_home):
    (unplug_home / "settings.json").write_text(json.dumps({"format": 1, "set_ups": {"couples": 3}, "pace": 0.8}))
    settings = Settings.load(unplug_home)
    assert (settings.set_ups, settings.pace) == ({}, 0.8)


def test_practice_can_be_asked_for_before_a_game_and_in_one():
    def script(table):
        yield from ("game master, let's practise", "memory", "no")
        for _ in range(2):
            yield " ".join(table.words)
            assert "All three!" in table.reply and table.prompt == ("bid", "Ann")
            yield "game master, a practice turn"

    assert not play("--players Ann,Bob", script).of("verdict")


def test_a_house_rule_in_the_lobby_counts_for_the_game():
    table = answers("--players Ann,Bob", "game master, three rounds", "memory", "no")
    assert table.board.scene.rounds == 3


@pytest.mark.parametrize("game", ["memory", "couples"])
def test_the_rules_take_under_45_seconds(game):
    with contextlib.closing(Speaker()) as speaker:
        sentences = Lines()(f"{game}.rules").split(". ")
        assert sum(duration(speaker.render(sentence)) + 0.25 for sentence in sentences) < 45


@pytest.mark.parametrize(
    ("answer", "players", "reply"),
    [
        ("let's play couples", 3, "Couples"),
        ("add Jo", 4, "Jo"),
        ("nah we're done", 3, "Thanks for playing"),
    ],
)
def test_naming_a_game_or_a_newcomer_is_a_yes_to_another_game(answer, players, reply):
    def script(table):
        yield from ("memory", "no", "no")
        yield from finish(table)
        yield answer
        assert reply in table.reply and "Which game" not in table.reply.partition(reply)[0]

    table = play("--players Ann,Bob,Cy", script)
    assert reply in table.said.partition("another game?")[2] and len(table.context.roster.names) == players
