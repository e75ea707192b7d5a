import io
import subprocess
import sys
from unittest import mock

import pytest
from playwright.sync_api import expect
from rich.console import Console

from bench.process import ROOT
from host.game_folders import FOLDERS
from host.games.registry import GAMES, RULES, register
from host.terminal.picture import Frame, draw
from tests import systems
from tests.host.pseudo_terminal import in_a_terminal
from tests.host.table import play
from tests.host.web.devices import LAPTOP
from tests.host.web.guests import sent_by_phone
from tests.toy_game.dialogue import SticksDialogue

COMMAND = (sys.executable, "-m", "tests.toy_game")


@pytest.fixture
def registered():
    with mock.patch.dict(GAMES), mock.patch.dict(RULES), mock.patch.dict(FOLDERS):
        register(SticksDialogue)
        yield


def on_the_terminal(table):
    console = Console(file=io.StringIO(), width=80, height=24)
    console.print(draw(Frame(table.board.scene), 80, 24))
    return console.file.getvalue()


def test_it_is_chosen_and_played_by_voice_and_shows_on_the_terminal_and_the_table_screen(registered, recognizer, visit):
    def shows(table, screen, left, taken):
        assert f"Heap: {'/' * left} " in on_the_terminal(table) and f"took {taken}" in on_the_terminal(table)
        expect(screen["#heap .stick"]).to_have_count(left)
        expect(screen["#heap .stick"].first).to_be_visible()  # it has a size only by the game's own style
        screen.shows(f"took {taken}", "#players")

    def script(table):
        screen = visit(table.of("screen")[-1]["url"], LAPTOP)
        assert " or Sticks?" in table.reply
        yield from ("Let's play sticks.", "Yes, please.")
        assert "Whoever takes the last one wins" in table.reply
        yield "No, thank you."
        shows(table, screen, left=6, taken=0)
        yield "I'll take two sticks."
        shows(table, screen, left=4, taken=2)
        yield "Game master, how many sticks are left?"
        assert "4 sticks left" in table.reply
        yield from ("I'll take one stick.", "Give me three sticks.", "No, thank you.")
        screen.shows("Alice wins!")
        yield "No, thank you."

    table = play("--players Alice,Robert --sticks 6 --screen --port 0", script, recognizer=recognizer, most_retries=2)
    assert [event["count"] for event in table.of("sticks_taken")] == [2, 1, 3]
    assert table.of("game_over")[0]["scores"] == {"Alice": 1, "Robert": 0}


def test_a_phone_shows_it_and_takes_a_turn(registered, visit):
    def script(table):
        phone = visit(table.of("phones")[-1]["url"]).sit("Ann")
        expect(phone["#answer"]).to_have_attribute("placeholder", "How many sticks?")
        phone.tap("3")
        yield sent_by_phone(table)
        expect(phone["#heap .stick"]).to_have_count(4)

    play("sticks --players Ann,Bob --phones --address 127.0.0.1 --port 0", script)


def test_undo_goes_back_over_the_end_of_a_round(registered):
    def script(table):
        yield "3"
        assert table.scores["Ann"] == 1
        yield "undo"
        assert (table.scores["Ann"], table.prompt) == (0, ("take", "Ann"))

    play("sticks --players Ann,Bob --sticks 3 --rounds 2", script)


@systems.terminal
def test_the_real_command_draws_it_saves_it_and_resumes_it():
    with in_a_terminal([*COMMAND, "sticks", "--players", "Ann,Bob", "--typed"]) as terminal:
        terminal.read_until(b"Heap: /////// ")
        terminal.type(b"two\nthree\nundo\none\n")
        terminal.read_until(b"Heap: //// ")
    resumed = subprocess.run([*COMMAND, "resume", "--typed"], input=b"3\n1\nno\n", capture_output=True, cwd=ROOT)
    assert (resumed.returncode, resumed.stderr) == (0, b"")
    assert b"the winner is Bob" in resumed.stdout
