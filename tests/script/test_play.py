"""script/play in a scratch checkout. Python is real; pip, the package manager and the game only record their calls."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses shell scripts and Linux's package managers")

ROOT = Path(__file__).parents[2]
GAME = "import json, os, sys; print(json.dumps([sys.argv[1:], os.getcwd(), sys.stdin.read()])); sys.exit(7)"


def executable(path, text):
    path.write_text(text)
    path.chmod(0o755)


class Machine:
    def __init__(self, folder):
        self.folder, self.checkout, self.tools = folder, folder / "my checkout", folder / "tools"
        shutil.copytree(ROOT / "script", self.checkout / "script")
        for name in ("pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.checkout)
        for made in (self.tools, self.checkout / ".venv/bin", self.checkout / ".venv/set-up"):
            made.mkdir(parents=True)
        (self.checkout / ".venv/set-up/place").write_text(str(self.checkout))
        for name in ("sh", "dirname", "readlink", "env", "cat"):
            (self.tools / name).symlink_to(shutil.which(name))
        (self.tools / "python3").symlink_to(os.path.realpath(sys.executable))
        self.recorder(self.tools / "espeak-ng")
        self.pip(status=0)
        executable(self.checkout / ".venv/bin/unplug", f"#!/bin/sh\nexec python3 -c '{GAME}' \"$@\"\n")

    def recorder(self, path, status=0, first=""):
        """It chatters and reads stdin, as the real ones may."""
        note = f'echo "{path.name} $*" >> "{self.folder}/calls"'
        executable(path, f"#!/bin/sh\n{first}\n{note}\necho chatter\ncat > /dev/null\nexit {status}\n")

    def pip(self, status):
        self.recorder(self.checkout / ".venv/bin/python", status, first='[ "$1" = -m ] || exit 1')

    def play(self, *arguments, stdin="five\n"):
        (self.folder / "calls").write_text("")
        command = [self.checkout / "script/play", *arguments]
        environment = {"PATH": str(self.tools)}
        done = subprocess.run(command, cwd=self.folder, env=environment, input=stdin, text=True, capture_output=True)
        return done, (self.folder / "calls").read_text().splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def test_set_up_leaves_the_arguments_folder_streams_and_status_to_the_game(machine):
    done, [pip] = machine.play("memory", "--words", "my words.txt")
    assert json.loads(done.stdout) == [["memory", "--words", "my words.txt"], str(machine.folder), "five\n"]
    assert done.returncode == 7
    assert "Installing Python packages" in done.stderr
    assert pip.endswith(f"constraints.txt --editable {machine.checkout}")


def test_a_second_run_installs_nothing_until_more_is_needed(machine):
    machine.play()
    assert machine.play()[1] == []
    assert machine.play("--voice", "natural")[1] == []
    (machine.checkout / "constraints.txt").write_text("rich==15.0.0\n")
    assert len(machine.play()[1]) == 1


def test_with_no_network_a_first_run_stops_but_an_update_does_not(machine):
    machine.pip(status=1)
    done, _ = machine.play()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check the internet connection" in done.stderr
    machine.pip(status=0)
    machine.play()
    machine.pip(status=1)
    (machine.checkout / "constraints.txt").write_text("rich==15.0.0\n")
    assert machine.play()[0].returncode == 7


def test_a_missing_python_is_named(machine):
    (machine.tools / "python3").unlink()
    done, _ = machine.play()
    assert done.returncode == 1
    assert "needs Python 3.11" in done.stderr


def test_packages_are_named_where_the_manager_is_unknown(machine):
    (machine.tools / "espeak-ng").unlink()
    done, _ = machine.play()
    assert "espeak-ng. Install them with your system's package manager" in done.stderr
    assert done.returncode == 7


@pytest.fixture
def provide(machine, monkeypatch):
    """Asks for espeak-ng on a machine that has apt-get and sudo."""
    monkeypatch.syspath_prepend(ROOT / "script")
    import system_packages

    def provide(user, answer):
        (machine.tools / "espeak-ng").unlink()
        for tool in ("apt-get", "sudo"):
            machine.recorder(machine.tools / tool)
        (machine.folder / "calls").touch()
        monkeypatch.setenv("PATH", str(machine.tools))
        monkeypatch.setattr(os, "geteuid", lambda: user)
        monkeypatch.setattr(system_packages, "_ask", lambda _: answer)
        settled = system_packages.provide([need for need in system_packages.FOR_PLAY if need.title == "espeak-ng"])
        return settled, [
            (call.split()[0], call.split()[-1]) for call in (machine.folder / "calls").read_text().splitlines()
        ][-1:]

    return provide


@pytest.mark.parametrize(
    ("user", "answer", "ask_again", "calls"),
    [
        (0, False, True, [("apt-get", "espeak-ng")]),
        (1000, True, True, [("sudo", "espeak-ng")]),
        (1000, False, False, []),
        (1000, None, True, []),
    ],
)
def test_root_installs_and_anyone_else_is_asked_first(provide, capfd, user, answer, ask_again, calls):
    assert provide(user, answer) == (ask_again, calls)
    out, err = capfd.readouterr()
    assert out == ""
    assert ("run as root: apt-get install espeak-ng" in err) == (not calls)


def test_no_pin_depends_on_the_kernels_version():
    """The pip of Python 3.13.0 crashes on such a marker, unless the kernel's name happens to be a plain version."""
    assert "platform_release" not in (ROOT / "constraints.txt").read_text()
