"""The host begins to repeat an answer while the player may still change it. Times are on the audio clock."""

from dataclasses import replace

import numpy as np
import pytest

from host.conversation.understanding import typed_reply
from tests.host.decks import dealt_game
from tests.host.table import play
from voice.audio import RATE
from voice.devices.simulated import Echo, SimulatedDevice
from voice.synthesis.speaker import Speaker

ASK = "Does anyone have Robert's hammer?"


class Overheard(Speaker):
    def __init__(self):
        super().__init__()
        self.sentences = []

    def render(self, text):
        self.sentences.append(text)
        return super().render(text)


def asking(tmp_path, recognizer, echo, *then):
    """Alice asks, and after each pause more is said. Returns the table, its first sound's delay, and all it said."""
    speaker, device, times = Overheard(), SimulatedDevice(echo=echo, tape=True), []

    def script(table):
        table.type("ready")
        yield 1
        speaker.sentences.clear()
        table.simulation.speak(ASK)
        times.append(table.simulation.quiet_at)
        for pause, text, voice in then:
            table.simulation.speak(text, voice, after=pause)
        yield 4
        if not asked_for(table):  # the host was in doubt, and asked
            table.type("Does anyone have Robert's umbrella?")
            yield 1

    table = play(dealt_game(tmp_path), script, recognizer=recognizer, device=device, speaker=speaker)
    delay = np.flatnonzero(np.abs(device.tape[round(times[0] * RATE) :]) > 0.02)[0] / RATE
    return table, delay, speaker.sentences


def asked_for(table):
    return [event["item"].lower() for event in table.events if event["type"] in ("matched", "found", "not_found")]


def test_the_reply_begins_before_the_move_and_is_not_said_twice(tmp_path, recognizer):
    table, delay, sentences = asking(tmp_path, recognizer, Echo())
    assert delay < 0.3
    assert asked_for(table) == ["hammer"]
    assert sentences.count("Robert's hammer?") == 1
    assert "Robert's hammer?" in table.said


@pytest.mark.parametrize(("echo", "pause"), [(Echo(), 0.3), (None, 0.9), (Echo(distortion=10), 0.35)])
def test_a_change_of_mind_gives_nothing_away_and_costs_nothing(tmp_path, recognizer, echo, pause):
    table, _, sentences = asking(tmp_path, recognizer, echo, (pause, "No wait, umbrella.", 0))
    assert asked_for(table) == ["umbrella"]
    assert len(table.of("struck")) == 1
    assert "hammer" not in table.said.replace("Robert's hammer?", "")  # as a check, it tells nothing
    assert table.of("struck")[0]["player"] == "Alice"
    assert {sentence for sentence in sentences if "hammer" in sentence} <= {"Robert's hammer?"}


def test_an_ask_is_checked_in_the_words_that_were_heard_and_not_those_of_the_card(tmp_path, monkeypatch):
    def misheard(message, *rest):
        reply = typed_reply(message, *rest)
        doubted = tuple(replace(one, sure=False, likely=True, public_item="hamper") for one in reply.heard)
        return replace(reply, heard=doubted) if message.text == ASK else reply

    def script(table):
        yield from ("ready", ASK)
        assert table.reply == "Robert's hamper?"
        yield "no"

    monkeypatch.setattr("host.conversation.conversation.typed_reply", misheard)
    assert "hammer" not in play(dealt_game(tmp_path), script).said


def test_a_friends_remark_over_the_host_does_not_spoil_a_bid(recognizer):
    def script(table):
        table.simulation.speak("Seven.")
        table.simulation.speak("You will never manage all of that.", 1, after=0.7)
        yield 3

    table = play("memory --players Alice,Robert", script, recognizer=recognizer, device=SimulatedDevice(echo=Echo()))
    assert [event["count"] for event in table.of("bid_taken")] == [7]
