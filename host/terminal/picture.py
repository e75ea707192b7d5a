"""One frame of the terminal. Players' text only ever enters as `Text`, so it is never read as markup."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from pyfiglet import Figlet
from rich.align import Align
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.layout import Layout
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from host.display.board import Caption, Prompt, Scene, Seat
from host.lines import listed

METER_STEPS = 10

_BANNER_ROWS = 8
_USUAL_CAPTION_ROWS = 5
_LEAST_CAPTION_ROWS = 3
_USUAL_SEAT_ROWS = 4
_GAP_COLUMNS = 2
_WRAPPED_SHARE = 0.85
"""How much of a row is filled by text that wraps between words."""
_URGENT_SECONDS = 10


@dataclass(frozen=True)
class Frame:
    scene: Scene
    word: str | None = None
    private: tuple[str, ...] = ()
    """A title and lines that cover the game."""
    typed: str = ""
    masked: bool = False
    level: int | None = None
    inviting: bool = False
    screen_url: str | None = None


def draw(frame: Frame, width: int, height: int) -> Layout:
    scene = frame.scene
    body = Layout(_Game(frame))
    wants_code = frame.inviting or scene.status == "lobby" or scene.waiting_for or scene.paused
    # In a pause the laptop may be left facing anyone.
    if frame.private and not scene.paused:
        body.update(_private(frame.private, height))
    elif scene.invitation and wants_code and not frame.word and not scene.countdown:
        code = _qr_code(scene.invitation.url)
        side = len(code.plain.partition("\n")[0]) + 1
        body.split_row(Layout(_Game(frame)), Layout(Align.right(code), size=side))
    whole = Layout()
    footnote = Layout(Text(f" {scene.footnote}", "yellow", no_wrap=True), size=1, visible=bool(scene.footnote))
    whole.split_column(Layout(_header(frame), size=1), body, footnote, Layout(_footer(frame, width), size=3))
    return whole


@dataclass(frozen=True)
class _Game:
    """When rows are short the block letters go first, then old captions, then the end of the game's panel."""

    frame: Frame

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def rows_of(part: RenderableType) -> int:
            return len(console.render_lines(part, options.reset_height()))

        scene = self.frame.scene
        seats, panel = _seats(scene, options.max_width), _under_seats(scene)
        spare, wanted_rows = (options.height or console.height) - seats.row_count, rows_of(panel)
        roomy = spare - wanted_rows >= _BANNER_ROWS + _USUAL_CAPTION_ROWS
        headline = _headline(self.frame, options.max_width, roomy)
        headline_rows = _BANNER_ROWS if roomy else rows_of(headline)
        panel_rows = min(wanted_rows, spare - headline_rows - _LEAST_CAPTION_ROWS)
        game = Layout()
        game.split_column(
            Layout(Align.center(headline, vertical="middle"), size=headline_rows),
            Layout(Align.center(seats), size=max(1, seats.row_count)),
            Layout(_Cut(panel), size=max(1, panel_rows)),
            Layout(_Captions(scene.captions)),
        )
        yield from console.render(game, options)


@dataclass(frozen=True)
class _Cut:
    """As much as there are rows for, with a mark if there is more."""

    whole: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows, room = list(Segment.split_lines(console.render(self.whole, options))), options.height or 1
        is_cut = len(rows) > room > 1
        yield SegmentLines(rows[: room - is_cut], new_lines=True)
        if is_cut:
            yield Text("…", justify="center")


def _under_seats(scene: Scene) -> RenderableType:
    if scene.finale and (honours := scene.finale.as_text()):
        return Group(Text(), honours, scene.panel.under_seats())
    return scene.panel.under_seats()


def _header(frame: Frame) -> Table:
    scene = frame.scene
    title = f" {scene.title}" + (f" · round {scene.round} of {scene.rounds}" if scene.round else "")
    links = [f"phones: {scene.invitation.url}"] if scene.invitation else []
    links += [f"screen: {frame.screen_url}"] if frame.screen_url else []
    header = Table.grid(expand=True)
    header.add_column(no_wrap=True)
    header.add_column(justify="right", no_wrap=True)
    header.add_row(Text(title), Text("  ".join(links) + " "), style="bold white on dark_blue")
    return header


def _headline(frame: Frame, width: int, roomy: bool) -> RenderableType:
    scene = frame.scene
    turn = next((seat for seat in scene.seats if seat.has_turn), None)
    if scene.paused:
        big, small, style = "Paused", "", "yellow"
    elif frame.word:
        big, small, style = frame.word, frame.word, "bright_white"
    elif scene.countdown:
        urgent = scene.countdown.seconds_left <= _URGENT_SECONDS
        big, small = str(scene.countdown.seconds_left), scene.countdown.label
        style = "bright_red" if urgent else "bright_green"
    elif scene.finale and scene.finale.headline:
        big, small, style = scene.seats[0].name, scene.finale.headline, "bright_yellow"
    elif scene.winners:
        big, small, style = listed(scene.winners), "wins!" if len(scene.winners) == 1 else "win!", "bright_yellow"
    elif scene.waiting_for:
        big, small, style = "Write", f"Waiting for {listed(scene.waiting_for)}", "bright_cyan"
    elif turn:
        big, small, style = turn.name, turn.role, "bright_cyan"
    else:
        big, small, style = scene.title, "", "bright_magenta"
    line = Text(small, "bold")
    if not scene.winners:
        line.append(scene.panel.beside_headline())
    if not roomy:
        return Text.assemble((f"{big} " if big != small else "", f"bold {style}"), line, justify="center")
    return Group(Align.center(Text(_banner(big, width), f"bold {style}")), Text(), Align.center(line))


@lru_cache(maxsize=128)
def _banner(text: str, width: int) -> str:
    """Block letters where they exist and fit."""
    if not all(letter.isascii() and (letter.isalnum() or letter in " ,-") for letter in text):
        return text
    rows = [row for row in _figlet().renderText(text).splitlines() if row.strip()]
    return "\n".join(rows) if rows and max(map(len, rows)) <= width else text


@lru_cache(maxsize=1)
def _figlet() -> Figlet:
    return Figlet("ansi_regular", width=10_000)


def _seats(scene: Scene, width: int) -> Table:
    seats = sorted(scene.seats, key=lambda seat: -seat.score) if scene.status == "over" else scene.seats
    cells = [_seat(seat, scene.status != "lobby") for seat in seats]
    rows = min(len(cells), _USUAL_SEAT_ROWS)
    while rows < len(cells) and _width_in_rows(cells, rows) > width:
        rows += 1
    columns = -(-len(cells) // max(1, rows))
    table = Table.grid(padding=(0, _GAP_COLUMNS))
    for justify in ("left", "right", "left") * columns:
        table.add_column(justify=justify, no_wrap=True)
    for row in range(rows):
        table.add_row(*(part for cell in cells[row::rows] for part in cell))
    return table


def _width_in_rows(cells: list[tuple[Text, Text, Text]], rows: int) -> int:
    columns = (zip(*cells[start : start + rows], strict=True) for start in range(0, len(cells), rows))
    return sum(max(text.cell_len for text in part) + _GAP_COLUMNS for column in columns for part in column)


def _seat(seat: Seat, scored: bool) -> tuple[Text, Text, Text]:
    style = "bold bright_cyan" if seat.has_turn else "bold"
    detail = seat.panel.beside_name() or Text(seat.role, "cyan")
    return (
        Text(("▶ " if seat.has_turn else "  ") + seat.name, style),
        Text(str(seat.score) if scored else "", style),
        detail,
    )


@dataclass(frozen=True)
class _Captions:
    """The newest lines that fit."""

    captions: tuple[Caption, ...]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines: list[Text] = []
        for caption in self.captions:
            host = caption.speaker == "host"
            text = Text(caption.text if host else f"> {caption.text}", "bold" if host else "italic green")
            lines += text.wrap(console, max(1, options.max_width - 4))
        yield Panel(Group(*lines[-max(1, (options.height or 3) - 2) :]), border_style="blue", height=options.height)


def _private(private: tuple[str, ...], height: int) -> Panel:
    title, *lines = private
    rows = max(1, height - 8)
    columns = Table.grid(padding=(0, 6))
    columns.add_row(*(Text("\n".join(lines[start : start + rows]), "bold") for start in range(0, len(lines), rows)))
    return Panel(Align.center(columns, vertical="middle"), title=Text(title), subtitle="private", border_style="red")


@lru_cache(maxsize=1)
def _qr_code(url: str) -> Text:
    modules = [[bool(dark) for dark in row] for row in segno.make(url, error="L", micro=False).matrix_iter(border=2)]
    modules.append([False] * len(modules[0]))
    pairs = zip(modules[::2], modules[1::2], strict=False)
    rows = ("".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs)
    return Text("\n".join(rows), "#000000 on #ffffff", no_wrap=True)


def _footer(frame: Frame, width: int) -> Layout:
    prompt = frame.scene.prompt
    entry = Text()
    if frame.level is not None:
        entry.append(" mic ").append("▮" * frame.level, "bright_green").append("▯" * (METER_STEPS - frame.level))
    typed = "•" * len(frame.typed) if frame.masked else frame.typed.replace("\t", " ")
    entry.append(" > ", "bold").append(typed[-max(1, width - entry.cell_len - 2) :]).append("▏", "blink")
    footer = Layout()
    footer.split_column(Layout(_asked(prompt, 2 * width) if prompt else Text(" ")), Layout(entry, size=1))
    return footer


def _asked(prompt: Prompt, room: int) -> Text:
    """The question and what can be said. One that is too long to go with its hint is left to the captions."""
    hint = "" if prompt.hint in prompt.question else prompt.hint
    both = Text.assemble((prompt.question, "bold"), " " if prompt.question else "", (hint, "italic"), justify="center")
    return both if both.cell_len <= room * _WRAPPED_SHARE else Text(prompt.hint, "italic", justify="center")
