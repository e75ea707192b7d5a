import ctypes
from types import SimpleNamespace

import pytest
import vosk

from models import ModelError
from tests.korean import MODEL
from voice.recognizers.vosk import short_path
from voice.recognizers.vosk.kaldi import Kaldi


@pytest.fixture
def short_names(monkeypatch):
    """On a mock Windows, where Vosk opens only paths in plain letters, and a path with no short name keeps its own."""
    names, real_model = {}, vosk.Model

    def shorten(path, short, room):
        short.value = names.get(path, path)
        return len(short.value)

    def model(path):
        if not path.isascii():
            raise Exception("Failed to create a model")
        return real_model(path)

    windows = {"CDLL": lambda name: SimpleNamespace(GetShortPathNameW=shorten)}
    monkeypatch.setattr(short_path, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(short_path, "ctypes", SimpleNamespace(**vars(ctypes) | windows))
    monkeypatch.setattr(vosk, "Model", model)
    return names


@pytest.mark.skipif(not str(MODEL).isascii(), reason="the model's own path stands in for a short one")
def test_a_model_in_an_accented_folder_is_opened_by_its_short_name(short_names, tmp_path):
    short_names[str(tmp_path / "Zoë")] = str(MODEL)
    assert Kaldi(tmp_path / "Zoë").knows("선생님")


def test_where_short_names_are_off_it_says_where_to_move_the_model(short_names, tmp_path):
    with pytest.raises(ModelError, match=r"Zoë.*keeps no short names.*--model C:\\vosk"):
        Kaldi(tmp_path / "Zoë")
