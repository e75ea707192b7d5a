"""The game master: dialogues, lines, saved games, screens and the command line."""

from host.moved import MOVED
from voice.old_names import install

install(MOVED)
