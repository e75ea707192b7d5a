"""What the board is given: the last ask, the known cards, and nothing that has stopped being true."""

import pytest
from rich.console import Console

from host.games.couples.panel import CardsInPlay, KnownCard, LastAsk
from tests.host.decks import dealt_game, partner, winning_ask
from tests.host.games.couples.test_dealt import items_in, play_out
from tests.host.games.couples.test_paper import ASK, FOUR, strikes
from tests.host.table import play

ASKED = "Ann asked for Dianne's ball."
TWO_LAPS = ["I pass"] * 8
THREE_SKIPS = ["skip"] * 3


def result(table):
    last = table.board.scene.panel.last_ask
    return last and last.as_text().plain.strip()


def roles(table):
    return {seat.name: seat.role for seat in table.board.scene.seats if seat.role}


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ([], None),
        ([ASK, "Cy has it", "yes"], f"{ASKED} A match! Cy had it. 2 points."),
        ([ASK, "Cy has it", "no", "give Cy a point"], f"{ASKED} Found with Cy, but no match."),
        ([ASK, "nobody"], f"{ASKED} Nobody answered. Strike one. ✗"),
        ([ASK, "nobody", "Cy has it", "no"], f"{ASKED} Found with Cy, but no match."),
        ([ASK, "nobody", "I pass", "undo"], f"{ASKED} Nobody answered. Strike one. ✗"),
        ([ASK, "nobody", "who has Ann's cup", "undo"], f"{ASKED} Nobody answered. Strike one. ✗"),
        (
            [ASK, "Cy has it", "no", *THREE_SKIPS, ASK, "Cy has it", "no"],
            f"{ASKED} Found with Cy, but no match. Asked before. Strike one. ✗",
        ),
        (["I have a pair", "no"], "Ann claimed a pair. No pair. Strike one. ✗"),
        (["I have a pair", "yes", "yes"], "Ann claimed a pair. A match! 2 points."),
        (
            [ASK, "Ann has it", "yes", "yes"],
            "Ann claimed a pair. A match: Dianne's ball and its partner! 2 points.",
        ),
        (["skip"], "Ann's turn was skipped."),
        (["game master, Cy is leaving", "yes"], "Cy left. Cy's cards go to Bob."),
        ([*TWO_LAPS, "I pass"], "Ann passed their turn. Strike three! Ann passes a card to Dianne. ✗✗✗"),
        ([ASK, "Cy has it", "yes", "end the round", "yes"], f"{ASKED} A match! Cy had it. 2 points."),
    ],
)
def test_a_paper_result_stays_up_and_comes_back_with_the_game(said, shown):
    def script(table):
        yield from ("ready", *said)
        assert result(table) == shown

    def resumed(table):
        assert result(table) == shown
        assert not shown or "starts" not in table.said
        yield from ()

    play(FOUR, script)
    play("resume", resumed)


def test_an_ask_is_shown_while_the_table_answers_it():
    def script(table):
        yield from ("ready", "I pass", ASK)
        assert result(table) == "Bob asks for Dianne's ball."
        yield "who has Ann's cup"
        assert result(table) == "Bob asks for Ann's cup."

    play(FOUR, script)


def test_a_third_strike_on_paper_shows_until_the_next_move():
    def script(table):
        yield from ("ready", *TWO_LAPS, "I pass")
        assert strikes(table)["Ann"] == 3
        yield "skip"
        assert "Ann" not in strikes(table)

    play(FOUR, script)


def test_a_card_that_may_have_been_won_is_neither_shown_nor_said_to_be_anywhere():
    def script(table):
        yield from ("ready", "who has Dianne's moon", "Bob has it", "no", "who has Dianne's sun", "Cy has it", "yes")
        assert table.board.scene.panel.known_cards == ()
        yield "game master, what has been asked"
        assert "last seen" not in table.reply and "I've lost track of Dianne's moon." in table.reply
        assert table.cards_of("Bob").pile == ("sun and its partner",)

    play(FOUR, script)


def test_a_card_that_has_turned_up_is_not_recalled_as_unanswered():
    def script(table):
        yield from ("ready", ASK, "nobody", ASK, "Ann has it", "no", "game master, what has been asked")
        assert "last seen with Ann" in table.reply and "Nobody answered" not in table.reply

    play(FOUR, script)


def test_a_dealt_match_is_shown_with_its_couple_through_the_end_of_the_round(tmp_path):
    def script(table):
        yield "ready"
        card = next(card for card in table.cards_of("Alice").hand if card.author != "Alice")
        yield winning_ask(table)
        asked = partner(card)
        assert result(table).startswith(f"Alice asked for {card.author}'s {asked}. A match: {asked} and {card.item}!")
        assert items_in(table) == {asked, card.item}
        for line in play_out(table):
            if line == "no":
                assert table.of("matched")[-1]["partner"] in result(table)
            yield line

    assert result(play(dealt_game(tmp_path), script)) is None


def test_no_hand_is_left_up_after_the_round(tmp_path):
    def script(table):
        yield from ("ready", "end the round", "yes")
        assert table.cards_of("Alice").hand == table.cards_of("Alice").written == ()
        yield "game master, show Alice's hand"
        assert "No cards are in play" in table.reply and not table.private

    play(dealt_game(tmp_path), script)


def test_a_third_strike_names_whoever_is_now_on_the_right(tmp_path):
    def script(table):
        yield from ("ready", *TWO_LAPS, "I pass")
        assert result(table).endswith("Alice passes a card to Michael. ✗✗✗")
        yield from ("game master, Michael is leaving", "yes", "ready")
        assert result(table).endswith("Alice passes a card to Dianne. ✗✗✗") and strikes(table)["Alice"] == 3
        yield "any card"
        assert result(table).endswith("Alice passed a card to Dianne. ✗✗✗") and "Alice" not in strikes(table)
        assert roles(table) == {"Robert": "is next", "Dianne": "looks"}
        assert not items_in(table)

    play(dealt_game(tmp_path), script)


def test_a_passed_card_is_marked_after_a_resume_and_until_its_holder_has_had_a_turn(tmp_path):
    passed = []

    def marked(table):
        hands = {player: table.cards_of(player).hand for player in table.scores}
        return [(player, card.item) for player, hand in hands.items() for card in hand if card.passed_by]

    def script(table):
        yield from ("ready", *TWO_LAPS, "I pass")
        passed.append(table.cards_of("Alice").hand[2])
        yield "number three"

    def resumed(table):
        [card] = passed
        assert "Michael, if you haven't seen what you got" in table.said
        yield "show Michael's hand"
        [line] = (line for line in table.private if "NEW" in line)
        assert line.endswith(f"NEW from Alice: {card.author}'s {card.item}")
        yield from ("done", "skip", "skip")
        assert marked(table) == [("Michael", card.item)]
        yield "I pass"
        assert marked(table) == []

    play(dealt_game(tmp_path), script)
    play("resume", resumed)


@pytest.mark.parametrize("first", [[], ["we're ready"]])
def test_a_resume_after_the_deal_lets_people_look_but_needs_no_ready(tmp_path, first):
    def resumed(table):
        assert "If you haven't seen your cards" in table.said
        yield from first
        yield winning_ask(table)
        assert table.scores["Alice"] == 2

    play(dealt_game(tmp_path), lambda table: iter(()))
    assert not play("resume", resumed).of("not_understood")


def test_the_practice_turn_is_a_turn_with_authors_to_choose_from():
    shown = []

    def script(table):
        yield from ("ready", "I pass", "game master, practice")
        assert (roles(table), table.board.scene.panel.authors) == ({"Ann": "asks"}, ("Bob", "Cy", "Dianne"))
        table.hooks["say"] = lambda: shown.append(result(table))
        yield "who has Bob's lightning"
        assert shown[0] == "Ann asked for Bob's lightning. That's how to ask."
        assert roles(table) == {"Bob": "asks"} and result(table).startswith("Ann passed")

    play(FOUR, script)


@pytest.mark.parametrize(("width", "count"), [(60, 1), (110, 3)])
def test_the_terminal_shows_the_result_then_whole_cards_newest_first(width, count):
    cards = tuple(KnownCard("Bob", f"card{at}", "Josephine") for at in range(9))
    panel = CardsInPlay((), cards, LastAsk("found", "Ann", "Ann asked", "No match."))
    console = Console(width=width)
    rows = console.render_lines(panel.under_seats(), console.options.update(height=2))
    newest = [f"Bob's card{8 - at} with Josephine" for at in range(count)]
    assert ["".join(part.text for part in row).strip() for row in rows] == [
        "Ann asked. No match.",
        f"Last seen: {' · '.join(newest)} · {9 - count} more",
    ]
