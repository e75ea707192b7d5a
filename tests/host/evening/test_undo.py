"""Undo, leaving and coming back, as the table meets them."""

import json
from random import Random

import pytest

from host.games.registry import RULES
from host.saving import journal
from host.saving.checking import checked_fields
from host.saving.folder import home_folder
from tests.engine.ledger import Ledger, position
from tests.host.table import play

MEMORY = "memory --players Ann,Bob,Cy,Dee --distraction 0"
PAPER = "couples --players Ann,Bob,Cy,Dee"
DEALT = f"{PAPER} --dealt"
UNDO = "game master, undo"


def win(table, bid):
    yield str(bid)
    yield ", ".join(table.words)


def scores(table):
    return {seat.name: seat.score for seat in table.board.scene.seats}


in_mid_turn = pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["game master, give Cy a point"], "1 point to Cy"),
        (["game master, take two points from Ann"], "2 points off Ann"),
        (["game master, Dee is leaving", "yes"], "Dee's leaving"),
        (["game master, Bob is leaving", "yes"], "Bob's leaving"),
        (["game master, last round"], "the call for a last round"),
    ],
)


@in_mid_turn
def test_an_undo_after_the_turn_takes_back_the_verdict_alone(lines, name):
    def script(table):
        at_first = scores(table), table.board.scene.rounds
        yield from ("2", *lines)
        in_between = scores(table), table.board.scene.rounds
        yield from (", ".join(table.words), UNDO)
        assert "taken back Ann's turn" in table.reply
        assert (scores(table), table.board.scene.rounds) == in_between != at_first
        yield UNDO
        assert f"taken back {name}" in table.reply
        assert (scores(table), table.board.scene.rounds) == at_first

    play(MEMORY, script)


@in_mid_turn
def test_a_recall_carries_on_through_a_table_move_and_its_undo(lines, name):
    def script(table):
        yield from ("2", 20)
        yield table.words[0]
        for said in (lines, [UNDO]):
            yield from said
            assert table.prompt == ("recall", "Ann")
            assert table.board.scene.panel.words_got == 1
            assert 35 <= table.board.scene.countdown.seconds_left <= 40
        yield table.words[1]

    table = play(MEMORY, script)
    assert (table.scores, len(table.of("words"))) == ({"Ann": 4, "Bob": 4, "Cy": 0, "Dee": 0}, 1)


def test_the_next_player_takes_over_from_a_reader_who_leaves():
    def script(table):
        yield from ("2", "game master, Bob is leaving", "yes")
        assert "Cy takes over as Ann's reader" in table.reply
        yield ", ".join(table.words)

    assert play(MEMORY, script).scores == {"Ann": 4, "Cy": 4, "Dee": 0}


@pytest.mark.parametrize(
    ("leaver", "prompt"), [("Dee", ("ready", "Bob")), ("Bob", ("bid", "Ann")), ("Ann", ("bid", "Bob"))]
)
def test_a_human_reading_stops_only_if_the_reader_or_the_rememberer_leaves(leaver, prompt):
    def script(table):
        yield from ("2", f"game master, {leaver} is leaving", "yes")
        assert table.prompt == prompt
        assert bool(table.private) == (leaver == "Dee")

    play(f"{MEMORY} --human-reader", script)


def test_a_broken_turn_is_nothing_to_undo():
    def broken(table):
        yield from win(table, 1)
        yield "2"

    def resumed(table):
        yield from win(table, 2)
        yield from (UNDO, UNDO)
        assert (set(table.scores.values()), table.prompt) == ({0}, ("bid", "Ann"))

    play(MEMORY, broken)
    play("resume", resumed)


@pytest.mark.parametrize("command", ["last round", "give Ann 0 points"])
def test_an_undo_that_changes_nothing_says_so(command):
    def script(table):
        yield from win(table, 1)
        yield from (f"game master, {command}", UNDO)
        assert "nothing changes" in table.reply and "taken back" not in table.reply
        assert table.prompt == ("bid", "Bob")

    play(f"{MEMORY} --rounds 1", script)


def test_an_award_in_mid_exchange_is_undone_before_the_ask():
    def script(table):
        yield from ("ready", "who has Dee's ball", "game master, give Cy a point", UNDO)
        assert (table.scores["Cy"], table.prompt[0]) == (0, "holder")
        yield UNDO
        assert table.prompt == ("ask", "Ann")

    play(PAPER, script)


def test_house_rules_are_taken_back_one_by_one_after_a_resume():
    def script(table):
        yield from win(table, 1)
        yield from ("game master, play nine rounds", "game master, play seven rounds", "game master, a human reader")

    def resumed(table):
        for rounds in (7, 9, 4):
            yield UNDO
            assert (table.board.scene.rounds, table.prompt) == (rounds, ("bid", "Bob"))
        yield UNDO
        assert table.prompt == ("bid", "Ann")

    play(MEMORY, script)
    play("resume", resumed)


@pytest.mark.parametrize(
    ("seat", "typed"),
    [
        ("McKay", "mckay"),
        ("McKay", "MC KAY"),
        ("McKay", "mckay again"),
        ("Zoë", "zoe"),
        ("O'Neil", "oneil"),
        ("Siobhan=Shivawn", "shivawn"),
        ("Siobhan=Shivawn", "siobhán"),
    ],
)
def test_whoever_comes_back_has_their_name_and_points(seat, typed):
    name, _, spoken = seat.partition("=")

    def leaving(table):
        yield from (f"game master, give {spoken or name} 5 points", f"game master, {spoken or name} is leaving", "yes")
        assert name not in scores(table)

    def returning(table):
        yield f"game master, {typed} is joining"
        assert f"Bring {name} back, on 5 points?" in table.reply
        yield "yes"
        assert scores(table) == {"Ann": 0, "Bob": 0, name: 5}
        assert table.context.roster.spoken[name] == (spoken or name)

    play(f"memory --players Ann,Bob,{seat}", leaving)
    play("resume", returning)


def test_a_return_in_any_words_is_never_taken_for_an_undo():
    def script(table):
        yield from ("game master, give McKay 5 points", "game master, McKay is leaving", "yes")
        for words in ("add mckay", "add McKay", "McKay is back", "mckay has come back", "can we bring McKay back?"):
            yield f"game master, {words}"
            assert "Bring McKay back, on 5 points?" in table.reply, words
            yield "no"

    assert not play("memory --players Ann,Bob,McKay", script).of("undone")


@pytest.mark.parametrize(("answers", "seated"), [(["yes"], {"Catherine": 5}), (["no", "yes"], {"Kathryn": 0})])
def test_a_name_that_was_heard_may_be_that_of_someone_who_left(answers, seated):
    def script(table):
        yield from ("game master, give Catherine 5 points", "game master, Catherine is leaving", "yes")
        table.context.channel.listens = True
        yield from ("game master, add Kathryn", *answers)
        assert scores(table) == {"Ann": 0, "Bob": 0, **seated}

    play("memory --players Ann,Bob,Catherine", script)


class Follower:
    """Keeps a ledger from the moves that reach the journal."""

    def __init__(self):
        self.ledger, self._read = None, 1

    def catch_up(self):
        path = max(home_folder().glob("games/*.jsonl"))
        saved = journal.load(path, RULES)
        assert not saved.lost_lines
        self.game = saved.history.game
        self.ledger = self.ledger or Ledger(journal.start(type(self.game), saved.opening).game)
        entries = path.read_bytes().splitlines()
        for entry in map(json.loads, entries[self._read :]):
            if "undo" in entry:
                self.ledger.undo()
            elif "move" in entry:
                kind = next(move for move in self.game.MOVES if move.__name__ == entry["move"])
                self._note(kind(**checked_fields(kind, entry["fields"])))
        self._read = len(entries)

    def _note(self, move):
        game = self.ledger.expected()
        if type(move).__name__ != "StartRound" or game.turn is None:
            self.ledger.note(move, game)


def any_lines(table, game, random):
    expect, player = table.prompt[0], random.choice(game.players)
    commands = [f"give {player} 3 points", f"take a point from {player}", "last round", "skip", *["undo"] * 3]
    if random.random() < 0.05 and game.can_spare_a_player:
        return f"game master, {player} is leaving", "yes"
    if random.random() < (0.6 if expect in ("recall", "pass") else 0.25):
        return (f"game master, {random.choice(commands)}",)
    if expect == "recall":
        return (random.choice([", ".join(table.words), "I give up"]),)
    if expect == "bid":
        return (str(game.lowest_bid),)
    return ({"ready": "ready", "ask": "I pass", "pass": "any card", "yesno": "yes"}[expect],)


def check_random_evening(arguments, seed, sittings=3):
    random, follower = Random(seed), Follower()

    def script(table):
        for _ in range(random.randint(10, 30)):
            follower.catch_up()
            game = follower.game
            assert position(game) == position(follower.ledger.expected())
            assert scores(table) == game.scores
            lines, things = any_lines(table, game, random), len(follower.ledger.things)
            yield from lines
            if lines == (UNDO,):
                follower.catch_up()
                assert bool(things) == ("nothing I can take back" not in table.reply)
                assert ("I've taken back" in table.reply) == (position(follower.game) != position(game))

    for sitting in range(sittings):
        play("resume" if sitting else f"{arguments} --seed {seed} --rounds 2", script)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("arguments", [MEMORY, PAPER, DEALT])
def test_each_undo_takes_back_the_last_thing_through_crashes_and_table_moves(arguments, seed):
    check_random_evening(arguments, seed)
