"""One short turn that scores nothing. It looks like any other on the screens."""

import secrets
from dataclasses import replace

from engine.memory import stake
from host.context import Context
from host.conversation.question import Question
from host.conversation.timer import Timer
from host.games.memory import heckling, reading
from host.games.memory.decoys import Decoys
from host.games.memory.panel import Lights, Result
from host.games.memory.recall import Recall
from host.games.memory.word_bank import word_bank
from host.lines import listed
from host.phrases.expectations import expecting

_WORDS = 3
_DISTRACTION_SECONDS = 5
_RECALL_SECONDS = 20
_RESULT_SECONDS = 4
"""The least time for which the result is shown."""


def practise(context: Context) -> None:
    board, player = context.board, context.roster.names[0]
    words = secrets.SystemRandom().sample([word for word in word_bank() if context.channel.can_hear(word)], _WORDS)
    idle = board.scene.seats
    seats = tuple(replace(seat, role="remembers", has_turn=True) if seat.name == player else seat for seat in idle)
    board.update(seats=seats, panel=Lights(0, _WORDS))
    context.announcer.say("memory.practice", player=player)
    reading.read_aloud(context, words)
    seconds = _DISTRACTION_SECONDS if context.channel.listens else 0
    heckles = len(idle) == 1 and heckling.is_wanted(context)
    decoys = Decoys(words[0]).pick(words, seconds, names=context.roster.spoken.values()) if heckles else ()
    reading.distract(context, player, seconds, decoys=decoys)
    got = Recall(context, player, words, (), _RECALL_SECONDS).run()
    missed = tuple(word for word in words if word not in got)
    loss, lost = (0, "practice_lost_alone") if len(idle) == 1 else (-stake(_WORDS), "practice_lost")
    result = Result(player, got, missed, loss if missed else stake(_WORDS), practice=True)
    board.update(seats=idle, panel=Lights(last_list=result))
    speech = context.announcer.say(f"memory.{lost}" if missed else "memory.practice_won", missed=listed(missed))
    if reading.is_watched(context) or context.sharing.screen_url:
        _linger(context, max(_RESULT_SECONDS, speech.seconds_left))


def _linger(context: Context, seconds: float) -> None:
    """No bid follows to clear the result, and the lobby or the game would cover it at once."""
    hint = context.lines("memory.practice_hint")
    looking = Question("distraction", expecting(), hint, only_commands=("pause",), awaited=False)
    for _ in context.conversation.hear(looking, Timer(seconds, context.channel.now + seconds, hears_out=False)):
        pass
