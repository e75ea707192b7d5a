"""No turn with a real hat is lost until the reader, who holds the slips, says so."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from host.context import Context
from host.conversation.question import Question, Reply
from host.conversation.retries import BASIC_COMMANDS, ask
from host.games.memory.slips import Slip
from host.phrases import load_grammar
from host.phrases.expectations import expecting, for_yes_no
from voice.heard import ENTRY, Heard

MOST_SLIPS_ASKED_SINGLY = 3

_RULINGS = {"all_said": "all_said", "not_a_slip": "not_a_slip", "slip_missed": "yes", "slip_said": "no"}


class SlipCheck:
    """Every question is whether something was missed, so that a no is also the true answer about a stray sound."""

    def __init__(self, context: Context, player: str, reader: str) -> None:
        self._context = context
        self._lines = context.lines
        self._names = {"player": player, "reader": reader}

    def missed(self, missing: Mapping[str, Slip], traces: Mapping[str, float]) -> Collection[str]:
        """Those of `missing` that stay so. `traces` are the log odds that some were said after all.

        One miss decides the turn, so the likeliest comes first, and the rest are then taken on the host's word.
        """
        if not missing:
            return ()
        self._context.announcer.say("memory.look_at_slips", **self._names)
        left = sorted(missing, key=lambda name: (not missing[name].counted, traces.get(name, -math.inf)))
        for name in [name for name in left if missing[name].counted][:MOST_SLIPS_ASKED_SINGLY]:
            ruling = self._about(missing[name])
            if ruling in ("yes", "all_said"):
                return left if ruling == "yes" else ()
            if ruling == "not_a_slip":  # so the real one went unheard
                break
            left.remove(name)
        return left if left and self._ask("memory.missed_any") == "yes" else ()

    def missed_any(self) -> bool:
        self._context.announcer.say("memory.look_at_slips", **self._names)
        return self._ask("memory.missed_any") == "yes"

    def _about(self, slip: Slip) -> str:
        """The reader's own voice cannot be a wrong guess."""
        if slip.clip is None or not self._context.channel.audible:
            return self._ask("memory.missed_word" if slip.clip is None else "memory.missed_guess", word=slip.text)
        ruling = "repeat"
        while ruling == "repeat":
            self._context.channel.play_back(Heard(ENTRY, clip=slip.clip))
            ruling = self._ask("memory.missed_sound", replays=True)
        return ruling

    def _ask(self, key: str, word: str = "", *, replays: bool = False) -> str:
        question = Question(
            "yesno",
            replace(for_yes_no(), intents=("yes", "no", *["repeat"] * replays)),
            self._lines("memory.missed_hint", **self._names),
            self._lines(key, word=word, **self._names),
            self._names["reader"],
            ("Yes", "No"),
            [command for command in (*BASIC_COMMANDS, "undo", "foul") if not (replays and command == "repeat")],
            usable=self._ruling_in,
        )
        return ask(self._context.conversation, question).intent

    def _ruling_in(self, reply: Reply) -> Sequence[Heard]:
        """What the reader goes on to say outweighs their yes or no: "Yes, she said it"."""
        if (reply.utterance and reply.end < self._context.announcer.last_line_began) or reply.text.endswith("?"):
            return reply.sure
        expectation = replace(expecting(*_RULINGS), names=self._context.roster.spoken)
        said = [reading.heard.intent for reading in load_grammar().read(reply.text, expectation, typed=True)]
        return [Heard(_RULINGS[intent]) for intent in _RULINGS if intent in said][:1] or reply.sure
