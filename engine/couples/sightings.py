"""The cards that the table has seen and that can still be where it saw them.

It is worked out from what everyone saw and heard, never from a hand, so it cannot tell which card was passed.
No rule depends on it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from engine.couples.terms import Card


@dataclass(frozen=True)
class Sighting:
    card: Card
    holder: str
    places: frozenset[str]
    """Everyone who may have it now: the holder, and whoever it may have been passed on to."""

    @property
    def is_sure(self) -> bool:
        return len(self.places) == 1


@dataclass(frozen=True)
class Sightings:
    standing: tuple[Sighting, ...] = ()
    """Oldest first."""

    def without(self, is_lost: Callable[[Sighting], bool]) -> Self:
        return replace(self, standing=tuple(each for each in self.standing if not is_lost(each)))

    def found(self, card: Card, holder: str) -> Self:
        others = (each for each in self.standing if each.card != card)
        return replace(self, standing=(*others, Sighting(card, holder, frozenset({holder}))))

    def unanswered(self, card: Card, asker: str) -> Self:
        """A holder keeps quiet only about their own ask."""
        return self.without(lambda each: each.card == card and each.holder != asker)

    def passed(self, giver: str, receiver: str) -> Self:
        spread = (
            replace(each, places=each.places | {receiver}) if giver in each.places else each for each in self.standing
        )
        return replace(self, standing=tuple(spread))

    def within(self, hand_sizes: Mapping[str, int]) -> Self:
        """Only those that their holder's hand has room for, beside the cards that it surely holds."""
        room, kept = dict(hand_sizes), {}
        empty = {player for player, size in room.items() if not size}
        newest_first = reversed(self.standing)
        for each in sorted(newest_first, key=lambda each: not each.is_sure):
            if room[each.holder]:
                room[each.holder] -= each.is_sure
                kept[each.card] = replace(each, places=each.places - empty) if each.places & empty else each
        return replace(self, standing=tuple(kept[each.card] for each in self.standing if each.card in kept))
