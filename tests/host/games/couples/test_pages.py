"""Couples' panel in a browser."""

from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from host.display.board import Seat, Secrets
from host.games.couples.panel import CardsInPlay, HeldCard, KnownCard, LastAsk, OwnCards, Standing, WonCouple
from tests.host.web import gallery
from tests.host.web.devices import LAPTOP, TELEVISION
from tests.host.web.table import Table
from tests.host.web.test_looks import illegible, violations

NAMES = gallery.LONG_NAMED
FOUND = LastAsk("found", NAMES[0], f"{NAMES[0]} asked for {NAMES[3]}'s ball", f"Found with {NAMES[7]}, but no match.")
THIRD_STRIKE = LastAsk(
    "strike",
    NAMES[0],
    f"{NAMES[0]} asked for {NAMES[1]}'s Leaning Tower of Pisa",
    f"Nobody answered. Strike three! {NAMES[0]} passes a card to {NAMES[-1]}.",
    3,
)


@pytest.fixture
def table(tmp_path):
    with closing(Table(tmp_path / "phones.json", NAMES).open()) as table:
        seats = tuple(
            Seat(name, 10, "asks" * (at == 1), at == 1, panel=Standing(2, 12)) for at, name in enumerate(NAMES)
        )
        table.board.update(status="playing", round=1, rounds=1, seats=seats, panel=CardsInPlay(last_ask=THIRD_STRIKE))
        yield table


def known(count):
    return tuple(KnownCard(NAMES[at % 12], f"toothbrush{at}", NAMES[(at + 5) % 12]) for at in range(count))


@pytest.mark.parametrize("size", [LAPTOP, TELEVISION])
def test_the_newest_known_cards_are_readable_beside_the_result_and_the_rest_are_counted(table, visit, size):
    screen = visit(table.web.open_screen(), size)
    screen.page.evaluate("document.fonts.load('1em Fredoka').then(() => null)")
    for count, last, fewest in (2, THIRD_STRIKE, 2), (9, FOUND, 9), (24, THIRD_STRIKE, 8):
        table.board.update(panel=CardsInPlay(NAMES, known(count), last))
        expect(screen["#known li"]).to_have_count(count)
        assert illegible(screen) == []
        shown = screen["#known li:visible strong"].all_text_contents()
        assert shown == [card.item for card in reversed(known(count))][: len(shown)]
        assert len(shown) >= fewest
        screen.shows("last seen" if len(shown) == count else f"last seen (and {count - len(shown)} more", "#known")
    expect(screen["#last-ask .struck"]).to_have_count(3)
    assert size != LAPTOP or violations(screen) == []


def test_a_phone_shows_the_result_and_brings_a_passed_card_into_view(table, visit):
    hand = [HeldCard(at + 1, name, f"card{at}") for at, name in enumerate(NAMES)]
    hand[-1] = replace(hand[-1], passed_by=NAMES[0])
    phone = visit(table.url).sit(NAMES[-1])
    table.board.update({NAMES[-1]: Secrets(panel=OwnCards(tuple(hand)))})
    table.ask("ready", NAMES[-1], "Look at your phone.", ("Ready",))
    for _ in range(2):
        phone.shows(THIRD_STRIKE.outcome, "#last-ask")
        expect(phone["#hand .card:has(.new) .item"]).to_have_text(["card11"])
        expect(phone["#hand .new"]).to_be_in_viewport()
        phone.page.reload()
    table.board.update(panel=CardsInPlay(last_ask=LastAsk("open", "Ann", "<b>Ann</b> asks")))
    expect(phone["#last-ask p"]).to_have_text(["<b>Ann</b> asks"])


def test_the_finale_shows_the_couples_that_fit_as_text_and_counts_the_rest(table, visit):
    screen, phone = visit(table.web.open_screen(), LAPTOP), visit(table.url).sit(NAMES[1])
    couples = [WonCouple(NAMES[at % 12], f"<b>salt{at}</b>", "the Leaning Tower of Pisa") for at in range(30)]
    gallery.finale(table)
    table.board.update(panel=CardsInPlay(couples_won=tuple(couples)))
    screen.shows("<b>salt0</b> & the Leaning Tower of Pisa", "#couples-won")
    assert illegible(screen) == []
    screen.shows(f"and {30 - screen['#couples-won strong:visible'].count()} more", "#couples-won")
    expect(phone["#won li"]).to_have_count(30)
    phone.shows("<b>salt29</b> & the Leaning Tower of Pisa", "#won")
    gallery.finale(table)
    expect(screen["#couples-won"]).to_be_hidden()
