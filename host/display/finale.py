"""What the screens show when a game is over, beside its scores."""

from dataclasses import dataclass

from rich.text import Text

from host.lines import listed


@dataclass(frozen=True)
class Award:
    title: str
    players: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Finale:
    awards: tuple[Award, ...] = ()
    tally: str = ""
    """The evening's wins, or a lone player's best."""
    headline: str = ""
    """In place of a winner, for a player who had nobody to beat."""

    def as_text(self) -> Text:
        rows = [
            Text.assemble((f"★ {award.title}: ", "bright_yellow"), (listed(award.players), "bold"), f", {award.reason}")
            for award in self.awards
        ]
        return Text("\n", justify="center").join([*rows, *([Text(self.tally, "bright_cyan")] if self.tally else [])])
