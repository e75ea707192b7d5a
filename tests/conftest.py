"""Fixtures for every test. Models stay in their usual folder, so that they are fetched only once."""

import pytest

import models.vosk
from voice.recognizers.registry import fetch_models, load_recognizer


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
