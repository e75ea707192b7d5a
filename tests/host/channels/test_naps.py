"""A closed lid. The wall clock leaps, and the sound card may come back late or not at all."""

import pytest

from host.channels import microphone
from host.channels.inbox import Message
from host.channels.naps import WakingClock
from tests.host.table import play
from voice.devices.simulated import SimulatedDevice
from voice.recognizers.deaf import Deaf

MEMORY = "memory --players Alice,Robert --distraction 0"


class Laptop(SimulatedDevice):
    latency = 0.01  # as a real one has

    def __init__(self):
        super().__init__()
        self.slept = 0.0
        self._tries_to_wake = 0

    def close_lid(self, *, tries_to_wake):
        self.slept += 3600
        self._tries_to_wake = tries_to_wake
        if tries_to_wake:
            self.unplug()

    def reconnect(self):
        self._tries_to_wake -= 1
        if self._tries_to_wake <= 0:
            self.plug_in()
        return super().reconnect()


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(microphone.Microphone.__init__, "__defaults__", (lambda: laptop.now + laptop.slept,))
    return laptop


@pytest.mark.parametrize("tries_to_wake", [0, 3])
def test_after_a_nap_the_question_is_put_again_and_a_spoken_answer_is_taken(laptop, recognizer, tries_to_wake):
    def script(table):
        laptop.close_lid(tries_to_wake=tries_to_wake)
        yield 1
        assert "I dozed off" in table.reply and "Alice" in table.reply and "cable" not in table.said
        spoke_at = table.now
        table.context.conversation.on_utterance = lambda question, utterance: starts.append(utterance.start - spoke_at)
        yield "I'll try three words."
        assert len(table.words) == 3

    starts = []
    play(MEMORY, script, recognizer=recognizer, device=laptop)
    assert starts == [pytest.approx(0.5, abs=0.2)]


def test_a_nap_in_mid_recall_costs_no_turn(laptop):
    def script(table):
        yield Message("3")
        laptop.close_lid(tries_to_wake=1)
        yield 1
        assert table.of("turn_replayed") and not table.of("verdict")

    play(MEMORY, script, recognizer=Deaf(), device=laptop)


def test_a_microphone_that_does_not_wake_is_named_and_the_table_types(laptop, monkeypatch):
    monkeypatch.setattr(microphone, "_WAKING_PATIENCE_SECONDS", 0.05)

    def script(table):
        laptop.close_lid(tries_to_wake=10**6)
        yield 0.1
        assert "you can type" in table.reply
        yield Message("3")
        assert table.of("bid_taken")

    play(MEMORY, script, recognizer=Deaf(), device=laptop)


def test_a_laptop_that_is_only_behind_has_not_slept(laptop):
    def script(table):
        laptop.slept = laptop.backlog = 30.0
        yield 1
        assert table.reply == ""

    play(MEMORY, script, recognizer=Deaf(), device=laptop)


def test_a_typed_game_counts_no_time_for_a_nap_on_a_clock_that_runs_through_it():
    clock = WakingClock(iter([100.0, 100.5, 103.0, 7303.0, 7305.0]).__next__)
    assert [clock() for _ in range(4)] == [100.5, 103.0, 104.0, 106.0]
