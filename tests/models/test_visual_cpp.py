import ctypes
import struct
import sys
from types import SimpleNamespace

import pytest

from models import ModelError, piper_parts, visual_cpp
from voice.synthesis import VoiceFault
from voice.synthesis.natural import NaturalVoice

NEW = {"msvcp140.dll": (14, 44), "msvcp140_1.dll": (14, 44)}


@pytest.fixture
def installed(monkeypatch):
    """The libraries of a mock Windows, each with its version."""
    libraries = {}

    def resource(path):
        if not libraries[path.value]:
            return b""
        major, minor = libraries[path.value]
        fixed = struct.pack("<4I", 0xFEEF04BD, 0x10000, major << 16 | minor, 35211 << 16)
        return struct.pack("<3H", 92, 52, 0) + "VS_VERSION_INFO\0\0".encode("utf-16-le") + fixed + bytes(36)

    def load(name):
        if name not in (*libraries, "kernel32", "version"):
            raise FileNotFoundError(f"Could not find module '{name}' (or one of its dependencies).")
        return SimpleNamespace(
            _handle=[*libraries, name].index(name) + 1,
            GetModuleFileNameW=lambda handle, path, room: setattr(path, "value", list(libraries)[handle.value - 1]),
            GetFileVersionInfoSizeW=lambda path, _: len(resource(path)),
            GetFileVersionInfoW=lambda path, _, room, data: setattr(data, "raw", resource(path)),
        )

    monkeypatch.setattr(visual_cpp, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(visual_cpp, "ctypes", SimpleNamespace(**vars(ctypes) | {"CDLL": load}))
    return libraries


@pytest.mark.parametrize(
    ("libraries", "cause"),
    [
        ({}, "msvcp140.dll, which this computer lacks"),
        ({"msvcp140.dll": (14, 44)}, "msvcp140_1.dll, which this computer lacks"),
        (NEW | {"msvcp140.dll": (14, 39)}, "14.40 or later, and this computer has 14.39"),
    ],
)
def test_a_missing_or_old_runtime_is_named_with_where_to_get_it(installed, libraries, cause):
    installed.update(libraries)
    with pytest.raises(ModelError, match=f"{cause}.*Visual C.. Redistributable from https://aka.ms/"):
        visual_cpp.require()


@pytest.mark.parametrize("version", [(14, 40), (15, 0), None])
def test_one_that_is_new_enough_or_does_not_say_is_let_through(installed, version):
    installed.update(dict.fromkeys(NEW, version))
    assert visual_cpp.require() is None


def test_other_systems_need_none(installed):
    visual_cpp.sys.platform = "darwin"
    assert visual_cpp.require() is None


def test_the_natural_voice_asks_before_it_imports_onnxruntime(installed, monkeypatch, tmp_path):
    (tmp_path / piper_parts.SETTINGS).write_text('{"audio": {"sample_rate": 22050}, "phoneme_id_map": {}}')
    monkeypatch.setattr(piper_parts, "ensure", lambda model: tmp_path)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(VoiceFault, match="Redistributable"):
        NaturalVoice(tmp_path / "voice.onnx")
