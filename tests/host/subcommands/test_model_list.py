import pytest

import models.whisper
from host.subcommands.model_list import models_command
from models import ModelError, store
from voice.synthesis.speaker import voice_names


def line_with(text, output):
    [line] = [line for line in output.splitlines() if text in line]
    return line


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("UNPLUG_MODELS", str(tmp_path / "models"))


def test_the_default_models_are_verified_and_the_voices_listed(capsys):
    assert models_command(None, None, None) == 0
    output = capsys.readouterr().out
    assert str(store.root()) in output
    assert line_with("whisper-base.en", output).split()[:5] == ["*", "whisper-base.en", "verified", "80", "MB"]
    assert voice_names()[0] in output


def test_missing_damaged_and_own_models_are_told_apart(empty_store, tmp_path, capsys):
    models.whisper.folder("tiny").mkdir(parents=True)
    (models.whisper.folder("tiny") / store.MANIFEST).touch()
    (tmp_path / "mine/am").mkdir(parents=True)
    (tmp_path / "mine/am/final.mdl").touch()
    assert models_command("vosk", str(tmp_path / "mine"), None) == 0
    output = capsys.readouterr().out
    assert "not fetched" in line_with("whisper-base ", output)
    assert "damaged" in line_with("whisper-tiny", output)
    assert "your own" in line_with("mine", output)


def test_the_list_still_comes_when_a_model_cannot_be_had(empty_store, capsys):
    with pytest.raises(ModelError, match="not a Whisper model"):
        models_command("whisper", "bsae", None)
    assert "--model base" in capsys.readouterr().out
