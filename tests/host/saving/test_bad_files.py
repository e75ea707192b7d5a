"""A journal or settings that are lost, changed or of the wrong type: the host plays on, or says what is wrong."""

import json
import shutil
from itertools import cycle

import pytest

from host.errors import Failure
from host.games.registry import RULES
from host.saving import journal
from host.saving.folder import home_folder
from host.saving.journal import Unreadable
from host.saving.settings import Settings
from tests.host.saving.test_saved_games import FIXTURES, MEMORY, journal_file, look, two_turns
from tests.host.table import play

LOSSES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "changed": lambda path: path.write_bytes(path.read_bytes().replace(b"Ann", b"Amy")),
    "replaced": lambda path: path.write_bytes(b"x" * 10**5),
    "folder removed": lambda path: shutil.rmtree(path.parent),
    "home removed": lambda path: shutil.rmtree(home_folder()),
}
OF_EACH_TYPE = (None, True, 7, 1.5, "x", ["x"], {"x": None})


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_lost_journal_is_written_again_whole(lose):
    def script(table):
        yield "game master, give Cy 7 points"
        lose(journal_file())
        yield from two_turns(table)

    assert play(MEMORY, script).said.count("written it again") == 1
    resumed = play("resume", look)
    assert resumed.scores == {"Ann": 4, "Bob": 13, "Cy": 16}
    assert "damaged" not in resumed.said


def test_a_journal_lost_after_the_last_move_is_written_before_the_host_says_saved():
    def script(table):
        yield from two_turns(table)
        journal_file().unlink()

    assert "written it again. The game is saved." in play(MEMORY, script).reply
    assert play("resume", look).scores == {"Ann": 4, "Bob": 13, "Cy": 9}


def test_a_journal_that_cannot_be_written_again_is_not_called_saved():
    def script(table):
        yield from two_turns(table)
        shutil.rmtree(games := journal_file().parent)
        games.touch()

    reply = play(MEMORY, script).reply
    assert "a file where a folder should be" in reply and "could not save" in reply and "is saved" not in reply


def places_in(value, place=()):
    """Of a list's items, only the first."""
    yield place
    for key in value if isinstance(value, dict) else range(min(1, len(value))) if isinstance(value, list) else ():
        yield from places_in(value[key], (*place, key))


def mistyped(content, place):
    """Copies of the content, with the value in that place changed to each other type."""
    for other in OF_EACH_TYPE:
        holder = whole = {(): json.loads(json.dumps(content))}
        *way, last = ((), *place)
        for key in way:
            holder = holder[key]
        if type(other) is not type(holder[last]):
            holder[last] = other
            yield whole[()]


def mistyped_journals(fixture):
    """Each with the number and place of what was changed. Of lines with the same shape, only the first is."""
    entries, seen = [json.loads(line) for line in fixture.read_bytes().splitlines()], set()
    for number, entry in enumerate(entries):
        for place in places_in(entry):
            if (shape := (entry.get("move"), place)) not in seen:
                seen.add(shape)
                for changed in mistyped(entry, place):
                    lines = [*entries[:number], changed]
                    yield number, place, "".join(f"{json.dumps(line)}\n" for line in lines)


def play_on(table):
    """Reaches every option: a turn, the end of the round, and the next deal."""
    answers = {"bid": "20", "recall": "I give up", "ready": "ready", "yesno": "yes", "pass": "any card"}
    for _, ask in zip(range(8), cycle(["I pass", "end the round"])):
        yield answers.get(table.prompt[0], ask)
    yield from ("game master, how long do we get", "game master, undo", "game master, undo")


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-2/*.jsonl")), ids=lambda path: path.stem)
def test_a_wrong_type_anywhere_in_a_journal_is_named_or_does_no_harm(fixture):
    path = home_folder() / "games" / "000001-game.jsonl"
    path.parent.mkdir(parents=True)
    harmless = {}
    for number, place, content in mistyped_journals(fixture):
        path.write_text(content)
        try:
            if not journal.load(path, RULES).lost_lines:
                harmless[number, place] = content
        except Unreadable as unreadable:
            assert str(path) in str(unreadable)
        except Failure as failure:
            assert place == ("format",) and "newer" in str(failure)
    for content in harmless.values():
        shutil.rmtree(home_folder() / "evenings", ignore_errors=True)
        path.write_text(content)
        play("resume", play_on)


def test_the_wrong_value_is_named():
    play(MEMORY, look)
    journal_file().write_text(journal_file().read_text().replace('"recall": 60', '"recall": "60"'))
    with pytest.raises(Failure, match=r'its "recall" is .*Start a new game'):
        play("resume", look)


def test_a_wrong_type_anywhere_in_the_settings_is_named_and_the_rest_are_kept():
    good = Settings.load(FIXTURES / "format-1")
    good.path, good.set_ups = home_folder() / "settings.json", {"couples": {"cards": "dealt"}}
    good.save()
    content = json.loads(good.path.read_text())
    for place in places_in(content):
        for changed in mistyped(content, place):
            if not place and isinstance(changed, dict):
                continue  # Settings of an older release lack names too.
            good.path.write_text(text := json.dumps(changed))
            if place == ("format",) and changed["format"] == 7:
                continue
            settings = Settings.load(home_folder())
            assert "settings.json is damaged" in settings.trouble, changed
            assert good.path.with_suffix(".damaged").read_text() == text
            if place and place[0] != "format":
                assert place[0].replace("_", " ") in settings.trouble
                assert getattr(settings, place[0]) == getattr(Settings(good.path), place[0])
                setattr(settings, place[0], getattr(good, place[0]))
                assert settings == good


def test_settings_are_missed_only_where_games_have_been_played():
    assert not Settings.load(home_folder()).trouble
    play(MEMORY, look)
    (home_folder() / "settings.json").unlink()
    settings = Settings.load(home_folder())
    assert "settings.json is missing" in settings.trouble
    settings.save()
    assert "trouble" not in (home_folder() / "settings.json").read_text()


def test_settings_that_cannot_be_opened_are_named():
    (home_folder() / "settings.json").mkdir(parents=True)
    assert "a folder where a file should be. Move away" in Settings.load(home_folder()).trouble
