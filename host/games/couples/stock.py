"""The host's own couples for one round: a fresh set for each author, and spares that no other author gets."""

from collections.abc import Iterator, Sequence

from engine.chance import shuffled
from engine.couples.terms import couples_each
from host.games.couples.built_in import Couple, built_in_sets
from host.games.couples.dealt_tonight import DealtTonight


class Stock:
    def __init__(
        self, seed: int, round: int, dealt: DealtTonight, *, from_the_end: bool = False, easy: bool = False
    ) -> None:
        """Rounds work through the sets in order, so those at the end are the safest when it is unknown how far."""
        self._sets = shuffled(built_in_sets(easy=easy), seed, "stock")
        self._seed, self._round, self._dealt, self._from_the_end = seed, round, dealt, from_the_end

    def in_turn(self, players: Sequence[str], round: int) -> dict[str, Sequence[Couple]]:
        """What `round` deals to a table that has not changed, if nothing else was dealt."""
        quota, sets = couples_each(len(players)), self._from(round, len(players))
        return {player: self._in_order(own, quota, round)[:quota] for player, own in zip(players, sets, strict=False)}

    def fresh_for(self, player: str, players: Sequence[str]) -> Iterator[Couple]:
        quota, seat = couples_each(len(players)), players.index(player)
        sets = self._sets[::-1] if self._from_the_end else self._from(self._round, len(players))
        # Decoys work best in a set that no round has opened.
        sets.sort(key=lambda own: not all(map(self._dealt.is_fresh, self._in_order(own, quota, self._round)[:quota])))
        own, *spares = sets[seat :: len(players)]
        spare = (couple for couples in spares for couple in reversed(couples))
        return filter(self._dealt.is_fresh, (*self._in_order(own, quota, self._round), *spare))

    def stalest_first(self) -> list[Couple]:
        """Every couple: the fresh ones, and then those that were dealt longest ago."""
        return sorted((couple for own in self._sets for couple in own), key=self._dealt.last_dealt)

    def _from(self, round: int, players: int) -> list[tuple[Couple, ...]]:
        start = (round - 1) * players % len(self._sets)
        return [*self._sets[start:], *self._sets[:start]]

    def _in_order(self, own: Sequence[Couple], quota: int, round: int) -> Sequence[Couple]:
        # A set's decoys are at its front, but a lone couple has no use for one.
        return own if quota > 1 else shuffled(own, self._seed, round)
