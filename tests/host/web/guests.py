"""Browsers at the real host's table, and an audit of all that they are sent.

The audit does not take the host's word: a secret is known to whoever wrote it or holds it, and to everyone once the
script says that the rules have made it public.
"""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from host.web.page_files import page_files
from tests.host.web.devices import LAPTOP
from tests.host.web.table import eventually

PAGES = {"/": "phone.html", "/screen": "screen.html"}
FILES = page_files()
"""Read before any game begins, so they can hold none of its secrets."""


def words_in(text):
    return set(re.findall("[a-z]+", text.lower()))


class Guests:
    def __init__(self, visit):
        self._visit = visit
        self.devices = {}
        self.secrets = set()
        self.public = set()
        self.known = {}
        self.received = {}
        """The secrets that each device has been sent so far."""
        self._audited = {}

    def __getitem__(self, name):
        return self.devices[name]

    def arrive(self, name, url, **options):
        self.devices[name] = self._visit(url, **options)
        self.known[name], self.received[name], self._audited[name] = set(), set(), 0
        return self.devices[name]

    def open_screen(self, table):
        return self.arrive("screen", table.of("screen")[-1]["url"], viewport=LAPTOP)

    def write(self, name, entries):
        self.secrets.update(entries)
        self.known[name].update(entries)
        phone = self[name]
        expect(phone["#rows input"]).to_have_count(len(entries))
        phone["#rows input"].evaluate_all(
            "(inputs, entries) => inputs.forEach((it, at) => it.value = entries[at])", entries
        )
        phone.button("Hand in").click()
        phone["#writing"].wait_for(state="hidden")

    def catch_up(self, table):
        """Waits until every device has the host's open question."""
        for device in self.devices.values():
            eventually(lambda device=device: _prompt_on(device) == _question(table))

    def audit(self, table):
        self.catch_up(table)
        for name, device in self.devices.items():
            sent = device.frames[self._audited[name] :]
            self._audited[name] += len(sent)
            while device.responses:
                response = device.responses.pop()
                path = urlsplit(response.url).path
                assert response.body() == FILES[PAGES.get(path, path[1:])][0]
                sent.append(json.dumps(response.headers))
            found = words_in(" ".join(sent)) & self.secrets
            assert found - self.known[name] - self.public == set(), f"{name} was sent a secret"
            self.received[name] |= found


def _question(table):
    return table.board.scene.prompt.id, table.board.scene.captions[-1].text


def _prompt_on(device):
    device.page.wait_for_timeout(0)  # lets Playwright deliver the frames
    views = (message for message in map(json.loads, reversed(device.frames)) if message["type"] == "view")
    scene = next(views, {}).get("scene", {})
    return scene.get("prompt") and (scene["prompt"]["id"], scene["captions"][-1]["text"])


def sent_by_phone(table, messages=1):
    """For a script to yield after a tap: the host gets a moment, once the tap has reached it."""
    eventually(lambda: table._messages.qsize() >= messages)
    return 0.1
