"""Remarks that a game could do without. None comes twice in a game, and none makes a speech too long."""

from collections.abc import Iterable

from engine.chance import shuffled
from host.context import Context


class Flavour:
    def __init__(self, context: Context, seed: int) -> None:
        self._context = context
        self._seed = seed

    @property
    def is_wanted(self) -> bool:
        return not self._context.settings.quiet_host

    def remark(self, keys: Iterable[str], beside: Iterable[str] = (), **fields: object) -> str:
        """From the first of `keys` that has an unused line with time for it `beside` these others, or else nothing."""
        if not self.is_wanted:
            return ""
        # Saved with the evening, so that neither a resume nor an undo brings a line back.
        last_game_of: dict[str, int] = self._context.tonight.notes.setdefault("flavour", {})
        rest, has_time_for = " ".join(beside), self._context.announcer.has_time_for
        for key in keys:
            wordings = shuffled(self._context.lines.variants(key), self._seed, key)
            for wording in sorted(wordings, key=last_game_of.__contains__):
                if last_game_of.get(wording) != self._seed and has_time_for(line := wording.format(**fields), rest):
                    last_game_of[wording] = self._seed
                    return line
        return ""
