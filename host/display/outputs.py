"""Where the game is shown: JSON lines, plain lines, or (in `terminal`) a full screen."""

import contextlib
import json
import sys
from collections.abc import Sequence
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from host.display import windows_console
from host.errors import NoOutput


class Output:
    """Shows nothing. What `emit` gets is public; what `reveal` gets is for one pair of eyes."""

    @property
    def erases(self) -> bool:
        """Whether a list word can be shown and then taken away."""
        return False

    @property
    def keeps_secrets(self) -> bool:
        """Whether there is a screen that leaves no trace."""
        return False

    def showing(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def emit(self, kind: str, /, **fields: Any) -> None:
        pass

    def flash(self, word: str | None) -> None:
        """Show a list word that cannot be heard, in place of the last."""

    def mask(self, on: bool) -> None:
        """Hide what is typed."""

    def reveal(self, title: str, lines: Sequence[str]) -> None:
        pass

    def conceal(self) -> None:
        pass


class _Piped(Output):
    """Secrets never enter the stream. They go to standard error's spare screen, if that is a terminal that has one."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        # Left to itself, rich would judge by standard output, which here may be a pipe.
        is_legacy = sys.platform == "win32" and not windows_console.obeys_escapes(windows_console.STDERR)
        self._private = Console(stderr=True, legacy_windows=is_legacy)

    @property
    def keeps_secrets(self) -> bool:
        screen = self._private
        return screen.file.isatty() and screen.is_terminal and not (screen.is_dumb_terminal or screen.legacy_windows)

    def reveal(self, title: str, lines: Sequence[str]) -> None:
        if self.keeps_secrets:
            self._private.set_alt_screen(True)
            self._private.print(Text("\n".join([title, "", *lines])))

    def conceal(self) -> None:
        if self._private.is_alt_screen:
            self._private.clear()
            self._private.set_alt_screen(False)

    def _print(self, line: str) -> None:
        try:
            print(line, file=self._stream, flush=True)
        except OSError as error:
            raise NoOutput(error) from None


class JsonLines(_Piped):
    def emit(self, kind: str, /, **fields: Any) -> None:
        self._print(json.dumps({"type": kind, **fields}))


class PlainLines(_Piped):
    def flash(self, word: str | None) -> None:
        if word:
            self._print(f"Word: {word}")

    def emit(self, kind: str, /, **fields: Any) -> None:
        match kind:
            case "say":
                self._print(f"Host: {fields['text']}")
            case "heard":
                self._print(f"   > {fields['text']}")
            case "scores":
                self._print("Scores: " + ", ".join(f"{name} {score}" for name, score in fields["scores"].items()))
            case "footnote" if fields["text"]:
                self._print(f"({fields['text']})")
            case "phones":
                self._print(f"Phones: open {fields['url']} (code {fields['code']})")
            case "screen":
                self._print(f"Table screen: open {fields['url']}")
