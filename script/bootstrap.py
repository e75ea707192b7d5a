"""`bootstrap.py play|test [ARGS]`: sets up whatever is missing, and then plays or tests. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pip_failure
import supported
import system_packages
from system_packages import report, run_aside

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = BIN / ("python.exe" if sys.platform == "win32" else "python")
PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/python*/site-packages"
NOTES = VENV / "set-up"
"""A file for each finished step, so that a second run repeats none."""

CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
PYTEST = ("pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder")  # tests/conftest.py sets the order
FETCH_MODELS = "import tests.needs; tests.needs.fetch()"


def play(arguments: list[str]) -> int:
    make_environment()
    declined = NOTES / "system-packages-declined"
    if not system_packages.provide(system_packages.FOR_PLAY, only_name=declined.exists()):
        declined.touch()
    install("play", [str(ROOT)])
    show_python_the_checkout()
    return hand_over([str(PYTHON), "-P", "-m", "host.cli", *arguments])


def test(arguments: list[str]) -> int:
    make_environment()
    system_packages.provide(system_packages.FOR_TESTS)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    install("test", [str(ROOT), *project["dependency-groups"]["dev"]])
    show_python_the_checkout()
    os.chdir(ROOT)
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if not run_aside([PYTHON, "-c", FETCH_MODELS]):
        return 1
    if sys.platform != "linux":  # where Chromium is no system package, the page tests use Playwright's own
        run_aside([PYTHON, "-m", "playwright", "install", "chromium"])
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # two workers with threads of their own only get in each other's way
    failed = []
    for tool, *options in (*CHECKS, [*PYTEST, *arguments]):
        report(f"== {' '.join([tool, *options])}")
        if subprocess.run([BIN / tool, *options], check=False).returncode:
            failed.append(" ".join([tool, *options[:1]]) if tool == "ruff" else tool)
    report(f"Failed: {', '.join(failed)}." if failed else "Every check passed.")
    return 1 if failed else 0


def make_environment() -> None:
    """An environment does not survive a move of the checkout, or a change in the Python that made it."""
    place = NOTES / "place"
    fit = _python_runs(supported.__file__)
    if fit and _noted(place) == str(ROOT) and _python_runs("-c", "import pip"):  # an upgraded Python finds no packages
        return
    system_packages.provide(system_packages.FOR_VENV)
    report(f"Making a Python environment in {VENV}")
    try:
        venv.create(VENV, clear=place.exists() or not fit, with_pip=True, symlinks=sys.platform != "win32")
        NOTES.mkdir(exist_ok=True)
        place.write_text(str(ROOT), encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}. Check that the folder can be written to, and that Python has venv.")


def install(purpose: str, requirements: list[str]) -> None:
    """The first requirement is the checkout itself."""
    pins = ROOT / "constraints.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + pins.read_bytes()).hexdigest()
    installed = _noted(NOTES / purpose)
    if installed == wanted:
        return
    report("Installing Python packages. This takes a minute or two, and happens once.")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--prefer-binary"]
    quiet = [] if sys.stderr.isatty() else ["--quiet"]
    trouble = _run_pip([*pip, *quiet, "--constraint", str(pins), "--editable", *requirements])
    _make_the_link_relative()
    if trouble is None:
        for name in {purpose, "play"}:
            (NOTES / name).write_text(wanted, encoding="utf-8")
    elif installed and purpose != "test":
        report(f"The packages could not be brought up to date. {trouble}\nCarrying on with those that are installed.")
    else:
        sys.exit(f"The Python packages could not be installed. {trouble}")


def show_python_the_checkout() -> None:
    """For every process from here on. Python skips a hidden .pth file, and iCloud hides all that is under .venv."""
    folders = [ROOT, *VENV.glob(f"{PACKAGES}/win32"), *VENV.glob(f"{PACKAGES}/win32/lib")]  # as pywin32.pth has them
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*map(str, folders), os.environ.get("PYTHONPATH")]))


def hand_over(command: list[str]) -> int:
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the game too, which decides what it means
    return subprocess.run(command, check=False).returncode


def _python_runs(*arguments: str) -> bool:
    try:
        done = subprocess.run([PYTHON, "-I", *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode == 0


def _run_pip(command: list[str]) -> str | None:
    """Returns the trouble, if there was any."""
    errors = []
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            report(line.rstrip())
            errors.append(line)
    return pip_failure.explain("".join(errors)) if pip.returncode else None


def _make_the_link_relative() -> None:
    """Python 3.11 reads a .pth file in the locale's encoding, and a name such as Łukasz can stop it from starting."""
    for link in VENV.glob(f"{PACKAGES}/*unplug_play.pth"):
        link.unlink()  # Windows will not write over a hidden file
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def _noted(note: Path) -> str | None:
    return note.read_text(encoding="utf-8") if note.exists() else None


if __name__ == "__main__":
    try:
        sys.exit({"play": play, "test": test}[sys.argv[1]](sys.argv[2:]))
    except KeyboardInterrupt:
        sys.exit(130)
