"""`python -m tests.toy_game` is `unplug` with Sticks in it."""

from host.cli import main
from host.games.registry import register
from tests.toy_game.dialogue import SticksDialogue

register(SticksDialogue)
main()
