"""A busy processor drops a buffer, and from then on the host's echo comes sooner or later than it did."""

from dataclasses import replace

import pytest

from host.channels.inbox import Message
from tests import systems
from tests.host.decks import dealt_game
from tests.host.table import play
from voice.devices.simulated import Echo, SimulatedDevice

pytestmark = systems.espeak_as_host

DRY, FURNISHED = Echo(delay=0.15, reverberation=0.05), Echo(delay=0.15)


class Jumpy(SimulatedDevice):
    jump = None
    """When, and by how many seconds."""

    def read(self):
        if self.jump and self.now >= self.jump[0]:
            self.echo, self.jump = replace(self.echo, delay=self.echo.delay + self.jump[1]), None
        return super().read()


@pytest.mark.parametrize("echo", [DRY, FURNISHED], ids=["dry", "furnished"])
def test_no_scrap_of_the_hosts_line_is_taken_for_a_player(echo, tmp_path, recognizer):
    def script(table):
        table.context.conversation.on_utterance = lambda question, utterance: heard.append(utterance.text)
        for after, by in [(1.0, 0.1), (1.4, -0.1), (1.8, 0.3), (2.2, -0.02)]:
            device.jump = device.now + after, by
            yield Message("game master, help")
            yield 2
            assert device.jump is None

    heard, device = [], Jumpy(echo=echo)
    play(dealt_game(tmp_path), script, recognizer=recognizer, device=device)
    assert heard == []


@pytest.mark.parametrize("echo", [DRY, FURNISHED], ids=["dry", "furnished"])
def test_an_ask_stands_if_the_echo_moves_while_the_host_repeats_it(echo, tmp_path, recognizer):
    def script(table):
        table.type("ready")
        yield 1
        table.simulation.speak("Does anyone have Robert's hammer?")
        device.jump = table.simulation.quiet_at, -0.1
        yield 4

    device = Jumpy(echo=echo)
    table = play(dealt_game(tmp_path), script, recognizer=recognizer, device=device)
    moves = [event["item"].lower() for event in table.events if event["type"] in ("matched", "found", "not_found")]
    assert moves == ["hammer"]
    assert table.of("heard")[-1]["text"].lower().rstrip("?.").endswith("hammer")
