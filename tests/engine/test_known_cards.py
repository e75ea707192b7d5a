"""The cards that the screens may show as known: set positions, then random games checked against the true hands."""

from collections import Counter

import pytest

from engine.couples.terms import Ask, Deal, EndRound, PassCard, PassTurn, ReportAsk, ReportClaim
from engine.table import Leave
from tests.engine.couples_tally import CouplesTally, ask_for, author_of
from tests.engine.positions import ask, holding, paper
from tests.engine.random_play import seeds
from tests.engine.test_paper import BOB_HAS_THE_BALL, pass_a_card, turn_of
from tests.engine.test_random_couples import BothWays


def known(table):
    return [(card.item, holder) for card, holder in table.view.known]


def strike_out(table, player):
    for _ in range(3):
        turn_of(table, player).play(PassTurn())
    return table


@pytest.fixture
def table():
    table = paper()
    table.play(BOB_HAS_THE_BALL)
    return table


class TestOnPaper:
    @pytest.mark.parametrize(("author", "left"), [("Di", []), ("Cy", [("ball", "Bob")])])
    def test_a_card_goes_when_its_holder_wins_a_couple_by_its_author(self, table, author, left):
        table.play(ReportAsk(author, "basket", "Ann", match=True))
        assert known(table) == left
        table.undo()
        assert known(table) == [("ball", "Bob")]

    @pytest.mark.parametrize(("winner", "left"), [("Ann", []), ("Cy", [("ball", "Bob")])])
    def test_or_when_someone_does_who_may_have_been_passed_it(self, table, winner, left):
        pass_a_card(table, "Bob")
        assert known(table) == [("ball", "Bob")]
        turn_of(table, winner).play(ReportAsk("Di", "basket", "Di", match=True))
        assert known(table) == left

    def test_a_claim_may_take_any_card_but_the_claimers_own(self, table):
        turn_of(table, "Cy").play(ReportAsk("Bob", "sun", "Bob"))
        pass_a_card(table, "Cy")
        turn_of(table, "Bob").play(ReportClaim(True))
        assert known(table) == [("sun", "Bob")]

    @pytest.mark.parametrize("moves", [[Leave("Bob")], [EndRound()], [EndRound(), Deal()]])
    def test_it_goes_with_its_holder_or_its_round(self, table, moves):
        table.play(*moves)
        assert known(table) == []

    def test_it_outlasts_its_author(self, table):
        table.play(Leave("Di"))
        assert known(table) == [("ball", "Bob")]

    @pytest.mark.parametrize(("asker", "left"), [("Bob", [("ball", "Bob")]), ("Cy", [])])
    def test_it_goes_when_its_holder_does_not_answer_for_it(self, table, asker, left):
        turn_of(table, asker).play(ReportAsk("Di", "ball", None, insist=True))
        assert known(table) == left

    @pytest.mark.parametrize(("match", "left"), [(True, []), (False, [("bowl", "Bob")])])
    def test_a_misheard_name_goes_when_the_table_insists_on_another(self, table, match, left):
        turn_of(table, "Cy").play(ReportAsk("Di", "bowl", "Bob", match, insist=True))
        assert known(table) == left

    def test_none_outlasts_its_authors_last_couple(self, table):
        for item in ("bat", "net"):
            turn_of(table, "Cy").play(ReportAsk("Di", item, "Ann", match=True, insist=True))
        assert known(table) == []

    def test_a_card_that_is_found_again_is_the_newest(self, table):
        table.play(ReportAsk("Cy", "key", "Ann"), BOB_HAS_THE_BALL)
        assert known(table) == [("key", "Ann"), ("ball", "Bob")]


class TestDealt:
    def test_the_table_sees_the_same_whichever_card_is_passed(self):
        table = holding()
        table.play(ask("ball"))
        views = [strike_out(table, "Bob").game.apply(PassCard(1))[0].view()]
        views += [table.game.apply(PassCard(number))[0].view() for number in (2, 3, 4)]
        assert views == [views[0]] * 4 and views[0].known

    def test_a_card_does_not_come_back_to_a_hand_that_was_empty(self):
        table = holding(Ann="lock bat glove", Bob="ball", Cy="key basket")
        turn_of(table, "Ann").play(Ask("Di", "ball", "ball"))
        assert known(table) == [("ball", "Bob")]
        pass_a_card(table, "Bob")
        pass_a_card(table, "Cy")
        assert (table.view.hand_sizes["Bob"], known(table)) == (1, [])

    def test_a_hand_that_is_wholly_known_has_no_room_for_an_older_card(self):
        table = holding(Ann="sun", Bob="ball key", Cy="moon basket lock")
        table.play(ask("ball"))
        strike_out(table, "Bob").play(PassCard(1))
        turn_of(table, "Ann").play(ask("key"))
        assert known(table) == [("key", "Bob")]


class Blunderers(CouplesTally):
    """They find many cards, and strike out often."""

    def __init__(self, game):
        super().__init__(game)
        self.may_have_moved = frozenset()

    def wild_move(self, random):
        if self.turn is None or self.passing or random.random() < 0.2:
            return super().wild_move(random)
        if self.strikes[self.turn] or random.random() < 0.3:
            return PassTurn()
        return ask_for(random.choice(list(self.place)))

    def _ask(self, author, said, item, events):
        if self.place.get(item) != self.turn:
            self.may_have_moved -= {item}
        super()._ask(author, said, item, events)

    def _give(self, player, items):
        self.may_have_moved |= {item for item, holder in self.seen.items() if holder == player}
        super()._give(player, items)


class Watched(BothWays):
    """Counts the cards shown after each move, and the true ones that were not."""

    def __init__(self, players, seed, counts):
        super().__init__(players, seed, Blunderers)
        self.counts = counts

    def make(self, move):
        super().make(move)
        truth = self.tally
        there = {item for item, holder in truth.seen.items() if truth.turn and truth.place[item] == holder}
        for way, table in ("paper", self.paper), ("dealt", self.table):
            for card, holder in table.view.known:
                assert truth.turn and card.item in truth.place and card.author == author_of(card.item)
                assert holder == truth.seen[card.item] and holder in truth.seats and truth.hand(holder)
                assert card.item in there | truth.may_have_moved
            hidden = there - {card.item for card, _ in table.view.known}
            assert way == "paper" or hidden <= truth.may_have_moved
            self.counts.update({f"{way} shown": len(table.view.known), f"{way} hidden": len(hidden)})
        self.counts["there"] += len(there)


def watch(players, games):
    counts = Counter()
    for seed in seeds(players, games):
        Watched(players, seed, counts).play(wild_moves=25 * players)
    return counts


@pytest.mark.parametrize(("players", "games"), [(4, 12), (5, 8), (6, 4), (9, 1)])
def test_a_known_card_is_in_play_and_with_its_holder_unless_they_have_passed_one(players, games):
    counts = watch(players, games)
    assert counts["paper hidden"] < counts["there"] / 10
