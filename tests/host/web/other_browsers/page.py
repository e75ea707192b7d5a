"""As much of Playwright's `Page` and `Locator` as the page tests use, over WebDriver."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys

from tests.host.web.table import PATIENCE, eventually

_NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
    AssertionError,
)
_ROLES = {"button": "button", "link": "a[href]"}
_IS_VISIBLE = """(element) => {
    const { width, height } = element.getBoundingClientRect();
    return element.checkVisibility({ visibilityProperty: true }) && width > 0 && height > 0;
}"""
_SELECT = f"""(selector, ...roots) => {{
    const [before, after] = selector.split(":visible");
    const within = (parents, css) => parents.flatMap((parent) => [...parent.querySelectorAll(css)]);
    const found = within(roots.length ? roots : [document], before);
    if (after === undefined) return found;
    return after ? within(found.filter({_IS_VISIBLE}), after) : found.filter({_IS_VISIBLE});
}}"""
_CHOOSE = """(select, wanted) => {
    const option = [...select.options].find((each) => [each.value, each.label].includes(wanted));
    if (!option) return false;
    option.selected = true;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
}"""


def patiently(attempt):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except _NOT_YET:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def tidy(text):
    return " ".join(text.split())


def _key(name):
    return getattr(Keys, name.upper())


def _accessible_name(element):
    try:
        return element.accessible_name
    except exceptions.WebDriverException as error:  # WebKit gives no reason, for an element that has just been redrawn
        raise exceptions.StaleElementReferenceException from error


class Page:
    def __init__(self, launch):
        self._launch, self._running = launch, ExitStack()
        self._reduced_motion = self.driver = None
        self.keyboard = SimpleNamespace(type=self._type, press=lambda name: self._type(_key(name)))

    @property
    def clock(self):
        pytest.skip("WebDriver cannot stop a page's clock")

    def prepare(self, viewport, reduced_motion):
        """Motion is a setting of the whole browser, so a change takes a new one."""
        if reduced_motion != self._reduced_motion:
            self.close()
            self.driver, self._resize = self._running.enter_context(self._launch(reduced_motion))
            self._reduced_motion = reduced_motion
        self.viewport_size = viewport

        def resize():
            self._resize(viewport)
            assert self.evaluate("({ width: innerWidth, height: innerHeight })") == viewport

        patiently(resize)

    def close(self):
        self._running.close()
        self._reduced_motion = self.driver = None

    def is_closed(self):
        return self.driver is None

    def goto(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def content(self):
        return self.evaluate("document.documentElement.outerHTML")

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def evaluate(self, script, *arguments):
        """A function, an expression or statements. The pages' policy forbids `eval`, which could tell them apart."""
        expression = f"const it = (\n{script.strip().rstrip(';')}\n);"
        try:
            return self.driver.execute_script(
                f"{expression} return typeof it === 'function' ? it(...arguments) : it;", *arguments
            )
        except exceptions.JavascriptException as error:
            if not any(sign in error.msg for sign in ("SyntaxError", "Unexpected token")):
                raise
        return self.driver.execute_script(script)

    def locator(self, selector):
        return Locator(self, lambda: self.evaluate(_SELECT, selector), selector)

    def get_by_role(self, role, name, exact=False):
        return self._named(f"{_ROLES[role]}:visible", name, exact)

    def get_by_label(self, name):
        return self._named("[aria-label]", name, False, lambda element: element.get_dom_attribute("aria-label"))

    def _named(self, selector, name, exact, name_of=_accessible_name):
        def matches(element):
            own = tidy(name_of(element))
            if not isinstance(name, str):
                return name.search(own)
            return own == name if exact else name.lower() in own.lower()

        return Locator(self, lambda: list(filter(matches, self.locator(selector).find())), f"{selector} named {name}")

    def _type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


class Locator:
    def __init__(self, page, find, description):
        self._page, self.find, self._description = page, find, description

    def __repr__(self):
        return self._description

    @property
    def first(self):
        return self.nth(0)

    def nth(self, index):
        return Locator(self._page, lambda: self.find()[index : index + 1], f"{self} [{index}]")

    def locator(self, selector):
        def find():
            roots = self.find()
            return roots and self._page.evaluate(_SELECT, selector, *roots)

        return Locator(self._page, find, f"{self} {selector}")

    def count(self):
        return len(patiently(self.find))

    def all(self):
        return [self.nth(index) for index in range(self.count())]

    def evaluate(self, script, argument=None):
        return patiently(lambda: self._page.evaluate(script, self._only(), argument))

    def evaluate_all(self, script, argument=None):
        """WebKit's driver takes elements only as arguments of their own."""
        gathering = f"(argument, ...all) => ({script})(all, argument)"
        return patiently(lambda: self._page.evaluate(gathering, argument, *self.find()))

    def all_text_contents(self):
        return self.evaluate_all("(all) => all.map((it) => it.textContent)")

    def text_content(self):
        return self.evaluate("(it) => it.textContent")

    def inner_text(self):
        return self.evaluate("(it) => it.innerText")

    def is_visible(self):
        return self.evaluate_all(f"(all) => all.some({_IS_VISIBLE})")

    def wait_for(self, state="visible"):
        eventually(lambda: self.is_visible() == (state == "visible"))

    def click(self):
        patiently(lambda: self._usable().click())

    def fill(self, text):
        """With real keys, over whatever was there."""

        def fill():
            box = self._usable()
            self._page.evaluate("(box) => { box.focus(); box.select(); }", box)
            self._page.keyboard.type(text or Keys.BACKSPACE)

        patiently(fill)

    def press(self, key):
        self.evaluate("(it) => it.focus()")
        self._page.keyboard.press(key)

    def select_option(self, wanted):
        eventually(lambda: self.is_visible() and self.evaluate(_CHOOSE, wanted))

    def _only(self):
        found = self.find()
        assert len(found) == 1, f"{len(found)} elements are {self}"
        return found[0]

    def _usable(self):
        element = self._only()
        assert self._page.evaluate(_IS_VISIBLE, element) and element.is_enabled(), f"{self} cannot be used"
        self._page.evaluate("(it) => it.scrollIntoView({ block: 'nearest', behavior: 'instant' })", element)
        return element
