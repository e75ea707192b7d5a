"""`python -m script.windows [CHECK ...]`: prints a line for each check, and exits with 1 if any fails."""

import argparse
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import platformdirs

from . import console_checks, speech_checks, typed_checks
from .laptop import Laptop

CHECKS = {
    check.__name__.replace("_", "-"): check
    for check in (*typed_checks.CHECKS, *console_checks.CHECKS, *speech_checks.CHECKS)
}
PROGRAMS = ("wine", "wineserver", "x86_64-w64-mingw32-gcc", "micromamba", "git", "flite", "espeak-ng", "pacat")
PATIENCE_SECONDS = 600


def main() -> int:
    parser = argparse.ArgumentParser("python -m script.windows", description="Runs the last commit under Wine.")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"only these, of: {', '.join(CHECKS)}")
    usual = platformdirs.user_cache_path("unplug-play-wine")
    parser.add_argument("--work", type=Path, default=usual, metavar="DIR", help="keeps the set-up for the next run")
    parser.add_argument("--patience", type=float, default=PATIENCE_SECONDS, metavar="SECONDS", help="for each check")
    flags = parser.parse_args()
    if unknown := [name for name in flags.checks if name not in CHECKS]:
        parser.error(f"there is no check called {unknown[0]}. Choose from: {', '.join(CHECKS)}")
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        sys.exit(f"Not installed: {', '.join(missing)}. docs/windows.md names the packages.")
    laptop = Laptop(flags.work.resolve())
    laptop.set_up()
    passed = [passes(name, CHECKS[name], laptop, flags.patience) for name in flags.checks or CHECKS]
    return 0 if all(passed) else 1


def passes(name: str, check: Callable[[Laptop], str], laptop: Laptop, patience: float) -> bool:
    """A check returns what it saw, or raises. One that hangs has the laptop switched off under it."""
    began, watchdog = time.monotonic(), threading.Timer(patience, laptop.switch_off)
    watchdog.start()
    try:
        laptop.switch_on()
        passed, outcome = True, check(laptop)
    except Exception as error:
        traceback.print_exc()
        passed, outcome = False, "out of time" if time.monotonic() - began > patience else f"{error!r:.200}"
    finally:
        watchdog.cancel()
        laptop.switch_off()
    print(f"{'ok' if passed else 'FAILED':6} {name:14} {time.monotonic() - began:4.0f} s  {outcome}", flush=True)
    return passed


if __name__ == "__main__":
    sys.exit(main())
