import re

import pytest

from tests.host.decks import DECK, dealt_game, partner, winning_ask
from tests.host.table import play

ITEMS = {item for couples in DECK.values() for couple in couples for item in couple}


def items_in(table):
    return ITEMS & set(re.findall(r"\w+", repr(table.events) + repr(table.board.scene)))


def play_out(table):
    while table.prompt[0] != "yesno":
        yield {"ask": winning_ask, "pass": lambda table: "any card", "ready": lambda table: "ready"}[table.prompt[0]](
            table
        )
    yield "no"


def test_a_whole_game_shares_out_every_card(tmp_path):
    table = play(dealt_game(tmp_path), play_out)
    assert sum(table.of("game_over")[0]["scores"].values()) == 16


@pytest.mark.parametrize("players", [3, 7, 12])
def test_the_stock_deals_any_table(players):
    names = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"][:players]

    def script(table):
        assert {len(table.cards_of(name).hand) for name in names} == {players // 2 * 2}
        yield "we're ready"
        assert table.prompt == ("ask", "Ann")

    play(f"couples --dealt --players {','.join(names)}", script)


def test_no_card_is_named_before_a_player_names_it(tmp_path):
    def script(table):
        yield "show Alice's hand"
        assert len(ITEMS & set(re.findall(r"\w+", " ".join(table.private)))) >= 4
        yield "done"
        assert not table.private
        yield "we're ready"
        yield from ("help", "what has been asked", "hint", "rules", "who has Dianne's bowl", "undo", "repeat")
        assert not items_in(table)

    play(dealt_game(tmp_path), script)


def test_a_found_card_is_public_and_the_askers_own_is_not(tmp_path):
    def script(table):
        yield "ready"
        own = table.cards_of("Alice").hand
        wanted = {(card.author, partner(card)) for card in own}
        card = next(
            card
            for card in table.cards_of("Robert").hand
            if card.author != "Alice" and (card.author, card.item) not in wanted
        )
        yield f"has anybody got the {card.item} from {card.author}"
        assert "Robert" in table.reply and "no match" in table.reply
        assert items_in(table) == {card.item}
        yield "game master, what has been asked so far"
        assert f"{card.author}'s {card.item} was last seen with Robert" in table.reply

    play(dealt_game(tmp_path), script)


def test_a_card_in_ones_own_hand_is_answered_like_no_card_at_all(tmp_path):
    replies = []

    def script(table):
        yield "ready"
        card = next(card for card in table.cards_of("Alice").hand if card.author != "Alice")
        said = f"{card.item}s" if replies else "trumpets"
        yield f"who has {card.author}'s {said}"
        replies.append(table.reply.replace(said, "X"))

    play(dealt_game(tmp_path), script)
    play(dealt_game(tmp_path), script)
    assert replies[0] == replies[1]
    assert "Strike one" in replies[0]


def test_half_an_ask_gets_a_precise_question_and_refusals_cost_nothing(tmp_path):
    def script(table):
        yield "ready"
        card = next(card for card in table.cards_of("Alice").hand if card.author != "Alice")
        yield "does anyone have Alice's pepper"
        assert "your own couple" in table.reply
        yield f"does anyone have the {partner(card)}"
        assert table.reply == f"Whose {partner(card)}?"
        yield card.author
        assert table.scores["Alice"] == 2
        yield "who has Dianne's"
        assert table.reply == "Dianne's what?"
        yield "trumpet"

    assert [strike["player"] for strike in play(dealt_game(tmp_path), script).of("struck")] == ["Robert"]


def test_three_strikes_pass_a_numbered_card_and_play_waits_for_the_receiver(tmp_path):
    def script(table):
        yield "ready"
        for _ in range(9):
            yield "I pass"
        assert "or 'end the round'" in table.said
        assert table.prompt == ("pass", "Alice")
        card = table.cards_of("Alice").hand[2]
        yield "number nine"
        assert "no card with that number" in table.reply
        yield "number three"
        assert table.prompt == ("ready", "Michael")
        yield "show my hand"
        assert any(line.endswith(f"{card.author}'s {card.item}") for line in table.private)
        yield "done"
        yield "ready"
        assert table.prompt == ("ask", "Robert")
        assert not items_in(table)

    play(dealt_game(tmp_path), script)


def test_ending_the_round_reads_out_what_was_left(tmp_path):
    def script(table):
        yield "ready"
        yield winning_ask(table)
        yield "end the round"
        yield "yes"
        assert items_in(table) == ITEMS
        yield "no"

    assert play(dealt_game(tmp_path), script).of("game_over")[0]["winners"] == ("Alice",)


def test_a_leavers_cards_go_right_and_their_couples_can_still_be_asked_for(tmp_path):
    def script(table):
        yield "ready"
        yield "game master, Dianne is leaving"
        yield "yes"
        assert len(table.cards_of("Robert").hand) == 8
        yield from play_out(table)

    scores = play(dealt_game(tmp_path), script).of("game_over")[0]["scores"]
    assert list(scores) == ["Alice", "Robert", "Michael"]
    assert sum(scores.values()) == 16


def test_players_type_their_own_couples_and_the_stock_fills_the_gaps():
    def script(table):
        yield "Ann"
        yield "plane, plain"
        assert "sounds the same" in " ".join(table.private)
        yield "Laurel and Hardy"
        yield ""
        yield "we're ready"
        assert table.cards_of("Ann").written == (("Laurel", "Hardy"),)
        assert len(table.cards_of("Bob").written) == 1
        assert "Laurel" not in repr(table.events)

    play("couples --players Ann,Bob,Cy --write", script)
