"""Entries that are not said as they are spelt, in the host's voice and through the real recogniser."""

from bench.entries import Case, ask, recalled
from host.channels.inbox import Inbox
from host.channels.spoken import SpokenChannel
from tests import systems
from voice.audio import silence
from voice.devices.simulated import SimulatedDevice
from voice.room import Room

pytestmark = systems.flite

CASES = [
    Case("World War II", "world war two"),
    Case("$5 note", "five dollar note"),
    Case("crane (bird)", "crane"),
    Case("Henry VIII", "Henry the seventh"),
]


def test_they_are_recalled_aloud_and_another_number_is_not(recognizer):
    sure = recalled(recognizer, CASES, [case.said for case in CASES], voice=0)
    assert {entry for entry in sure if sure[entry]} == {"World War II", "$5 note", "crane (bird)"}


def test_one_is_asked_for_aloud(recognizer):
    assert ask(recognizer, CASES, "five dollar note", "$5 note", voice=0) == "right"


class Script(list):
    """In the place of a voice: what it was given to say."""

    def render(self, text):
        self.append(text)
        return silence(0)

    def stream(self, text):
        return [self.render(text)]

    render_word = render
    prepare = prepare_words = list.extend


def test_the_voice_is_given_them_in_words_and_the_same_when_it_works_ahead():
    said, prepared = Script(), Script()
    line = "You missed Dr. No and crane (bird). Bob, your turn."
    channel = SpokenChannel(Room(SimulatedDevice()), said, None, Inbox())
    channel.speak_word("Henry VIII", 2)
    channel.speak(line)
    SpokenChannel(Room(SimulatedDevice()), prepared, None, Inbox()).prepare([line], ["Henry VIII"])
    assert said == prepared == ["Henry the eighth", "You missed doctor No and crane.", "Bob, your turn."]
