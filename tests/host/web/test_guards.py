"""Who may come in, and how much they may ask for, over either transport."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from host.display.board import Caption, Secrets
from host.games.couples.panel import HeldCard, OwnCards
from host.games.memory.panel import ReadersList
from host.web import limits
from tests.host.web.table import eventually

pytestmark = pytest.mark.usefixtures("either_transport")

HANDS = {
    "Ann": Secrets(panel=OwnCards((HeldCard(1, "Bob", "walrus"),), (("tulip", "windmill"),), ("quiver",))),
    "Bob": Secrets(panel=ReadersList(("xylophone",))),
}


@pytest.mark.parametrize("page", ["phone", "screen"])
@pytest.mark.parametrize("code", ["", "AAAAAA", "ñ\ud800"])
def test_nothing_is_shown_without_the_code_even_on_the_laptop(table, page, code):
    wire = table.knock(page, code, token="made up")
    assert "not this game's code" in wire.next("refused")["text"]
    assert wire.is_dropped()
    assert len(wire.received) == 1


def test_the_code_may_be_typed_loosely(table):
    assert table.knock(code=f" {table.code[:3].lower()}-{table.code[3:]} ").view()["players"]


def test_after_five_wrong_codes_even_the_right_one_must_wait_but_a_seat_need_not(table, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    ann = table.phone("Ann")
    for _ in range(5):
        assert "not this game's code" in table.knock(code="AAAAAA").next("refused")["text"]
    assert "Too many" in table.knock().next("refused")["text"]
    assert table.knock(code="", token=ann.token).view()["seat"]["name"] == "Ann"
    now[0] += 10
    assert table.knock().view()["players"]


def test_each_page_gets_its_own_secrets_and_no_others(table):
    pages = {"Ann": table.phone("Ann"), "Bob": table.phone("Bob"), "Cy": table.phone("Cy", captions=True)}
    pages |= {
        "guest": table.knock(captions=True),
        "screen": table.knock("screen", token=pages["Ann"].token, captions=True),
    }
    table.board.show_word("zeppelin")
    table.board.update(HANDS, title="Dealt")
    seen = {}
    for name, wire in pages.items():
        wire.view(lambda view: view["scene"]["title"] == "Dealt")
        words = ("walrus", "tulip", "quiver", "xylophone", "zeppelin", pages["Ann"].token)
        seen[name] = [word for word in words if word in "".join(wire.received)]
    assert seen == {
        "Ann": ["walrus", "tulip", "quiver", pages["Ann"].token],
        "Bob": ["xylophone"],
        "Cy": ["zeppelin"],
        "guest": [],
        "screen": [],
    }


def test_asking_for_captions_is_public_and_brings_no_word_that_has_passed(table):
    ann, screen = table.phone("Ann"), table.knock("screen")
    table.board.show_word("zeppelin")
    table.board.show_word(None)
    ann.send("captions", on=True)
    screen.view(lambda view: view["players"][0]["captions"])
    table.board.show_word("yacht")
    ann.view(lambda view: view["seat"]["word"] == "yacht")
    assert "zeppelin" not in "".join(ann.received)


def test_the_screen_can_only_watch(table):
    screen = table.knock("screen")
    screen.send("sit", name="Ann")
    assert screen.is_dropped()
    assert not table.web.seated


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        b"bytes",
        "[" * 5000,
        "null",
        json.dumps({"type": "answer", "text": "five"}),
        json.dumps({"type": "answer", "text": "five", "prompt": None}),
        json.dumps({"type": "sit", "name": ["Bob"]}),
        json.dumps({"type": "check", "assignment": 1, "rows": [[1]]}),
        json.dumps({"type": "check", "assignment": 1, "rows": [["a"]] * 4}),
        json.dumps({"type": "check", "assignment": 1, "rows": [["a" * 81]]}),
        json.dumps({"type": "captions", "on": True, "padding": "x" * limits.LARGEST_MESSAGE}),
    ],
    ids=lambda message: repr(message[:50]),
)
def test_a_bad_message_drops_that_connection_alone_and_quietly(table, message, capfd):
    ann, bob = table.phone("Ann"), table.phone("Bob")
    table.set_writing(["Ann"])
    table.ask("bid")
    ann.socket.send(message)
    assert ann.is_dropped()
    table.board.update(title="Still here")
    bob.view(lambda view: view["scene"]["title"] == "Still here")
    assert table.inbox.take() is None
    assert capfd.readouterr() == ("", "")


def test_a_flood_of_answers_is_cut_off(table, time_stands_still):
    ann, prompt = table.phone("Ann"), table.ask("recall")
    with pytest.raises(ConnectionClosed):
        for number in range(200):
            ann.send("answer", text=f"word {number}", prompt=prompt)
        ann.next("anything more")
    assert len(list(iter(table.inbox.take, None))) == limits.ANSWERS.burst
    again = table.knock(token=ann.token)
    again.send("answer", text="one more", prompt=prompt)
    assert "busy" in again.notice()


def test_a_stalled_phone_holds_up_nobody_and_wakes_to_the_present(table):
    asleep, awake = table.phone("Ann", max_queue=1), table.phone("Bob")
    updates = 150
    for number in range(updates):
        table.board.update(round=number + 1, captions=(Caption("host", "x" * 200_000),))
        awake.view(lambda view: view["scene"]["round"] == table.board.scene.round)
    asleep.view(lambda view: view["scene"]["round"] == updates)
    assert len(asleep.received) < updates


def test_a_stalled_phone_does_not_keep_the_port_open(new_table):
    table = new_table().open()
    table.phone("Ann", max_queue=1)
    awake = table.phone("Bob")
    for number in range(30):
        table.board.update(round=number + 1, captions=(Caption("host", "x" * 900_000),))
        awake.view(lambda view: view["scene"]["round"] == table.board.scene.round)
    table.web.close()
    assert eventually(lambda: new_table(port=None, resume=True).open().host == table.host)


def test_a_flood_of_large_messages_is_cut_off(table, time_stands_still):
    ann, padding = table.phone("Ann"), "x" * (limits.LARGEST_MESSAGE - 100)
    with pytest.raises(ConnectionClosed):
        for _ in range(int(limits.BYTES.burst // len(padding)) + 1):
            ann.send("captions", on=True, padding=padding)
        ann.next("anything more")


def test_a_page_is_told_when_the_game_stops(table):
    ann = table.phone("Ann")
    table.web.close()
    ann.next("goodbye")
    assert ann.is_dropped()
