"""Fixtures for every test. Models stay in their usual folder, so that they are fetched only once."""

import shutil
from functools import partial
from importlib.util import find_spec

import pytest
from playwright.sync_api import sync_playwright

import models.vosk
from tests.host.web.devices import Device
from tests.host.web.no_sockets import break_sockets
from tests.host.web.table import Table
from voice.recognizers.registry import fetch_models, load_recognizer

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
]

_LONGEST_FILES = ("test_virtual_room.py", "test_loud_room.py", "test_spoken_games.py", "test_whole_games.py")


def pytest_addoption(parser):
    pages = parser.getgroup("page tests")
    pages.addoption("--browser", choices=("chromium", "firefox", "webkit"), help="run only the page tests, in this")
    pages.addoption("--without-sockets", action="store_true", help="make every browser fall back to plain HTTP")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """The longest files go first, so that neither worker is left to finish one alone."""
    if config.getoption("browser"):
        config.hook.pytest_deselected(items=[item for item in items if "visit" not in item.fixturenames])
        items[:] = [item for item in items if "visit" in item.fixturenames]
    items.sort(key=lambda item: item.path.name not in _LONGEST_FILES)


@pytest.fixture(scope="session", autouse=True)
def _home_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNPLUG_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def unplug_home(tmp_path_factory, monkeypatch):
    """No test sees the user's saved games and settings, or another test's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("UNPLUG_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def recognizer():
    fetch_models("whisper")
    return load_recognizer("whisper")


@pytest.fixture(scope="session", params=["whisper", "vosk"] if models.vosk.locate() else ["whisper"])
def english_recognizer(request):
    """Whisper, and Vosk too once `unplug models --recognizer vosk` has fetched its English model."""
    return request.getfixturevalue("recognizer") if request.param == "whisper" else load_recognizer(request.param)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def new_device(request):
    if (name := request.config.getoption("browser") or "chromium") == "chromium":
        yield partial(Device, request.getfixturevalue("browser"))
        return
    if not find_spec("selenium"):
        pytest.exit(f"--browser {name} needs Selenium: pip install selenium", 4)
    from tests.host.web.other_browsers.browser import devices_in

    with devices_in(name) as new_device:
        yield new_device


@pytest.fixture(scope="session")
def spare_devices():
    return []


@pytest.fixture
def visit(new_device, spare_devices, request, monkeypatch):
    """Opens a URL on a device of its own. A script error or a breach of the content security policy fails the test."""
    devices = []
    if request.config.getoption("without_sockets"):
        break_sockets(monkeypatch, "fail")
        monkeypatch.setattr(Table, "transport", "http")

    def visit(url, *settings, **named):
        devices.append(spare_devices.pop() if spare_devices else new_device())
        return devices[-1].open(url, *settings, **named)

    yield visit
    errors = [error for device in devices for error in device.errors]
    for device in devices:
        if not device.page.is_closed():
            device.wipe()
            spare_devices.append(device)
    assert errors == []
