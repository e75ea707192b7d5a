"""What every game shares: seats, awards, rounds, the end and undo."""

import pytest

from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples
from engine.couples.terms import Deal, EndRound
from engine.game import Phase
from engine.memory import Memory, StartRound
from engine.refusal import Reason, Refused
from engine.table import Award, Awarded, Finish, GameOver, Join, Joined, LastRound, Leave, Left, Move, Skip
from tests.engine.positions import NAMES, Table, deck

FEWEST = {Memory: 1, PaperCouples: 3, DealtCouples: 3}


@pytest.fixture(params=FEWEST)
def kind(request):
    return request.param


def seated(kind, players=4, rounds=3):
    return Table(kind(players=NAMES[:players], seed=1, rounds=rounds))


def start(table):
    openings = {Memory: StartRound(), PaperCouples: Deal(), DealtCouples: Deal(deck(table.game.players))}
    table.play(openings[type(table.game)])
    return table


@pytest.fixture
def table(kind):
    return start(seated(kind))


def end_round(table):
    while table.view.turn:
        table.play(Skip() if isinstance(table.game, Memory) else EndRound())


def test_memory_seats_1_to_12_and_couples_3_to_12(kind):
    for players in range(FEWEST[kind], 13):
        assert start(seated(kind, players)).view.turn == "Ann"
    for players, reason in [
        (NAMES[: FEWEST[kind] - 1], Reason.TOO_FEW_PLAYERS),
        ((*NAMES, "Max"), Reason.TABLE_FULL),
        (("Ann", "Bob", "Ann"), Reason.NAME_TAKEN),
    ]:
        with pytest.raises(Refused, match=reason):
            kind(players=players, seed=1, rounds=1)


def test_the_next_player_is_on_the_left_and_the_previous_on_the_right(table):
    assert [table.game.left_of(player) for player in ("Ann", "Di")] == ["Bob", "Ann"]
    assert [table.game.right_of(player) for player in ("Ann", "Di")] == ["Di", "Cy"]


def test_an_award_changes_one_score_and_not_the_turn(table):
    assert table.play(Award("Bob", 5), Award("Cy", -3)) == [Awarded("Bob", 5), Awarded("Cy", -3)]
    assert (table.scores, table.view.turn) == ([0, 5, -3, 0], "Ann")


def test_an_award_before_the_first_round_counts_for_the_game_but_not_for_the_round(kind):
    table = seated(kind)
    table.play(Award("Bob", 5))
    start(table).play(Award("Cy", 1))
    end_round(table)
    assert table.scores == [0, 5, 1, 0]
    assert table.game.points[1] == {"Cy": 1}


def test_a_stranger_can_neither_score_nor_leave(table):
    assert table.refusal(Award("Max", 1)) is table.refusal(Leave("Max")) is Reason.NO_SUCH_PLAYER


def test_a_tie_for_first_place_is_a_shared_win(table):
    table.play(Award("Ann", -1), Award("Bob", 4), Award("Di", 4))
    assert table.play(Finish()) == [GameOver({"Ann": -1, "Bob": 4, "Cy": 0, "Di": 4}, ("Bob", "Di"))]


def test_a_player_who_left_cannot_win(table):
    table.play(Award("Ann", 9), Award("Bob", 1), Leave("Ann"))
    assert table.play(Finish())[0].winners == ("Bob",)


def test_nothing_follows_the_end(table):
    table.play(Award("Ann", 1), Finish())
    assert (table.view.phase, table.view.turn) == (Phase.OVER, None)
    for move in Award("Ann", 1), Skip(), Join("Max"), Leave("Ann"), LastRound(), Finish(), StartRound(), Deal():
        assert table.refusal(move) is Reason.NOT_NOW
    with pytest.raises(Refused, match=Reason.NOTHING_TO_UNDO):
        table.undo()


def test_a_move_that_the_game_does_not_have_is_refused(table):
    assert table.refusal(Move()) is Reason.NOT_NOW


def test_nobody_can_be_skipped_between_rounds(kind):
    assert seated(kind).refusal(Skip()) is Reason.NOT_NOW


def test_a_newcomer_takes_the_last_seat_with_no_points(table):
    end_round(table)
    assert table.play(Join("Max")) == [Joined("Max")]
    assert list(start(table).view.scores.items())[-1] == ("Max", 0)


def test_a_newcomer_needs_a_name_of_their_own_and_a_free_seat(kind):
    assert seated(kind).refusal(Join("Bob")) is Reason.NAME_TAKEN
    assert seated(kind).refusal(Join("")) is Reason.NO_SUCH_PLAYER
    assert seated(kind, 12).refusal(Join("Max")) is Reason.TABLE_FULL


def test_a_player_who_comes_back_has_their_points(table):
    table.play(Award("Bob", 7), Leave("Bob"))
    end_round(table)
    table.play(Join("Bob"))
    assert table.view.scores["Bob"] == 7


def test_the_game_ends_when_too_few_are_left_and_an_undo_brings_it_back(kind):
    table = start(seated(kind, max(2, FEWEST[kind])))
    table.play(Award("Bob", 1))
    before = table.view
    left, over = table.play(Leave("Ann"))
    assert (left, over.winners, table.view.phase) == (Left("Ann"), ("Bob",), Phase.OVER)
    table.undo()
    assert table.view == before


def test_last_round_means_this_one_or_between_rounds_the_next(table):
    table.play(LastRound())
    assert table.view.rounds == 1
    table.undo()
    end_round(table)
    table.play(LastRound())
    assert table.view.rounds == 2


def test_another_round_can_follow_the_last_with_the_next_player_to_open(kind):
    table = start(seated(kind, rounds=1))
    end_round(table)
    assert table.view.phase is Phase.BETWEEN_ROUNDS
    start(table)
    assert (table.view.round, table.view.rounds, table.view.turn) == (2, 2, "Bob")


def test_undo_takes_moves_back_one_at_a_time_for_every_viewer(table):
    def views():
        return [table.game.view(viewer) for viewer in (None, *NAMES[:4])]

    past = []
    for move in Award("Ann", 3), Skip(), LastRound(), Leave("Bob"):
        past.append((move, views()))
        table.play(move)
    for move, before in reversed(past):
        assert table.last_step == move
        assert table.undo() == move
        assert views() == before
    assert table.last_step is None
    with pytest.raises(Refused, match=Reason.NOTHING_TO_UNDO):
        table.undo()
