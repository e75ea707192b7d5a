"""The result and the known cards, in the few rows that the terminal has for them."""

from collections.abc import Iterable, Sequence

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text


class ResultAndCards(Text):
    """The result comes first. Cards that do not fit whole are counted instead."""

    def __init__(self, result: Text, cards: Sequence[str]) -> None:
        super().__init__(justify="center")
        self._result, self._cards = result, cards
        self.append_text(self._showing(len(cards)))

    def _showing(self, count: int) -> Text:
        more = [f"{len(self._cards) - count} more"] if count < len(self._cards) else []
        cards = Text(f"Last seen: {' · '.join([*self._cards[:count], *more])}" if count else "", "yellow")
        return Text("\n", justify="center").join(part for part in (self._result, cards) if part)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterable[Segment]:
        for count in range(len(self._cards), -1, -1):
            text = self._showing(count)
            if options.height is None or len(text.wrap(console, options.max_width)) <= options.height:
                break
        return text.__rich_console__(console, options)
