"""The games that the host knows."""

import inspect
from pathlib import Path
from typing import Any

from engine.game import Game
from host.game_folders import FOLDERS
from host.games.base import Dialogue
from host.games.couples.dialogue import CouplesDialogue
from host.games.memory.dialogue import MemoryDialogue

GAMES: dict[str, type[Dialogue[Any]]] = {}
RULES: dict[str, type[Game]] = {}
"""By the name that a journal holds."""


def register(dialogue: type[Dialogue[Any]]) -> None:
    """Call it before the command line is parsed. The game's lines, phrases and pages are found beside its dialogue."""
    GAMES[dialogue.NAME] = dialogue
    RULES.update({rules.__name__: rules for rules in dialogue.RULES})
    FOLDERS[dialogue.NAME] = Path(inspect.getfile(dialogue)).parent


register(MemoryDialogue)
register(CouplesDialogue)
