"""Shows that the pinned packages have wheels wherever supported.py says so, and that they lack some just beyond.

With --unpinned, the same for what a wheel or a git URL would install. Needs uv, and a few minutes the first time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.markers import Marker
from supported import MINOR_FOR_ALL, MINORS, Setup, complaint

ROOT = Path(__file__).resolve().parents[1]
SOURCE_ONLY = "srt"  # one file of plain Python that vosk imports: it is published with no wheel, and needs no compiler
AT_ONCE = 4


class Target(NamedTuple):
    title: str
    triple: str
    setup: Setup


def _mac(version: int, triple: str, processor: str) -> Target:
    return Target(f"macOS {version} {processor}", triple, Setup("darwin", processor, MINOR_FOR_ALL, (version + 9, 6)))


def _linux(title: str, triple: str, glibc: tuple[int, ...]) -> Target:
    processor = triple.partition("-")[0]
    return Target(f"Linux {processor} {title}", triple, Setup("linux", processor, MINOR_FOR_ALL, glibc))


SYSTEMS = (
    *(_mac(version, "aarch64-apple-darwin", "arm64") for version in (12, 13, 14)),
    *(_mac(version, "x86_64-apple-darwin", "x86_64") for version in (12, 13, 15)),
    Target("Windows x86-64", "x86_64-pc-windows-msvc", Setup("win32", "amd64", MINOR_FOR_ALL)),
    Target("Windows ARM64", "aarch64-pc-windows-msvc", Setup("win32", "arm64", MINOR_FOR_ALL)),
    Target("Windows 32-bit", "i686-pc-windows-msvc", Setup("win32", "x86", MINOR_FOR_ALL, build="32-bit")),
    _linux("glibc 2.28", "x86_64-manylinux_2_28", (2, 28)),
    _linux("glibc 2.28", "aarch64-manylinux_2_28", (2, 28)),
    _linux("glibc 2.17", "x86_64-manylinux_2_17", (2, 17)),
    _linux("musl", "x86_64-unknown-linux-musl", ()),
)


def targets() -> Iterator[Target]:
    """A supported system on each Python up to the first that is too new, and any other on one."""
    for system in SYSTEMS:
        for minor in range(MINORS[0], MINORS[-1] + 2):
            if minor == MINOR_FOR_ALL or not complaint(system.setup):
                yield system._replace(setup=system.setup._replace(minor=minor))


def applying(requirements: Iterable[str], setup: Setup) -> list[str]:
    """Those whose markers hold. uv knows no kernel for another platform, so it cannot be left to decide."""
    kernel = ".".join(map(str, setup.release))
    environment = {
        "sys_platform": setup.system,
        "platform_system": {"darwin": "Darwin", "linux": "Linux", "win32": "Windows"}[setup.system],
        "platform_machine": setup.processor.upper() if setup.system == "win32" else setup.processor,
        "platform_version": f"Darwin Kernel Version {kernel}.0: root:xnu" if setup.system == "darwin" else "",
        "python_version": f"3.{setup.minor}",
        "python_full_version": f"3.{setup.minor}.0",
    }
    parts = [line.partition(";") for line in requirements if not line.startswith("#")]
    return [name.strip() for name, _, marker in parts if not marker or Marker(marker).evaluate(environment)]


def dependencies() -> list[str]:
    return list(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"])


def pins() -> list[str]:
    return (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()


def check(target: Target, constraints: list[str]) -> bool:
    setup = target.setup
    command = [sys.executable, "-m", "uv", "pip", "compile", "wanted.in", "--constraint", "pins.txt", "--quiet"]
    command += ["--python-platform", target.triple, "--python-version", f"3.{setup.minor}"]
    command += ["--only-binary", ":all:", "--no-binary", SOURCE_ONLY]
    macos = {"MACOSX_DEPLOYMENT_TARGET": f"{setup.release[0] - 9}.0"} if setup.system == "darwin" else {}
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in (("wanted.in", dependencies()), ("pins.txt", constraints)):
            Path(folder, name).write_text("\n".join(applying(lines, setup)), encoding="utf-8")
        done = subprocess.run(command, cwd=folder, env=os.environ | macos, capture_output=True, text=True, check=False)
    refused = complaint(setup) is not None
    right = "No solution found" in done.stderr if refused else done.returncode == 0
    outcome = ("no wheels, and refused" if refused else "ok") if right else f"FAILED {done.stderr or 'has wheels'}"
    print(f"{target.title:26} Python 3.{setup.minor}  {outcome}", flush=True)
    return right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unpinned", action="store_true")
    constraints = [] if parser.parse_args().unpinned else pins()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = list(pool.map(lambda target: check(target, constraints), targets()))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
