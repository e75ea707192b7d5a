"""The Windows console, on a mock of the kernel32 calls. `python -m script.windows` tries the real build."""

import errno
import io
import os
import struct
import subprocess
import sys
from types import SimpleNamespace

import pytest
import rich.console

from bench.process import ROOT
from host import cli
from host.display import outputs, windows_console
from host.display.outputs import JsonLines
from host.errors import NoOutput
from host.terminal import windows_keys

CLASSIC, OBEYING = 0x3, 0x7
SPARE_SCREEN = "\x1b[?1049h"
UP_ARROW, SHIFT, ALT = 0x26, 0x10, 0x12
TIMED_OUT = 0x102


class Kernel:
    """A handle is its descriptor. `modes` has those that are consoles, and `events` bursts of INPUT_RECORDs."""

    def __init__(self):
        self.modes, self.is_legacy, self.events = {1: CLASSIC, 2: CLASSIC}, False, []

    def GetConsoleMode(self, handle, mode):
        mode.contents.value = self.modes.get(handle, 0)
        return handle in self.modes

    def SetConsoleMode(self, handle, mode):
        if accepted := not (self.is_legacy and mode & 0x4):
            self.modes[handle] = mode
        return accepted

    def WaitForSingleObject(self, handle, milliseconds):
        return 0 if self.events else TIMED_OUT

    def ReadConsoleInputW(self, handle, records, room, count):
        burst = self.events.pop(0)
        records.raw, count.contents.value = burst, len(burst) // 20
        return True

    def FlushConsoleInputBuffer(self, handle):
        self.events.clear()


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel()
    for module in (windows_console, windows_keys):
        monkeypatch.setattr(module, "kernel", lambda: kernel)
        monkeypatch.setattr(module, "handle_of", lambda descriptor: descriptor)
    monkeypatch.setattr(windows_keys, "os", SimpleNamespace(open=lambda *_: 0, close=lambda _: None, O_RDWR=2))
    # As rich/_windows.py does: it reads the mode of standard output, whichever stream it is to write to.
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: not kernel.modes.get(1, 0) & 0x4)
    monkeypatch.setenv("TERM", "")
    return kernel


@pytest.fixture
def on_windows(kernel, monkeypatch):
    """Calls `main` with `run` replaced, and returns the bytes of its standard output and the text of its errors."""

    def main(run):
        output = io.BytesIO()
        stdout, stderr = io.TextIOWrapper(output, "cp1252"), Screen()
        windows = SimpleNamespace(platform="win32", stdin=io.StringIO(), stdout=stdout, stderr=stderr)
        with monkeypatch.context() as patch:
            for module in (cli, outputs):
                patch.setattr(module, "sys", windows)
            patch.setattr(sys, "stderr", stderr)
            patch.setattr(cli, "signal", SimpleNamespace())
            patch.setattr(cli, "os", SimpleNamespace(environ={}, _exit=lambda status: None))
            patch.setattr(cli, "run", run)
            cli.main()
        return output.getvalue(), stderr.getvalue()

    return main


def show_a_hand(kept):
    output = JsonLines()
    kept.append(output.keeps_secrets)
    output.reveal("Ann's hand", ["salt"])
    output.conceal()


def test_escapes_are_on_before_rich_looks_and_the_shell_gets_its_console_back(kernel, on_windows):
    legacy = []
    on_windows(lambda: legacy.append(rich.console.Console().legacy_windows))
    assert legacy == [False]
    assert kernel.modes == {1: CLASSIC, 2: CLASSIC}


@pytest.mark.parametrize("consoles", [(1, 2), (2,)], ids=["a console", "output piped"])
def test_a_hand_is_shown_on_the_classic_consoles_spare_screen(kernel, on_windows, consoles):
    kernel.modes, kept = dict.fromkeys(consoles, CLASSIC), []
    _, shown = on_windows(lambda: show_a_hand(kept))
    assert kept == [True]
    assert shown.index(SPARE_SCREEN) < shown.index("salt") < shown.index("\x1b[?1049l")


@pytest.mark.parametrize(("modes", "is_legacy"), [({1: CLASSIC, 2: CLASSIC}, True), ({1: OBEYING}, False)])
def test_the_legacy_console_and_nul_keep_no_secrets(kernel, on_windows, modes, is_legacy):
    kernel.modes, kernel.is_legacy, kept = modes, is_legacy, []
    assert on_windows(lambda: show_a_hand(kept)) == (b"", "")
    assert kept == [False]


@pytest.mark.parametrize(("stream", "setting"), [(Screen, ("TERM", "dumb")), (io.StringIO, ("FORCE_COLOR", "1"))])
def test_nor_does_a_dumb_terminal_or_a_pipe_that_asks_for_colour(monkeypatch, stream, setting):
    monkeypatch.setenv(*setting)
    monkeypatch.setattr(sys, "stderr", errors := stream())
    show_a_hand(kept := [])
    assert (kept, errors.getvalue()) == ([False], "")


def test_piped_lines_keep_a_name_that_the_code_page_lacks(on_windows):
    piped, _ = on_windows(lambda: outputs.PlainLines().emit("say", text="Zoë, Łukasz"))
    assert piped.decode().strip() == "Host: Zoë, Łukasz"


def test_a_pipe_that_nobody_reads_is_called_closed():
    class Abandoned(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with pytest.raises(NoOutput, match="Standard output is closed"):
        JsonLines(Abandoned()).emit("say", text="Hello")


def test_a_console_is_read_through_pythons_own_decoder():
    """There `os.read` gives the code page, and `open` a WindowsConsoleIO, which gives UTF-8."""
    program = (
        "import os; real = os.read; os.read = lambda *given: real(*given).decode().encode('cp850', 'replace')\n"
        "from host.channels.piped import standard_input; print(ascii(list(standard_input())))"
    )
    typed = "Zoë\r\nŁukasz\r\n".encode()
    done = subprocess.run([sys.executable, "-c", program], input=typed, capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.decode().strip() == ascii(["Zoë", "Łukasz"])


@pytest.mark.skipif(os.name != "posix", reason="Windows itself is not to be mocked")
def test_a_warning_under_the_full_screen_does_not_raise(monkeypatch):
    from host.terminal.terminal import _native_errors_hidden

    class ConsoleOnly(io.StringIO):
        def write(self, text):
            raise OSError("The handle is invalid")  # WindowsConsoleIO, once its descriptor is NUL

    monkeypatch.setattr(sys, "stderr", console := ConsoleOnly())
    with _native_errors_hidden():
        print("Converting Whisper", file=sys.stderr)
    assert sys.stderr is console


def event(character="\0", key=0, *, down=True, repeats=1, kind=1):
    return struct.pack("<HxxiHHHHI", kind, down, repeats, key, 0, ord(character), 0)


def strokes(text):
    return b"".join(event(each) + event(each, down=False) for each in text)


@pytest.mark.parametrize(
    ("bursts", "typed"),
    [
        ([strokes("voilà VOILàH Łukasz 李\r")], "voilà VOILàH Łukasz 李\r"),
        ([event(key=UP_ARROW), event(key=UP_ARROW, down=False), event(key=SHIFT) + strokes("A")], "A"),
        ([event("x", kind=2), event("\b", repeats=3)], "\b\b\b"),
        ([event(key=ALT) + event("ñ", ALT, down=False)], "ñ"),
        ([strokes("\ud83d"), strokes("\ude42")], "🙂"),
    ],
    ids=["accents", "an arrow", "the mouse and a held key", "pasted by number", "a pair of surrogates"],
)
def test_the_keyboard_gives_the_letters_and_nothing_else(kernel, bursts, typed):
    kernel.events = bursts
    with windows_keys.keys() as read:
        assert (read(60), read(60)) == (typed, "")


def test_keys_that_were_not_read_do_not_reach_the_shell(kernel):
    with windows_keys.keys():
        kernel.events.append(strokes("secret"))
    assert not kernel.events
