"""A phone in a real browser, against a board set by hand."""

import re

from playwright.sync_api import expect

from host.channels.inbox import Message
from host.display.board import Caption, Seat, Secrets
from host.games.couples.panel import CardsInPlay, HeldCard, KnownCard, OwnCards
from host.games.memory.panel import ReadersList
from tests.host.web import gallery
from tests.host.web.devices import LAPTOP
from tests.host.web.table import eventually

HAND = {"Ann": Secrets(panel=OwnCards(hand=(HeldCard(1, "Bob", "walrus"), HeldCard(4, "Cy", "tulip"))))}


def test_every_refusal_on_the_way_in_has_a_way_on(table, visit):
    table.roster.open = True
    table.phone("Ann")
    phone = visit(f"http://{table.host}/#AAAAAA")
    phone.shows("not this game's code")
    phone["#code"].fill(table.code.lower())
    phone.button("Join the game").click()
    phone.button("Ann has a phone").click()
    phone.shows("new phone for Ann")
    phone.join("Ann").shows("Use a nickname")
    phone.join("Dianne").shows("You’re in!")

    table.roster.seat({name: name for name in gallery.CROWDED if name != "Dianne"} | {"Ann": "Ann"})
    table.board.update(title="A new table")
    phone.shows("no longer has a seat")
    phone.shows("The table is full")
    table.board.update(status="over", winners=("Bob",))
    phone.shows("This game is over")
    phone.page.get_by_role("link", name="Just watch").click()
    phone.shows("Bob wins!")


def test_a_phone_comes_back_after_a_reload_and_a_resume_until_its_seat_is_given_away(new_table, visit):
    table = new_table().open()
    table.board.update(HAND, status="playing")
    phone = visit(table.url).sit("Ann")
    phone.page.goto(f"http://{table.host}/")
    phone.shows("walrus", "#hand")
    table.close()
    phone.shows("The game has stopped")

    resumed = new_table(port=None, resume=True)
    resumed.board.update(HAND, status="playing", title="Resumed")
    resumed.open()
    phone.shows("Resumed", "#me")
    phone.shows("walrus", "#hand")
    expect(phone["#trouble"]).to_be_hidden()

    resumed.web.release("Ann")
    phone.shows("no longer has a seat")
    assert "walrus" not in phone.page.content()


def test_a_connection_that_goes_silent_erases_the_word_and_is_replaced(table, visit, request):
    phone = visit(f"http://{table.host}/")
    request.addfinalizer(phone.page.close)  # no other test wants its clock
    phone.page.clock.install()
    phone.page.goto(f"http://{table.host}/phone.html#{table.code}")
    phone.sit("Ann").button("Captions").click()
    table.board.show_word("zeppelin")
    phone.shows("zeppelin", "#word")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    phone.page.clock.fast_forward(13_000)
    phone.shows("Reconnecting")
    assert "zeppelin" not in phone.page.content()
    table.board.show_word("yacht")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.shows("yacht", "#word")


def test_writing_is_checked_as_it_is_typed_and_survives_a_reload(table, visit):
    phone = visit(table.url).sit("Ann")
    table.set_writing(["Ann", "Bob"])
    phone.page.get_by_label("Word 1").fill("pear")
    phone.page.keyboard.press("Enter")
    phone.page.keyboard.type("pair")
    phone.shows("sounds the same as your “pear”")
    phone.page.reload()
    expect(phone.page.get_by_label("Word 2")).to_have_value("pair")
    phone.button("Hand in").click()
    expect(phone.page.get_by_label("Word 2")).to_be_focused()
    phone.page.get_by_label("Word 2").fill("plum")
    phone.button("Surprise me").click()
    expect(phone.page.get_by_label("Word 3")).to_have_value("anchor")
    phone.button("Hand in").click()
    phone.shows("Waiting for Bob")

    phone.button("Change what I wrote").click()
    phone.page.get_by_label("Word 1").fill("fig")
    phone.button("Hand in").click()
    phone.shows("Handed in!")
    assert table.form.close() == {"Ann": (("fig",), ("plum",), ("anchor",))}
    table.set_writing(["Ann"])
    expect(phone.page.get_by_label("Word 1")).to_have_value("")


def test_taps_and_typing_become_words_for_the_dialogue(table, visit):
    phone = visit(table.url).sit("Ann")
    table.board.update(HAND, status="playing", panel=CardsInPlay(authors=("Bob", "Cy")))
    prompt = table.ask("ask", "Ann")
    phone["#author"].select_option("Cy")
    phone.type("windmill")
    assert table.taken() == Message("Does anyone have Cy's windmill", "Ann", prompt)
    prompt = table.ask("pass", "Ann")
    phone.tap(phone.page.get_by_role("button", name=re.compile("tulip")))
    assert table.taken() == Message("number 4", "Ann", prompt)
    prompt = table.ask("bid", "Bob")
    expect(phone["#answering"]).to_be_hidden()
    phone.button("Game master").click()
    expect(phone.button("Foul")).to_be_disabled()
    phone.tap("Pause")
    assert table.taken() == Message("game master, pause", "Ann", prompt)


def test_a_double_tap_does_not_answer_the_next_question_too(table, visit):
    phone = visit(table.url).sit("Ann")
    phone.page.evaluate("performance.now = () => window.moment; window.moment = 0")
    first = table.ask("yesno", hint="Undo?", choices=("Yes", "No"))
    phone.button("Yes").click()
    assert table.taken() == Message("Yes", "Ann", first)
    second = table.ask("yesno", hint="End the game?", choices=("Yes", "No"))
    phone.shows("End the game?")
    phone.page.evaluate("window.moment = 200")
    phone.button("Yes").click()
    phone.page.evaluate("window.moment = 2000")
    phone.button("No").click()
    assert table.taken() == Message("No", "Ann", second)


def test_markup_stays_text_on_every_page(table, visit):
    markup = "<img src=x onerror=alert(1)>"
    table.roster.open = True
    phone, screen = visit(table.url).join(markup), visit(table.web.open_screen(), LAPTOP)
    eventually(lambda: markup in table.web.seated)
    secrets = Secrets(panel=OwnCards((HeldCard(1, markup, markup),), ((markup, markup),), (markup,)))
    table.board.update(
        {markup: secrets},
        status="playing",
        seats=(Seat(markup, 3, has_turn=True),),
        panel=CardsInPlay((markup,), (KnownCard(markup, markup, markup),)),
        captions=(Caption("table", markup),),
    )
    table.ask("ask", markup, markup, (markup,))
    for part in ("#me", "#hand", "#written", "#pile", "#known", "#choices", "#hint"):
        phone.shows(markup, part)
    for part in ("#star", "#players", "#known", "#captions", "#hint"):
        screen.shows(markup, part)
    table.board.update({markup: Secrets(panel=ReadersList((markup,)))})
    phone.shows(markup, "#list")
    table.board.update(status="over", winners=(markup,))
    screen.shows(f"{markup} wins!", "#finale")
    phone.shows("You win!")
    assert phone["[onerror]"].count() == screen["[onerror]"].count() == 0
