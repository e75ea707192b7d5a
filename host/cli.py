"""The `unplug` command. Exit status 2 is bad usage or a bad file, 1 a failure, 130 Ctrl-C."""

import argparse
import contextlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from host.errors import BadInput, Failure


def main() -> NoReturn:
    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = run()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    # Everything is closed by now. A model may still be loading on a thread, which an orderly exit would abort.
    os._exit(status)


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return 130
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else 0
    except BrokenPipeError:
        return 1


def _run(arguments: Sequence[str] | None) -> int:
    # Imported here so that Ctrl-C is quiet from the very first moment.
    from host.players.clean_text import plain
    from host.subcommands.arguments import parse
    from models import ModelError

    try:
        return _dispatch(parse(arguments))
    except (BadInput, Failure, ModelError) as error:
        print("unplug:", "\n".join(map(plain, str(error).splitlines())), file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1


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
