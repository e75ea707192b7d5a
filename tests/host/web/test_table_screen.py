"""The pages tell the truth about a real game of Memory, and about who is who."""

import json

from playwright.sync_api import expect

from host.display.board import Seat
from tests.host.table import play
from tests.host.web import gallery
from tests.host.web.devices import LAPTOP
from tests.host.web.guests import Guests, sent_by_phone

SHARING = "--phones --screen --address 127.0.0.1 --port 0"
COLOURS = """(rows) => rows.map((row) => [
    row.querySelector(".name").textContent, getComputedStyle(row.querySelector(".avatar")).getPropertyValue("--colour"),
])"""


def colours_on(device, count):
    expect(device[".player"]).to_have_count(count)
    return dict(device[".player"].evaluate_all(COLOURS))


def test_a_turn_from_the_readers_list_to_its_result(visit):
    guests = Guests(visit)

    def script(table):
        screen, phone = guests.open_screen(table), guests.arrive("Bob", table.of("phones")[-1]["url"]).sit("Bob")
        while table.board.scene.prompt.expect != "bid":
            yield "we're ready"
        yield "3"
        missed, *got = words = table.board.secrets("Bob").words
        expect(phone["#list li"]).to_have_text(list(words))
        yield "game master, pause"
        expect(phone["#list"]).to_be_hidden()
        yield "carry on"
        expect(phone["#list"]).to_be_visible()
        guests.catch_up(table)
        phone.page.reload()  # or a tap so soon after the pause would be taken as meant for "Carry on"
        expect(phone["#list li"]).to_have_text(list(words))
        phone.tap("Done")
        yield sent_by_phone(table)
        guests.catch_up(table)
        assert json.loads([frame for frame in phone.frames if '"seat"' in frame][-1])["seat"]["words"] == []
        expect(phone["#list li"]).to_have_count(0)
        yield from (", ".join(got), "I give up")
        for device in (screen, phone):
            expect(device["#last-list .outcome"]).to_contain_text("Ann lostwith Bob · 2 of 3 words−9 each")
            expect(device["#last-list .missed .entry"]).to_have_text([missed])
            expect(device["#last-list .got .entry"]).to_have_text(got)
            expect(device["#lights"]).to_be_hidden()
        yield f"I said {missed}"
        screen.shows(f"Table, did Ann say {missed}?", "#hint")
        yield "yes"
        screen.shows("Ann won", "#last-list")
        yield "4"
        for device in (screen, phone):
            device.shows("0 of 4 words", "#lights")
            expect(device["#last-list"]).to_be_hidden()

    play(f"memory --players Ann,Bob,Cy {SHARING} --human-reader --distraction 0 --seed 1", script)


def test_colours_stay_with_players_who_leave_and_come_back(new_table, visit):
    table = new_table(gallery.COSY).open()
    screen, phone = visit(table.web.open_screen(), LAPTOP), visit(table.url).sit("Eli")

    def seat(*names):
        table.roster.seat({name: name for name in names})
        seats = tuple(Seat(name, -at) for at, name in enumerate(names))
        table.board.update(status="over", seats=seats, winners=names[:1])
        on_screen = colours_on(screen, len(names))
        assert colours_on(phone, len(names)) == on_screen
        for device in (screen, phone):
            for part, paint in ((".line", "stroke"), (".badge circle", "fill")):
                drawn = device[f".chart {part}"].evaluate_all(f"(all) => all.map((it) => it.getAttribute('{paint}'))")
                assert drawn[::-1] == list(on_screen.values())
        return on_screen

    first = seat(*gallery.COSY)
    assert seat("Ann", "Cyrus", "Dianne", "Eli").items() < first.items()
    last = seat("Ann", "Cyrus", "Dianne", "Eli", "Fay", "Bob")
    assert last.items() > first.items()
    assert len(set(last.values())) == 6


def test_no_two_players_have_the_same_initials(new_table, visit):
    names = ("Jan", "Joan", "John", "Jon", "Jo", "Mary-Elizabeth", "Mary Ellen", "Mary")
    screen = visit(new_table(names).open().web.open_screen(), LAPTOP)
    expect(screen[".avatar"]).to_have_count(len(names))
    assert len(set(screen[".avatar"].all_text_contents())) == len(names)


def test_a_stopped_game_asks_nothing_counts_nothing_and_invites_nobody(new_table, visit):
    table = new_table(gallery.COSY).open()
    gallery.recalling(table)
    screen = visit(table.web.open_screen(), LAPTOP)
    for part in ("#countdown", "#hint span", "#join"):
        expect(screen[part]).to_be_visible()
    table.web.close()
    screen.shows("The game has stopped")
    for part in ("#countdown", "#hint span", "#join"):
        expect(screen[part]).to_be_hidden()
