"""Taking a seat, keeping it, and what a seat may send, over either transport."""

import json
import os
import stat

import pytest

from host.channels.inbox import Message
from host.display.board import Secrets
from host.games.couples.panel import HeldCard, OwnCards
from tests.host.web.gallery import CROWDED
from tests.host.web.table import Table

pytestmark = pytest.mark.usefixtures("either_transport")

HAND = {"Ann": Secrets(panel=OwnCards(hand=(HeldCard(1, "Bob", "walrus"),)))}


def test_a_seat_has_one_phone_and_a_phone_one_seat(table):
    ann, other = table.phone("Ann"), table.knock()
    other.send("sit", name="Ann")
    assert "new phone for Ann" in other.notice()
    other.send("sit", name="Zed")
    assert "no longer at the table" in other.notice()
    ann.send("sit", name="Bob")
    ann.send("captions", on=True)
    ann.view(lambda view: view["players"][0]["captions"])
    assert table.web.seated == {"Ann"}


def test_a_new_name_needs_an_open_table_with_room_and_no_namesake(table):
    phone = table.knock()
    phone.send("join", name="Dianne")
    assert "between games" in phone.notice()
    table.roster.open = True
    phone.send("join", name="ann")
    assert "already a player called Ann" in phone.notice()
    assert phone.take_seat("  Dianne ", "join").seat["name"] == "Dianne"
    table.roster.seat({name: name for name in CROWDED})
    late = table.knock()
    late.send("join", name="Ursula")
    assert "table is full" in late.notice()


def test_a_released_seat_kills_its_token_and_goes_to_the_next_phone(table):
    old = table.phone("Ann")
    table.web.release("Ann")
    assert "no longer has a seat" in old.next("unseated")["text"]
    table.board.update(HAND, title="Dealt")
    assert table.phone("Ann").seat["hand"][0]["item"] == "walrus"
    old.view(lambda view: view["scene"]["title"] == "Dealt")
    assert "walrus" not in "".join(old.received)
    assert "seat" not in table.knock(token=old.token).view()
    assert table.knock(code="", token=old.token).next("refused")


def test_a_name_that_leaves_takes_its_token_with_it(table):
    ann = table.phone("Ann")
    table.roster.remove("Ann")
    table.board.update(title="Without her")
    ann.next("unseated")
    table.roster.add("Ann")
    assert "seat" not in table.knock(token=ann.token).view()


def test_a_phone_may_change_seats_only_before_there_are_secrets(table):
    table.roster.open = True
    phone = table.knock().take_seat("Dainne", "join")
    phone.send("stand")
    phone.next("unseated")
    assert table.roster.names == ("Ann", "Bob", "Cy")
    phone.take_seat("Ann")
    phone.send("surprise", assignment=table.set_writing(["Ann"]), rows=[])
    phone.send("stand")
    assert "has secrets now" in phone.notice()
    table.form.close()
    table.board.update(HAND, status="playing")
    phone.send("stand")
    assert "has secrets now" in phone.notice()
    assert table.web.seated == {"Ann"}


def test_a_resumed_game_keeps_its_address_code_and_seats(new_table):
    before = new_table().open()
    token = before.phone("Ann").token
    before.close()
    after = new_table((), port=None, resume=True).open()
    early = after.knock(token=token)
    assert "seat" not in early.view()
    after.roster.seat({"Ann": "Ann", "Bob": "Bob"})
    after.board.update(HAND)
    assert early.view(lambda view: "seat" in view and view["seat"]["hand"])["seat"]["name"] == "Ann"
    assert (after.url, after.web.seated) == (before.url, {"Ann"})


def test_resumed_at_another_address_the_seats_are_free_because_no_phone_can_return(new_table):
    before = new_table().open()
    before.phone("Ann")
    before.close()
    assert not new_table(port=None, address="localhost", resume=True).open().web.seated


def test_a_new_game_has_a_new_code_and_knows_no_old_token(new_table):
    before = new_table().open()
    token = before.phone("Ann").token
    before.close()
    assert new_table().open().knock(code=before.code, token=token).next("refused")


def test_the_file_is_private_and_holds_no_token(table):
    token = table.phone("Ann").token
    assert token not in table.state_file.read_text()
    assert os.name == "nt" or stat.S_IMODE(table.state_file.stat().st_mode) == 0o600
    assert list(table.state_file.parent.iterdir()) == [table.state_file]


@pytest.mark.parametrize("damage", [{"version": 2}, {"code": ""}, {"port": 70000}, {"seats": {"Ann": None}}, None])
def test_a_damaged_or_newer_file_means_a_fresh_start(new_table, damage):
    before = new_table().open()
    before.phone("Ann")
    before.close()
    saved = before.state_file.read_text()
    before.state_file.write_text(json.dumps(json.loads(saved) | damage) if damage else saved[:20])
    after = new_table(resume=True).open()
    assert after.code != before.code
    assert after.phone("Ann").token


def test_play_goes_on_when_the_file_cannot_be_written(tmp_path):
    (tmp_path / "in the way").touch()
    table = Table(tmp_path / "in the way" / "phones.json", ["Ann"]).open()
    assert table.knock(token=table.phone("Ann").token).view()["seat"]["name"] == "Ann"
    table.close()


def test_an_answer_reaches_the_dialogue_once_as_plain_text(table):
    ann, prompt = table.phone("Ann"), table.ask("recall", "Ann")
    for text in ("\x1b[2Jpear\n", "pear", "plum"):
        ann.send("answer", text=text, prompt=prompt)
    assert [table.taken(), table.taken()] == [Message("pear", "Ann", prompt), Message("plum", "Ann", prompt)]


def test_stale_and_out_of_turn_answers_are_refused_but_anyone_may_command(table):
    bob, guest = table.phone("Bob"), table.knock()
    stale, prompt = table.ask("bid", "Bob"), table.ask("bid", "Ann")
    bob.send("answer", text="five", prompt=stale)
    assert "moved on" in bob.notice()
    bob.send("answer", text="five", prompt=prompt)
    assert bob.notice() == "That question is for Ann."
    guest.send("answer", text="game master, undo", prompt=prompt)
    assert guest.notice() == "Take a seat first."
    bob.send("answer", text="game master, pause", prompt=prompt)
    assert table.taken() == Message("game master, pause", "Bob", prompt)


def test_writing_is_checked_filled_and_handed_in(table):
    ann, cy = table.phone("Ann"), table.phone("Cy")
    assignment = table.set_writing(["Ann", "Bob"])
    ann.send("hand_in", assignment=assignment, rows=[["pear"], ["pair"], [""]])
    assert [bool(problem) for problem in ann.next("hand_in")["problems"]] == [False, True, False]
    assert table.form.waiting_for == ("Ann", "Bob")
    ann.send("surprise", assignment=assignment, rows=[[""], ["anchors"], [""]])
    rows = ann.next("surprise")["rows"]
    assert rows == [["button"], ["anchors"], ["candle"]]
    ann.send("hand_in", assignment=assignment, rows=rows)
    assert cy.view(lambda view: view["waiting_for"] == ["Bob"])["seat"]["assignment"] is None
    assert table.form.close() == {"Ann": (("button",), ("anchors",), ("candle",))}
    ann.send("hand_in", assignment=assignment, rows=rows)
    assert ann.notice() == "That writing is over."
    assert "anchors" not in "".join(cy.received)
