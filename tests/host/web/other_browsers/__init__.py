"""Debian's Firefox and WebKit, for `pytest --browser`. Playwright cannot drive them, so Selenium stands in for it."""
