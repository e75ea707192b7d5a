"""Memory's house rules by voice. They have the same limits as the flags."""

from collections.abc import Mapping
from typing import Any

from engine.memory import Memory
from host.context import Context
from host.games.guide import HouseRule, Ruling, Starting
from host.games.memory import easy
from host.games.memory.options import MOST_SLIPS_EACH
from host.games.memory.setup import LONGEST_SECONDS, USUAL_DISTRACTION_SECONDS, distraction_seconds, has_private_screen
from host.lines import counted
from voice.heard import Heard

_STEPS_SECONDS = (5, 10, 15, 30, 45, 60, 90, 120, 180, 300, LONGEST_SECONDS)
"""Where "shorter" and "longer" stop."""


def duration(seconds: float) -> str:
    return f"{seconds:g} second{'' if seconds == 1 else 's'}"


class MemoryRules:
    def __init__(self, context: Context, options: Mapping[str, Any], game: Memory | None, *, recalling: bool) -> None:
        self._context = context
        self._lines = context.lines
        self._options = {**options, "distraction": distraction_seconds(options, len(context.roster.names))}
        self._game = game
        self._clocks_start = Starting.NEXT_TURN if recalling else Starting.NOW

    def by_intent(self) -> dict[str, HouseRule]:
        return {
            "distraction_time": lambda heard: self._timed("distraction", heard, least=0),
            "distraction_shorter": lambda heard: self._shorter("distraction"),
            "distraction_longer": lambda heard: self._longer("distraction"),
            "no_distraction": lambda heard: self._clock("distraction", 0),
            "recall_time": lambda heard: self._timed("recall", heard, least=1),
            "recall_shorter": lambda heard: self._shorter("recall"),
            "recall_longer": lambda heard: self._longer("recall"),
            "human_reader": lambda heard: self._reader(human=True),
            "host_reader": lambda heard: self._reader(human=False),
            "random_readers": lambda heard: self._readers(drawn=True),
            "next_readers": lambda heard: self._readers(drawn=False),
            "real_hat": lambda heard: self._hat(real=True),
            "on_paper": lambda heard: self._hat(real=True),
            "no_real_hat": lambda heard: self._hat(real=False),
            "slips_each": self._slips_each,
            "host_heckles": lambda heard: self._heckling(wanted=True),
            "host_keeps_out": lambda heard: self._heckling(wanted=False),
            "easy_words": lambda heard: self._easy(heard, wanted=True),
            "usual_words": lambda heard: self._easy(heard, wanted=False),
            "easy_for_all": lambda heard: self._easy_for_all(wanted=True),
            "usual_for_all": lambda heard: self._easy_for_all(wanted=False),
            "own_entries": lambda heard: self._entries("own"),
            "stock_entries": lambda heard: self._entries("stock"),
        }

    def _clock(self, name: str, seconds: float) -> Ruling:
        line = self._lines(f"memory.rule_{name}" if seconds else "memory.rule_no_distraction", time=duration(seconds))
        chosen = {"distraction_chosen": True} if name == "distraction" else {}
        return Ruling(line, {name: seconds, **chosen}, self._clocks_start)

    def _timed(self, name: str, heard: Heard, least: int) -> Ruling:
        seconds = heard.slots.get("seconds")
        if isinstance(seconds, int) and least <= seconds <= LONGEST_SECONDS:
            return self._clock(name, seconds)
        return Ruling(self._lines("memory.time_limits", least=least, most=LONGEST_SECONDS), {})

    def _shorter(self, name: str) -> Ruling:
        return self._step(name, max((step for step in _STEPS_SECONDS if step < self._options[name]), default=None))

    def _longer(self, name: str) -> Ruling:
        if not self._options[name]:
            return self._clock(name, USUAL_DISTRACTION_SECONDS)
        return self._step(name, min((step for step in _STEPS_SECONDS if step > self._options[name]), default=None))

    def _step(self, name: str, seconds: int | None) -> Ruling:
        if seconds is None:
            return Ruling(self._lines("memory.time_stays", time=duration(self._options[name])), {})
        return self._clock(name, seconds)

    @property
    def _lists_start(self) -> Starting:
        return Starting.NEXT_TURN if self._game and self._game.view().bid else Starting.NOW

    def _heckling(self, *, wanted: bool) -> Ruling:
        line = self._lines("memory.rule_heckling" if wanted else "memory.rule_no_heckling")
        return Ruling(line, {"heckling": wanted}, self._clocks_start)

    def _easy(self, heard: Heard, *, wanted: bool) -> Ruling:
        """With no name it is for the phone that sent it, or for whoever is about to bid."""
        names, kind = self._context.roster.names, "easy" if wanted else "usual"
        bidder = self._game.turn if self._game and not self._game.words else None
        player = heard.slots.get("player") or heard.slots.get("sender") or (names[0] if len(names) == 1 else bidder)
        if player not in names:
            return Ruling(self._lines(f"memory.{kind}_for_whom"), {})
        changes = easy.with_player(self._options, names, str(player), wanted=wanted)
        return Ruling(self._lines(f"memory.rule_{kind}", players=player), changes, self._lists_start)

    def _easy_for_all(self, *, wanted: bool) -> Ruling:
        line = self._lines("memory.rule_easy_for_all" if wanted else "memory.rule_usual_for_all")
        return Ruling(line, {"easy": [], "easy_for_all": wanted}, self._lists_start)

    def _hat(self, *, real: bool) -> Ruling:
        if real and len(self._context.roster.names) == 1 and self._game:
            return Ruling(self._lines("memory.no_reader_for_hat"), {})
        line = self._lines("memory.rule_real_hat" if real else "memory.rule_no_real_hat")
        return Ruling(line, {"paper": real}, self._lists_start)

    def _slips_each(self, heard: Heard) -> Ruling:
        count = heard.slots.get("number")
        if not (isinstance(count, int) and 1 <= count <= MOST_SLIPS_EACH):
            return Ruling(self._lines("memory.slips_limits", most=MOST_SLIPS_EACH), {})
        line = self._lines("memory.rule_slips_each", slips=counted(count, "slip"))
        return Ruling(line, {"paper": True, "slips_each": count}, self._lists_start)

    def _reader(self, *, human: bool) -> Ruling:
        if self._options.get("paper"):  # the host cannot read a slip
            return self._hat(real=human)
        line = self._lines("memory.rule_human_reader" if human else "memory.rule_host_reader")
        if human and not has_private_screen(self._context):
            line = self._lines("memory.rule_human_reader_needs_screen")
        return Ruling(line, {"human_reader": human}, self._lists_start)

    def _readers(self, *, drawn: bool) -> Ruling:
        line = self._lines("memory.rule_random_readers" if drawn else "memory.rule_next_readers")
        # Everyone reads once a round, so readers cannot change once a round has had a turn.
        settled = self._game is not None and not self._game.is_before_first_turn
        return Ruling(line, {"random_readers": drawn}, Starting.NEXT_ROUND if settled else Starting.NOW)

    def _entries(self, whose: str) -> Ruling:
        if self._options.get("paper"):
            return self._hat(real=whose == "own")
        return Ruling(self._lines(f"questions.{whose}_entries"), {"entries": whose}, Starting.NEXT_GAME)
