"""Guests who take, give up and take again their seats, with the real host."""

import json
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from tests.host.table import play
from tests.host.web.table import Wire

PHONES = "--phones --port 0 --address 127.0.0.1"


@pytest.fixture
def phone():
    def phone(table, token=""):
        invitation = table.board.scene.invitation
        host = urlsplit(invitation.url).netloc
        wire = Wire(
            sockets.enter_context(
                connect(f"ws://{host}/socket", origin=f"http://{host}", proxy=None, close_timeout=0.1)
            )
        )
        wire.send("hello", page="phone", code=invitation.code, token=token)
        return wire

    with ExitStack() as sockets:
        yield phone


@pytest.mark.parametrize(
    "before", [(), ("that's everyone",), ("that's everyone", "yes")], ids=["names", "check", "game"]
)
def test_a_mistyped_name_goes_with_its_seat_even_after_a_reload(phone, before):
    def script(table):
        yield from ("Ann", "Cy")
        token = phone(table).take_seat("Bne", "join").token
        yield from (1, *before)
        reloaded = phone(table, token)
        reloaded.send("stand")
        reloaded.next("unseated")
        reloaded.take_seat("Ben", "join")
        yield 1
        assert table.context.roster.names == ("Ann", "Cy", "Ben")
        assert [seat.name for seat in table.board.scene.seats] == ["Ann", "Cy", "Ben"]

    play(PHONES, script)


@pytest.mark.parametrize("order", ["Cy, Ben and Ann", "Ben, Ann, Cy"])
def test_phones_are_reseated_in_the_order_that_is_said(phone, order):
    def script(table):
        for name in ("Ann", "Ben", "Cy"):
            phone(table).take_seat(name, "join")
            yield 1
        yield from ("that's everyone", "no", order)
        assert list(table.context.roster.names) == order.replace(" and", ",").split(", ")
        assert table.context.sharing.seated == {"Ann", "Ben", "Cy"} and "already" not in table.said

    play(PHONES, script)


def test_a_name_is_on_the_disk_when_its_phone_is_seated(phone):
    def script(table):
        phone(table).take_seat("Ben", "join")
        assert "Ben" in json.loads(table.context.tonight.path.read_text().splitlines()[1])["table"]["spoken"]
        yield from ()

    play(PHONES, script)


def test_a_freed_seat_that_is_taken_again_within_the_turn_is_named(phone):
    def script(table):
        phone(table).take_seat("Bob")
        yield from ("we're ready", "yes") if table.context.form.assignment else ()
        assert table.said.count("On a phone: Bob") == 1
        yield from ("game master, new phone for Bob", "yes")
        phone(table).take_seat("Bob")
        yield "skip"
        assert table.said.count("On a phone: Bob") == 2

    play(f"memory --players Ann,Bob {PHONES}", script)


@pytest.mark.parametrize(("answer", "seated"), [("yes", {"Bob"}), ("no", set())])
def test_the_same_command_run_again_gives_phones_their_seats_only_if_the_evening_goes_on(phone, answer, seated):
    def first(table):
        yield from ("Ann and Bob", "yes", "no")
        phone(table).take_seat("Bob")

    def again(table):
        yield answer
        assert table.context.sharing.seated == seated

    port = urlsplit(play(f"memory {PHONES}", first).of("phones")[0]["url"]).port
    play(f"memory --phones --port {port} --address 127.0.0.1", again)
