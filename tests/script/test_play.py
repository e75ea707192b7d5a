"""script/play in a scratch checkout."""

import json
import os
import shutil

import pytest
import system_packages

from tests import systems
from tests.script.machine import PYTHON, Machine, executable

pytestmark = systems.linux("its package managers")

# What pip prints for an index that is out of reach, and for one with no wheel.
NO_WHEEL = "ERROR: No matching distribution found for onnxruntime<2,>=1.20"
NO_NETWORK = (
    "WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after connection broken "
    f"by 'NewConnectionError('Failed to establish a new connection: [Errno 111] Connection refused')'\n{NO_WHEEL}"
)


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
    assert machine.play("--voice", "natural")[1] == []
    (machine.checkout / "constraints.txt").write_text("rich==15.0.0\n")
    assert len(machine.play()[1]) == 1


def test_with_no_network_a_first_run_stops_but_an_update_does_not(machine):
    machine.pip(NO_NETWORK)
    done, _ = machine.play()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check the internet connection" in done.stderr
    machine.pip()
    machine.play()
    machine.pip(NO_NETWORK)
    (machine.checkout / "constraints.txt").write_text("rich==15.0.0\n")
    assert machine.play()[0].returncode == 7


@pytest.mark.parametrize(
    ("errors", "cause"),
    [
        (NO_WHEEL, "no fitting release"),
        (NO_NETWORK.replace("total=0", "total=4"), "no fitting release"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages due to an OSError: [WinError 5] Access is denied", "other copy"),
        (f"[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed\n{NO_NETWORK}", "certificate was refused"),
        ("error: subprocess-exited-with-error", "pip's message above"),
    ],
)
def test_the_internet_is_not_blamed_for_another_failure(machine, errors, cause):
    machine.pip(errors)
    done, _ = machine.play()
    assert errors in done.stderr and cause in done.stderr.splitlines()[-1]
    assert "internet" not in done.stderr


def test_the_game_and_its_children_need_no_pth_file(machine):
    """Python takes a hidden one for none at all."""
    machine.pip(link=False)
    for folder, name in (("win32", "_win32sysloader"), ("win32/lib", "pywintypes")):
        (machine.packages / folder).mkdir()
        (machine.packages / folder / f"{name}.py").touch()
    (machine.checkout / "host/__init__.py").write_text("import _win32sysloader, pywintypes")
    assert machine.play()[0].returncode == 7


def test_the_environments_own_commands_find_the_checkout_in_any_locale(machine):
    machine.play()
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert machine.run(machine.venv / "bin/python", "-P", "-m", "host.cli", **narrow).returncode == 7


def test_a_missing_python_is_named(machine):
    shutil.rmtree(machine.venv)
    (machine.tools / "python3").unlink()
    done, _ = machine.play()
    assert done.returncode == 1
    assert "no Python that it can use" in done.stderr and "Install Python 3.13" in done.stderr


@pytest.mark.parametrize("minor", [9, 15])
def test_an_unsupported_python_is_named_before_anything_is_installed(machine, minor):
    shutil.rmtree(machine.venv)
    (machine.tools / "espeak-ng").unlink()
    for tool in ("apt-get", "sudo"):
        machine.recorder(machine.tools / tool)
    machine.python(machine.tools / "python3", minor)
    done, calls = machine.play()
    assert (done.returncode, calls, machine.venv.exists()) == (1, [], False)
    assert f"needs Python 3.11 to 3.14, and this is 3.{minor}.\nInstall Python 3.13" in done.stderr


@pytest.mark.parametrize(
    "place",
    [
        "tools/python3.14",
        "opt/homebrew/bin/python3.12",
        "Library/Frameworks/Python.framework/Versions/3.11/bin/python3.11",
        ".local/bin/python3.13",
    ],
)
def test_a_supported_python_is_preferred_wherever_it_is(machine, place):
    for path in (machine.tools / "python3", machine.venv / "bin/python"):
        machine.python(path, 15)
    executable(machine.folder / place, 'echo "$0 ${1##*/} $2"')
    assert machine.play()[0].stdout == f"{machine.folder / place} bootstrap.py play\n"


def test_a_macs_own_python_is_never_run(machine):
    """Without Xcode's tools it opens a dialog."""
    shutil.rmtree(machine.venv)
    for name in ("python3", "xcode-select"):
        machine.recorder(machine.tools / name)
    done, calls = machine.play()
    assert (done.returncode, calls) == (1, [])
    assert "comes with a Mac is too old" in done.stderr


def _lose_python(machine):
    (machine.venv / "bin/python").unlink()
    (machine.venv / "bin/python").symlink_to(machine.folder / "uninstalled")


HARMS = {
    "none": lambda machine: None,
    "unsupported": lambda machine: machine.python(machine.venv / "bin/python", 15),
    "vanished": _lose_python,
    "vanished on Windows": lambda machine: executable(machine.venv / "bin/python", "exit 103"),
    "upgraded": lambda machine: machine.packages.parent.rename(machine.venv / "lib/python3.10"),
    "moved": lambda machine: (machine.venv / "set-up/place").write_text("elsewhere"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_an_environment_is_made_again_only_if_it_is_of_no_use(machine, harm):
    (installed := machine.venv / "set-up/play").touch()
    HARMS[harm](machine)
    program = "import bootstrap, venv; venv.EnvBuilder._setup_pip = print; bootstrap.make_environment()"
    assert machine.run(PYTHON, "-c", program, PYTHONPATH=str(machine.checkout / "script")).returncode == 0
    assert installed.exists() == (harm == "none")
    assert machine.run(machine.venv / "bin/python", machine.checkout / "script/supported.py").returncode == 0


def test_packages_are_named_where_the_manager_is_unknown(machine):
    (machine.tools / "espeak-ng").unlink()
    done, _ = machine.play()
    assert "espeak-ng. Install them with your system's package manager" in done.stderr
    assert done.returncode == 7


@pytest.fixture
def provide(machine, monkeypatch):
    """Asks for espeak-ng on a machine that has apt-get and sudo."""

    def provide(user, answer):
        (machine.tools / "espeak-ng").unlink()
        for tool in ("apt-get", "sudo"):
            machine.recorder(machine.tools / tool)
        monkeypatch.setenv("PATH", str(machine.tools))
        monkeypatch.setattr(os, "geteuid", lambda: user)
        monkeypatch.setattr(system_packages, "_ask", lambda _: answer)
        settled = system_packages.provide([need for need in system_packages.FOR_PLAY if need.title == "espeak-ng"])
        return settled, [(call.split()[0], call.split()[-1]) for call in machine.calls][-1:]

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
