"""What the table is told and shown while the speech models arrive."""

import math
import time
from collections import deque

from host.lines import Lines, counted
from models import ModelError
from models.delivery import Delivery
from voice.recognizers.supply import Supply

# All in seconds.
_LOOK_EVERY = 0.5
_LONGEST_WAIT = 120.0
"""For the quick model, before the table is invited to type."""
_ROUNDED_TO = 5
_SLOW_REPLY = 4.0

_REPLIES_KEPT = 5
_SLOW_REPLIES = 3
_MOST_DEAF_ANSWERS = 2


class FirstRun:
    def __init__(self, supply: Supply, remarks: list[str]) -> None:
        """What it has to say goes into `remarks`, each thing once."""
        self.supply = supply
        self.footnote = ""
        self._remarks = remarks
        self._lines = Lines()
        self._told: set[str] = set()
        self._was_deaf = not supply.hears
        self._deaf_answers = 0
        self._looked_at = -math.inf
        self._replies: deque[float] = deque(maxlen=_REPLIES_KEPT)

    @property
    def is_worth_waiting(self) -> bool:
        """The host cannot hear yet, but soon will."""
        return not self.supply.hears and not self._told

    def keep_up(self) -> None:
        """To be called often."""
        supply = self.supply
        if supply.hears and self._was_deaf:
            self._tell("ready")
        if time.monotonic() - self._looked_at < _LOOK_EVERY:
            return
        self._looked_at = time.monotonic()
        supply.keep_up()
        if supply.is_too_slow and supply.hears:
            self._tell("too_slow")
        if supply.fault:
            self._tell("careful_failed" if supply.hears else "failed", cause=supply.fault)
        if supply.delivery and supply.lacks_a_model:
            self._tell_of_setbacks(supply.delivery)
        self.footnote = self._footnote()

    def answer_deafly(self) -> str:
        """To somebody who has answered aloud too soon. Empty once it has been said enough."""
        self._deaf_answers += 1
        return self._lines("ears.not_yet") if self._deaf_answers <= _MOST_DEAF_ANSWERS else ""

    def note_reply(self, seconds: float) -> None:
        """How far behind the room an answer has left the host. A laptop slows down when hot, or on its battery."""
        self._replies.append(seconds)
        if self.supply.is_careful and sum(each > _SLOW_REPLY for each in self._replies) >= _SLOW_REPLIES:
            self.supply.do_without_care()

    def insist_on_hearing(self) -> None:
        """For when nothing more can be typed. Raises ModelError if nothing will be heard either."""
        supply = self.supply
        if not supply.hears and (cause := supply.fault or (supply.delivery and supply.delivery.trouble)):
            raise ModelError(self._lines("ears.no_way_to_play", cause=cause))

    def _tell_of_setbacks(self, delivery: Delivery) -> None:
        if self.supply.hears:
            if delivery.trouble:
                self._tell("careful_failed" if delivery.is_hopeless else "careful_offline", cause=delivery.trouble)
        elif delivery.trouble:
            self._tell("failed" if delivery.is_hopeless else "offline", cause=delivery.trouble)
        elif self._told:
            return
        elif delivery.is_held_up:
            self._tell("held_up")
        elif (delivery.seconds_left or 0) > _LONGEST_WAIT:
            self._tell("slow_line", time=_roughly(delivery.seconds_left or 0))

    def _tell(self, key: str, **fields: object) -> None:
        if key not in self._told:
            self._told.add(key)
            self._remarks.append(self._lines(f"ears.{key}", **fields))

    def _footnote(self) -> str:
        delivery = self.supply.delivery
        if not delivery or delivery.is_hopeless:
            return "" if self.supply.hears or self._told else self._lines("ears.setting_up")
        seconds = delivery.seconds_left
        if delivery.trouble or delivery.delay:
            outlook = self._lines("ears.trying_again", cause=delivery.trouble) if delivery.trouble else delivery.delay
        else:
            outlook = self._lines("ears.time_left", time=_roughly(seconds)) if seconds else ""
        progress = self._lines(f"ears.fetching_{delivery.role}", share=f"{int(100 * delivery.share)}%")
        return f"{progress} {outlook}".strip()


def _roughly(seconds: float) -> str:
    if seconds > 90:
        return counted(round(seconds / 60), "minute")
    return counted(_ROUNDED_TO * math.ceil(seconds / _ROUNDED_TO), "second")
