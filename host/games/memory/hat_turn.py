"""A turn with a real hat, from the bid to the reader's last word."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, islice

from engine import memory
from engine.memory import Memory
from host.conversation.question import Cue
from host.games.base import Dialogue
from host.games.memory import reading
from host.games.memory.decoys import is_none_of, is_unlike_all
from host.games.memory.recall import Recall
from host.games.memory.slip_check import SlipCheck
from host.games.memory.slip_reading import SlipReading
from host.games.memory.slips import Slip, Slips, by_name
from host.games.memory.study import Study

_LIKELY_GUESSES = 4  # at each slip
_MORE_DECOY_PICKS = 3


class HatTurn:
    def __init__(self, dialogue: Dialogue[Memory], decoys_for: Callable[[Sequence[str]], Sequence[str]]) -> None:
        self.recall: Recall | None = None
        self._dialogue = dialogue
        self._decoys_for = decoys_for
        self._slips = Slips(dialogue.context.channel)
        self._named: dict[str, Slip] = {}
        self._is_reading = False

    @property
    def slips_read(self) -> int | None:
        """None unless the reader is at it."""
        return min(len(self._slips.counted), self._bid) if self._is_reading else None

    def run(self) -> Collection[str]:
        """The slips that the player got."""
        dialogue, context, player = self._dialogue, self._dialogue.context, str(self._dialogue.game.turn)
        with SlipReading(dialogue, self._slips) as slip_reading:
            self._read(slip_reading, again=False)
            while (slips := self._distract(player)) is None:
                self._read(slip_reading, again=True)
        named = self._named = by_name(slip_reading.as_shown(slips))
        guesses = [slip.guesses for slip in named.values()]
        recall = self.recall = Recall(context, player, list(named), (), dialogue.options["recall"], guesses)
        recall.listen()
        missing = {name: slip for name, slip in named.items() if name not in recall.got}
        traces = {name: trace.odds for name in missing if (trace := recall.trace_of(name))}
        missed = SlipCheck(context, player, str(dialogue.game.reader)).missed(missing, traces)
        return [name for name in named if name not in missed]

    def name_slips(self, got: Collection[str]) -> tuple[str, ...]:
        """Tells the game what the slips said, just before its verdict. Returns `got` under those names."""
        named = self._named or by_name(self._slips.settled(self._bid))
        settled = list(by_name([Slip(self._best_word(name, slip)) for name, slip in named.items()]))
        self._dialogue.make(memory.NameSlips(tuple(settled)))
        return tuple(word for name, word in zip(named, settled, strict=True) if name in got)

    @property
    def _bid(self) -> int:
        return len(self._dialogue.game.words)

    def _read(self, slip_reading: SlipReading, *, again: bool) -> None:
        self._is_reading = True
        try:
            slip_reading.take_up_again() if again else slip_reading.run()
        finally:
            self._is_reading = False
            self._dialogue.show()

    def _distract(self, player: str) -> list[Slip] | None:
        """The host studies the slips meanwhile. None if the reader had not finished."""
        context, seconds = self._dialogue.context, self._dialogue.options["distraction"]
        slips = self._slips.settled(self._bid)
        study = Study(context.channel, slips)
        is_over = reading.distract(
            context,
            player,
            seconds,
            # Any decoy might be the slip that was never heard.
            decoys=self._decoys_for(_guesses(slips, _LIKELY_GUESSES)) if all(slip.text for slip in slips) else (),
            revise=lambda decoys: self._fair_decoys(decoys, study.finish()),
            may_be_early=True,
            cues=(Cue(lambda: study.is_unfinished, study.step, once=False),),
        )
        return study.finish() if is_over else None

    def _fair_decoys(self, decoys: Sequence[str], slips: Sequence[Slip]) -> list[str]:
        """A careful hearing brings new guesses, and a decoy that is like one of them makes way for another."""
        likely, every = _guesses(slips, _LIKELY_GUESSES), _guesses(slips)
        more = (decoy for _ in range(_MORE_DECOY_PICKS) for decoy in self._decoys_for(likely))
        fair = (decoy for decoy in chain(decoys, more) if is_unlike_all(decoy, likely) and is_none_of(decoy, every))
        return list(dict.fromkeys(islice(fair, len(decoys))))

    def _best_word(self, name: str, slip: Slip) -> str:
        """A slip that was said back has been heard twice."""
        trace = self.recall.trace_of(name) if self.recall and name in self.recall.got else None
        word = next(iter(trace.guesses), "") if trace else ""
        return word if word and word != slip.text.lower() else slip.text


def _guesses(slips: Sequence[Slip], most: int | None = None) -> list[str]:
    return list(dict.fromkeys(guess for slip in slips for guess in (slip.text, *islice(slip.guesses, most))))
