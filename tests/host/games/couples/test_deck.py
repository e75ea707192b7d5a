import json
from collections import Counter

import pytest

from host.games.couples import authors, deck
from host.games.couples.built_in import built_in_sets
from host.games.couples.sharing_out import key_of
from host.subcommands.arguments import parse
from tests.host.decks import DECK, dealt_game
from tests.host.table import play
from voice.phonetics import twins

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
SPARE = {"Alice": ("lock", "key"), "Robert": ("bow", "arrow"), "Dianne": ("pen", "ink"), "Michael": ("sun", "moon")}


class Dealer:
    """Deals rounds from a real context, at a table that can be changed."""

    def __init__(self, flags="--dealt", players=NAMES[:4]):
        self.table = play("couples --dealt --players Ann,Bob,Cy", lambda table: iter(()))
        self.context = self.table.context
        self.context.tonight.notes.clear()
        self.options = json.loads(json.dumps(deck.read_flags(parse(f"couples {flags}".split()), ()))) | {"seed": 3}
        self.options["players_named"] = True
        self.seat(players)

    def seat(self, players):
        self.context.roster.seat({name: name for name in players})

    def deal(self, round, **changes):
        self.table.events.clear()
        notes = self.context.tonight.notes
        notes.update(json.loads(json.dumps(notes)))  # as after a resume
        return deck.next_deck(self.context, self.options | changes, round)


def repeats(*decks):
    return [key for key, count in Counter(key_of(row[1:]) for rows in decks for row in rows).items() if count > 1]


def file_of(folder, rows):
    (folder / "file.csv").write_text("\n".join(map(",".join, rows)))
    return f"--couples {folder}/file.csv"


def written(table):
    return {player: list(table.cards_of(player).written) for player in table.context.roster.names}


@pytest.fixture
def long_file(tmp_path):
    return file_of(tmp_path, [(author, *couple) for author in DECK for couple in (*DECK[author], SPARE[author])])


def test_the_stock_repeats_nothing_as_players_come_and_go_and_games_follow():
    dealer, decks = Dealer(), []
    for seed, round, players in [(3, 1, 7), (3, 2, 4), (3, 3, 3), (3, 4, 8), (4, 1, 12), (4, 2, 6), (5, 1, 5)]:
        dealer.seat(NAMES[:players])
        decks.append(dealer.deal(round, seed=seed))
        assert Counter(row[0] for row in decks[-1]) == dict.fromkeys(NAMES[:players], players // 2)
        assert not dealer.table.said
    assert not repeats(*decks)


def test_a_stock_that_runs_out_says_so_and_still_deals():
    dealer = Dealer(players=NAMES)
    rounds = sum(map(len, built_in_sets())) // 72
    decks = [dealer.deal(round) for round in range(1, rounds + 1)]
    assert not repeats(*decks) and not dealer.table.said
    last = dealer.deal(rounds + 1)
    assert "run out of fresh couples" in dealer.table.said
    assert len(last) == 72 and not repeats(last, decks[-1])
    assert not any(twins([item for row in last if row[0] == name for item in row[1:]]) for name in NAMES)


def test_a_round_that_starts_again_gets_its_deck_again_and_it_is_saved_first():
    dealer, saves = Dealer(), []
    dealer.context.tonight.save = lambda: saves.append(json.dumps(dealer.context.tonight.notes))
    first, second = dealer.deal(1), dealer.deal(2)
    assert all(json.dumps(row[1:]) in saves[-1] for row in second)
    assert (dealer.deal(2), dealer.deal(1)) == (second, first)
    dealer.seat(NAMES[1:4])
    assert set(dealer.deal(2)) < set(second)


def test_a_file_deals_on_from_where_it_was_when_a_player_leaves(long_file):
    dealer = Dealer(long_file, DECK)
    dealer.deal(1)
    assert dealer.table.said == "I read 12 couples from columns B and C."
    dealer.seat(["Alice", "Robert", "Dianne"])
    assert dealer.deal(2) == tuple((name, *SPARE[name]) for name in ("Alice", "Robert", "Dianne"))
    assert dealer.table.said == "I'm leaving out the couples by Michael."
    dealer.deal(3)
    assert "no fresh couples left for this table, so these are mine" in dealer.table.said


def test_a_second_game_goes_on_through_the_file_and_names_whom_the_stock_helps(long_file):
    dealer = Dealer(long_file, DECK)
    first, second = dealer.deal(1), dealer.deal(1, seed=4)
    assert not repeats(first, second)
    assert {(name, *couple) for name, couple in SPARE.items()} < set(second)
    assert "couples of my own for Alice, Robert, Dianne and Michael" in dealer.table.said
    dealer.deal(1, seed=5)
    assert "no fresh couples left" in dealer.table.said


@pytest.mark.parametrize("flags", ["file", "--dealt"])
@pytest.mark.parametrize("stayed", [3, 4])
def test_a_game_saved_with_no_notes_repeats_no_earlier_round(long_file, flags, stayed):
    dealer = Dealer(long_file if flags == "file" else flags, DECK)
    earlier = [dealer.deal(1)] if flags == "file" else [dealer.deal(round) for round in (1, 2, 3)]
    dealer.context.tonight.notes.clear()
    dealer.options = {key: dealer.options[key] for key in ("couples", "dealt", "write", "seed")}
    dealer.seat(list(DECK)[:stayed])
    assert not repeats(*earlier, *(dealer.deal(len(earlier) + later) for later in (1, 2)))


def test_pairs_with_no_author_are_shared_fairly_and_by_the_seed(tmp_path):
    balls = [("ball", partner) for partner in ("bat", "chain", "gown")]
    pairs = [*balls, ("bawl", "tears"), ("lock", "key"), ("pen", "ink"), ("sun", "moon")]
    dealer, deals = Dealer(file_of(tmp_path, pairs)), set()
    for seed in range(8):
        dealer.context.tonight.notes.clear()
        rows = dealer.deal(1, seed=seed)
        shares = Counter(row[0] for row in rows if row[1:] in pairs)
        assert set(shares) == set(NAMES[:4]) and shares.total() >= 6
        assert not any(twins([item for row in rows if row[0] == name for item in row[1:]]) for name in shares)
        assert "shared them out" in dealer.table.said and "couples of my own for" in dealer.table.said
        dealer.context.tonight.notes.clear()
        assert dealer.deal(1, seed=seed) == rows
        deals.add(rows)
    assert len(deals) > 4


def in_the_lobby(table, names):
    yield names
    while table.prompt[0] == "yesno":
        yield "yes" if "right" in table.reply else "no"


@pytest.mark.parametrize("answer", ["Bob", "they're Bob's", "give them to Bob", "oh, that's Bob"])
def test_an_author_under_another_name_is_asked_for_once_an_evening(long_file, answer):
    def script(table):
        yield from in_the_lobby(table, "Alice, Bob, Dianne and Michael")
        assert "couples by Robert" in table.reply
        assert table.board.scene.prompt.choices[0] == "Bob"
        yield "mine"
        yield answer
        assert written(table)["Bob"] == DECK["Robert"]
        yield from ("ready", "end the round", "yes", "yes")
        assert written(table)["Bob"][0] == SPARE["Robert"]

    assert play(f"couples {long_file}", script).said.count("Whose are they?") == 1


@pytest.mark.parametrize(
    ("answers", "shared"),
    [(["Share them out"], True), (["Leave them out"], False), (["nobody", "yes"], True), (["nobody", "no"], False)],
)
def test_an_absent_authors_couples_are_shared_out_or_left(long_file, answers, shared):
    def script(table):
        yield from in_the_lobby(table, "Alice, Zed, Dianne and Michael")
        yield from answers
        assert ({*written(table)["Zed"]} < {*DECK["Robert"], SPARE["Robert"]}) == shared
        assert ("couples of my own for Zed" in table.said) != shared
        assert written(table)["Alice"] == DECK["Alice"]

    play(f"couples {long_file}", script)


def test_several_absent_authors_take_one_question(tmp_path):
    flags = file_of(tmp_path, [(name, *couples[0]) for name, couples in zip(NAMES[:6], built_in_sets(), strict=False)])

    def script(table):
        yield "Ann, Bob and Cy"
        while "Dee, Ed and Flo" not in table.reply:
            yield "yes" if "right" in table.reply else "no"
        yield "no"
        assert table.prompt[0] == "ready"

    play(f"couples {flags}", script)


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_only_a_table_that_is_no_script_is_asked_about_a_leavers_couples(long_file, monkeypatch, at_a_terminal):
    monkeypatch.setattr(authors.os, "isatty", lambda descriptor: at_a_terminal)

    def script(table):
        yield from ("ready", "end the round", "yes", "game master, Michael is leaving", "yes", "yes")
        assert table.prompt[0] == ("author" if at_a_terminal else "ready")

    play(f"couples --players {','.join(DECK)} {long_file}", script)


def test_suggestions_are_fresh_and_each_writers_own(monkeypatch):
    dealer, offered = Dealer(), []
    first = dealer.deal(1)

    def gather(context, game, rows, columns, stock, occasion):
        offered.extend((name, *couple) for name in context.roster.names for couple in stock(name))
        return {}

    monkeypatch.setattr(deck, "gather_writing", gather)
    dealer.deal(1, seed=4, write=True)
    assert offered and not repeats(first, offered)


def test_what_was_read_names_no_card(tmp_path):
    said = play(dealt_game(tmp_path), lambda table: iter(())).said
    assert "I read 8 couples from columns B and C." in said
    assert not [item for couples in DECK.values() for couple in couples for item in couple if item in said]
