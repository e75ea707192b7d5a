from dataclasses import dataclass

from rich.text import Text

from host.display.panel import Panel, SeatPanel


@dataclass(frozen=True)
class Heap(Panel):
    sticks_left: int

    def under_seats(self):
        return Text("Heap: " + "/" * self.sticks_left, "yellow", justify="center")


@dataclass(frozen=True)
class Handful(SeatPanel):
    sticks_taken: int

    def beside_name(self):
        return Text(f"took {self.sticks_taken}", "cyan")
