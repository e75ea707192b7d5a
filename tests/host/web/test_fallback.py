"""Real browsers whose WebSockets hang or fail, as those of some iPhones do."""

import pytest
from playwright.sync_api import expect

from host.display.board import Secrets
from host.games.couples.panel import HeldCard, OwnCards
from host.web.over_http import Polling
from host.web.sessions import Sessions
from tests.host.decks import DECK
from tests.host.table import play
from tests.host.web.devices import LAPTOP
from tests.host.web.guests import Guests, sent_by_phone
from tests.host.web.no_sockets import break_sockets
from tests.host.web.table import eventually

HAND = {"Ann": Secrets(panel=OwnCards(hand=(HeldCard(1, "Bob", "walrus"),)))}
NOTE_BANNERS = """() => {
    const banner = document.getElementById("trouble");
    window.banners = [banner.textContent];
    new MutationObserver(() => window.banners.push(banner.textContent)).observe(banner, { childList: true });
}"""
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


class Network:
    """Sees each poll, and can spoil one."""

    def __init__(self, monkeypatch):
        self.urls, self.is_down, self.to_lose = [], False, []
        respond = Polling.respond

        async def spoil(polling, request, device):
            self.polling = polling
            self.urls.append(str(request.url))
            if self.is_down:
                return self._cut_off
            sent = await request.body()
            response = await respond(polling, request, device)
            lost = next((text for text in self.to_lose if text.encode() in sent + response.body), None)
            if lost:
                self.to_lose.remove(lost)
            return self._cut_off if lost or self.is_down else response

        monkeypatch.setattr(Polling, "respond", spoil)

    @staticmethod
    async def _cut_off(scope, receive, send):
        """Half a response, after which the server hangs up. A browser does not try that again by itself."""
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"99")]})
        await send({"type": "http.response.body", "body": b"{", "more_body": True})

    def count(self, step):
        return sum(f"/poll/{step}" in url for url in self.urls)


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


def test_pages_whose_sockets_hang_get_in_without_alarm_and_do_not_wait_for_one_again(
    table, visit, monkeypatch, network
):
    tries = break_sockets(monkeypatch, "hang")
    table.board.update(HAND, status="playing", title="Dealt")
    phone = visit(table.url)
    phone.page.evaluate(NOTE_BANNERS)
    screen = visit(table.web.open_screen(), LAPTOP)
    phone.sit("Ann").shows("walrus", "#hand")
    screen.shows("Dealt")
    for title in ("After a nap", "After its session ran out"):
        phone.page.evaluate(WAKE)
        table.board.update(title=title)
        phone.shows(title)
        network.polling._sessions = Sessions()
    assert not any(phone.page.evaluate("window.banners"))
    phone.page.reload()
    phone.shows("walrus", "#hand")
    assert len(tries) == 2


def test_lost_responses_lose_nothing_and_repeat_nothing(table, visit, monkeypatch, network):
    break_sockets(monkeypatch, "fail")
    network.to_lose = ['"seated"', "pear", "too long", "zeppelin"]
    phone = visit(table.url)
    phone.page.evaluate(NOTE_BANNERS)
    phone.sit("Ann").button("Captions").click()
    monkeypatch.setattr("host.web.answering.DOUBLE_TAP_SECONDS", 0)  # or that would hide an answer taken twice
    monkeypatch.setattr("host.web.limits.LONGEST_ANSWER", 10)
    table.ask("recall", "Ann")
    for word in ("pear", "plum", "antidisestablishment"):
        phone.type(word)
    phone.shows("too long", "#toast")
    assert [message.text for message in iter(table.inbox.take, None)] == ["pear", "plum"]
    table.board.show_word("zeppelin")
    phone.shows("zeppelin", "#word")
    assert network.to_lose == [] and not any(phone.page.evaluate("window.banners"))

    network.is_down = True
    table.board.show_word(None)
    phone.shows("Reconnecting")
    assert "zeppelin" not in phone.page.content()
    phone.button("Captions").click()
    network.is_down = False
    eventually(lambda: not table.web.captioned)
    expect(phone["#answer"]).to_be_visible()
    assert network.count("open") == 1

    token = phone.page.evaluate("JSON.parse(localStorage.seat).token")
    phone.page.reload()
    expect(phone["#me h1"]).to_have_text("Ann")
    assert not any(secret in url for url in network.urls for secret in (token, table.code))


def test_a_restart_does_not_put_a_page_off_its_socket(new_table, visit, network, request):
    if request.config.getoption("without_sockets"):
        pytest.skip("it needs a socket")
    table = new_table().open()
    phone = visit(table.url).sit("Ann")
    table.close()
    phone.shows("The game has stopped")
    with pytest.MonkeyPatch.context() as patch:  # the laptop comes back just too late for the socket
        break_sockets(patch, "fail")
        new_table(port=None, resume=True).open()
        expect(phone["#trouble"]).to_be_hidden()
    opened = network.count("open")
    phone.page.reload()
    expect(phone["#me h1"]).to_have_text("Ann")
    assert network.count("open") == opened > 0


def test_couples_is_written_dealt_resumed_and_played_without_sockets_and_no_secret_strays(visit, monkeypatch):
    break_sockets(monkeypatch, "fail")
    guests, players, hands = Guests(visit), list(DECK)[:3], {}
    partners = {one: other for name in players for pair in DECK[name] for one, other in (pair, pair[::-1])}

    def deal(table):
        guests.open_screen(table)
        for name in players:
            guests.arrive(name, table.of("phones")[-1]["url"]).sit(name)
            guests.write(
                name, [item for couple in DECK[name] for item in couple][: guests[name]["#rows input"].count()]
            )
        yield 1
        for name in players:
            hands[name] = [card.item for card in table.cards_of(name).hand]
            guests.known[name].update(hands[name])
            expect(guests[name]["#hand .item"]).to_have_text(hands[name])
        yield "we're ready"
        guests.audit(table)

    def resumed(table):
        guests.audit(table)
        name = table.board.scene.prompt.player
        held = next(card for card in table.cards_of(name).hand if card.author != name and card.item in partners)
        guests[name]["#author"].select_option(held.author)
        guests[name].page.evaluate("() => { const later = performance.now() + 5000; performance.now = () => later; }")
        guests[name].type(partners[held.item])
        guests.public.update((held.item, partners[held.item]))
        yield sent_by_phone(table)
        guests[name].shows(held.item, "#pile")
        guests.audit(table)

    sharing = "--phones --screen --address 127.0.0.1 --port 0"
    play(f"couples --players {','.join(players)} --dealt --seed 3 {sharing}", deal)
    guests["screen"].shows("The game has stopped")
    assert play("resume --address 127.0.0.1", resumed).of("matched")
    assert all(guests.received[name] >= set(hands[name]) & guests.secrets != set() for name in players)
    assert set() != guests.received["screen"] <= guests.public
