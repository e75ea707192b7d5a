"""Telling the host's echo from an answer that is said over it."""

import pytest

from host.channels.own_words import OwnWords
from voice.audio import silence
from voice.heard import Utterance


@pytest.mark.parametrize(
    ("line", "heard", "start", "is_echo"),
    [
        ("Another round?", "No.", 0.2, False),
        ("Ask again, Bob, as often as you like.", "Ten.", 1.5, False),
        ("Would you like to go on with the game, as before? Say yes or no.", "No.", 0.3, False),
        ("Would you like to go on with the game, as before? Say yes or no.", "Yes or no.", 3.3, True),
        ("Another round?", "another round", 0.0, True),
    ],
)
def test_an_echo_is_the_hosts_whole_words_at_their_own_time(line, heard, start, is_echo):
    own = OwnWords()
    own.note(0.0, len(line) / 15, line)
    assert own.is_echo(Utterance(heard, (), start, start + len(heard) / 15, silence(0))) is is_echo
