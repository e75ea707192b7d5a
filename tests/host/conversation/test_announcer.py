"""The handle that saying returns, and cues, on the audio clock."""

import contextlib

import pytest

from host.channels.inbox import Inbox
from host.channels.spoken import SpokenChannel
from host.conversation.conversation import Conversation
from host.conversation.question import Cue, Question
from host.conversation.timer import Timer
from host.display.board import Board
from host.display.outputs import Output
from host.phrases.expectations import expecting
from host.players.roster import Roster
from voice.devices.simulated import SimulatedDevice
from voice.room import Room
from voice.synthesis.speaker import Speaker


@pytest.fixture
def conversation(recognizer):
    with contextlib.closing(Speaker(patience=60)) as speaker:
        channel = SpokenChannel(Room(SimulatedDevice()), speaker, lambda: recognizer, Inbox())
        yield Conversation(channel, Board(), Roster(), Output())


def test_speech_knows_when_it_ends_and_whether_it_was_cut_off(conversation):
    announcer, channel = conversation.announcer, conversation.channel
    first, second = announcer.tell("This is the first line."), announcer.tell("This is the second.")
    assert 1 < first.ends_at < second.ends_at - 1
    first.wait()
    assert channel.now == pytest.approx(first.ends_at, abs=0.03)
    assert (first.is_over, second.is_over) == (True, False)
    channel.hush()
    third = announcer.tell("This one comes afterwards.")
    assert [speech.interrupted for speech in (first, second, third)] == [False, True, False]
    assert (second.ends_at, second.is_over, third.is_over) == (channel.now, True, False)


def test_a_timer_starts_after_the_speech_and_a_cue_acts_once_without_closing_the_question(conversation):
    channel, acted_at = conversation.channel, []
    speech = conversation.announcer.tell("You have two seconds.")
    timer = Timer.after(speech, 2, hears_out=False)
    cue = Cue(lambda: timer.seconds_left(channel) <= 1, lambda: acted_at.append(channel.now))
    assert list(conversation.hear(Question("yesno", expecting("yes"), "", cues=(cue,)), timer)) == []
    assert acted_at == [pytest.approx(speech.ends_at + 1, abs=0.03)]
    assert channel.now == pytest.approx(speech.ends_at + 2, abs=0.03)
