"""As much of Playwright's `expect` as the page tests use."""

from tests.host.web.other_browsers.page import patiently, tidy

_IS_IN_VIEWPORT = """(it) => new Promise((resolve) => {
    new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio > 0)).observe(it);
})"""


class Expectation:
    def __init__(self, locator):
        self._locator = locator

    def _until(self, read, is_right, wanted):
        def check():
            found = read()
            assert is_right(found), f"{self._locator}: wanted {wanted!r}, found {found!r}"

        patiently(check)

    def _equals(self, read, wanted):
        self._until(read, lambda found: found == wanted, wanted)

    def _has(self, script, wanted):
        self._equals(lambda: self._locator.evaluate(script), wanted)

    def to_contain_text(self, text, use_inner_text=False):
        read = self._locator.inner_text if use_inner_text else self._locator.text_content
        self._until(read, lambda found: tidy(text) in tidy(found), text)

    def to_have_text(self, texts):
        wanted = [texts] if isinstance(texts, str) else texts
        self._equals(lambda: list(map(tidy, self._locator.all_text_contents())), wanted)

    def to_have_count(self, count):
        self._equals(self._locator.count, count)

    def to_be_visible(self):
        self._equals(self._locator.is_visible, True)

    def to_be_hidden(self):
        self._equals(self._locator.is_visible, False)

    def to_have_value(self, value):
        self._has("(it) => it.value", value)

    def not_to_have_value(self, value):
        self._until(lambda: self._locator.evaluate("(it) => it.value"), lambda found: found != value, f"not {value}")

    def to_have_attribute(self, name, value):
        self._has(f"(it) => it.getAttribute({name!r})", value)

    def to_be_focused(self):
        self._has("(it) => it === document.activeElement", True)

    def to_be_disabled(self):
        self._has("(it) => it.disabled", True)

    def to_be_in_viewport(self):
        self._has(_IS_IN_VIEWPORT, True)
