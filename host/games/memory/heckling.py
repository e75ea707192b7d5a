"""Whether the host joins in the distraction, and with which words."""

from collections.abc import Sequence

from engine.memory import Memory
from host.context import Context
from host.games.base import Dialogue
from host.games.memory.decoys import Decoys
from host.games.memory.easy import easy_words
from host.games.memory.setup import distraction_seconds

_MOST_PLAYERS_UNASKED = 3


def is_wanted(context: Context, asked: bool | None = None) -> bool:
    """What the table asked for stands, even with a quiet host."""
    unasked = len(context.roster.names) <= _MOST_PLAYERS_UNASKED and not context.settings.quiet_host
    return context.channel.audible and (unasked if asked is None else asked)


def decoys_for(dialogue: Dialogue[Memory], decoys: Decoys, words: Sequence[str]) -> tuple[str, ...]:
    context, game, options = dialogue.context, dialogue.game, dialogue.options
    if not is_wanted(context, options.get("heckling")):
        return ()
    seconds, pool = distraction_seconds(options, len(game.players)), easy_words() if game.turn in game.easy else ()
    return decoys.pick(words, seconds, names=context.roster.spoken.values(), avoid=game.hat, pool=pool)
