"""What the screens show of Memory. pages/ draws it in a browser."""

from dataclasses import dataclass
from typing import Self

from rich.text import Text

from engine.memory import Verdict
from host.display.panel import Panel, SecretPanel
from host.lines import counted


@dataclass(frozen=True)
class Result:
    """How a list ended. Its words are no secret any more."""

    player: str
    got: tuple[str, ...]
    missed: tuple[str, ...]
    points: int
    """Above zero for a win."""
    partner: str | None = None
    """The reader, if they share the points."""
    foul: bool = False
    overruled: bool = False
    practice: bool = False

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        partner = verdict.reader if verdict.reader in verdict.gains else None
        points = verdict.gains[verdict.player]
        return cls(verdict.player, verdict.got, verdict.missed, points, partner, verdict.foul, verdict.overruled)

    def as_text(self) -> Text:
        outcome = "won" if self.points > 0 else "lost to a foul" if self.foul else "lost"
        facts = [
            f"{self.player} {outcome}" + (f", with {self.partner}" if self.partner else ""),
            f"{len(self.got)} of {counted(len(self.got + self.missed), 'word')}",
            f"{self.points:+}" + (" if it counted" if self.practice else " each" if self.partner else ""),
            *(["by the table's ruling"] if self.overruled else []),
        ]
        rows = [Text(" · ".join(facts), "bold bright_green" if self.points > 0 else "bold bright_red")]
        groups = ("Not said" if self.foul else "Missed", self.missed, "bright_red"), ("Got", self.got, "bright_green")
        rows += [Text.assemble((f"{label}: ", style), " · ".join(words)) for label, words, style in groups if words]
        return Text("\n", justify="center").join(rows)


@dataclass(frozen=True)
class Lights(Panel):
    """A light for each word while a list is out, and then its result until the next bid."""

    words_got: int = 0
    words_bid: int = 0
    last_list: Result | None = None
    slips_read: int | None = None
    """While a real hat's slips are being read."""

    def beside_headline(self) -> Text:
        if not self.words_bid:
            return Text()
        if self.slips_read is not None:
            return Text(f"  {self.slips_read} of {counted(self.words_bid, 'slip')} read", "bright_cyan")
        return Text.assemble(("  " + "● " * self.words_got, "bright_green"), "○ " * (self.words_bid - self.words_got))

    def under_seats(self) -> Text:
        return self.last_list.as_text() if self.last_list else Text()


@dataclass(frozen=True)
class ReadersList(SecretPanel):
    words: tuple[str, ...] = ()
