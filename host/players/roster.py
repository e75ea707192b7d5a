"""Who is playing, in seating order, how each name is said, and their colours."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from engine.game import MOST_PLAYERS
from host.errors import BadInput
from host.phrases import load_grammar
from host.players.clean_text import clean_name
from host.players.given_names import KIN_TERMS
from voice.grammar.reading import find_wake
from voice.grammar.tokens import tokenize
from voice.phonetics import same_word, sound_alike


class Namesake(BadInput):
    """A name that would be taken for another player's."""


class Roster:
    def __init__(self) -> None:
        self.spoken: dict[str, str] = {}
        """Each name with its spoken form. Replaced whole, so a reader needs no lock."""
        self.colours: dict[str, int] = {}
        """Each player's place in the screens' palette. Whoever has left keeps theirs until it is needed."""
        self.open = False
        """Whether a phone may add a new name now."""
        self.can_hear: Callable[[str], bool] = lambda name: True
        self._lock = threading.Lock()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.spoken)

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        was_open, self.open = self.open, True
        try:
            yield
        finally:
            self.open = was_open

    def add(self, name: str, spoken: str | None = None) -> str:
        """Seat a player and return the name as it is kept, or raise BadInput."""
        name = clean_name(name)
        spoken = clean_name(spoken) if spoken else name
        with self._lock:
            if len(self.spoken) >= MOST_PLAYERS:
                raise BadInput(f"The table is full: {MOST_PLAYERS} players is the most. Team up with someone.")
            self._check(name, spoken, self.spoken)
            self._become({**self.spoken, name: spoken})
        return name

    def respell(self, name: str, spoken: str) -> None:
        spoken = clean_name(spoken)
        with self._lock:
            self._check(name, spoken, {other: said for other, said in self.spoken.items() if other != name})
            self._become({**self.spoken, name: spoken})

    def seat(self, spoken: dict[str, str]) -> None:
        """Take over a table that was checked when it first sat down."""
        with self._lock:
            self._become(dict(spoken))

    def rearrange(self, before: tuple[str, ...], spoken: dict[str, str]) -> None:
        """Take a table that was made from `before`, and keep what phones have done to the roster since."""
        with self._lock:
            stayed = {name: said for name, said in spoken.items() if name in self.spoken or name not in before}
            came = {name: said for name, said in self.spoken.items() if name not in before and name not in stayed}
            self._become(dict([*stayed.items(), *came.items()][:MOST_PLAYERS]))

    def remove(self, *names: str) -> None:
        with self._lock:
            self._become({name: said for name, said in self.spoken.items() if name not in names})

    def _become(self, spoken: dict[str, str]) -> None:
        colours = dict(self.colours)
        for name in [name for name in spoken if name not in colours]:
            unused = [colour for colour in range(MOST_PLAYERS) if colour not in colours.values()]
            colours[name] = unused[0] if unused else colours.pop(next(gone for gone in colours if gone not in spoken))
        self.colours, self.spoken = colours, spoken

    def _check(self, name: str, spoken: str, others: dict[str, str]) -> None:
        if find_wake(tokenize(spoken, wake_phrase := load_grammar().conventions.wake_phrase), wake_phrase):
            raise BadInput(f"{spoken} is what you call me. Use another name.")
        for other, other_spoken in others.items():
            if other.casefold() == name.casefold():
                raise Namesake(f"There is already a player called {other}. Use a nickname or add a surname.")
            if sound_alike(spoken, other_spoken) and not _are_two_relatives(spoken, other_spoken):
                raise Namesake(f"{other} and {name} sound too alike. Use a nickname for one of them.")
        if not self.can_hear(spoken):
            raise BadInput(f"This recogniser cannot hear the name {name}. Use a nickname.")


def _are_two_relatives(one: str, other: str) -> bool:
    """Grandma and Grandpa are only a sound apart, but no family would rename them."""
    return {one.title(), other.title()} <= KIN_TERMS and not same_word(one, other)
