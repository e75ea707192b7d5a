import pytest

from engine.game import Phase
from engine.memory import (
    Bid,
    BidTaken,
    CorrectBid,
    Judge,
    NameSlips,
    Overrule,
    RefillHat,
    Replay,
    SetHat,
    StartRound,
    TurnReplayed,
    usual_rounds,
)
from engine.refusal import Reason, Refused
from engine.table import Award, Finish, Join, Leave, Left, RoundOver, Skip, Skipped
from tests.engine.positions import BANK, NAMES, memory

OWN = tuple(f"own{number}" for number in range(60))


class TestTheHat:
    @pytest.mark.parametrize("brought", [0, 7, 60])
    def test_the_bank_makes_it_up_to_twenty_words_each(self, brought):
        hat = memory(own_words=OWN[:brought]).game.hat
        assert len(set(hat)) == len(hat) == 60
        assert set(hat) - set(BANK) == set(OWN[:brought])

    def test_a_word_given_twice_is_in_it_once(self):
        hat = memory(own_words=("ice cream", "ice cream", BANK[0]), bank=BANK[:59] * 2).game.hat
        assert sorted(hat) == sorted(("ice cream", *BANK[:59]))

    def test_three_bids_of_twenty_draw_every_word_once_and_all_go_back_for_the_next_round(self):
        table = memory(own_words=OWN)
        for _ in range(2):
            assert sorted(word for _ in range(3) for word in table.win(20)[0].words) == sorted(OWN)
            table.play(StartRound())

    @pytest.mark.parametrize("seed", range(10))
    def test_twins_never_share_a_list_and_the_bank_supplies_what_the_hat_cannot(self, seed):
        twins = tuple(zip(OWN[:20], OWN[20:40], strict=True))
        table = memory(2, own_words=OWN[:40], twins=twins, seed=seed)
        first = table.lose(10)[0].words
        second = table.lose(20)[0].words
        assert len(set(second) - set(first)) == 20
        for words in first, second:
            assert not any(set(pair) <= set(words) for pair in twins)
        pairs_left = sum(not set(pair) <= set(first) for pair in twins)
        assert len(set(second) & set(OWN)) == pairs_left

    def test_a_hat_of_nothing_but_twins_gives_one_word_and_the_bank_the_rest(self):
        table = memory(2, own_words=OWN[:40], twins=tuple((a, b) for a in OWN[:40] for b in OWN[:40] if a < b))
        assert len(set(table.win(5)[0].words) & set(BANK)) == 4

    def test_a_bid_that_not_even_the_bank_can_supply_is_refused(self):
        assert memory(bank=BANK[:4]).refusal(Bid(5)) is Reason.OUT_OF_WORDS


class TestATurn:
    def test_the_next_player_reads_as_many_words_as_were_bid(self):
        table = memory()
        assert table.play(Bid(7)) == [BidTaken("Ann", "Bob", 7)]
        assert len(set(table.game.words)) == table.view.bid == 7

    def test_five_words_win_25_for_rememberer_and_reader_in_any_order(self):
        table = memory()
        table.play(Bid(5))
        table.play(Judge(table.game.words[::-1]))
        assert table.scores == [25, 25, 0]

    def test_one_of_five_missing_loses_25_for_both(self):
        table = memory()
        table.play(Bid(5))
        words = table.game.words
        (verdict,) = table.play(Judge(words[:4]))
        assert (verdict.won, verdict.got, verdict.missed) == (False, words[:4], words[4:])
        assert table.scores == [-25, -25, 0]

    @pytest.mark.parametrize(("said", "score"), [((0, 0, 1), 4), ((0, 0), -4)])
    def test_a_repeat_neither_costs_nor_stands_for_another_word(self, said, score):
        table = memory()
        table.play(Bid(2))
        table.play(Judge(tuple(table.game.words[index] for index in said)))
        assert table.scores == [score, score, 0]

    def test_a_word_off_the_list_cannot_be_credited(self):
        table = memory()
        table.play(Bid(1))
        assert table.refusal(Judge(("zebra",))) is Reason.NOT_ON_THE_LIST

    def test_a_foul_loses_the_turn_even_with_every_word(self):
        table = memory()
        table.play(Bid(3))
        table.play(Judge(table.game.words, foul=True))
        assert (table.scores, table.view.lowest_bid) == ([-9, -9, 0], 1)

    def test_of_two_players_only_the_rememberer_scores(self):
        table = memory(2)
        table.win(3)
        table.lose(4)
        assert table.scores == [9, -16]

    def test_a_bid_and_a_verdict_take_turns(self):
        table = memory()
        assert table.refusal(Judge(())) is table.refusal(Replay()) is table.refusal(StartRound()) is Reason.NOT_NOW
        table.play(Bid(2))
        assert table.refusal(Bid(3)) is Reason.NOT_NOW

    def test_a_turn_that_was_broken_off_is_bid_again_for_free_with_new_words(self):
        table = memory()
        table.play(Bid(20))
        heard = set(table.game.words)
        assert table.play(Replay()) == [TurnReplayed("Ann")]
        assert (table.scores, table.view.turn) == ([0, 0, 0], "Ann")
        assert heard.isdisjoint(table.win(20)[0].words)

    @pytest.mark.parametrize("human_reader", [False, True])
    def test_only_a_human_reader_sees_the_list_and_only_until_the_verdict(self, human_reader):
        table = memory(human_reader=human_reader)
        table.play(Bid(3))
        seen = [table.game.view(viewer).words for viewer in (None, "Ann", "Bob", "Cy", "Nobody")]
        assert seen == [(), (), table.game.words if human_reader else (), (), ()]
        table.play(Judge(()))
        assert table.game.view("Bob").words == table.game.view("Cy").words == ()


class TestBids:
    def test_run_from_1_to_20(self):
        table = memory()
        assert table.refusal(Bid(0)) is table.refusal(Bid(-3)) is Reason.BID_TOO_LOW
        assert table.refusal(Bid(21)) is Reason.BID_TOO_HIGH
        table.lose(1)
        table.lose(20)
        assert table.scores == [-1, -401, -400]

    def test_must_rise_after_a_success_and_are_free_after_a_failure(self):
        table = memory()
        table.win(5)
        assert table.refusal(Bid(5)) is Reason.BID_TOO_LOW
        table.lose(6)
        assert table.play(Bid(1)) == [BidTaken("Cy", "Ann", 1)]

    def test_stay_at_20_after_a_success_at_20(self):
        table = memory()
        table.win(20)
        assert table.refusal(Bid(19)) is Reason.BID_TOO_LOW
        assert table.play(Bid(20)) == [BidTaken("Bob", "Cy", 20)]

    def test_a_skipped_turn_costs_nothing_and_leaves_the_bidding_as_it_was(self):
        table = memory()
        table.win(5)
        assert table.play(Skip()) == [Skipped("Bob")]
        assert (table.scores, table.view.turn, table.view.lowest_bid) == ([25, 25, 0], "Cy", 6)


class TestRounds:
    def test_the_start_moves_one_seat_on(self):
        table, orders = memory(), []
        for _ in range(4):
            orders.append("".join(verdict.player[0] for verdict in table.lose_round()))
            table.play(StartRound())
        assert orders == ["ABC", "BCA", "CAB", "ABC"]

    def test_scores_add_up_the_bidding_starts_afresh_and_each_round_has_its_own_best(self):
        table = memory()
        table.win(2)
        table.win(3)
        assert table.win(4)[-1] == RoundOver(1, ("Cy",), 25)
        table.play(StartRound())
        table.lose(1)
        table.lose(1)
        assert table.win(1)[-1] == RoundOver(2, ("Ann", "Bob"), 0)
        assert table.scores == [20, 13, 23]

    def test_there_is_one_for_each_player_up_to_four_and_otherwise_two(self):
        assert [usual_rounds(players) for players in range(2, 13)] == [2, 3, 4] + [2] * 8

    @pytest.mark.parametrize("players", range(2, 13))
    def test_random_readers_each_read_once_and_never_for_themselves(self, players):
        table, draws = memory(players, random_readers=True), set()
        for _ in range(8):
            readers = {verdict.player: verdict.reader for verdict in table.lose_round()}
            assert sorted(readers) == sorted(readers.values()) == sorted(NAMES[:players])
            assert all(player != reader for player, reader in readers.items())
            draws.add(frozenset(readers.items()))
            table.play(StartRound())
        assert len(draws) > 1 or players == 2


class TestOverruling:
    def test_a_loss_becomes_a_win_and_the_next_bid_must_be_higher(self):
        table = memory()
        words = table.lose(5)[0].words
        (verdict,) = table.play(Overrule(words))
        assert (verdict.won, verdict.overruled, verdict.gains) == (True, True, {"Ann": 25, "Bob": 25})
        assert (table.scores, table.view.turn, table.view.lowest_bid) == ([25, 25, 0], "Bob", 6)

    def test_a_win_becomes_a_loss_and_back_without_counting_twice(self):
        table = memory()
        words = table.win(5)[0].words
        table.play(Overrule(words, foul=True), Overrule(words[1:]))
        assert (table.scores, table.view.lowest_bid) == ([-25, -25, 0], 1)
        table.play(Overrule(words), Overrule(words))
        assert table.scores == [25, 25, 0]

    def test_is_open_until_the_next_bid_is_taken(self):
        table = memory()
        assert table.refusal(Overrule(())) is Reason.NOT_NOW
        table.win(5)
        table.refusal(Bid(2))
        table.play(Overrule(()), Bid(2))
        assert table.refusal(Overrule(())) is Reason.NOT_NOW

    def test_after_the_next_round_began_it_corrects_the_old_round_and_the_first_bid_stays_free(self):
        table = memory()
        table.play(Skip(), Skip())
        words = table.lose(5)[0].words
        table.play(StartRound(), Overrule(words))
        assert (table.scores, table.view.lowest_bid) == ([25, 0, 25], 1)
        assert table.game.scores_after(1) == {"Ann": 25, "Bob": 0, "Cy": 25}
        assert table.play(Skip(), Skip(), Skip())[-1] == RoundOver(2, ("Ann", "Bob", "Cy"), 0)

    def test_the_offer_of_another_round_is_the_last_moment(self):
        table = memory(rounds=1)
        words = table.lose_round()[-1].words
        table.play(Overrule(words))
        assert table.play(Finish())[0].scores == {"Ann": 0, "Bob": -2, "Cy": 0}
        assert table.refusal(Overrule(())) is Reason.NOT_NOW

    def test_the_stake_stays_with_those_who_shared_it(self):
        table = memory()
        words = table.lose(2)[0].words
        table.play(Leave("Cy"), Overrule(words))
        assert table.scores == [4, 4]


class TestLeavingAndJoining:
    def test_the_leavers_turn_is_dropped_and_the_next_player_reads_in_their_place(self):
        table = memory(4)
        table.play(Leave("Bob"))
        assert [(turn.player, turn.reader) for turn in table.lose_round()] == [
            ("Ann", "Cy"),
            ("Cy", "Di"),
            ("Di", "Ann"),
        ]

    def test_a_rememberer_who_leaves_costs_the_reader_nothing(self):
        table = memory(4)
        table.play(Bid(5), Leave("Ann"))
        assert (table.scores, table.view.turn, table.view.bid) == ([0, 0, 0], "Bob", 0)

    def test_a_reader_who_leaves_does_not_cost_the_rememberer_the_list(self):
        table = memory(4)
        table.play(Bid(5))
        table.play(Leave("Bob"), Judge(table.game.words))
        assert table.view.scores == {"Ann": 25, "Cy": 25, "Di": 0}

    def test_the_round_ends_when_its_last_rememberer_leaves(self):
        table = memory()
        table.win(1)
        table.win(2)
        assert table.play(Leave("Cy")) == [Left("Cy"), RoundOver(1, ("Bob",), 5)]

    def test_when_two_are_left_only_the_rememberer_scores(self):
        table = memory()
        table.play(Leave("Cy"))
        table.win(3)
        assert table.scores == [9, 0]

    def test_the_start_still_moves_on_when_the_opener_has_left(self):
        table = memory(4)
        table.lose(1)
        table.play(Leave("Ann"))
        table.lose_round()
        table.play(StartRound())
        assert table.view.turn == "Bob"

    def test_a_newcomer_may_sit_down_until_the_first_bid(self):
        table = memory(2)
        table.play(Join("Cy"))
        table.play(Bid(1))
        assert table.refusal(Join("Di")) is Reason.NOT_NOW
        table.play(Judge(()))
        assert table.refusal(Join("Di")) is Reason.NOT_NOW
        assert [(turn.player, turn.reader) for turn in table.lose_round()] == [("Bob", "Cy"), ("Cy", "Ann")]

    def test_a_newcomer_may_replace_an_opener_who_never_played(self):
        table = memory()
        table.play(Leave("Ann"), Join("Di"))
        assert [turn.player for turn in table.lose_round()] == ["Bob", "Cy", "Di"]
        table.play(StartRound())
        assert table.view.turn == "Cy"

    def test_nobody_can_join_a_finished_game(self):
        table = memory()
        table.play(Finish())
        assert not table.game.can_join


class TestUndo:
    def test_takes_back_a_whole_turn_and_draws_new_words(self):
        table = memory()
        table.win(2)
        heard = set(table.win(20)[0].words)
        assert table.undo() == Bid(20)
        assert (table.scores, table.view.turn, table.view.lowest_bid) == ([4, 4, 0], "Bob", 3)
        assert heard.isdisjoint(table.win(20)[0].words)

    @pytest.mark.parametrize("interruption", [Skip(), Leave("Ann"), Award("Cy", 1)])
    def test_never_brings_back_a_list_that_was_read(self, interruption):
        table = memory()
        table.play(Bid(20))
        heard = set(table.game.words)
        table.play(interruption)
        table.undo()
        assert heard.isdisjoint(table.win(20)[0].words)

    def test_into_the_round_before_draws_new_words(self):
        table = memory()
        table.play(Skip(), Skip())
        heard = set(table.win(20)[0].words)
        table.play(StartRound())
        table.undo()
        assert (table.view.round, table.view.turn, table.scores) == (1, "Cy", [0, 0, 0])
        assert heard.isdisjoint(table.win(20)[0].words)

    def test_a_round_that_is_begun_again_draws_new_words(self):
        table = memory()
        table.play(Skip(), Skip(), Skip(), StartRound())
        heard = set(table.win(20)[0].words)
        table.undo()
        table.undo()
        table.play(Skip(), StartRound())
        assert heard.isdisjoint(table.win(20)[0].words)

    def test_of_a_bid_reopens_the_verdict_before_it(self):
        table = memory()
        words = table.lose(3)[0].words
        table.play(Bid(1))
        table.undo()
        table.play(Overrule(words))
        assert table.scores == [9, 9, 0]

    def test_of_an_overruling_restores_the_verdict(self):
        table = memory()
        words = table.lose_round()[-1].words
        table.play(Overrule(words))
        table.undo()
        assert (table.scores, table.view.phase) == ([-2, -2, -2], Phase.BETWEEN_ROUNDS)


class TestARealHat:
    def test_slips_are_named_only_for_the_verdict(self):
        table = memory(human_reader=True)
        table.play(SetHat(20))
        table.play(Bid(2))
        assert table.game.view(table.game.reader).words == ()
        with pytest.raises(Refused):
            table.play(NameSlips(("sun", "sun")))
        table.play(NameSlips(("sun", "moon")))
        assert table.play(Judge(("moon",)))[0].missed == ("sun",)

    def test_it_counts_what_is_left(self):
        table = memory()
        left = []
        for move in SetHat(4), Join("Zed"), Bid(9), CorrectBid(5), Replay(), Bid(2), RefillHat(), Leave("Zed"):
            table.play(move)
            left.append(table.game.slips_left)
        assert left == [12, 16, 7, 11, 11, 9, 14, 14]
        with pytest.raises(Refused, match=Reason.OUT_OF_WORDS):
            table.play(CorrectBid(17))
