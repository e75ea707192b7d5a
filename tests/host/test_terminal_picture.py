"""What the laptop's own screen shows, in a small window and a large one."""

import io

import pytest
from rich.console import Console

from host.display.board import Board, Prompt
from host.players.roster import Roster
from host.terminal.picture import Frame, draw
from tests.host.web import gallery
from tests.host.web.table import Table


class BoardOnly:
    """All of a table that the gallery needs."""

    ask = Table.ask

    def __init__(self, names):
        self.board, self.roster, self._prompts = Board(), Roster(), 0
        self.roster.seat({name: name for name in names})


def scene_of(state, names=gallery.COSY):
    state(table := BoardOnly(names))
    return table.board.scene


def shown(frame, width=80, height=24):
    console = Console(file=io.StringIO(), width=width, height=height)
    console.print(draw(frame, width, height))
    return " ".join(console.file.getvalue().split())


def test_a_result_has_its_own_name_and_no_lights():
    text = shown(Frame(scene_of(gallery.won)))
    assert "Eli won, with Dianne · 5 of 5 words · +25 each · by the table's ruling Got: ball · Juliet" in text
    assert "●" not in text


@pytest.mark.parametrize(
    ("state", "names", "size"),
    [
        (gallery.lost, gallery.COSY, (80, 24)),
        (gallery.lost, gallery.LONG_NAMED, (100, 24)),
        (gallery.longest_result, gallery.LONG_NAMED, (120, 30)),
    ],
)
def test_twenty_words_fit_with_every_name_and_the_question(state, names, size):
    scene = scene_of(state, names)
    text, result = shown(Frame(scene), *size), scene.panel.last_list
    seats = [f"{seat.name} {seat.score}" for seat in scene.seats]
    wanted = [*result.got, *result.missed, *seats, f"{scene.prompt.question} {scene.prompt.hint}"]
    assert [part for part in wanted if part not in text] == []


def test_a_window_too_small_for_a_result_cuts_its_end_and_says_so():
    scene = scene_of(gallery.longest_result, gallery.LONG_NAMED)
    text = shown(Frame(scene))
    assert all(part in text for part in (*gallery.LONG_NAMED, "-400 each", scene.panel.last_list.missed[0], "…"))
    assert f"│ {scene.captions[-1].text} │ ╰" in text


@pytest.mark.parametrize("question", ["Too few. Say twenty.", "Is that right? " * 20])
def test_the_hint_is_shown_once_whatever_the_question(question):
    table = BoardOnly(gallery.COSY)
    table.board.update(prompt=Prompt(1, "bid", None, "Say twenty.", question=question))
    assert shown(Frame(table.board.scene)).count("Say twenty.") == 1


def test_a_pause_covers_what_is_private():
    private = ("For Bob to read", "anchor")
    assert "anchor" in shown(Frame(scene_of(gallery.reading), private=private))
    assert "anchor" not in shown(Frame(scene_of(gallery.paused), private=private))
