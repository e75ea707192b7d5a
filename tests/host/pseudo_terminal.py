"""A command at an 80 by 24 terminal. POSIX only."""

import contextlib
import os
import select
import subprocess

from bench.process import ROOT

PATIENCE_SECONDS = 60


class PseudoTerminal:
    def __init__(self):
        import pty
        import termios

        self._ours, self.theirs = pty.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        self.modes = lambda: termios.tcgetattr(self.theirs)
        self.modes_at_first = self.modes()
        self.shown = bytearray()
        self.process = None

    def type(self, keys):
        os.write(self._ours, keys)

    def read_until(self, text):
        while text not in self.shown:
            assert select.select([self._ours], [], [], PATIENCE_SECONDS)[0], self.shown.decode()
            self.shown.extend(os.read(self._ours, 65536))

    def close(self):
        os.close(self._ours)
        os.close(self.theirs)


@contextlib.contextmanager
def in_a_terminal(command):
    with contextlib.closing(PseudoTerminal()) as terminal:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal.theirs)
        with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"TERM": "xterm"}, **streams) as terminal.process:
            try:
                yield terminal
            finally:
                terminal.process.kill()
