"""Secret writing on phones: as sockets against the real host, and in a browser."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from host.channels.inbox import Message
from host.players.entry_form import EntryForm
from tests.host.table import play
from tests.host.web.table import eventually

SHARING = "--phones --address 127.0.0.1 --port 0"
COUPLES = f"couples --players Anna,Ben,Cy,Dianne {SHARING}"
BLANK = ["", ""]
SALT, YAK, CAT = ["salt", "pepper"], ["yak", "zebra"], ["cat", "dog"]


@pytest.fixture
def phones(new_table):
    def phones(host):
        table, url = new_table(), urlsplit(host.of("phones")[-1]["url"])
        table.host, table.code = url.netloc, url.fragment
        return table

    return phones


def write(phone, task, *rows, **fields):
    phone.send(task, assignment=phone.seat["assignment"]["id"], rows=rows, **fields)
    return phone.next(task)


def written(table, player):
    return [list(couple) for couple in table.cards_of(player).written]


def entries(phone):
    return phone["#rows input:visible"].evaluate_all("inputs => inputs.map(input => input.value)")


def test_the_host_asks_before_it_starts_over_a_draft_and_keeps_the_whole_rows(phones):
    def script(table):
        write(phones(table).phone("Anna"), "hand_in", CAT, YAK)
        write(phones(table).phone("Ben"), "check", ["half", ""], SALT)
        yield "I'm done"
        assert "Ben is still writing. Start anyway?" in table.reply
        yield "no"
        assert table.context.form.waiting_for == ("Ben", "Cy", "Dianne")
        yield "we're ready"
        write(phones(table).phone("Cy"), "check", CAT)
        yield "yes"
        assert table.reply == "Cy is still writing. Start anyway?"
        yield "yes"
        assert "filling the gaps for Ben, Cy and Dianne." in table.reply
        assert (written(table, "Ben")[0], written(table, "Cy")[0]) == (SALT, CAT)

    assert "pepper" not in repr(play(COUPLES, script).events)


def test_the_host_waits_for_a_change_when_the_last_guest_hands_in(phones):
    def script(table):
        ben, anna = phones(table).phone("Ben"), phones(table).phone("Anna")
        write(ben, "hand_in", ["yak"])
        write(ben, "edit")
        write(anna, "hand_in", ["fig"])
        yield 1
        assert "Waiting for Ben." in table.reply
        write(ben, "hand_in", ["zebu"])
        yield 1
        assert table.prompt[0] == "bid" and table.context.form.close()["Ben"] == (("zebu",),)
        ben.send("edit", assignment=ben.seat["assignment"]["id"])
        assert ben.notice() == "That writing is over."

    assert play(f"memory --players Anna,Ben {SHARING}", script).finished


def test_a_name_at_the_laptop_cannot_touch_what_a_phone_wrote_and_a_guest_can_leave(phones):
    def script(table):
        write(phones(table).phone("Anna"), "hand_in", SALT, YAK)
        write(phones(table).phone("Ben"), "hand_in", CAT, YAK)
        yield "Anna"
        assert "only that phone" in table.reply and table.private == []
        yield from ("kiwi, fig", "", "game master, remove Ben", "yes")
        assert "I've kept what you wrote" in table.reply and table.board.scene.waiting_for == ("Cy", "Dianne")
        yield "we're ready"
        assert written(table, "Anna") == [SALT]

    assert "kiwi" not in repr(play(COUPLES, script).events)


def test_with_a_flat_phone_the_laptop_adds_rows_and_learns_none(phones):
    def script(table):
        write(phones(table).phone("Anna"), "check", SALT)
        yield from ("game master, new phone for Anna", "yes", "Anna", "/clear", "/drop salt", "peppers, mill")
        assert "salt" not in repr(table.private) and "pepper" not in repr(table.private)
        yield from ("cat, dog", "", "we're ready")
        assert written(table, "Anna") == [SALT, CAT]

    assert play(COUPLES, script).finished


@pytest.mark.usefixtures("either_transport")
def test_a_phone_that_takes_a_free_seat_gets_nothing_that_was_typed_at_the_laptop(phones):
    def script(table):
        yield from ("Anna", "salt, pepper", "")
        snoop = phones(table).phone("Anna")
        snoop.send("hand_in", assignment=snoop.seat["assignment"]["id"], rows=[CAT, YAK])
        assert "typed at the laptop" in snoop.notice() and "pepper" not in "".join(snoop.received)
        yield "we're ready"
        assert written(table, "Anna")[0] == SALT

    assert play(COUPLES, script).finished


def test_writing_follows_the_roster_and_keeps_a_leavers_words(phones):
    def script(table):
        write(phones(table).phone("Anna"), "hand_in", ["yak"])
        write(phones(table).phone("Ben"), "check", ["zebu"])
        table.context.roster.remove("Anna", "Ben")
        table.context.roster.add("Maya")
        yield 1
        assert table.board.scene.waiting_for == ("Cy", "Maya")
        suggested = [write(phones(table).phone(name), "surprise")["rows"] for name in ("Cy", "Maya")]
        assert len({word for rows in suggested for [word] in rows}) == 40
        yield from ("we're ready", "yes")
        assert "gaps" not in table.reply
        words = table.context.form.close()
        assert words["Anna"] == (("yak",),) and "Ben" not in words

    assert play(f"memory --players Anna,Ben,Cy {SHARING}", script).finished


def test_a_resume_brings_back_what_was_handed_in_drafted_and_typed(phones):
    tokens = {}

    def before(table):
        anna, ben = phones(table).phone("Anna"), phones(table).phone("Ben")
        write(anna, "hand_in", SALT, CAT)
        write(ben, "check", ["pear", "pair"], ["half", ""])
        tokens["Ben"] = ben.token
        yield from ("Cy", "yak, zebra", "game master, quit", Message("Yes", "Anna"))

    def after(table):
        seat = phones(table).knock(token=tokens["Ben"]).view()["seat"]
        assert seat["sheet"]["rows"] == [["pear", "pair"], ["half", ""]]
        yield "we're ready"
        assert table.reply == "Ben and Cy are still writing. Start anyway?"
        yield "yes"
        assert (written(table, "Anna"), written(table, "Cy")[0]) == ([SALT, CAT], YAK)

    play(COUPLES, before)
    assert play("resume --address 127.0.0.1", after).finished


def test_an_occasion_goes_on_or_stays_finished_and_a_new_one_starts_blank():
    def opened(occasion, rows=1):
        restored = EntryForm()
        restored.restore(json.loads(json.dumps(form.snapshot())))
        restored.open(["Ann"], lambda player: (), "Write", "", rows, 1, occasion)
        return restored

    form = EntryForm()
    form = opened("first")
    form.hand_in("Ann", [["yak"]])
    assert form.finish()
    assert (opened("first").assignment, opened("first").close()) == (None, {"Ann": (("yak",),)})
    assert (opened("first", 2).waiting_for, opened("first", 2).assignment.id) == (("Ann",), 1)
    assert (opened("second").assignment.id, opened("second").close()) == (2, {})


def test_a_change_is_saved_before_it_shows(table):
    ann, seen = table.phone("Ann"), []
    assignment = table.set_writing(["Ann"])
    table.form.changed = lambda: seen.append((table.form.snapshot()["sheets"]["Ann"]["state"], table.form.waiting_for))
    ann.send("hand_in", assignment=assignment, rows=[["yak"]])
    ann.next("hand_in")
    assert seen[-1] == ("done", ("Ann",)) and table.form.waiting_for == ()


@pytest.mark.usefixtures("either_transport")
def test_a_blank_or_stale_form_erases_nothing_and_the_seat_is_bound(table):
    table.set_writing(["Ann", "Bob"], columns=2)
    ann, bob = table.phone("Ann"), table.phone("Bob")
    write(ann, "hand_in", SALT, CAT)
    write(ann, "check", BLANK, BLANK)
    write(ann, "check", SALT, CAT, BLANK)
    assert table.form.waiting_for == ("Bob",)
    ann.send("hand_in", assignment=1, rows=[BLANK])
    assert "is kept" in ann.notice()
    ann.send("stand")
    assert "has secrets now" in ann.notice()
    assert write(ann, "check", ["sugar", ""], BLANK, YAK, touched=[0, 2])["rows"] == [["sugar", ""], CAT, YAK]
    bob.view(lambda view: view["waiting_for"] == ["Ann", "Bob"])
    assert "zebra" not in "".join(bob.received)
    assert table.form.close() == {"Ann": tuple(map(tuple, (SALT, CAT, YAK)))}


def test_a_new_phone_shows_the_rows_and_a_change_can_be_cancelled(table, visit):
    table.set_writing(["Ann", "Bob"])
    write(table.phone("Ann"), "hand_in", ["yak"], [""], ["fig, dried"])
    table.web.release("Ann")
    phone = visit(table.url).sit("Ann")
    phone.button("Change what I wrote").click()
    expect(phone.page.get_by_label("Word 3")).to_be_visible()
    assert entries(phone) == ["yak", "", "fig, dried"] and table.form.waiting_for == ("Ann", "Bob")
    for box in phone["#rows input"].all():
        box.fill("")
    phone.button("Hand in").click()
    phone.shows("tap Hand in again")
    phone.button("Cancel").click()
    phone.shows("Handed in!")
    phone.button("Change what I wrote").click()
    expect(phone.page.get_by_label("Word 1")).to_have_value("yak")
    phone.button("Hand in").click()
    phone.shows("Handed in!")
    assert table.form.close() == {"Ann": (("yak",), ("fig, dried",))}


@pytest.mark.parametrize("laptop_lost_it", [False, True])
def test_what_is_typed_while_the_host_is_dead_joins_what_it_had_saved(new_table, visit, laptop_lost_it):
    table = new_table().open()
    table.set_writing(["Ann"], occasion="hat")
    saved = table.form.snapshot()
    phone = visit(table.url).sit("Ann")
    phone.page.get_by_label("Word 1").fill("yak")
    eventually(lambda: phone.page.evaluate("JSON.parse(localStorage.draft).touched") == [])
    saved = saved if laptop_lost_it else table.form.snapshot()
    table.close()
    phone.shows("The game has stopped")
    phone.page.get_by_label("Word 2").fill("zeb")

    resumed = new_table(port=None, resume=True)
    resumed.form.restore(saved)
    resumed.board.update(status="playing")
    resumed.ask("ready", hint="Ready for the next round?")
    resumed.open()
    phone.page.reload()
    phone.shows("Ready for the next round?")
    resumed.set_writing(["Ann"], occasion="hat")
    eventually(lambda: resumed.form.saved.sheet("Ann").draft == (("yak",), ("zeb",), ("",)))
    assert entries(phone) == ["yak", "zeb", ""]


def test_a_tap_that_was_meant_for_yes_or_no_neither_fills_a_form_nor_hands_it_in(table, visit):
    table.ask("yesno", hint="Want the rules?", choices=("Yes", "No"))
    phone = visit(table.url).sit("Ann")
    phone.shows("Want the rules?")
    phone.page.evaluate("() => { window.moment = performance.now(); performance.now = () => window.moment; }")
    table.set_writing(["Ann", "Bob"])
    table.ask("ready")
    phone["#answering"].wait_for(state="hidden")
    phone.button("Surprise me").click()
    phone.shows("had only just opened")
    assert entries(phone) == ["", "", ""]
    phone.button("Hand in").click()
    phone.shows("To leave them all to the host, tap Hand in again")
    assert table.form.waiting_for == ("Ann", "Bob")
    phone.page.evaluate("window.moment += 1000")
    phone.button("Hand in").click()
    phone.shows("Handed in!")


def test_a_pasted_list_is_spread_over_the_rows_and_none_is_lost_when_fewer_are_wanted(table, visit):
    table.set_writing(["Ann"], columns=2, occasion="round")
    phone = visit(table.url).sit("Ann")
    phone.page.get_by_label("Pair 1, first half").click()
    eventually(lambda: table.form.saved.writers_at("writing"))
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        // Firefox empties the data of a ClipboardEvent that a script has made.
        document.activeElement.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }"""
    phone.page.evaluate(paste, "salt, pepper\n\nParis, Texas\tdesert\ncat, dog\nyak, zebra")
    phone.shows("room for 3 of the 4")
    table.set_writing(["Ann"], rows=2, columns=2, occasion="round")
    phone.page.get_by_label("Pair 1, first half").fill("sugar")
    phone.shows("takes only 2 of these")
    assert entries(phone) == ["sugar", "pepper", "Paris, Texas", "desert", *CAT]
    phone.button("Hand in").click()
    phone["#writing"].wait_for(state="hidden")
    assert table.form.close() == {"Ann": (("sugar", "pepper"), ("Paris, Texas", "desert"))}
