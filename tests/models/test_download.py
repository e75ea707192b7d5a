import hashlib
import random
import socket
import threading
import time
from email.utils import formatdate

import pytest

import models.download
from models import ModelError, NotFetched
from models.download import download

CONTENT = random.Random(0).randbytes(6_000_000)
DIGEST = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def fetch(server, tmp_path):
    server.files["/file"] = CONTENT
    return lambda digest=DIGEST: download([f"{server.url}/file"], tmp_path / "file", digest, "the model").read_bytes()


@pytest.mark.parametrize("faults", [["cut"], ["corrupt"], ["busy"], ["cut", "corrupt"], ["cut", "no ranges"]])
def test_a_spoiled_download_is_made_good(fetch, server, faults):
    server.faults += faults
    assert fetch() == CONTENT
    assert len(server.requests) > 1


def test_a_cut_is_noticed_without_a_checksum(fetch, server):
    server.faults += ["cut"]
    assert fetch(None) == CONTENT


def test_the_next_run_carries_on_from_the_cut(fetch, server, tmp_path):
    server.faults += ["cut"] * 3 + ["hang up"] * 100
    with pytest.raises(NotFetched, match="cannot be reached") as failure:
        fetch()
    assert failure.value.may_pass and not (tmp_path / "file").exists()
    server.faults.clear()
    assert fetch() == CONTENT
    assert server.requests[-1][1] > len(CONTENT) * 0.8


def test_a_run_that_was_stopped_after_the_last_byte_fetches_nothing_again(fetch, server, tmp_path):
    (tmp_path / "file.part").write_bytes(CONTENT)
    assert fetch() == CONTENT
    assert server.requests == [("/file", len(CONTENT))]


def test_a_left_over_file_that_is_too_long_is_fetched_again(fetch, tmp_path):
    (tmp_path / "file.part").write_bytes(CONTENT + b"!")
    assert fetch() == CONTENT


def test_a_line_that_keeps_dropping_and_is_slow_to_come_back_loses_no_ground(fetch, server):
    server.faults += ["drop", "hang up", "hang up"] * 40
    assert fetch() == CONTENT
    starts = [start for _, start in server.requests]
    assert len(starts) > 80 and starts == sorted(starts)


def test_a_line_that_goes_silent_is_given_up_and_tried_again(fetch, server, monkeypatch):
    monkeypatch.setattr(models.download, "FIRST_TIMEOUT", 0.2)
    server.faults += ["stall"]
    assert fetch() == CONTENT
    assert server.requests[1][1] > 0


def test_a_source_that_refuses_connections_at_first_is_tried_again(fetch, server, monkeypatch):
    server.shutdown()
    server.server_close()

    def come_back(seconds):
        server.socket = socket.create_server(server.server_address)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    monkeypatch.setattr(models.download, "sleep", come_back)
    assert fetch() == CONTENT


def test_a_busy_source_gets_ever_longer_rests_and_a_minute_to_recover(fetch, server, waits):
    server.faults += ["busy"] * 13
    assert fetch() == CONTENT
    assert waits == sorted(waits) and sum(waits) > 60


@pytest.mark.parametrize(
    ("status", "headers"),
    [
        (429, lambda: {"Retry-After": "280"}),
        (503, lambda: {"Retry-After": formatdate(time.time() + 280, usegmt=True)}),
        (429, lambda: {"RateLimit": '"resolvers";r=0;t=280', "RateLimit-Policy": '"fixed window";q=3000;w=300'}),
    ],
)
def test_a_rate_limit_is_waited_out_for_as_long_as_the_source_asks(fetch, server, waits, caplog, status, headers):
    server.faults += [(status, headers())]
    assert fetch() == CONTENT
    assert waits == [pytest.approx(280, abs=20)]
    assert "is limiting downloads. Trying again in" in caplog.text


def test_a_rate_limit_that_names_no_time_is_given_the_whole_of_the_hubs_window(fetch, server, waits):
    server.faults += [(429, {})] * 45
    assert fetch() == CONTENT
    assert sum(waits) > 300


@pytest.mark.parametrize("faults", [[(429, {"Retry-After": "86400"})], ["busy"] * 100, ["no ranges, cut"] * 100])
def test_patience_has_an_end(fetch, server, waits, faults):
    server.faults += faults
    with pytest.raises(NotFetched):
        fetch()
    assert sum(waits) < 180


def test_a_sign_in_page_does_not_replace_what_has_arrived(fetch, server):
    server.faults += ["cut", (200, {"Content-Type": "text/html; charset=utf-8"})]
    assert fetch() == CONTENT
    assert server.requests[-1][1] > 0


def test_a_file_that_is_not_offered_is_asked_for_once(server, tmp_path):
    with pytest.raises(NotFetched, match="HTTP 404") as failure:
        download([f"{server.url}/other"], tmp_path / "other", None, "the model")
    assert len(server.requests) == 1 and not failure.value.may_pass


def test_a_wrong_checksum_leaves_nothing(fetch, tmp_path):
    with pytest.raises(ModelError, match="wrong checksum"):
        fetch("0" * 64)
    assert list(tmp_path.iterdir()) == []


def test_no_connection_is_named_with_a_way_on(fetch, server):
    server.shutdown()
    server.server_close()
    with pytest.raises(ModelError, match=r"Cannot fetch the model: .* cannot be reached.*--typed"):
        fetch()


def test_progress_goes_to_stderr_alone(fetch, capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    fetch()
    out, err = capsys.readouterr()
    assert out == ""
    assert "Fetching the model" in err
    assert "6.0/6.0 MB" in err
