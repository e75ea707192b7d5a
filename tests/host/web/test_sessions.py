"""What plain HTTP adds to a visit: any request or response may be lost, and no connection says that a page has gone."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from host.display.board import Secrets
from host.games.memory.panel import ReadersList
from host.web import limits, server, visit
from tests.host.web.gallery import CROWDED
from tests.host.web.polling import PATIENCE, Poster
from tests.host.web.table import Table, eventually


@pytest.fixture(autouse=True)
def _nobody_polls_for_the_goodbye(monkeypatch):
    monkeypatch.setattr(server, "_GOODBYE_SECONDS", 0)


class Page(Poster):
    """Polls only when it is told to."""

    def __init__(self, table, device="127.0.0.1", **hello):
        super().__init__(table.host, device=device)
        hello = {"type": "hello", "page": "phone", "code": table.code, "token": "", **hello}
        self.opened = self.post("open", json.dumps(hello))
        self.session = json.loads(self.opened.text)["session"] if self.opened.status == 200 else None
        self.got = 0

    def send(self, number, type, **fields):
        return self.post(f"send?number={number}", json.dumps({"type": type, **fields})).status

    def poll(self, type, *, lost=False, afresh=False):
        """The first message of this type. If its response is `lost`, the next poll does not acknowledge it."""
        while True:
            news = json.loads(self.post(f"next?got={self.got}{'&afresh' * afresh}").text)
            found = next((message for message in news["messages"] if message["type"] == type), None)
            if not (found and lost):
                self.got = news["got"]
            if found:
                return found

    def sit(self, name):
        self.send(1, "sit", name=name)
        self.poll("seated")
        return self

    @property
    def is_over(self):
        return self.send(0, "sent before") == 410


def test_a_lost_response_loses_neither_a_token_nor_a_notice_and_each_comes_once(table):
    page = Page(table)
    page.send(1, "sit", name="Ann")
    token = page.poll("seated", lost=True)["token"]
    assert page.poll("seated", lost=True)["token"] == page.poll("seated")["token"] == token
    assert page.poll("view")["seat"]["name"] == "Ann"
    page.send(2, "answer", text="five", prompt=99)
    assert page.poll("notice", lost=True) == page.poll("notice")
    after = json.loads(page.post(f"next?got={page.got}").text)["messages"]
    assert [message["type"] for message in after] == ["view"]


def test_a_view_is_never_sent_again_so_a_secret_does_not_outlast_its_time(table):
    page = Page(table, captions=True).sit("Ann")
    table.board.update({"Ann": Secrets(panel=ReadersList(("xylophone",)))})
    table.board.show_word("zeppelin")
    page.send(2, "answer", text="five", prompt=99)
    lost = page.post(f"next?got={page.got}&afresh").text
    assert "xylophone" in lost and "zeppelin" in lost and "moved on" in lost
    table.board.show_word(None)
    table.web.release("Ann")
    again = page.post(f"next?got={page.got}&afresh").text + page.post(f"next?got={page.got + 1}").text
    assert "moved on" in again and "unseated" in again
    assert "xylophone" not in again and "zeppelin" not in again


def test_a_page_that_missed_a_view_gets_the_present_one_at_once(table, monkeypatch):
    monkeypatch.setattr(visit, "HEARTBEAT_SECONDS", 10 * PATIENCE)
    page = Page(table)
    assert page.poll("view", lost=True) == page.poll("view", afresh=True)


def test_an_answer_that_is_sent_again_or_arrives_after_a_later_one_is_not_taken(table):
    page, prompt = Page(table).sit("Ann"), table.ask("recall")
    for number, word in (2, "pear"), (3, "plum"), (2, "pear"), (5, "fig"), (4, "late"), (3, "plum"), (6, "kiwi"):
        assert page.send(number, "answer", text=word, prompt=prompt) == 200
    assert [table.taken().text for _ in range(4)] == ["pear", "plum", "fig", "kiwi"]


def test_only_the_newer_poll_waits_and_a_list_word_ends_its_wait(table, monkeypatch):
    monkeypatch.setattr(visit, "HEARTBEAT_SECONDS", 10 * PATIENCE)
    page = Page(table, captions=True).sit("Ann")
    page.poll("view", afresh=True)
    with ThreadPoolExecutor() as pool:
        polls = [pool.submit(Poster(table.host, page.session).post, f"next?got={page.got}") for _ in range(2)]
        eventually(lambda: any(poll.done() for poll in polls))
        table.board.show_word("zeppelin")
        assert {poll.result().status: "zeppelin" in poll.result().text for poll in polls} == {409: False, 200: True}


def test_a_session_is_known_only_by_its_long_id_in_a_header_and_nothing_is_cached(table):
    page = Page(table).sit("Ann")
    assert len(page.session) >= 32 and page.session != Page(table).session
    for guess in ("", page.session[:-1], table.code):
        assert Poster(table.host, guess).post(f"next?got=0&session={page.session}").status == 410
    for response in (page.opened, page.post("next?got=0"), page.post("close"), page.post("next?got=x")):
        assert response.headers["Cache-Control"] == "no-store" and "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    ("step", "body"), [("next", ""), ("next?got=x", ""), ("send", "{}"), ("send?number=2", b"\xff"), ("dance", "")]
)
def test_a_bad_request_ends_its_own_session_quietly(table, step, body, capfd):
    page, other = Page(table), Page(table)
    assert page.post(step, body).status == 400
    assert page.is_over and not other.is_over
    assert capfd.readouterr() == ("", "")


def test_a_hello_that_never_finishes_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SAY_HELLO", 0.01)
    page = Poster(table.host)
    assert page.post("open", "{", **{"Content-Length": "50"}).status == 408


def test_more_connections_bring_a_session_no_more_bytes(table, time_stands_still):
    page, message = Page(table), json.dumps({"type": "captions", "on": True, "padding": "x" * 7900})
    statuses = [Poster(table.host, page.session).post(f"send?number={at + 1}", message).status for at in range(6)]
    assert statuses == [200, 200, 200, 200, 400, 410]


def test_wrong_codes_are_counted_across_both_transports(table, time_stands_still):
    for _ in range(3):
        table.knock(code="AAAAAA").next("refused")
    for _ in range(2):
        assert Page(table, code="AAAAAA").session is None
    assert "Too many" in Page(table).opened.text
    assert "Too many" in table.knock().next("refused")["text"]


def test_a_page_that_leaves_or_falls_silent_is_forgotten_but_keeps_its_seat(table, monkeypatch):
    ann, bob = (Page(table, captions=True).sit(name) for name in ("Ann", "Bob"))
    assert table.web.captioned == {"Ann", "Bob"}
    ann.post("close")
    eventually(lambda: table.web.captioned == {"Bob"})
    monkeypatch.setattr(limits, "SESSION_IDLE_SECONDS", 0.01)
    bob.post(f"next?got={bob.got}&afresh")
    eventually(lambda: not table.web.captioned)
    assert ann.is_over and bob.is_over and table.web.seated == {"Ann", "Bob"}


def test_a_devices_stalest_session_gives_way_but_not_to_a_wrong_code(table, monkeypatch):
    monkeypatch.setattr(limits, "SESSIONS_PER_DEVICE", 2)
    first, second = Page(table), Page(table)
    first.poll("view")
    Page(table, code="AAAAAA")
    assert not second.is_over
    third = Page(table)
    assert [page.is_over for page in (first, second, third)] == [False, True, False]


def test_sessions_are_bounded_in_all(table, monkeypatch):
    monkeypatch.setattr(limits, "SESSIONS_IN_ALL", 2)
    first, _ = Page(table), Page(table)
    assert Page(table).opened.status == 503
    first.post("close")
    assert eventually(lambda: Page(table).session)


def has_more_loopback_addresses():
    with closing(socket.socket()) as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            return False
    return True


@pytest.mark.skipif(not has_more_loopback_addresses(), reason="macOS has only 127.0.0.1, and each phone needs its own")
def test_twelve_phones_that_type_without_a_break_stay_within_every_limit(new_table, monkeypatch):
    """No burst is left to hide in: the allowances hold little more than one round of typing."""
    now, seconds_between_checks = [0.0], 0.4
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(Table, "transport", "http")
    for name in ("REQUESTS", "MESSAGES", "CONNECTIONS", "BYTES"):
        rate = getattr(limits, name)
        monkeypatch.setattr(limits, name, limits.Rate(max(2, rate.per_second), rate.per_second))
    table = new_table(CROWDED).open()
    assignment = table.set_writing(CROWDED, rows=20)
    monkeypatch.setattr(table.form, "problems", lambda rows: [""] * len(rows))  # comparing sounds is slow
    phones = [table.phone(name, device=f"127.0.0.{at + 2}") for at, name in enumerate(CROWDED)]
    for letters in range(1, 16):
        now[0] += seconds_between_checks
        rows = [["abcdefghijklmnop"[:letters]]] * 20
        for phone in phones:
            phone.send("check", assignment=assignment, rows=rows, touched=list(range(20)))
        assert [phone.next("check")["rows"] for phone in phones] == [rows] * 12


def test_a_page_may_open_a_connection_for_each_request_but_a_stranger_may_not(
    new_table, monkeypatch, time_stands_still
):
    monkeypatch.setattr(limits, "CONNECTIONS", limits.Rate(4, 0))
    table = new_table().open()
    session = Page(table).session
    for _ in range(10):
        assert Poster(table.host, session).post("next?got=0&afresh").status == 200
    with pytest.raises(ConnectionError):
        for _ in range(10):
            Poster(table.host, "made up").post("next?got=0")
