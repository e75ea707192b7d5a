"""An evening comes back at any moment, and a file that cannot be read is named."""

import json
import random
import shutil
from pathlib import Path

import pytest

from bench.crashed_evenings import Party
from host.errors import Failure
from host.saving.folder import home_folder, journals, latest_evening
from tests import systems
from tests.host.table import play

WRITING = "memory --players Ann,Bob --write"


def answers(arguments, *lines):
    return play(arguments, lambda table: iter(lines))


def killed(arguments, *lines):
    """As `answers`, but the host gets no chance to say goodbye."""

    def script(table):
        yield from lines
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(arguments, script)


def question(table):
    prompt = table.board.scene.prompt
    return prompt.question or prompt.hint


def guests(table):
    """Two games from a bare `unplug`. They go by what is in front of them, so they can begin at any moment."""
    while True:
        (expect, player), asked, scene = table.prompt, question(table), table.board.scene
        waiting, names = table.context.form.waiting_for, table.context.roster.names
        if expect == "names":
            yield ("Ann", "Bob", "Cy", "that's everyone")[len(names)]
        elif expect == "game":
            yield "couples" if scene.title == "Unplug Play" and played(table) else "memory"
        elif "Cy" in waiting:
            yield "Cy"
            yield "quokka" if table.context.form.assignment.columns == 1 else "quokka, burrow"
            yield ""
        elif expect == "bid":
            yield "20" if player == "Ann" else "game master, end the game"
        elif expect == "recall":
            yield ", ".join(table.words) if len(table.words) > 3 else "I give up"
        elif expect == "ask":
            yield "game master, end the game"
        elif expect == "yesno":
            yield "no" if "paper" in asked or ("another game" in asked and len(played(table)) == 2) else "yes"
        else:
            yield "we're ready"


def played(table):
    return json.loads(latest_evening(table.context.home).read_text().splitlines()[1])["progress"]["played"]


def until_goodbye(script):
    def patient(table):
        table.may_stop_early = True
        return script(table)

    return patient


def saved_games():
    """Each game's opening and deals. A list that was broken off is drawn again, so turns may differ."""
    games = [list(map(json.loads, path.read_text().splitlines())) for path in journals(home_folder())]
    return [
        (game[0]["rules"], game[0]["setup"], [each for each in game if each.get("move") == "Deal"]) for game in games
    ]


def test_an_evening_cut_off_at_any_line_goes_on_to_the_same_games(tmp_path, monkeypatch):
    def photographed(table):
        def copy_the_disk():
            if (disk := {path: path.read_bytes() for path in home_folder().rglob("*.json*")}) != last:
                last.update(disk)
                cuts.append((shutil.copytree(home_folder(), tmp_path / str(len(cuts))), set(answered)))

        table.hooks["say"] = copy_the_disk
        for line in guests(table):
            if table.prompt[0] == "yesno" and table.board.scene.status == "lobby":
                answered.add(question(table))
            yield line

    def noting_questions(table):
        for line in guests(table):
            asked.add(question(table))
            yield line

    cuts, last, answered = [], {}, set()
    play("--seed 5 --distraction 0 --rounds 7", until_goodbye(photographed))
    whole = saved_games()
    assert [(rules, setup["rounds"]) for rules, setup, deals in whole] == [("Memory", 7), ("DealtCouples", 7)]
    assert all("quokka" in json.dumps(game) for game in whole)
    assert len(cuts) > 20 and len(answered) > 4
    for home, answered_before in cuts[:-1]:
        monkeypatch.setenv("UNPLUG_HOME", str(home))
        asked = set()
        play("resume", until_goodbye(noting_questions))
        assert saved_games() == whole
        assert not asked & answered_before


@systems.kill_9
def test_nothing_that_a_phone_was_told_is_lost_to_kill_9(tmp_path):
    party = Party(tmp_path, random.Random(1))
    party.hold(4)
    assert party.kills["writing"] > 0


def test_damaged_settings_are_named_once():
    answers("memory --players Ann,Bob")
    (home_folder() / "settings.json").write_text('{"last_table": {"Ann": 3}}')
    assert answers("resume").said.count("settings.json") == 1
    assert "settings.json" not in answers("resume").said


def test_house_rules_and_colours_come_back_with_the_lobby():
    killed("", "Ann, Bob, Cy and Dee", "yes", "game master, three rounds", "remove Bob", "yes")
    table = answers("resume", "memory", "no")
    assert table.board.scene.rounds == 3
    assert {name: table.context.roster.colours[name] for name in table.context.roster.names} == {
        "Ann": 0,
        "Cy": 2,
        "Dee": 3,
    }


def test_a_house_rule_of_one_game_holds_in_the_next_after_a_resume():
    killed("--players Ann,Bob", "memory", "no", "game master, no distraction")
    table = answers("resume", "game master, end the game", "yes", "yes", "memory", "1")
    assert table.prompt == ("recall", "Ann") and not table.of("distraction")


def test_the_finale_comes_back_with_another_game():
    killed("--players Ann,Bob", "memory", "no", "game master, give Bob 3 points", "game master, end the game", "yes")
    table = answers("resume")
    assert (table.board.scene.status, table.board.scene.winners) == ("over", ("Bob",))
    assert "another game" in table.said
    assert table.context.settings.wins == {"bob": 1}


def test_a_game_that_was_named_on_the_command_line_still_ends_the_evening():
    killed("memory --players Ann,Bob")
    assert "another game" not in answers("resume", "game master, end the game", "yes").said
    with pytest.raises(Failure, match="no unfinished game"):
        answers("resume")


def test_a_changed_game_keeps_its_finale_until_the_next_is_chosen():
    def script(table):
        yield from ("game master, give Bob 3 points", "game master, change game", "yes")
        assert table.prompt[0] == "game"
        assert (table.board.scene.status, table.board.scene.winners) == ("over", ("Bob",))
        yield "add Cy"
        assert (table.board.scene.status, table.board.scene.winners) == ("lobby", ())

    play("memory --players Ann,Bob", script)


def test_a_change_of_game_outlasts_a_crash_in_the_finale():
    def die():
        raise KeyboardInterrupt

    def script(table):
        yield "game master, change game"
        table.hooks["say"] = die
        yield "yes"

    with pytest.raises(KeyboardInterrupt):
        play("memory --players Ann,Bob", script)
    assert answers("resume").prompt[0] == "game"


PAPER = "couples --players Ann,Bob,Cy"
ASKED = ("we're ready", "Does anyone have Bob's ball?", "Cy has it")
DISPUTED = ("memory --players Ann,Bob --distraction 0", "2", "I give up", "game master, I said it")


def test_an_extra_round_is_not_offered_twice_unless_something_is_undone():
    killed(PAPER, "we're ready", "game master, end the round", "yes", "game master, give Bob a point", "yes")
    assert answers("resume").prompt == ("ready", None)
    assert answers("resume", "game master, undo").prompt == ("yesno", None)


@pytest.mark.parametrize(
    ("before", "reminded"),
    [
        ((PAPER, *ASKED), True),
        ((PAPER, *ASKED, "no"), False),
        ((PAPER, *ASKED, "game master, undo"), False),
        (DISPUTED, True),
        ((*DISPUTED, "no"), False),
    ],
)
def test_a_move_that_was_half_made_is_named_once(before, reminded):
    killed(*before)
    assert ("in the middle of" in answers("resume").said) == reminded
    assert "in the middle of" not in answers("resume").said


def test_a_quit_in_the_writing_keeps_it_and_the_next_launch_offers_it():
    table = answers(WRITING, "Ann", "quokka", "", "game master, quit", "yes")
    assert "unplug resume" in table.reply
    assert "quokka" in saved_words_after("memory", "yes", "we're ready")


def saved_words_after(arguments, *lines):
    answers(arguments, *lines)
    return saved_games()[-1][1]["own_words"]


def test_writing_outlasts_another_evening():
    killed(WRITING, "Ann", "quokka", "")
    answers("memory --players Cy,Dee", "game master, end the game", "yes")
    assert "quokka" in saved_words_after("resume", "we're ready")


def test_a_lobby_comes_before_an_older_game_unless_it_was_left_on_purpose():
    answers("memory --players Ann,Bob")
    killed("--players Cy,Dee")
    assert answers("resume", "game master, quit", "yes").context.roster.names == ("Cy", "Dee")
    assert answers("resume").prompt == ("bid", "Ann")


@pytest.mark.parametrize("harm", [lambda path: path.write_text("{"), Path.unlink], ids=["damaged", "missing"])
class TestHarmedFiles:
    def test_the_newest_game_is_named_before_an_older_one_opens(self, harm):
        answers("memory --players Ann,Bob")
        answers("memory --players Cy,Dee")
        harm(newest := journals(home_folder())[-1])
        table = answers("resume")
        assert table.said.index(newest.name) < table.said.index("Welcome back to Memory, Ann and Bob")

    def test_a_game_outlasts_its_evening(self, harm):
        answers("memory --players Ann,Bob", "game master, give Bob 3 points")
        harm(latest_evening(home_folder()))
        table = answers("resume")
        assert table.said.count("latest.json") == 1 and table.scores == {"Ann": 0, "Bob": 3}
        assert "latest.json" not in answers("resume").said

    def test_writing_outlasts_its_game(self, harm):
        answers(WRITING, "Ann", "quokka", "", "we're ready")
        harm(lost := journals(home_folder())[-1])
        assert lost.name in answers("resume").said
        assert "quokka" in json.loads(journals(home_folder())[-1].read_text().splitlines()[0])["setup"]["own_words"]

    def test_a_lost_lobby_is_named_by_resume_and_by_the_next_launch(self, harm):
        killed("--players Ann,Bob")
        harm(latest_evening(home_folder()))
        with pytest.raises(Failure, match=r"latest\.json"):
            answers("resume")
        assert "latest.json" in answers("").said

    def test_the_seats_of_phones_are_named(self, harm):
        answers("memory --players Ann,Bob --phones --port 0 --address 127.0.0.1")
        harm(home_folder() / "phones.json")
        assert "phones.json" in answers("resume --port 0").said


def test_one_changed_letter_is_damage_and_the_file_is_kept():
    killed(WRITING, "Ann", "quokka", "")
    path = latest_evening(home_folder())
    path.write_text(changed := path.read_text().replace("quokka", "quokkb"))
    assert "damaged" in answers("").said
    assert path.with_suffix(".damaged").read_text() == changed


def test_an_evening_deleted_under_the_host_is_written_again():
    def script(table):
        yield from ("Ann", "quokka", "")
        shutil.rmtree(latest_evening(home_folder()).parent)
        yield "game master, repeat"

    play(WRITING, script)
    assert "quokka" in saved_words_after("resume", "we're ready")


def test_writing_that_cannot_be_saved_is_not_called_saved():
    latest_evening(home_folder()).parent.write_text("a file where the folder should be")
    table = answers(WRITING, "Ann", "quokka", "")
    assert table.said.count("I can't save this evening") == 1
    assert "could not save" in table.reply
    with pytest.raises(Failure, match="a file where a folder"):
        answers("resume")


@systems.file_modes
def test_only_the_owner_can_read_the_writing():
    killed(WRITING, "Ann", "quokka", "")
    assert latest_evening(home_folder()).stat().st_mode & 0o777 == 0o600


def test_a_word_file_is_found_from_another_folder_and_its_loss_does_not_end_the_evening(tmp_path, monkeypatch):
    (words := tmp_path / "words.txt").write_text("quokka\nburrow\n")
    monkeypatch.chdir(tmp_path)
    killed("--players Ann,Bob --words words.txt")
    monkeypatch.chdir(home_folder())
    assert "quokka" in saved_words_after("resume", "memory", "no")
    words.unlink()
    table = answers("resume", "game master, end the game", "yes", "yes", "memory", "yes", "no")
    assert table.said.count("try that file again") == 2 and "words.txt" in table.said
    assert table.prompt == ("bid", "Ann")


def test_players_come_and_go_while_memory_is_written_for():
    lines = "game master, add Cy", "yes", "game master, remove Ann", "yes", "game master, remove Bob", "yes"
    table = answers(WRITING, "Ann", "quokka", "", *lines, "game master, add Dee", "yes", "we're ready")
    assert table.context.roster.names == ("Cy", "Dee") and table.prompt == ("bid", "Cy")
    assert "quokka" in saved_games()[-1][1]["own_words"]
