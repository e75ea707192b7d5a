from contextlib import closing

import pytest

from host.channels.inbox import Message
from host.games.memory.word_bank import word_bank
from host.saving.settings import Settings
from tests import systems
from tests.host.table import play
from tests.models.conftest import server as server
from tests.voice.synthesis.test_speaker import eventually
from voice.synthesis.speaker import Speaker
from voice.synthesis.voices import Voices

pytestmark = systems.espeak_as_host


@pytest.fixture
def aloud(recognizer, tmp_path):
    def aloud(arguments, script):
        with closing(Voices(Speaker(patience=120), tmp_path / "voice", list, patience=120)) as voices:
            return play(arguments, script, recognizer=recognizer, speaker=voices)

    return aloud


def test_the_better_voice_is_offered_once_and_brings_the_whole_bank(aloud, unplug_home):
    def script(table):
        assert "natural voice" in table.said
        yield "Yes please."
        assert table.context.channel.voices.is_natural
        yield from map(Message, ("just me, Ann", "yes", "no", "no"))
        assert table.prompt == ("bid", "Ann")

    aloud("memory", script)
    assert Settings.load(unplug_home).voice == "natural"
    [journal] = unplug_home.rglob("*.jsonl")
    assert all(f'"{word}"' in journal.read_text() for word in word_bank(clear_voice=True)[-5:])


def test_an_offer_that_was_turned_down_is_not_made_again(aloud):
    assert "change your voice" in aloud("memory", lambda table: iter([Message("nah")])).said
    assert "voice" not in aloud("memory", lambda table: iter([])).said


def test_a_script_is_asked_nothing_new_and_may_change_the_voice_both_ways(aloud, unplug_home):
    def script(table):
        voices = table.context.channel.voices
        assert table.prompt == ("bid", "Ann") and voices.is_robotic
        yield "Game master, change your voice."
        assert voices.is_natural and table.prompt == ("bid", "Ann")
        yield Message("game master, switch back to the first voice")
        assert voices.is_robotic

    aloud("memory --players Ann,Bob", script)
    assert Settings.load(unplug_home).voice == ""
    [journal] = unplug_home.rglob("*.jsonl")
    assert f'"{word_bank(clear_voice=True)[-1]}"' not in journal.read_text()


def test_a_voice_that_cannot_be_fetched_is_explained_and_the_game_goes_on(aloud, server, monkeypatch, tmp_path):
    monkeypatch.setenv("UNPLUG_MODELS", str(tmp_path / "models"))

    def script(table):
        voices = table.context.channel.voices
        yield Message("game master, change your voice")
        assert "fetching" in table.reply
        eventually(lambda: voices.keep_up() or not voices.is_fetching)
        yield 1
        assert "couldn't fetch" in table.said and "check the internet" in table.said
        yield Message("2")
        assert len(table.words) == 2

    aloud("memory --players Ann,Bob --distraction 0", script)


def test_with_no_sound_there_is_no_other_voice():
    table = play("memory --players Ann,Bob", lambda table: iter(["game master, change your voice"]))
    assert "no other voice" in table.said
