import contextlib
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from models import ModelError, store


def build(target, _downloads):
    (target / "weights").write_bytes(b"right")


@pytest.fixture
def folder(model_root):
    return store.install(model_root / "model", build)


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "weights").write_bytes(b"ri"),
        lambda folder: ((folder / "weights").write_bytes(b"wrong"), os.utime(folder / "weights", (1, 1))),
        lambda folder: (folder / "weights").unlink(),
        lambda folder: (folder / store.MANIFEST).write_text('{"wei'),
        lambda folder: (folder / store.MANIFEST).write_text("[]"),
    ],
)
def test_damage_is_noticed_at_launch_and_repaired(folder, damage, capsys):
    damage(folder)
    assert not store.intact(folder)
    assert (store.install(folder, build) / "weights").read_bytes() == b"right"
    assert "damaged" in capsys.readouterr().err


def test_damage_that_leaves_size_and_date_needs_the_thorough_check(folder):
    before = (folder / "weights").stat()
    (folder / "weights").write_bytes(b"wrong")
    os.utime(folder / "weights", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert store.intact(folder)
    assert (store.install(folder, build, thorough=True) / "weights").read_bytes() == b"right"


def test_a_model_copied_from_another_machine_is_read_once_and_kept(folder, tmp_path, monkeypatch):
    copy = shutil.copytree(folder, tmp_path / "copy")
    os.utime(copy / "weights", (1, 1))
    assert store.intact(copy)
    monkeypatch.setattr(store, "sha256", lambda _: pytest.fail("read again"))
    assert store.intact(copy)


def test_a_full_disk_is_named_and_leaves_no_half_model(model_root):
    def fill_the_disk(target, downloads):
        build(target, downloads)
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(ModelError, match=r"No space left.*Free some space.*UNPLUG_MODELS"):
        store.install(model_root / "model", fill_the_disk)
    assert list(model_root.rglob("weights")) == []


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="can be written to"):
        store.install(tmp_path / "file" / "model", build)


@pytest.mark.parametrize(("seconds_held", "installed"), [(5, True), (600, False)])
def test_a_folder_that_an_antivirus_is_reading_is_waited_for(model_root, monkeypatch, waits, seconds_held, installed):
    def held(rename):
        def as_on_windows(source, target):
            if Path(source).is_dir() and sum(waits) < seconds_held:
                raise PermissionError(errno.EACCES, "Access is denied")
            rename(source, target)

        return as_on_windows

    monkeypatch.setattr(os, "replace", held(os.replace))
    monkeypatch.setattr(os, "rename", held(os.rename))
    with contextlib.nullcontext() if installed else pytest.raises(ModelError, match="Access is denied"):
        store.install(model_root / "model", build)
    assert store.intact(model_root / "model") == installed


INSTALLER = """
import sys
from models import store
def build(target, downloads):
    (target / "weights").write_text(sys.argv[1])
    print("building", flush=True)
    sys.stdin.read()
print((store.install(store.root() / "model", build) / "weights").read_text())
"""


def installer(name):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", INSTALLER, name], cwd=Path(__file__).parents[2], text=True, **pipes)


@pytest.mark.parametrize(("killed", "outcome"), [(False, ["first"]), (True, ["building", "second"])])
def test_a_second_process_waits_and_builds_only_if_the_first_dies(model_root, killed, outcome):
    with installer("first") as first:
        assert first.stdout.readline() == "building\n"
        second = installer("second")
        assert "Waiting for another copy" in second.stderr.readline()
        assert not (model_root / "model").exists()
        if killed:
            first.kill()
        first.communicate()
    assert second.communicate()[0].split() == outcome
    assert store.intact(model_root / "model", thorough=True)
