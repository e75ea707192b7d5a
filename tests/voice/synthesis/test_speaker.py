import contextlib
import math
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from host.phrases.expectations import for_bid
from tests import systems
from voice.audio import RATE, duration, loudness, silence
from voice.hearing.utterances import Hearing
from voice.synthesis import Step
from voice.synthesis import speaker as speaking
from voice.synthesis.finish import LONGEST_PIECE, pieces, plain
from voice.synthesis.players import player_speech
from voice.synthesis.speaker import Speaker, UnknownVoice, VoiceFault, voice_names

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def speaker():
    with contextlib.closing(Speaker(patience=60)) as speaker:
        yield speaker


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A speaker that a test may break, and its worker. Its scratch files go in `tmp_path`."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    before = set(psutil.Process().children())
    with contextlib.closing(Speaker(patience=60)) as speaker:
        speaker.check()
        (worker,) = set(psutil.Process().children()) - before
        yield speaker, worker


def heard_in(sound, recognizer, expectation):
    hearing = Hearing(recognizer)
    hearing.expect(expectation)
    utterances = hearing.feed(np.concatenate([silence(0.5), sound, silence(1)])) + hearing.flush()
    return [value for utterance in utterances for heard in utterance.heard for value in heard.slots.values()]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def speaks(speaker, text):
    with contextlib.suppress(VoiceFault):
        return len(speaker.render(text)) > 0
    return False


def test_a_sentence_is_understood_trimmed_and_leaves_room_to_be_doubled(speaker, recognizer):
    sound = speaker.render("I'll try seven.")
    assert heard_in(sound, recognizer, for_bid()) == [7]
    assert min(loudness(sound[: RATE // 10]), loudness(sound[-RATE // 10 :])) > 0.0005
    assert 0.2 < np.abs(sound).max() <= 0.5001


def test_every_line_is_whole_and_its_own(speaker):
    lengths = [duration(speaker.render(" ".join(["banana"] * count))) for count in (1, 6, 2, 12, 3)]
    assert list(np.argsort(lengths)) == [0, 2, 4, 1, 3]


def test_pace_changes_the_length(speaker, monkeypatch):
    usual = duration(speaker.render("Who is playing tonight?"))
    monkeypatch.setattr(speaker, "pace", 1.5)
    assert duration(speaker.render("Who is playing tonight?")) < 0.8 * usual


@pytest.mark.parametrize("text", ["", "  ", "...", "<>", "\x01\x00"])
def test_nothing_to_say_is_no_sound(speaker, text):
    assert len(speaker.render(text)) == len(speaker.render_word(text)) == 0


@pytest.mark.parametrize(
    "text",
    ['<break time="9s"/>Bob', "[[slnc 9000]] Bob", "[[h@loU]]", "\x0180S Bob", "＜silence＞", "&lt;b", "a\ud800"],
)
def test_markup_stays_text(speaker, text):
    assert not set(plain(text)) & set("<>[]&\x01\ud800")
    assert 0 < duration(speaker.render(text)) < 6


def test_long_text_is_cut_into_pieces_with_nothing_lost():
    text = "One sentence. " * 30 + "word " * 100
    assert max(map(len, pieces(text))) <= LONGEST_PIECE
    assert " ".join(pieces(text)) == text.strip()


def test_the_cache_is_bounded(own, monkeypatch):
    speaker, worker = own
    monkeypatch.setattr(speaking, "CACHED_SECONDS", 3)
    for number in range(10):
        speaker.render(f"Line number {number}.")
    worker.kill()
    assert speaks(speaker, "Line number 9.")
    assert not speaks(speaker, "Line number 0.")


def test_lines_and_words_are_prepared_by_another_worker(own):
    speaker, worker = own
    worker.kill()
    speaker.prepare(["Your turn."])
    speaker.prepare_words(["tiger"])
    eventually(lambda: len(speaker._cache) == 2)
    assert len(speaker.render("Your turn.")) and len(speaker.render_word("tiger"))


def test_a_voice_is_chosen_by_name(speaker):
    name = next(name for name in reversed(voice_names()) if name.isascii())
    with contextlib.closing(Speaker(name.upper(), patience=60)) as other:
        assert len(other.render("One two three.")) != len(speaker.render("One two three."))


def test_an_unknown_voice_points_to_the_list():
    speaker = Speaker("Nobody at all", patience=60)
    with contextlib.closing(speaker), pytest.raises(UnknownVoice, match="unplug models"):
        speaker.check()


def test_a_hung_voice_is_given_up_and_replaced(own, monkeypatch):
    speaker, worker = own
    for process in (worker, *worker.children()):  # on Windows, .venv's Python only launches the real one
        process.suspend()
    monkeypatch.setattr(speaker, "_patience", 0.2)
    with pytest.raises(VoiceFault, match="not answering"):
        speaker.render("Hello.")
    assert not worker.is_running()

    monkeypatch.setattr(speaker, "_patience", 3600)  # so that a call which waited would hang the test
    monkeypatch.setattr(speaking, "RESTART_EVERY", 3600)
    assert not speaks(speaker, "Hello.")
    monkeypatch.setattr(speaking, "RESTART_EVERY", 0)
    eventually(lambda: speaks(speaker, "Hello."))


class TimedWorker:
    """Stands in for the worker, on a clock that nothing else moves."""

    def __init__(self, monkeypatch, *, starts_in, renders_in):
        self.now, self.alive, self._starts_at, self._renders_in = 0.0, True, starts_in, renders_in
        monkeypatch.setattr(speaking, "VoiceProcess", lambda *_: self)
        monkeypatch.setattr(speaking, "time", SimpleNamespace(monotonic=lambda: self.now))

    def ready(self, timeout):
        self.now = max(self.now, min(self.now + timeout, self._starts_at))
        return self.now >= self._starts_at

    def step(self, manner, text, pace, number, timeout):
        self.now += min(timeout, self._renders_in)
        if self._renders_in > timeout:
            raise VoiceFault("hung")
        return Step(), np.sin(np.arange(RATE, dtype=np.float32))

    def close(self):
        self.alive = False


def test_a_hung_voice_is_allowed_less_than_five_seconds_for_a_sentence(monkeypatch):
    worker = TimedWorker(monkeypatch, starts_in=0, renders_in=math.inf)
    with pytest.raises(VoiceFault, match="hung"):
        Speaker().render("Hello.")
    assert 1 < worker.now < 5


@pytest.mark.parametrize("seconds", [3.5, 6, 25])
def test_a_cold_voice_still_says_the_opening_line(monkeypatch, seconds):
    worker = TimedWorker(monkeypatch, starts_in=seconds, renders_in=2)
    assert duration(Speaker().render("Welcome!")) > 0.5
    assert worker.now == seconds + 2


def test_a_voice_that_never_starts_is_waited_for_only_once(monkeypatch):
    worker = TimedWorker(monkeypatch, starts_in=math.inf, renders_in=0)
    speaker = Speaker()
    assert not any(speaks(speaker, f"Line {number}.") for number in range(3))
    assert worker.now == speaking.STARTING_PATIENCE


def test_a_missing_synthesiser_names_the_cure(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("print('noise')\nraise RuntimeError('no engine')")
    monkeypatch.syspath_prepend(tmp_path)
    with contextlib.closing(Speaker(patience=60)) as speaker, pytest.raises(VoiceFault, match=r"Install|settings"):
        speaker.render("Hello.")


def test_nothing_is_printed_and_nothing_left_behind(own, tmp_path, capfd):
    speaker, worker = own
    speaker.render_word("secret")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    speaker.close()
    assert not worker.is_running()
    assert list(tmp_path.iterdir()) == []
    assert capfd.readouterr() == ("", "")


def test_closing_stops_the_work_ahead(own):
    speaker, _ = own
    before = set(psutil.Process().children()), set(threading.enumerate())
    speaker.prepare(f"Line {number}." for number in range(500))
    speaker.close()
    eventually(lambda: set(threading.enumerate()) <= before[1])
    assert set(psutil.Process().children()) <= before[0]


@systems.posix("sending one process a Ctrl-C")
def test_the_worker_ignores_ctrl_c(own):
    speaker, worker = own
    worker.send_signal(signal.SIGINT)
    assert speaks(speaker, "Still here.")


def test_the_worker_dies_with_a_killed_parent(tmp_path):
    program = (
        "from voice.synthesis.speaker import Speaker; s = Speaker(patience=60); s.check(); print(flush=True); input()"
    )
    scratch = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, env=os.environ | scratch, **pipes) as parent:
        parent.stdout.readline()
        worker = psutil.Process(parent.pid).children(recursive=True)[-1]
        parent.kill()

    def gone():
        with contextlib.suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    eventually(gone)
    assert list(tmp_path.iterdir()) == []


def test_synthetic_players_differ_and_are_understood(recognizer):
    voices = [player_speech("I'll try seven.", number) for number in range(6)]
    assert len({voice.tobytes() for voice in voices}) == 6
    assert [heard_in(voice, recognizer, for_bid()) for voice in voices] == [[7]] * 6
