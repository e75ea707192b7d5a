"""The real wakepy, told that it is on a Mac, with a stand-in for macOS's own `caffeinate`."""

import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")

PRELUDE = """
import os, platform, sys, time, psutil
platform.system = lambda: "Darwin"
from host.display import awake
from host.display.board import Board, Caption, Prompt

def until_held(wanted):
    for _ in range(3000):
        held = [child for child in psutil.Process().children() if "-d" in child.cmdline()]
        if len(held) == wanted:
            return held
        time.sleep(0.01)
    sys.exit(f"never {wanted}")

board = Board()
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "caffeinate").write_text('#!/bin/sh\nshift\n"$@"\nexit\n')
    (tmp_path / "caffeinate").chmod(0o755)

    def run(program, path=f"{tmp_path}{os.pathsep}{os.environ['PATH']}"):
        command = [sys.executable, "-c", PRELUDE + textwrap.dedent(program)]
        done = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")

    return run


def test_the_display_is_held_in_play_and_let_go_on_a_long_pause_and_at_the_end(run):
    run("""
    with awake.kept_awake(board):
        [first] = until_held(1)
        board.update(paused=True)
        board.update(paused=False)
        assert until_held(1) == [first]
        awake.LONG_PAUSE = 0.05
        board.update(paused=True)
        until_held(0)
        awake.LONG_PAUSE = 300
        board.caption(Caption("table", "Who wants tea?"))
        time.sleep(0.2)
        assert not psutil.Process().children()
        board.update(paused=False)
        until_held(1)
        awake.LONG_STILLNESS = 0.05
        board.update(prompt=Prompt(1, "ready", None, ""))
        until_held(0)
        awake.LONG_STILLNESS = 1800
        board.update(prompt=Prompt(2, "ready", None, ""))
        until_held(1)
    until_held(0)
    """)


def test_a_system_that_cannot_be_asked_plays_on_in_silence(run):
    program = """
    with awake.kept_awake(board):
        while "wakepy.modes.keep" not in sys.modules:
            time.sleep(0.01)
        time.sleep(0.2)
    """
    run(program, path="")
