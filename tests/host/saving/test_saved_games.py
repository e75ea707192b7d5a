import errno
import json
import os
import random
import shutil
import stat
from pathlib import Path

import pytest

from bench.crashes import GAMES, crash_and_resume
from host.errors import Failure
from host.saving.folder import home_folder
from host.saving.journal import FORMAT
from host.saving.settings import Settings
from tests import systems
from tests.host.decks import dealt_game, winning_ask
from tests.host.table import play

FIXTURES = Path(__file__).parents[1] / "saved"
MEMORY = "memory --players Ann,Bob,Cy"


def journal_file():
    return max((home_folder() / "games").glob("*.jsonl"))


def look(table):
    yield from ()


def two_turns(table):
    for bid in "23":
        yield bid
        yield " ".join(table.words)


def test_a_turn_broken_off_is_replayed_with_new_words_at_no_cost():
    def broken(table):
        yield from two_turns(table)
        yield "10"

    heard = play(MEMORY, broken).words

    def resumed(table):
        assert table.scores == {"Ann": 4, "Bob": 13, "Cy": 9}
        assert table.prompt == ("bid", "Cy")
        yield "10"
        assert not set(table.words) & set(heard)

    play("resume", resumed)


def test_hands_come_back_the_same_through_an_undo(tmp_path):
    def script(table):
        yield "ready"
        yield winning_ask(table)
        yield from ("I pass", "undo")

    before, after = play(dealt_game(tmp_path), script), play("resume", look)
    assert after.prompt == ("ask", "Robert")
    assert after.board.scene.seats == before.board.scene.seats
    assert all(after.board.secrets(seat.name) == before.board.secrets(seat.name) for seat in after.board.scene.seats)


def test_a_move_is_on_disk_before_it_is_announced():
    def script(table):
        table.hooks["verdict"] = lambda: on_disk.append(journal_file().read_text().count('"Judge"'))
        yield from two_turns(table)

    on_disk = []
    play(MEMORY, script)
    assert on_disk == [1, 2]


@systems.file_modes
def test_only_the_owner_can_read_what_is_saved():
    play(MEMORY, look)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (journal_file(), home_folder() / "settings.json")} == {0o600}


@pytest.mark.parametrize("cut", [1, 9])
def test_a_torn_last_line_is_dropped_and_play_goes_on(cut):
    play(MEMORY, two_turns)
    journal_file().write_bytes(journal_file().read_bytes()[:-cut])

    def script(table):
        assert "cut off" in table.said
        assert table.scores == {"Ann": 4, "Bob": 4, "Cy": 0}
        yield "5"
        yield " ".join(table.words)

    play("resume", script)
    assert play("resume", look).scores == {"Ann": 4, "Bob": 29, "Cy": 25}


def test_a_full_disk_is_named_and_the_journal_catches_up(monkeypatch):
    def full(descriptor):
        os.write(descriptor, b'{"half a li')
        raise OSError(errno.ENOSPC, "No space left on device")

    def script(table):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            yield from two_turns(table)
        assert table.said.count("No space left on device") == 1
        yield "skip"
        assert "saved again" in table.reply

    before = play(MEMORY, script)
    assert play("resume", look).scores == before.scores


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(f'{{"format": {FORMAT + 1}}}\n', "newer"), ("", "damaged"), ("[1]\n", "damaged"), ("\0" * 99, "damaged")],
)
def test_a_journal_that_cannot_be_opened_is_left_alone(content, complaint):
    play(MEMORY, look)
    journal_file().write_text(content)
    with pytest.raises(Failure, match=complaint):
        play("resume", look)
    assert journal_file().read_text() == content


def test_a_finished_game_is_not_resumed():
    play(MEMORY, lambda table: iter(["game master, end the game", "yes"]))
    with pytest.raises(Failure, match="no unfinished game"):
        play("resume", look)


@pytest.mark.parametrize("content", ["", "[]", '{"pace": "slow", "wins": {"ann": "x"}, "last_table": 3}'])
def test_damaged_settings_fall_back_to_the_defaults(content):
    home_folder().mkdir(parents=True, exist_ok=True)
    (home_folder() / "settings.json").write_text(content)
    assert Settings.load(home_folder()) == Settings(home_folder() / "settings.json")


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("format-*/*.jsonl")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_games_saved_by_every_release_still_open(fixture):
    (home_folder() / "games").mkdir(parents=True)
    shutil.copy(fixture, home_folder() / "games" / f"000001-{fixture.name}")
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    table = play("resume", look)
    assert "cut off" not in table.said and "damaged" not in table.said
    assert table.scores == expected["scores"]
    assert list(table.prompt) == expected["prompt"]
    hands = {player: [card.item for card in table.cards_of(player).hand] for player in table.scores}
    assert hands == expected["hands"]


def test_settings_saved_by_the_first_release_still_open():
    settings = Settings.load(FIXTURES / "format-1")
    assert (settings.pace, settings.best_lists["zoë"]) == (0.87, 3)
    assert list(settings.last_table) == ["Alice", "Robert", "Dianne", "Michael"]


@pytest.mark.parametrize("arguments", GAMES, ids=lambda arguments: arguments[0])
@systems.kill_9
def test_nothing_announced_is_lost_to_kill_9(arguments, tmp_path):
    assert crash_and_resume(arguments, 3, random.Random(0), tmp_path) > 0


def test_a_game_of_format_1_that_is_played_on_keeps_its_old_undos_and_gets_mended_ones():
    (home_folder() / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "format-1" / "memory-undone.jsonl", home_folder() / "games" / "000001-memory.jsonl")
    old = journal_file().read_bytes()

    def script(table):
        assert table.scores == {"Ann": -4, "Bob": -4, "Cy": 0}
        yield from ("1", "game master, give Cy 2 points", "I give up", "game master, undo")

    def resumed(table):
        assert table.scores == {"Ann": -4, "Bob": -4, "Cy": 2}
        yield from ("game master, undo", "game master, undo")

    play("resume", script)
    play("resume", resumed)
    assert play("resume", look).scores == {"Ann": 0, "Bob": 0, "Cy": 0}
    assert journal_file().read_bytes().startswith(old)
