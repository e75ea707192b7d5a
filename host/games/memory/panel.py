"""What the screens show of Memory. pages/ draws it in a browser."""

from dataclasses import dataclass

from rich.text import Text

from host.display.panel import Panel, SecretPanel


@dataclass(frozen=True)
class Lights(Panel):
    """A light for each word of the bid."""

    words_got: int = 0
    words_bid: int = 0

    def beside_headline(self) -> Text:
        if not self.words_bid:
            return Text()
        return Text.assemble(("  " + "● " * self.words_got, "bright_green"), "○ " * (self.words_bid - self.words_got))


@dataclass(frozen=True)
class ReadersList(SecretPanel):
    words: tuple[str, ...] = ()
