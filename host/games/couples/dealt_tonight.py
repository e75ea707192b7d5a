"""The decks of this evening, so that no couple is dealt twice and a round that starts again gets the same one."""

from collections.abc import Mapping, Sequence
from typing import Any

from host.context import Context
from host.games.couples.built_in import Couple
from host.games.couples.sharing_out import key_of


class DealtTonight:
    """As one round sees it."""

    def __init__(self, context: Context, seed: int, round: int) -> None:
        self.occasion = f"{seed}:{round}"
        self._tonight = context.tonight
        self._decks: dict[str, Any] = context.tonight.notes.setdefault("decks", {})
        self.unrecorded_rounds = [earlier for earlier in range(1, round) if f"{seed}:{earlier}" not in self._decks]
        """Those of this game that were on paper, or whose record is lost."""
        self._seed = seed
        self._age: dict[frozenset[str], int] = {}
        for occasion, deck in self._decks.items():
            if occasion != self.occasion:
                self._note(deck["couples"])

    def is_fresh(self, couple: Sequence[str]) -> bool:
        return key_of(couple) not in self._age

    def last_dealt(self, couple: Couple) -> int:
        """Higher for a couple that was dealt more lately."""
        return self._age.get(key_of(couple), -1)

    def already(self, entries: str | None) -> dict[str, list[Couple]]:
        """This round's deck, if it has one and the table has not since asked for other `entries`."""
        deck = self._decks.get(self.occasion)
        if deck is None or deck["entries"] != entries:
            return {}
        return {author: [(first, second) for first, second in own] for author, own in deck["couples"].items()}

    def assume(self, round: int, couples: Mapping[str, Sequence[Couple]]) -> None:
        """What an unrecorded round may have dealt."""
        self._write(f"{self._seed}:{round}", couples, "unknown")
        self._note(couples)

    def keep(self, couples: Mapping[str, Sequence[Couple]], entries: str | None) -> None:
        self._write(self.occasion, couples, entries)
        self._tonight.save()

    def _write(self, occasion: str, couples: Mapping[str, Sequence[Couple]], entries: str | None) -> None:
        by_author = {author: [list(couple) for couple in own] for author, own in couples.items()}
        self._decks[occasion] = {"couples": by_author, "entries": entries}

    def _note(self, couples: Mapping[str, Sequence[Sequence[str]]]) -> None:
        now = max(self._age.values(), default=0) + 1
        self._age |= {key_of(couple): now for own in couples.values() for couple in own}
