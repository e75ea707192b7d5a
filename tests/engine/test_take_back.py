"""An undo takes back the last thing that the table did, and nothing else."""

from random import Random

import pytest

from engine.couples.dealt import DealtCouples
from engine.couples.terms import Ask, Claim, Deal, PassCard, PassTurn
from engine.game import Phase
from engine.memory import Bid, CorrectBid, Judge, Memory, Overrule, Replay, StartRound
from engine.refusal import Refused
from engine.table import Award, Join, LastRound, Leave, SetRounds, Skip
from tests.engine.ledger import Ledger, position
from tests.engine.positions import BANK, NAMES, Table, deck, memory

in_mid_turn = pytest.mark.parametrize(
    "move", [Award("Cy", 1), Award("Ann", -2), Leave("Di"), Leave("Bob"), LastRound()]
)


@in_mid_turn
def test_a_table_move_in_mid_turn_outlasts_the_verdict(move):
    table, untouched = memory(4), memory(4)
    table.play(Bid(3), move)
    table.play(Judge(table.game.words))
    assert table.take_back().move == Bid(3)
    untouched.play(move)
    assert table.view == untouched.view
    assert table.take_back().move == move
    assert table.view == memory(4).view


@in_mid_turn
def test_taking_it_back_in_mid_turn_keeps_the_list(move):
    table = memory(4)
    table.play(Bid(3))
    before = table.game
    table.play(move)
    table.take_back()
    assert table.game == before


@pytest.mark.parametrize("moves", [[Skip()], [Leave("Ann")], [Award("Cy", 1), Replay()], []])
def test_a_list_that_was_dropped_never_comes_back(moves):
    table = memory()
    table.play(Bid(20))
    heard = set(table.game.words)
    table.play(*moves)
    table.take_back()
    assert heard.isdisjoint(table.win(20)[0].words)


@pytest.mark.parametrize("rule", [[], [SetRounds(2)]])
def test_an_extra_round_is_taken_back_before_the_last_verdict(rule):
    table = memory(rounds=1)
    table.lose_round()
    before = table.view
    table.play(*rule, StartRound())
    table.take_back()
    assert table.view == before


def test_a_rule_that_was_changed_back_does_not_pin_the_rounds():
    table = memory(rounds=3)
    table.play(LastRound(), SetRounds(5), SetRounds(1))
    table.take_back()
    assert table.game.rounds == 3


def any_move(game, random):
    player = random.choice(game.players)
    moves = [Award(player, random.choice([-2, 3])), LastRound(), Skip(), Join(random.choice(NAMES))]
    moves += [Leave(player)] * game.can_spare_a_player
    if isinstance(game, Memory):
        if game.turn is None and game.round < game.rounds:
            return StartRound()
        words = (game.words or (game.verdict.words if game.verdict else ()))[random.randrange(2) :]
        size = game.lowest_bid + random.randrange(2)
        moves += [*[Bid(size), Judge(words)] * 4, CorrectBid(size), Overrule(words), Replay(), StartRound()]
    elif game.turn is None:
        moves += [Deal(deck(game.players))]
    else:
        card = random.choice(random.choice(game.couples).cards)
        moves += [*[PassTurn(), PassCard()] * 6, *[Ask(card.author, card.item, card.item)] * 2, Claim()]
    return random.choice([*moves, *[None] * 3])


def check_random_game(rules, seed):
    random = Random(seed)
    extras = {"bank": BANK, "random_readers": seed % 2 == 0} if rules is Memory else {}
    start = rules(players=NAMES[: random.randint(3, 5)], seed=seed, rounds=2, **extras)
    table, ledger = Table(start), Ledger(start)
    for _ in range(120):
        game, move = table.game, any_move(table.game, random)
        if move is None and ledger.things:
            assert type(table.take_back().move) is type(ledger.undo()), seed
            assert position(table.game) == position(ledger.expected()), seed
        elif move is None:
            with pytest.raises(Refused):
                table.take_back()
        else:
            try:
                table.apply(move)
            except Refused:
                continue
            ledger.note(move, game)
        assert table.game.phase is not Phase.OVER


@pytest.mark.parametrize("rules", [Memory, DealtCouples])
def test_each_undo_leaves_a_random_game_as_if_the_last_thing_had_never_been_done(rules):
    for seed in range(25):
        check_random_game(rules, seed)
