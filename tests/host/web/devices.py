"""Phones and televisions in Chromium. Each keeps all that it is sent, and every error on its console."""

import json
import time
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.host.web.table import PATIENCE

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1366, "height": 768}
TELEVISION = {"width": 1920, "height": 1080}

expect.set_options(timeout=PATIENCE * 1000)


class Device:
    def __init__(self, browser):
        self.page = browser.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.frames, self.responses, self.errors = [], [], []
        self._tapped_at = 0.0
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        self.page.on("response", self._responded)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def open(self, url, viewport=PHONE, motion="reduce"):
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(reduced_motion=motion)
        self.page.goto(url)
        return self

    def wipe(self):
        """As good as a new device, and much quicker."""
        self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        self.frames, self.responses, self.errors = [], [], []

    def _responded(self, response):
        if "/poll/" not in response.url:
            self.responses.append(response)
            return
        frames = self.frames
        with suppress(Error, ValueError):  # the page has moved on, or there are no messages
            frames.extend(map(json.dumps, response.json()["messages"]))

    def _logged(self, message):
        server_is_down = message.text.startswith("WebSocket connection") or "net::ERR_" in message.text
        poll_failed = message.text.startswith("Failed to load resource") and "/poll/" in message.location["url"]
        if message.type == "error" and not (server_is_down or poll_failed):
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def shows(self, text, within="body"):
        expect(self[within]).to_contain_text(text, use_inner_text=True)

    def sit(self, name):
        self.button(name).click()
        if self["#sure"].is_visible():
            self["#sure-yes"].click()
        expect(self["#me h1"]).to_have_text(name)
        return self

    def join(self, name):
        self["#new-name"].fill(name)
        self.button("Join").click()
        return self

    def tap(self, target):
        """Slowly enough not to be half of a double tap."""
        self.page.wait_for_timeout(max(0, self._tapped_at + 0.55 - time.monotonic()) * 1000)
        (self.button(target) if isinstance(target, str) else target).click()
        self._tapped_at = time.monotonic()

    def type(self, text):
        self["#answer"].fill(text)
        self["#answer"].press("Enter")
