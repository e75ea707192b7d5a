"""Whole games from synthesised speech, through the real recogniser."""

import json

import soundfile

from host.cli import run
from tests.host.decks import dealt_game, winning_ask
from tests.host.speech import recall
from tests.host.table import play


def test_memory_on_the_built_in_words_from_the_lobby_to_the_winner(english_recognizer):
    def script(table):
        yield from ("Michael and Robert.", "Yes, that's right.", "Let's play memory.")
        yield "No, thank you."  # the rules
        yield "I'll try three."
        yield from recall(table, table.words)
        yield "Game master, what's the score?"
        assert "Michael 9, Robert 0" in table.reply
        yield "Give me four words."
        yield from recall(table, table.words[1:])
        yield "I give up."
        assert f"{table.words[0]}." in table.reply
        yield from ("No, thank you.", "No, thank you.")

    table = play("--rounds 1 --distraction 2 --seed 1", script, recognizer=english_recognizer, most_retries=2)
    assert table.of("game_over")[0]["scores"] == {"Michael": 9, "Robert": -16}


def test_dealt_couples(english_recognizer, tmp_path):
    def script(table):
        yield "We are ready."
        yield "Does anyone have Robert's umbrella?"
        assert "Strike one" in table.reply
        while table.prompt[0] == "ask":
            yield winning_ask(table)
        yield "No, thank you."

    table = play(dealt_game(tmp_path, players=3), script, recognizer=english_recognizer, most_retries=1)
    assert table.of("game_over")[0]["scores"] == {"Alice": 0, "Robert": 4, "Dianne": 2}


def test_paper_couples(english_recognizer):
    def script(table):
        yield "We are ready."
        yield from ("Does anyone have Robert's umbrella?", "I have it.", "Dianne has it.", "Yes, it's a match.")
        yield from ("Who has Alice's hammer?", 16)
        assert table.prompt == ("ask", "Dianne")
        yield from ("Has anybody got Alice's pepper?", "Robert has it.", "Yes, it's a match.")
        yield from ("Does anyone have Dianne's rabbit?", "Robert has it.", "Yes, it's a match.")
        yield "No, thank you."

    table = play("couples --players Alice,Robert,Dianne", script, recognizer=english_recognizer, most_retries=1)
    assert [strike["player"] for strike in table.of("struck")] == ["Robert"]
    assert table.of("game_over")[0]["scores"] == {"Alice": 4, "Robert": 0, "Dianne": 2}


def test_the_demo_plays_both_games_with_no_sound_card(tmp_path, capsys, unplug_home):
    assert run(["demo", "--json", "--save", str(tmp_path / "demo.wav")]) == 0
    kinds = [json.loads(line)["type"] for line in capsys.readouterr().out.splitlines()]
    assert (kinds.count("game_over"), kinds.count("verdict"), kinds.count("matched")) == (2, 3, 3)
    assert kinds.count("words") == 1 and kinds.count("slip_read") >= 6
    assert soundfile.info(tmp_path / "demo.wav").duration > 60
    assert not list(unplug_home.iterdir())
