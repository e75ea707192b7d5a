"""A Windows laptop made of Wine, in a work folder: Python, the Visual C++ runtime, wheels and a clone."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path, PureWindowsPath

from models import piper, store

ROOT = Path(__file__).resolve().parents[2]
PYTHON_VERSION = "3.11"
"""Later ones call WMI and CopyFile2, which Wine 8 lacks."""
USER = "Zoë Łuk"
"""The first of these accented letters is in the Western code page, and the second is not."""

_MODELS = ("whisper-base.en", "whisper-small.en", piper.folder(piper.DEFAULT_VOICE).name)
_BUILD_TOOLS = ("editables", "setuptools", "wheel")  # for the editable install, and for a package that has no wheel
_MICROSOFTS_OWN = "ucrtbase,vcruntime140,vcruntime140_1=n,b;msvcp140,msvcp140_1=n"
_SWITCHED_OFF = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe,winealsa.drv="
"""They would go online, wait for ever after a crash, add menus, or open the real microphone."""
_RANDOM_BYTES_SOURCE = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""


class Laptop:
    def __init__(self, work: Path) -> None:
        self.work = work
        self.drive = work / "prefix" / "drive_c"
        self.system = self.drive / "windows" / "system32"
        self.user = self.drive / "users" / USER
        self.clone = self.user / "My games é李" / "unplug play"
        self.data = self.user / "AppData" / "Local"
        self.home = self.data / "unplug-play"
        self.models = self.data / "unplug-play-models"
        self.scratch = self.user / "Soirée 李"
        """For one check's files."""
        self.python = self.drive / "Python"
        self._wheels = self.drive / "wheels"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(work),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEPATH": f"{self.path(self.python)};{self.path(self.python / 'Library' / 'bin')}",
            "WINEDLLOVERRIDES": f"{_MICROSOFTS_OWN};{_SWITCHED_OFF}",
            "PULSE_SERVER": f"unix:{work / 'no sound'}",
            "KMP_AFFINITY": "disabled",  # Intel's OpenMP asks Wine about processors in a way that it cannot answer
            "HF_ENDPOINT": "file:///no-hub",  # a model that is missing must fail its check, not be fetched
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.path(self._wheels),
        }

    def path(self, path: Path) -> str:
        """As Windows names it."""
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def play(self, *arguments: str) -> list[str]:
        """The README's command, to be run in the clone."""
        return ["wine", "cmd", "/c", r"script\play.cmd", *arguments]

    def set_up(self) -> None:
        """Repeats nothing that an earlier run finished."""
        self.work.mkdir(parents=True, exist_ok=True)
        self._once("wine", "", self._make_prefix)
        self._once("python", PYTHON_VERSION, self._install_python)
        self._check_out()
        wanted = b"".join((self.clone / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
        self._once("wheels", hashlib.sha256(wanted).hexdigest(), self._fetch_wheels)
        self._once("models", "", self._copy_models)

    def switch_on(self) -> None:
        """With no saved games or settings, and an empty `scratch`."""
        for folder in (self.home, self.scratch):
            shutil.rmtree(folder, ignore_errors=True)
        self.scratch.mkdir()
        # Wine's services would otherwise start with the first program, and hold its pipes open.
        for command in (["wineserver", "--persistent"], ["wine", "cmd", "/c", "exit"]):
            subprocess.run(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    def run(self, *arguments: str, lines: str = "", **variables: str) -> tuple[int, str, str]:
        """`play.cmd`'s exit status, output and complaints."""
        command, env = self.play(*arguments), self.env | variables
        done = subprocess.run(command, cwd=self.clone, env=env, input=lines.encode(), capture_output=True, check=False)
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")

    def write(self, name: str, text: str, encoding: str = "utf-8") -> str:
        """A file in `scratch`. Returns its path on Windows."""
        (self.scratch / name).write_text(text, encoding=encoding, newline="\r\n")
        return self.path(self.scratch / name)

    def switch_off(self) -> None:
        """Kills every program on this laptop, and none of any other Wine prefix."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.env, check=False)

    def _once(self, step: str, edition: str, make: Callable[[], None]) -> None:
        note = self.work / f"{step}.done"
        if not note.exists() or note.read_text() != edition:
            print(f"Setting up: {step}", file=sys.stderr, flush=True)
            make()
            note.write_text(edition)

    def _make_prefix(self) -> None:
        _run("wine", "winecfg", "-v", "win10", env=self.env)
        self.switch_off()
        # Wine 8 lacks this library, which everything written in Rust needs.
        library = self.system / "bcryptprimitives.dll"
        _run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, "-xc", "-", "-ladvapi32", text=_RANDOM_BYTES_SOURCE)

    def _install_python(self) -> None:
        shutil.rmtree(self.python, ignore_errors=True)
        source = ("--override-channels", "--channel", "conda-forge", "--platform", "win-64")
        _run("micromamba", "create", "--yes", "--prefix", self.python, *source, f"python={PYTHON_VERSION}")
        # The Python of python.org has no C++ runtime of its own, so this one's goes where the redistributable puts it.
        for library in list(self.python.rglob("msvcp140*.dll")):
            (self.system / library.name).unlink(missing_ok=True)
            shutil.copy(library, self.system)
            library.unlink()

    def _check_out(self) -> None:
        """A fresh clone, with the line endings that Git gives on Windows. Only `.venv` is carried over."""
        kept = self.work / "venv"
        if (self.clone / ".venv").exists():
            shutil.rmtree(kept, ignore_errors=True)
            (self.clone / ".venv").rename(kept)
        shutil.rmtree(self.clone, ignore_errors=True)
        _run("git", "clone", "--config", "core.autocrlf=true", ROOT, self.clone)
        if kept.exists():
            kept.rename(self.clone / ".venv")

    def _fetch_wheels(self) -> None:
        project = self.clone / "pyproject.toml"
        builders = tomllib.loads(project.read_text(encoding="utf-8"))["build-system"]["requires"]
        pins, version = self.work / "pins.txt", ("--python-version", PYTHON_VERSION)
        pins.unlink(missing_ok=True)
        _run(
            *(
                sys.executable,
                "-m",
                "uv",
                "pip",
                "--directory",
                self.clone,
                "compile",
                project,
                "-",
                "--output-file",
                pins,
                *version,
            ),
            *("--constraint", "constraints.txt", "--python-platform", "x86_64-pc-windows-msvc"),
            text="\n".join([*builders, *_BUILD_TOOLS]),
        )
        _run(
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--prefer-binary", "--requirement", pins),
            *("--platform", "win_amd64", *version, "--dest", self._wheels),
        )

    def _copy_models(self) -> None:
        for name in _MODELS:
            if not (store.root() / name).exists():
                sys.exit(f"{store.root()} lacks {name}. Fetch it with: unplug models --voice natural")
            shutil.copytree(store.root() / name, self.models / name, dirs_exist_ok=True)


def _run(*command: str | Path, env: Mapping[str, str] | None = None, text: str = "") -> None:
    done = subprocess.run(command, env=env, input=text, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
