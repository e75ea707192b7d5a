"""Phones in a real browser, with Captions off, against the real host."""

import pytest
from playwright.sync_api import expect

from tests.host.decks import DECK
from tests.host.table import play
from tests.host.web.guests import Guests, sent_by_phone

SHARING = "--phones --address 127.0.0.1 --port 0"
FILM = "The Good, the Bad and the Ugly"


class Clock:
    """The pages' own, which moves only when it is told to."""

    def __init__(self, guests):
        self._pages = [device.page for device in guests.devices.values()]
        for page in self._pages:
            page.evaluate("() => { window.moment = performance.now(); performance.now = () => window.moment; }")

    def advance(self, seconds):
        for page in self._pages:
            page.evaluate("(ms) => window.moment += ms", seconds * 1000)


@pytest.fixture
def guests(visit):
    return Guests(visit)


def seat(guests, table, *names):
    phones = [guests.arrive(name, table.of("phones")[-1]["url"]).sit(name) for name in names]
    return Clock(guests), *phones


def tap(guests, table, clock, phone, *buttons, after=2, messages=1):
    """`after` is the seconds for which the phone has shown the question."""
    guests.catch_up(table)
    clock.advance(after)
    for button in buttons:
        phone.button(button).click()
    return sent_by_phone(table, messages)


def test_an_ask_is_kept_through_a_pause_and_its_refusal_and_result_are_shown(guests):
    def script(table):
        clock, alice, robert = seat(guests, table, "Alice", "Robert")
        alice["#rows input"].first.fill("half writ")
        yield tap(guests, table, clock, robert, "Game master", "Pause")
        alice.shows("Paused", "#now")
        yield tap(guests, table, clock, alice, "Carry on")
        expect(alice["#rows input"].first).to_have_value("half writ")
        # By her own phone, whose draft may still be on its way and would reopen a sheet handed in for her.
        guests.write("Alice", ["boarding pass", FILM, "12:00", "time out"])
        for author in list(DECK)[1:]:
            table.context.form.hand_in(author, [("boarding pass", FILM), ("12:00", "time out")])
        yield 1
        yield tap(guests, table, clock, robert, "We're ready")

        alice["#author"].select_option("Alice")
        alice.type("go back")
        yield sent_by_phone(table)
        for phone in (alice, robert):
            phone.shows("You can't ask for your own couple.", "#dock")
        held = next(card for card in table.cards_of("Alice").hand if card.author != "Alice")
        wanted = {"boarding pass": FILM, FILM: "boarding pass", "12:00": "time out", "time out": "12:00"}[held.item]
        alice.type(wanted)
        yield sent_by_phone(table)
        alice.shows("Choose whose card", "#toast")
        alice["#author"].select_option(held.author)

        yield tap(guests, table, clock, robert, "Game master", "Pause")
        alice.shows("Paused", "#now")
        yield "game master, quit"
        alice.shows("Stop here?", "#hint")
        yield from ("no", "carry on")
        expect(alice["#answer"]).to_have_value(wanted)
        expect(alice["#author"]).to_have_value(held.author)
        yield tap(guests, table, clock, alice, "Ask")
        robert.shows("A match, with", "#dock")

        robert["#answer"].fill("left over")
        for _ in DECK:
            yield "game master, skip"
        guests.catch_up(table)
        expect(robert["#answer"]).to_be_visible()
        expect(robert["#answer"]).to_have_value("")
        yield tap(guests, table, clock, alice, "Game master", "Score")
        alice.shows("Alice 2", "#said")

    play(f"couples --players {','.join(DECK)} --dealt --seed 3 {SHARING}", script)


def test_a_word_left_in_the_box_counts_at_done_and_at_the_last_second(guests):
    def script(table):
        clock, ann = seat(guests, table, "Ann")
        for player in ("Ann", "Bob"):
            table.context.form.hand_in(player, [])
        yield from (1, "2")
        guests.catch_up(table)
        ann["#answer"].fill(table.words[0])
        yield tap(guests, table, clock, ann, "I'm done", messages=2)
        yield 1
        assert len(table.of("verdict")[-1]["got"]) == 1
        yield from ("game master, undo", "1")
        guests.catch_up(table)
        ann["#answer"].fill(table.words[0])
        while table.board.scene.countdown.seconds_left > 1:
            yield 0.3
        yield sent_by_phone(table)
        assert table.of("verdict")[-1]["won"]

    assert play(f"memory --players Ann,Bob --distraction 0 --recall 5 --seed 1 {SHARING}", script).finished


def test_two_guests_make_one_move(guests):
    def lose_a_turn(table, phone):
        guests.catch_up(table)
        phone.type("I'll try two")
        yield sent_by_phone(table)
        expect(phone["#answer"]).to_have_attribute("placeholder", "A word you remember")
        phone.type(f"{table.words[0]}, good night")
        yield sent_by_phone(table)
        assert table.of("word_got")[-1]["got"] == 1
        yield "I give up"

    def script(table):
        clock, ann, bob = seat(guests, table, "Ann", "Bob")
        for player in ("Ann", "Bob"):
            table.context.form.hand_in(player, [])
        yield 1
        guests.catch_up(table)
        ann.type("25")
        yield sent_by_phone(table)
        for phone in (ann, bob):
            phone.shows("That's too many", "#hint")
        yield from lose_a_turn(table, ann)
        yield from lose_a_turn(table, bob)

        guests.catch_up(table)
        bob.button("Game master").click()
        yield tap(guests, table, clock, ann, "Game master", "Undo")
        yield tap(guests, table, clock, bob, "Undo")
        bob.shows("Ann has just done that", "#toast")
        bob.shows("I've taken", "#said")
        assert len(table.of("undone")) == 1
        yield from lose_a_turn(table, bob)

        bob.shows("round?", "#hint")
        yield "game master, quit"
        yield tap(guests, table, clock, ann, "No")
        yield tap(guests, table, clock, bob, "No", after=0.4)
        bob.shows("Ann had just answered", "#toast")
        assert not table.of("game_over")
        yield tap(guests, table, clock, bob, "No", after=0.6)

    assert play(f"memory --players Ann,Bob --rounds 1 --distraction 0 --seed 1 {SHARING}", script).of("game_over")
