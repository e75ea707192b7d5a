from dataclasses import replace
from random import Random

import pytest

from engine.couples.dealt import DealtCouples
from engine.couples.paper import PaperCouples
from engine.couples.terms import (
    Ask,
    Claim,
    Couple,
    Deal,
    Matched,
    PassCard,
    PassTurn,
    ReportAsk,
    ReportClaim,
    Revealed,
)
from engine.refusal import Refused
from tests.engine.couples_tally import CouplesTally, author_of
from tests.engine.positions import NAMES, Table, paper, true_report
from tests.engine.random_play import UNDO, RandomGame, replayed, seeds, table_move

every_table_size = pytest.mark.parametrize("players", range(3, 13))


def standing(game):
    view = game.view()
    return view.phase, view.turn, view.scores, view.strikes, view.hand_sizes, view.passing, game.dry_laps


class BothWays(RandomGame):
    """A dealt game whose true answers are also reported to a paper one."""

    def __init__(self, players, seed, tally=CouplesTally):
        settings = {"players": NAMES[:players], "seed": seed, "rounds": 2 if seed % 8 == 0 else 1}
        game = DealtCouples(**settings)
        super().__init__(game, tally(game))
        self.paper = Table(PaperCouples(**settings))

    def _accept(self, move):
        events = super()._accept(move)
        self.paper.apply(true_report(move, events))
        assert standing(self.paper.game) == standing(self.table.game)

    def _undo(self):
        if super()._undo():
            self.paper.undo()


def random_game(players, seed):
    return BothWays(players, seed).play(wild_moves=4 * players)


@every_table_size
def test_random_games_follow_the_rules_and_end_and_true_reports_play_the_same_on_paper(players):
    for seed in seeds(players, 9000 // players**3 + 2):
        played = random_game(players, seed)
        assert played.paper.view.scores == played.tally.scores


@every_table_size
def test_the_same_moves_replay_to_the_same_state(players):
    played = random_game(players, 1 + 8 * players)
    *_, (game, _) = replayed(played.start, played.journal)
    assert game == played.table.game


@every_table_size
def test_a_deck_that_differs_only_in_what_a_viewer_may_not_know_looks_the_same_to_them(players):
    played = random_game(players, 2 + 8 * players)
    dealt_at = next(index for index, move in enumerate(played.journal) if isinstance(move, Deal))
    journal = played.journal[: dealt_at + 1 + 2 * players]
    steps = list(replayed(played.start, journal))
    named = {move.card for move in journal if isinstance(move, Ask)}
    for event in (event for _, events in steps for event in events):
        if isinstance(event, Matched):
            named |= {event.item, event.partner}
        if isinstance(event, Revealed):
            named |= {card.item for couple in event.couples for card in couple.cards}
    for viewer in None, "Ann", NAMES[players - 1]:
        known = named | {card.item for game, _ in steps for card in game.view(viewer).hand.values()}

        def disguised(item, known=known, viewer=viewer):
            return item if item in known or author_of(item) == viewer else item[::-1]

        moves = [
            Deal(tuple((author, *map(disguised, items)) for author, *items in move.couples))
            if isinstance(move, Deal)
            else move
            for move in journal
        ]
        for (game, events), (twin, its_events) in zip(steps, replayed(played.start, moves), strict=True):
            assert (game.view(viewer), events) == (twin.view(viewer), its_events)


def rearranged(game, viewer, random):
    """Everyone else's cards change hands, and everyone else's couples are paired anew."""
    others = [card for player, hand in game.hands.items() if player != viewer for card in hand.values()]
    random.shuffle(others)
    hands = {
        player: hand if player == viewer else {number: others.pop() for number in range(1, len(hand) + 1)}
        for player, hand in game.hands.items()
    }
    couples = []
    for author, items in game.items.items():
        items = items if author == viewer else random.sample(items, len(items))
        couples += [Couple(author, *pair) for pair in zip(items[::2], items[1::2], strict=True)]
    return replace(game, hands=hands, couples=tuple(couples))


@every_table_size
def test_no_view_tells_who_holds_the_other_cards_or_what_goes_with_what(players):
    played, random = random_game(players, 3 + 8 * players), Random(players)
    for game, _ in replayed(played.start, played.journal[:60]):
        viewer = random.choice([None, "Max", *game.players])
        assert rearranged(game, viewer, random).view(viewer) == game.view(viewer)


def any_report(game, random):
    def anyone():
        return random.choice([*game.authors, "Max"])

    match, insist = random.random() < 0.5, random.random() < 0.3
    report = ReportAsk(anyone(), random.choice("abcd"), random.choice([None, anyone(), anyone()]), match, insist)
    others = [ReportClaim(match, insist), PassTurn(), PassCard(), table_move(random), UNDO, Claim()]
    return random.choice([report] * 6 + others)


def closing_move(game):
    """A match by the player whose turn it is, which no earlier report can rule out."""
    if game.passing:
        return PassCard()
    holders = [player for player, size in game.view().hand_sizes.items() if size > (player == game.turn)]
    author = next(author for author in game.authors if author != game.turn)
    return ReportAsk(author, f"card{len(game.matches)}", holders[0], match=True, insist=True)


@every_table_size
def test_whatever_a_paper_table_reports_the_cards_add_up_and_the_round_can_end(players):
    cards = players * (players // 2) * 2
    for seed in seeds(players, 6000 // players**3 + 3):
        table, random, moves = paper(players), Random(seed), 0
        while table.view.turn:
            moves += 1
            assert moves < 5 * players + cards, seed
            move = any_report(table.game, random) if moves < 5 * players else closing_move(table.game)
            before = table.game
            try:
                table.undo() if move is UNDO else table.apply(move)
            except Refused:
                assert moves < 5 * players, seed
                assert table.game is before
            view = table.view
            assert min(view.hand_sizes.values()) >= 0, seed
            assert max(view.strikes.values()) <= 3, seed
            if view.turn:
                assert view.hand_sizes[view.turn], seed
                assert sum(view.hand_sizes.values()) + 2 * len(view.matches) == cards, seed
