"""Old names lead to the new objects, and nothing of ours uses one."""

import ast
import importlib
import pkgutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

import host.moved
import voice.moved

ROOT = Path(__file__).parents[2]
MOVED = {**host.moved.MOVED, **voice.moved.MOVED}
OLD_ATTRIBUTES = {"stage", "party", "desk", "finish_speaking"}


def defined_in(module):
    tree = ast.parse(Path(module.__file__).read_bytes())
    named = [node.name for node in tree.body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    return [name for name in named if not name.startswith("_")]


@pytest.mark.parametrize("old", MOVED)
def test_an_old_module_gives_the_same_objects_as_its_successors(old):
    module, (successors, renamed) = importlib.import_module(old), MOVED[old]
    successors = list(map(importlib.import_module, successors))
    new = {name: getattr(successor, name) for successor in successors for name in defined_in(successor)}
    assert {name: getattr(module, name) for name in new} == new
    assert {name: getattr(module, name) for name in renamed} == {name: new[renamed[name]] for name in renamed}
    assert not hasattr(module, "no_such_name")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("host.doctor.load_recognizer", "host.subcommands.doctor.load_recognizer"),
        ("host.stage.Stage", "host.conversation.conversation.Conversation"),
        ("host.question.Timer", "host.conversation.timer.Timer"),
        ("host.asking.expecting", "host.phrases.expectations.expecting"),
        ("voice.devices.OPENING_PATIENCE", "voice.devices.sound_card.OPENING_PATIENCE"),
    ],
)
def test_patching_an_old_name_patches_the_new_one(old, new):
    before = pkgutil.resolve_name(new)
    with mock.patch(old, "patched"):
        assert pkgutil.resolve_name(new) == "patched"
    assert pkgutil.resolve_name(new) is before is pkgutil.resolve_name(old)


def test_an_old_folder_that_git_left_behind_is_not_taken_for_the_package(tmp_path):
    (tmp_path / "sounds" / "__pycache__").mkdir(parents=True)
    program = "import sys, voice; voice.__path__.append(sys.argv[1]); from voice.sounds import twins"
    assert subprocess.run([sys.executable, "-c", program, tmp_path], cwd=ROOT).returncode == 0


def test_a_program_can_still_set_and_read_the_boards_old_fields():
    from host.board import Board, HeldCard, KnownCard, Scene, Seat, Secrets

    board, card = Board(), HeldCard(1, "Bob", "ball")
    board.update({"Ann": Secrets((card,), words=("pear",))}, seats=(Seat("Ann", 3, "asks", True, 2, 4),), words_bid=5)
    board.update(words_got=2, known_cards=(KnownCard("Bob", "bat", "Cy"),))
    scene, secrets = replace(board.scene, title="Later"), board.secrets("Ann")
    assert (scene.words_got, scene.words_bid, scene.known_cards[0].seen_with, scene.authors) == (2, 5, "Cy", ())
    assert (scene.seats[0].score, scene.seats[0].strikes, scene.seats[0].cards) == (3, 2, 4)
    assert (secrets.hand, secrets.words, secrets.pile) == ((card,), ("pear",), ())
    assert (Scene().words_bid, Seat("Bob").strikes, board.secrets("Bob").hand) == (0, None, ())


def test_a_program_can_still_assemble_an_evening_and_reach_through_its_stage(unplug_home):
    from host.arguments import parse
    from host.board import Board
    from host.floor import Floor
    from host.inbox import Inbox
    from host.names import seat_from_flag
    from host.outputs import Output
    from host.roster import Roster
    from host.script import Script
    from host.settings import Settings
    from host.stage import Stage

    from host import launch
    from host.evening import Evening

    flags, floor = parse(["couples", "--dealt"]), Floor(Inbox(), Script(["ready", "I pass"]))
    party = launch.assemble(Stage(floor, Board(), Roster(), Output()), Settings.load(unplug_home), unplug_home, flags)
    stage = party.stage
    seat_from_flag(stage.roster, "Xiu=Shoo,Bob,Cy")
    Evening(party, flags).run("couples")
    assert [(seat.strikes, seat.cards) for seat in stage.board.scene.seats] == [(1, 2), (0, 2), (0, 2)]
    assert len(stage.board.secrets("Bob").hand) == 2
    assert (stage.floor, stage.as_spoken("Xiu"), party.desk.waiting_for) == (floor, "Shoo", ())
    stage.say("table.whose_turn", player="Cy")
    stage.finish_speaking()
    assert stage.board.scene.captions[-1].text == stage.lines("table.whose_turn", player="Cy")
    assert "undo" in stage.commands and stage.timer(600, "Wait").label == "Wait"


def test_a_simulation_still_has_its_floor_and_its_party(unplug_home):
    from host.arguments import parse
    from host.outputs import Output
    from host.simulation import Simulation
    from voice.simulated import SimulatedDevice

    table = Simulation(SimulatedDevice(), mock.Mock(), mock.Mock(), Output(), unplug_home, parse([]))
    assert (table.floor, table.party) == (table.channel, table.context)


def exists(module):
    path = ROOT.joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__init__.py").exists()


def is_old(module, name):
    if module not in MOVED:
        return f"{module}.{name}" in MOVED and not exists(f"{module}.{name}")
    return not exists(module) or not (exists(f"{module}.{name}") or name in vars(importlib.import_module(module)))


def old_names_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            yield from (alias.name for alias in node.names if is_old(node.module, alias.name))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MOVED and not exists(alias.name))
        elif isinstance(node, ast.Attribute) and node.attr in OLD_ATTRIBUTES:
            yield node.attr


def test_our_own_code_uses_no_old_name():
    caught = "import host.stage; from host import launch; from voice.expectation import Heard; table.party"
    assert list(old_names_in(caught)) == ["host.stage", "launch", "Heard", "party"]
    paths = [
        path for folder in ("host", "voice", "bench", "script", "tests") for path in ROOT.glob(f"{folder}/**/*.py")
    ]
    used = {str(path): list(old_names_in(path.read_bytes())) for path in paths if path != Path(__file__)}
    assert {path: names for path, names in used.items() if names} == {}
