"""The `unplug` command. Exit status 2 is bad usage or a bad file, 1 a failure, 130 Ctrl-C."""

import argparse
import contextlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from host.display import windows_console
from host.errors import BadInput, Failure, NoOutput, cause_of, cure_for


def main() -> NoReturn:
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, frame: sys.exit(128 + number))
    closed = _stand_in_for_closed_streams()
    _write_any_name()
    if "stdin" in closed:
        _complain("Standard input is closed, so nothing can be typed. To type, run this from a terminal.")
    with _console():
        status = _complain(NoOutput()) if "stdout" in closed else run()
    try:
        sys.stdout.flush()
    except OSError as error:
        status = status or _complain(NoOutput(error))
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    # Everything is closed by now. A model may still be loading on a thread, which an orderly exit would abort.
    os._exit(status)


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return 130
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else 0


def _stand_in_for_closed_streams() -> list[str]:
    """Returns their names. A closed stream's number would otherwise go to the next file opened, such as a journal."""
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:
        setattr(sys, name, Path(os.devnull).open("r" if name == "stdin" else "w", encoding="utf-8"))  # noqa: SIM115
    return closed


def _write_any_name() -> None:
    """Windows gives a pipe or a file its old code page, in which Łukasz is ?ukasz."""
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")


def _console() -> contextlib.AbstractContextManager[None]:
    return windows_console.escapes_obeyed() if sys.platform == "win32" else contextlib.nullcontext()


def _run(arguments: Sequence[str] | None) -> int:
    # Imported here so that Ctrl-C is quiet from the very first moment.
    from host.subcommands.arguments import parse
    from models import ModelError

    try:
        return _dispatch(parse(arguments))
    except (BadInput, Failure, ModelError) as error:
        return _complain(error)
    except OSError as error:
        if error.filename:
            return _complain(f"{error.filename} cannot be used: {cause_of(error)}. {cure_for(error)}")
        return _complain(NoOutput() if isinstance(error, BrokenPipeError) else f"{cause_of(error)}. {cure_for(error)}")


def _complain(trouble: Exception | str) -> int:
    """Returns the exit status, which is all that is left to tell if standard error is full too."""
    from host.players.clean_text import plain

    with contextlib.suppress(OSError):
        print("unplug:", "\n".join(map(plain, str(trouble).splitlines())), file=sys.stderr)
    return 2 if isinstance(trouble, BadInput) else 1


def _dispatch(flags: argparse.Namespace) -> int:
    from host.saving.folder import home_folder
    from host.saving.settings import Settings
    from host.subcommands.play import choose_recognizer, choose_voice, play

    if flags.command not in ("demo", "hear", "doctor", "models"):
        play(flags)
        return 0
    settings = Settings.load(home_folder())
    (kind, model), voice = choose_recognizer(flags, settings), choose_voice(flags, settings)
    if flags.command == "models":
        from host.subcommands.model_list import models_command

        return models_command(kind, model, voice)
    if flags.command == "doctor":
        from host.subcommands.doctor import doctor

        return doctor(flags.input_device, flags.output_device, voice, kind, model)
    from voice.recognizers.registry import load_recognizer

    if flags.command == "hear":
        from host.subcommands.hear import hear

        hear(flags.listing, load_recognizer(kind, model))
    else:
        from host.subcommands.demo import demo

        demo(flags, lambda: load_recognizer(kind, model), voice)
    return 0


if __name__ == "__main__":
    main()
