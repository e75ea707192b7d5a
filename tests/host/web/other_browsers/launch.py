"""Starting a browser that can reach nothing but this computer."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from urllib3.exceptions import ReadTimeoutError

from tests.host.web.table import PATIENCE

# MiniBrowser's toolbar would keep the window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; } entry { font-size: 2px; }"
_TRIES_TO_START = 3


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.exit(
        f"{names[0]} is not on the PATH. See “Testing in other browsers” in docs/phones.md.", 4
    )


@contextmanager
def _dead_proxy():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        yield {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}


@contextmanager
def firefox(reduced_motion):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in {
        "network.dns.disabled": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "ui.prefersReducedMotion": int(reduced_motion),
        "ui.useOverlayScrollbars": 1,  # as on a phone
    }.items():
        options.set_preference(name, value)
    with _dead_proxy() as proxy:
        options.set_capability("proxy", proxy)
        with webdriver.Firefox(options, FirefoxService(_program("geckodriver"))) as driver:

            def resize(size):
                driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

            yield driver, resize


@contextmanager
def _display():
    """One for each browser, so that each has the keyboard's focus."""
    number, told = os.pipe()
    command = [
        _program("Xvfb"),
        "-displayfd",
        str(told),
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "2000x1200x24",
    ]
    with subprocess.Popen(command, pass_fds=[told], stderr=subprocess.DEVNULL) as xvfb, os.fdopen(number) as pipe:
        os.close(told)
        try:
            yield f":{pipe.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def _webkit_driver(environment):
    """It would wait for ever for a browser that has died, so its requests get a time limit."""
    service = WebKitService(_program("WebKitWebDriver"), env=environment, log_output=subprocess.STDOUT)
    service.start()
    try:
        yield ClientConfig(service.service_url, timeout=PATIENCE)
    finally:
        service.stop()


@contextmanager
def _mini_browser(environment, options):
    """Now and then, one of its processes cannot open the display, and the browser never starts."""
    for tries_left in reversed(range(_TRIES_TO_START)):
        with _webkit_driver(environment) as client:
            try:
                driver = webdriver.Remote(client.remote_server_addr, options=options, client_config=client)
            except (ReadTimeoutError, WebDriverException):
                if tries_left:
                    continue
                raise
            with driver:
                yield driver
            return


@contextmanager
def webkit(reduced_motion):
    with tempfile.TemporaryDirectory() as folder, _display() as display, _dead_proxy() as proxy:
        gtk = Path(folder, "gtk-3.0")
        gtk.mkdir()
        (gtk / "gtk.css").write_text(_NARROW_TOOLBAR)
        (gtk / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(not reduced_motion)}\n")
        environment = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": folder, "NO_AT_BRIDGE": "1"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Mesa's software renderer crashes now and then
        options = webdriver.WebKitGTKOptions()
        options.set_capability("proxy", proxy)
        with _mini_browser(environment, options) as driver:

            def resize(size):
                toolbar = driver.execute_script("return outerHeight - innerHeight")
                driver.set_window_rect(0, 0, size["width"], size["height"] + toolbar)

            yield driver, resize


LAUNCHERS = {"firefox": firefox, "webkit": webkit}
