import errno
from pathlib import Path

import pytest

from host.saving import private_file
from host.saving.private_file import write_privately


def hold_open(monkeypatch, refusals):
    """As on Windows, where no file is replaced while an antivirus reads it."""
    replace, left = Path.replace, iter(range(refusals))

    def refuse_at_first(draft, path):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(private_file, "_WAITS_SECONDS", (0, 0, 0))


def test_a_file_that_is_held_for_a_moment_is_saved(tmp_path, monkeypatch):
    hold_open(monkeypatch, 3)
    write_privately(tmp_path / "latest.json", "new")
    assert (tmp_path / "latest.json").read_text() == "new"


def test_one_that_is_held_for_good_is_reported_and_left_whole(tmp_path, monkeypatch):
    write_privately(tmp_path / "latest.json", "old")
    hold_open(monkeypatch, 100)
    with pytest.raises(PermissionError):
        write_privately(tmp_path / "latest.json", "new")
    assert (tmp_path / "latest.json").read_text() == "old"
