"""A program written against a release, and a game saved by one, keep working. record.py makes the files."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from engine.game import Phase
from host.games.registry import RULES
from host.saving import journal
from tests.released import games

ROOT = Path(__file__).parents[2]
RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
FIRST = ROOT / "tests/released/releases/91afcf4"

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
every_game = pytest.mark.parametrize("game", games.GAMES)


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def as_released(now, released):
    """Later releases may add types and keys, which a program must ignore."""
    keys = {event["type"]: event.keys() for event in released}
    return [{key: event[key] for key in keys[event["type"]] & event.keys()} for event in now if event["type"] in keys]


def moves_in(saved):
    return [entry for entry in games.json_lines(saved) if "move" in entry or "undo" in entry]


@every_release
def test_every_name_still_imports_and_takes_its_arguments(release):
    for line in lines_of(release / "names.txt"):
        name, *calls = line.split(", ")
        found = pkgutil.resolve_name(name)
        if inspect.isclass(found) and issubclass(found, Exception):
            continue  # they take anything, and have no signature
        for positions, *keywords in map(str.split, calls):
            inspect.signature(found).bind_partial(*range(int(positions)), **dict.fromkeys(keywords))


@every_release
@every_game
def test_a_piped_game_makes_the_same_moves_scores_and_json_lines(release, game):
    events, saved = games.play(ROOT, game)
    released = games.json_lines((release / f"{game}.events.jsonl").read_bytes())
    assert as_released(events, released) == released
    assert moves_in(saved) == moves_in((release / f"{game}.journal.jsonl").read_bytes())
    assert set(lines_of(release / f"{game}.keys.txt")) - games.shapes(events) == set()


@every_release
@pytest.mark.parametrize("game", ["memory", "dealt"])
def test_a_phone_is_sent_every_key_that_it_was(release, game):
    events, messages = games.first_question_on_a_phone(ROOT, game)
    assert set(lines_of(release / f"{game}.phone.txt")) - games.shapes([*events, *messages]) == set()


@every_release
@every_game
def test_a_saved_game_opens_whole(release, game):
    path = release / f"{game}.journal.jsonl"
    saved = journal.load(path, RULES)
    assert (saved.lost_lines, saved.history.game.phase) == (0, Phase.OVER)
    assert saved.history.game.scores == games.json_lines((release / f"{game}.events.jsonl").read_bytes())[-1]["scores"]


@every_release
@every_game
def test_a_game_saved_just_before_its_end_resumes_to_the_same_winner(release, game, unplug_home):
    *unfinished, finish = (release / f"{game}.journal.jsonl").read_bytes().splitlines(keepends=True)
    assert b'"Finish"' in finish
    (unplug_home / "games").mkdir()
    (unplug_home / "games" / "000001-game.jsonl").write_bytes(b"".join(unfinished))
    game_over = games.json_lines((release / f"{game}.events.jsonl").read_bytes())[-1:]
    assert as_released(games.pipe(ROOT, unplug_home, "resume", b"no\n"), game_over) == game_over


def test_the_saved_games_hold_every_move_of_the_first_release():
    made = {entry.get("move") for path in FIRST.glob("*.journal.jsonl") for entry in moves_in(path.read_bytes())}
    moves = """
        Ask Award Bid Claim Deal EndRound Finish Join Judge LastRound Leave Overrule PassCard PassTurn Replay ReportAsk
        ReportClaim Skip StartRound
    """
    assert made - {None} == set(moves.split())


def test_the_games_print_every_type_of_json_line_of_the_first_release():
    pinned = {re.match(r"\w+", line)[0] for path in FIRST.glob("*.*.txt") for line in lines_of(path)}
    types = """
        say heard listening scores round_started round_over game_over awarded skipped joined left last_round_called
        undone phones screen bid_taken words distraction word_got verdict turn_replayed matched found not_found struck
        cards_passed revealed
    """
    assert pinned >= set(types.split())
