"""A laptop with models missing. The real download process runs, against a loopback hub or beside another copy."""

import contextlib
import shutil
import time

import psutil
import pytest
from filelock import FileLock

import models.delivery
from bench.flite import speech
from host.channels import first_run
from host.channels.inbox import Message
from host.channels.piped import PipedLines
from models import ModelError, whisper
from tests.host.decks import dealt_game
from tests.host.table import play
from tests.models.conftest import server as server
from voice.devices.simulated import SimulatedDevice
from voice.recognizers.supply import Supply
from voice.recognizers.whisper import pace

QUICK, CAREFUL = whisper.QUICK[0], whisper.CAREFUL[0]
MEMORY = "memory --players Alice,Robert --distraction 0 --seed 2"


class Laptop(SimulatedDevice):
    """Its folder of models starts empty."""

    def __init__(self, real, root):
        super().__init__()
        self._real, self._root, self._locks = real, root, {}
        self.is_waiting = False

    def read(self):
        if (self.is_waiting or not self.supply.hears) and not self.mixer.queued:
            time.sleep(0.002)  # the download runs by the wall clock, which the audio clock would leave far behind
        return super().read()

    def has(self, *names):
        for name in names:
            whisper.folder(name).symlink_to(self._real[name], target_is_directory=True)

    def begins_to_get(self, name, size):
        """As `unplug models` would, so the game's own download waits for it."""
        self._locks[name] = FileLock(self._root / f".whisper-{name}.lock")
        self._locks[name].acquire()
        (downloads := self._root / f".whisper-{name}.partial/downloads").mkdir(parents=True)
        with (downloads / "model.safetensors.part").open("wb") as file:
            file.truncate(size)

    def gets(self, name):
        self.has(name)
        shutil.rmtree(self._root / f".whisper-{name}.partial")
        self._locks.pop(name).release()

    def until(self, table, condition):
        self.is_waiting, table.context.conversation.asked_to_wait = True, True
        while not condition():
            assert table.now < 3000
            yield 0.2
        self.is_waiting, table.context.conversation.asked_to_wait = False, False


@pytest.fixture
def laptop(recognizer, server, tmp_path, monkeypatch):
    real = {names[0]: whisper.installed(names) for names in (whisper.QUICK, whisper.CAREFUL)}
    (root := tmp_path / "models").mkdir()
    monkeypatch.setenv("UNPLUG_MODELS", str(root))
    monkeypatch.setattr(first_run, "_LOOK_EVERY", 0.02)
    monkeypatch.setattr(pace, "SLOWEST_ENCODING_SECONDS", 60)
    return Laptop(real, root)


@pytest.fixture
def evening(laptop):
    def evening(arguments, script):
        with contextlib.closing(Supply()) as laptop.supply:
            return play(arguments, script, recognizer=laptop.supply, device=laptop, most_retries=1)

    return evening


def refuse_for_a_day(server, name):
    server.files[f"/openai/whisper-{name}/resolve/{whisper._REVISIONS[name]}/config.json"] = b"{}"
    server.faults += [(429, {"Retry-After": "86400"})] * 1000


def test_it_greets_at_once_plays_on_the_quick_model_and_takes_up_the_careful_one_between_turns(laptop, evening):
    laptop.begins_to_get(QUICK, whisper.QUICK_DOWNLOAD_BYTES // 2)
    laptop.begins_to_get(CAREFUL, whisper.CAREFUL_DOWNLOAD_BYTES // 4)

    def script(table):
        said = [event["text"] for event in table.of("say")]
        assert "Welcome" in said[0] and "fetching my ears" in said[1] and "I can hear you now" in said[2]
        assert table.of("footnote")[0]["text"] == "Fetching the speech model: 50%."
        yield from laptop.until(table, lambda: table.board.scene.footnote == "Fetching sharper hearing: 25%.")
        yield "I'll try three words."
        assert len(table.words) == 3
        laptop.gets(CAREFUL)
        yield from laptop.until(table, lambda: not laptop.supply.delivery)
        yield 2
        assert table.prompt[0] == "recall" and not laptop.supply.is_careful
        yield Message("I give up")
        yield from laptop.until(table, lambda: laptop.supply.is_careful)
        yield "I'll try two words."
        assert len(table.words) == 2 and table.board.scene.footnote == ""

    read = laptop.read

    def arrive_after_the_greeting():
        if laptop.now > 3 and not whisper.folder(QUICK).exists():
            laptop.gets(QUICK)
        if laptop.supply.hears:
            laptop.read = read
        return read()

    laptop.read = arrive_after_the_greeting
    evening(MEMORY, script)


def test_with_no_model_and_no_hub_the_table_types_and_is_heard_once_the_model_comes(
    laptop, evening, server, monkeypatch
):
    refuse_for_a_day(server, QUICK)
    monkeypatch.setitem(models.delivery.RETRY_SECONDS, "quick", 1)

    def script(table):
        assert "is limiting downloads" in table.said and "keyboard" in table.said
        assert "Trying again" in table.board.scene.footnote
        laptop.add(speech("I'll try three words."))
        yield 3
        assert "can't follow speech just yet" in table.reply and not table.of("bid_taken")
        laptop.has(QUICK)
        yield from laptop.until(table, lambda: "I can hear you now" in table.said)
        assert "Alice" in table.of("say")[-1]["text"]
        yield "I'll try three words."
        assert len(table.words) == 3

    assert evening(MEMORY, script).said.count("keyboard") == 1


def test_a_script_that_has_ended_with_no_model_to_be_had_fails_with_the_cause(laptop, evening):
    def script(table):
        table.context.channel._piped = PipedLines([])
        yield 5

    with pytest.raises(ModelError, match=r"HTTP 404.*--typed"):
        evening(MEMORY, script)


def test_with_no_internet_the_quick_model_plays_on_and_checks_what_it_doubts(laptop, evening, server, tmp_path):
    laptop.has(QUICK)
    refuse_for_a_day(server, CAREFUL)

    def script(table):
        yield from laptop.until(table, lambda: "needs the internet" in table.said)
        yield Message("ready")
        bars = laptop.supply.first().odds.bars
        bars.update(unchecked_guess=99, unchecked_short=99)
        yield "Does anyone have Dianne's lightning?"
        assert table.reply == "Dianne's lightning?" and not table.of("struck") + table.of("matched")
        yield "Yes."
        assert table.reply == "Is that a yes or a no?"
        bars.update(unchecked_short=0)
        yield "Yes, that's right."
        assert table.of("struck") + table.of("matched")

    assert evening(dealt_game(tmp_path, players=3), script).said.count("needs the internet") == 1


@pytest.mark.parametrize("present", [[QUICK], [QUICK, CAREFUL]])
def test_a_slow_laptop_neither_fetches_nor_loads_the_careful_model_and_says_so(laptop, evening, monkeypatch, present):
    laptop.has(*present)
    monkeypatch.setattr(pace, "encoding_seconds", lambda model: 61)

    def script(table):
        yield from laptop.until(table, lambda: "too slow" in table.said)
        assert len(laptop.supply.first().ears) == 1 and not laptop.supply.delivery

    evening(MEMORY, script)


def test_a_laptop_that_falls_behind_at_answer_after_answer_lets_the_careful_model_go(laptop, evening):
    laptop.has(QUICK, CAREFUL)

    def script(table):
        laptop.backlog = 5.0
        for _ in range(3):
            assert "too slow" not in table.said
            yield "Game master, what's the score?"
        laptop.backlog = 0.0
        yield from laptop.until(table, lambda: not laptop.supply.is_careful and "too slow" in table.said)

    evening(MEMORY, script)


def test_no_download_outlives_the_game(laptop):
    laptop.begins_to_get(QUICK, 1)
    before = set(psutil.Process().children())
    with contextlib.closing(Supply()):
        [child] = set(psutil.Process().children()) - before
    assert not child.is_running()
