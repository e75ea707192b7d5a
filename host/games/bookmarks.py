"""Where the table had got to between two moves. The journal holds only moves, so the evening keeps this."""

import contextlib
from collections.abc import Iterator

from host.context import Context
from host.conversation.question import Interrupted
from host.saving.journal import Journal


class Bookmarks:
    def __init__(self, context: Context, journal: Journal, seed: int) -> None:
        self._context, self._journal, self._seed = context, journal, seed

    def agree_to_round(self, round: int | None) -> None:
        """An extra round is no move until it starts, and its cards may take minutes to write."""
        self._context.tonight.notes["extra_round"] = [self._seed, round]

    def has_agreed_to_round(self, round: int) -> bool:
        return self._context.tonight.notes.get("extra_round") == [self._seed, round]

    @contextlib.contextmanager
    def half_made(self, reminder: str) -> Iterator[None]:
        """For a move that takes several answers. If the host stops in the middle, a resume says the `reminder`."""
        tonight = self._context.tonight
        tonight.notes["half_made"] = {"at": self._place, "reminder": reminder}
        tonight.save()
        try:
            yield
        except Interrupted:
            tonight.notes.pop("half_made", None)
            raise
        tonight.notes.pop("half_made", None)

    def remind(self) -> None:
        note = self._context.tonight.notes.pop("half_made", None)
        if note and note["at"] == self._place:
            self._context.announcer.tell(note["reminder"])

    @property
    def _place(self) -> list[int]:
        return [self._seed, self._journal.size]
