"""A scratch checkout on a scratch computer. Python and .venv are real; pip and the game only record their calls."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = os.path.realpath(sys.executable)
GAME = """
import json, os, subprocess, sys
subprocess.run([sys.executable, "-P", "-c", "import host"], check=True)
print(json.dumps([sys.argv[1:], os.getcwd(), sys.stdin.read()]))
sys.exit(7)
"""
PIP = """
import sys
from pathlib import Path
with open({calls!r}, "a", encoding="utf-8") as calls:
    print("pip", *sys.argv[1:], file=calls)
print("chatter", sys.stdin.read(), flush=True)
if {errors!r}:
    sys.exit({errors!r})
if {link!r}:  # as hatchling writes it
    (Path(__file__).parents[1] / "_editable_impl_unplug_play.pth").write_text(sys.argv[-1], encoding="utf-8")
"""


def executable(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)


class Machine:
    def __init__(self, folder):
        self.folder, self.checkout, self.tools = folder, folder / "Łukasz's checkout", folder / "tools"
        self.venv, self._calls = self.checkout / ".venv", folder / "calls"
        self._copy_the_checkout()
        venv.create(self.venv, symlinks=True)
        [self.packages] = self.venv.glob("lib/*/site-packages")
        for made in (self.tools, self.venv / "set-up", self.packages / "pip"):
            made.mkdir()
        (self.venv / "set-up/place").write_text(str(self.checkout), encoding="utf-8")
        for name in ("sh", "dirname", "readlink", "env", "cat"):
            (self.tools / name).symlink_to(shutil.which(name))
        (self.tools / "python3").symlink_to(PYTHON)
        self.recorder(self.tools / "espeak-ng")
        self.pip()

    def _copy_the_checkout(self):
        shutil.copytree(ROOT / "script", self.checkout / "script")
        for name in ("pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.checkout)
        (self.checkout / "host").mkdir()
        (self.checkout / "host/cli.py").write_text(GAME)
        finder = self.checkout / "script/bootstrap.sh"  # it must search this computer's folders, and not the real one's
        finder.write_text(re.sub(r" (?=/(opt|usr|Library)/)", f' "{self.folder}"', finder.read_text()))

    def recorder(self, path):
        """It chatters and reads stdin, as the real ones may."""
        executable(path, f'echo "{path.name} $*" >> "{self._calls}"\necho chatter\ncat > /dev/null')

    def pip(self, errors="", *, link=True):
        (self.packages / "pip/__main__.py").write_text(PIP.format(calls=str(self._calls), errors=errors, link=link))

    def python(self, path, minor):
        """One that gives this version to the script that it is asked to run."""
        run = f"import runpy, sys; sys.version_info = (3, {minor}); runpy.run_path(sys.argv[1], run_name='__main__')"
        executable(path, f'exec "{PYTHON}" -c "{run}" "$2"')

    @property
    def calls(self):
        return self._calls.read_text(encoding="utf-8").splitlines() if self._calls.exists() else []

    def run(self, *command, stdin="five\n", **variables):
        self._calls.unlink(missing_ok=True)
        environment = {"PATH": str(self.tools), "HOME": str(self.folder), **variables}
        return subprocess.run(command, cwd=self.folder, env=environment, input=stdin, text=True, capture_output=True)

    def play(self, *arguments):
        return self.run(self.checkout / "script/play", *arguments), self.calls
