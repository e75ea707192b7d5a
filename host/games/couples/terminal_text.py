"""The result and the known cards, in the few rows that the terminal has for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

_MOST_ROWS = 6
"""More would crowd out the captions."""


@dataclass(frozen=True)
class ResultAndCards:
    """The result comes first. Cards that do not fit whole are counted instead."""

    result: Text
    cards: Sequence[str]
    heading: str = "Last seen"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = min(options.height or _MOST_ROWS, _MOST_ROWS)
        texts = map(self._showing, range(len(self.cards), 0, -1))
        yield next((text for text in texts if len(text.wrap(console, options.max_width)) <= rows), self._showing(0))

    def _showing(self, count: int) -> Text:
        more = [f"{len(self.cards) - count} more"] if count < len(self.cards) else []
        cards = Text(f"{self.heading}: {' · '.join([*self.cards[:count], *more])}" if count else "", "yellow")
        return Text("\n", justify="center").join(part for part in (self.result, cards) if part)
