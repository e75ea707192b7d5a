import hashlib
import io
import stat
import zipfile
from pathlib import Path

import pytest

from models import ModelError, vosk

NAME = vosk.DEFAULT_MODEL
AT_MAKERS = f"/makers/{NAME}.zip"
AT_MIRROR = f"/rhasspy/vosk-models/resolve/main/en/{NAME}.zip"


def archive(*extra, prefix=f"{NAME}/"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for member in (f"{prefix}am/final.mdl", f"{prefix}graph/Gr.fst", *extra):
            zipped.writestr(member, b"weights" * 1000)
    return data.getvalue()


@pytest.fixture
def publish(server, monkeypatch):
    def publish(content, *paths):
        monkeypatch.setitem(vosk._SHA256, NAME, hashlib.sha256(content).hexdigest())
        server.files |= dict.fromkeys(paths, content)

    return publish


def test_the_model_is_fetched_once_from_its_makers(server, publish, model_root):
    publish(archive(), AT_MAKERS, AT_MIRROR)
    assert vosk.locate() is None
    assert vosk.ensure() == vosk.ensure(NAME) == vosk.locate() == model_root / NAME
    assert (model_root / NAME / "am/final.mdl").is_file()
    assert server.requests == [(AT_MAKERS, 0)]
    assert list(model_root.rglob("*.zip")) == []


@pytest.mark.parametrize("makers", [{}, {AT_MAKERS: b"<html>Sign in to this Wi-Fi</html>"}])
def test_the_mirror_is_the_second_source(server, publish, makers):
    publish(archive(), AT_MIRROR)
    server.files |= makers
    assert (vosk.ensure() / "am/final.mdl").is_file()


@pytest.mark.parametrize(
    ("fault", "cause"), [("no ranges, cut", "cut the download short"), ("corrupt", "wrong checksum")]
)
def test_a_spoiled_download_installs_nothing_and_is_fetched_again(server, publish, fault, cause):
    publish(archive(), AT_MAKERS)
    server.faults += [fault] * 100
    with pytest.raises(ModelError, match=rf"{cause}.*HTTP 404.*give it to --model"):
        vosk.ensure()
    assert vosk.locate() is None
    server.faults.clear()
    assert (vosk.ensure() / "am/final.mdl").is_file()


def link():
    member = zipfile.ZipInfo(f"{NAME}/escaped")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    "member", ["../escaped", f"{NAME}/../../escaped", "..\\escaped", "C:escaped", "ROOTED", link()]
)
def test_an_entry_that_escapes_the_folder_is_refused(publish, tmp_path, member):
    publish(archive(str(tmp_path / "escaped") if member == "ROOTED" else member), AT_MAKERS)
    with pytest.raises(ModelError, match="points outside"):
        vosk.ensure()
    assert vosk.locate() is None
    assert list(tmp_path.rglob("*escaped")) == []


@pytest.mark.parametrize("prefix", ["", "inner/"])
def test_the_users_own_zip_or_folder_is_taken(server, tmp_path, monkeypatch, prefix):
    monkeypatch.chdir(tmp_path)
    Path(f"{NAME}.zip").write_bytes(archive(prefix=prefix))
    assert vosk.locate(f"{NAME}.zip") is None
    assert (vosk.ensure(f"{NAME}.zip") / "am/final.mdl").is_file()
    with zipfile.ZipFile(f"{NAME}.zip") as zipped:
        zipped.extractall(NAME)
    assert vosk.ensure(NAME) == vosk.locate(NAME) == Path(NAME, prefix)
    assert server.requests == []


def test_a_model_unzipped_into_the_folder_of_models_is_kept(server, model_root):
    with zipfile.ZipFile(io.BytesIO(archive())) as zipped:
        zipped.extractall(model_root)
    assert vosk.ensure() == vosk.locate() == model_root / NAME
    assert server.requests == []


def test_what_is_no_model_is_refused_with_the_cause(tmp_path):
    (tmp_path / "cut.zip").write_bytes(archive()[:-50])
    (tmp_path / "other.zip").write_bytes(archive(prefix="a/b/c/"))
    causes = {"cut.zip": "damaged", "other.zip": "no am/final", "missing": "no such folder", ".": "no am/final"}
    for name, cause in causes.items():
        with pytest.raises(ModelError, match=f"not a Vosk model: .*{cause}"):
            vosk.ensure(str(tmp_path / name))


def test_a_fixed_graph_takes_no_grammar(tmp_path):
    (tmp_path / "graph").mkdir()
    assert vosk.takes_grammar(tmp_path)
    (tmp_path / "graph/HCLG.fst").touch()
    assert not vosk.takes_grammar(tmp_path)
