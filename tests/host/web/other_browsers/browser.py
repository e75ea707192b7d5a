"""Devices in Firefox or WebKit. Each is a browser of its own."""

import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import playwright.sync_api
import pytest

from host.web import app
from host.web.page_files import page_files
from tests.host.web.devices import PHONE, Device
from tests.host.web.other_browsers.expect import Expectation
from tests.host.web.other_browsers.launch import LAUNCHERS
from tests.host.web.other_browsers.page import Page

_SPY = Path(__file__).with_name("spy.js").read_bytes()
_TAKE = "(kind) => window.seenByTests?.[kind].splice(0) ?? []"


class DrivenDevice(Device):
    def __init__(self, page):
        self.page, self.responses, self._tapped_at = page, [], 0.0
        self._seen = {"frames": [], "errors": []}

    @property
    def frames(self):
        return self._collect("frames")

    @property
    def errors(self):
        return self._collect("errors")

    def open(self, url, viewport=PHONE, motion="reduce"):
        self.page.prepare(viewport, motion == "reduce")
        self.page.goto(url)
        return self

    def wipe(self):
        self.page.evaluate(
            "() => { localStorage.clear(); window.seenByTests.toJSON = () => ({ frames: [], errors: [] }); }"
        )
        self.page.goto("about:blank")
        self._seen = {"frames": [], "errors": []}

    def _collect(self, kind):
        if not self.page.is_closed():
            self._seen[kind] += self.page.evaluate(_TAKE, kind)
        return self._seen[kind]


def _files_with_the_spy():
    files = page_files()
    script, media_type = files["shared/link.js"]
    return files | {"shared/link.js": (_SPY + script, media_type)}


@contextmanager
def devices_in(name):
    """Yields what makes a device. Meanwhile every test's `expect` is WebDriver's, and every page has the spy in it."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(app, "page_files", _files_with_the_spy)
        for module in [module for path, module in sys.modules.items() if path.startswith("tests.")]:
            if vars(module).get("expect") is playwright.sync_api.expect:
                patch.setattr(module, "expect", Expectation)

        def new_device():
            page = Page(LAUNCHERS[name])
            stack.callback(page.close)
            return DrivenDevice(page)

        yield new_device
