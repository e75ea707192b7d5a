import io
import json
import os
import signal
import subprocess

import pytest

from bench.process import COMMAND, ROOT, Unplug
from host.cli import run
from host.display.outputs import PlainLines
from host.errors import Failure
from tests import systems
from tests.host.decks import dealt_game
from tests.host.pseudo_terminal import in_a_terminal

MEMORY = ["memory", "--players", "Ann,Bob", "--typed", "--distraction", "0"]


def unplug(arguments, lines=b"", **environment):
    return subprocess.run(
        [*COMMAND, *arguments], input=lines, capture_output=True, cwd=ROOT, env=os.environ | environment
    )


def test_a_program_can_play_memory_through_json_lines():
    with Unplug([*MEMORY, "--rounds", "1"]) as game:
        for player, bid in (("Ann", "I'll try three"), ("Bob", "4")):
            assert game.until("listening") == {"type": "listening", "expect": "bid", "player": player}
            game.type(bid)
            for word in game.until("words")["words"]:
                assert game.until("listening") == {"type": "listening", "expect": "recall", "player": player}
                game.type(word)
        assert game.until("scores")["scores"] == {"Ann": 9, "Bob": 16}
        assert game.until("listening")["expect"] == "yesno"
        game.type("no")
        assert game.until("game_over")["scores"] == {"Ann": 9, "Bob": 16}
        assert game.process.wait() == 0


def test_a_piped_script_is_not_eaten_by_the_distraction_and_its_end_saves():
    arguments = [*MEMORY[:-1], "0.3", "--json"]
    result = unplug(arguments, b"\xef\xbb\xbf2\r\ncaf\xe9\r\nI give up")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr) == (0, b"")
    assert [event["expect"] for event in events if event["type"] == "listening"] == ["bid", "recall", "recall", "bid"]
    assert b"Ann -4" in unplug(["resume", "--typed"]).stdout


def test_escape_codes_stay_out_of_plain_lines_on_any_encoding():
    arguments = ["couples", "--players", "Zoë,\x1b[31mBob,[bold]Cy", "--typed"]
    result = unplug(arguments, b"ready\nwho has Bob's \x1b]0;x\x07ball\nnobody\n", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Bob's ball" in result.stdout and b"[bold]Cy" in result.stdout
    assert b"\x1b" not in result.stdout


def test_a_hand_never_enters_a_pipe(tmp_path):
    result = unplug([*dealt_game(tmp_path).split(), "--typed"], b"show Alice's hand\n")
    assert b"no private screen" in result.stdout
    assert b"salt" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ("couples --players Ann,Bob", 2, "at least 3"),
        ("memory --players Ann,Bob --easy Mia", 2, "Mia must be among"),
        ("couples --players Ann,Bob", 2, "at least 3"),
        ("memory --players Ann,Anne", 2, "sound too alike"),
        ("memory --players Ann,🙂", 2, "cannot be said"),
        ("memory --players Ann,Bob,Cy,Dee,Ed,Flo,Gus,Hal,Ivy,Jo,Kit,Lou,Max", 2, "12 players"),
        ("memory --players Ann,Bob --words missing.txt", 2, "missing.txt"),
        ("--words missing.txt", 2, "missing.txt"),
        ("couples --couples missing.csv", 2, "missing.csv"),
        ("memory --recall nan", 2, "from 0.1 to 600"),
        ("memory --rounds 0", 2, "from 1 to 100"),
        ("demo --save nowhere/demo.wav", 2, "--save"),
        ("resume", 1, "no unfinished game"),
    ],
)
def test_bad_usage_is_refused_before_anything_starts(arguments, status, complaint, capsys):
    assert run(arguments.split()) == status
    output = capsys.readouterr()
    assert complaint in output.err
    assert not output.out


def test_help_has_examples_and_version_works(capsys):
    assert (run(["--help"]), run(["--version"])) == (0, 0)
    assert "unplug memory --players Ann,Bob,Cy" in capsys.readouterr().out


def test_a_second_copy_is_turned_away():
    with Unplug(MEMORY) as first:
        first.until("listening")
        second = unplug(["resume", "--typed"])
    assert second.returncode == 1
    assert b"already running" in second.stderr


@systems.linux("hiding the sound card from ALSA")
def test_with_no_microphone_it_points_to_the_demo_and_carries_on_typed(tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    nowhere = {"ALSA_CONFIG_PATH": f"{tmp_path}/alsa.conf", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    result = unplug(["memory", "--players", "Ann,Bob", "--distraction", "0"], b"1\nI give up\n", **nowhere)
    assert result.returncode == 0
    assert b"unplug demo" in result.stdout and b"Ann -1" in result.stdout


@systems.terminal
def test_the_full_screen_takes_keys_and_ctrl_c_restores_the_terminal():
    with in_a_terminal([*COMMAND, "couples", "--players", "Ann,Bob,[red]Cy", "--typed"]) as terminal:
        terminal.read_until(b"[red]Cy")
        terminal.type(b"reax\x7fdy\n")
        terminal.read_until(b"Ann starts")
        assert terminal.modes() != terminal.modes_at_first
        terminal.process.send_signal(signal.SIGINT)
        terminal.read_until(b"\x1b[?1049l")
        assert terminal.process.wait() == 130
        assert terminal.modes() == terminal.modes_at_first
    assert b"Traceback" not in terminal.shown


@systems.linux("/dev/full")
@pytest.mark.parametrize(
    ("arguments", "redirection", "status", "complaint"),
    [
        (MEMORY, ">&-", 1, "Standard output is closed"),
        (MEMORY, ">/dev/full", 1, "Standard output cannot be written: No space left"),
        (MEMORY, "<&-", 0, "Standard input is closed"),
        (["couples", "--players", "Ann"], "2>/dev/full <&-", 2, ""),
    ],
)
def test_a_closed_or_full_stream_is_named(arguments, redirection, status, complaint):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    result = subprocess.run(command, input="", capture_output=True, text=True, cwd=ROOT)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, bool(complaint))
    assert complaint in result.stderr


def test_a_reader_that_has_gone_away_is_named():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb", buffering=0) as pipe, pytest.raises(Failure, match="Standard output is closed"):
        PlainLines(io.TextIOWrapper(pipe, write_through=True)).emit("say", text="Hello")
