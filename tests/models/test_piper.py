from pathlib import Path

import pytest

from models import ModelError, piper

VOICE = "en_GB-some_one-low"
PATH = f"/rhasspy/piper-voices/resolve/main/en/en_GB/some_one/low/{VOICE}.onnx"


def test_a_voice_is_fetched_once_with_its_settings(server):
    server.files |= {PATH: b"weights", f"{PATH}.json": b"{}"}
    assert piper.locate(VOICE) is None
    voice = piper.ensure(VOICE)
    assert (voice.read_bytes(), Path(f"{voice}.json").read_bytes()) == (b"weights", b"{}")
    assert piper.ensure(VOICE) == piper.locate(VOICE) == piper.ensure(str(voice)) == voice
    assert len(server.requests) == 2


def test_the_default_voice_is_checked(server):
    _, speaker, quality = piper.DEFAULT_VOICE.split("-")
    path = f"/rhasspy/piper-voices/resolve/main/en/{piper.DEFAULT_VOICE[:5]}/{speaker}/{quality}/{piper.DEFAULT_VOICE}"
    server.files |= {f"{path}.onnx": b"other weights", f"{path}.onnx.json": b"{}"}
    with pytest.raises(ModelError, match="wrong checksum"):
        piper.ensure()


def test_damaged_settings_and_unknown_names_are_refused(server):
    server.files |= {PATH: b"weights", f"{PATH}.json": b"<html>"}
    for voice, cause in {VOICE: "damaged", "../john": "not a Piper voice"}.items():
        with pytest.raises(ModelError, match=cause):
            piper.ensure(voice)
