"""A laptop whose own voice is broken, while the natural one is still starting."""

import pytest

from voice.audio import silence
from voice.synthesis import VoiceFault
from voice.synthesis import voices as choosing


class Mock:
    pace, is_robotic, is_too_slow = 1.0, False, False

    def __init__(self, fault=None):
        self.fault = fault

    def check(self):
        if self.fault:
            raise VoiceFault(self.fault)

    def render_word(self, text):
        self.check()
        return silence(1)

    def stream(self, text):
        return iter([self.render_word(text)])

    def has_started(self, wait):
        return False

    def stock(self, shelf):
        pass


@pytest.fixture(params=[lambda voices: next(voices.stream("Hello.")), lambda voices: voices.render_word("pear")])
def say(request):
    return request.param


def starting(natural, monkeypatch, folder):
    monkeypatch.setattr(choosing, "Speaker", lambda *_, **__: natural)
    monkeypatch.setattr(choosing.Voices, "is_installed", staticmethod(lambda: True))
    voices = choosing.Voices(Mock("No voice is installed."), folder, list)
    voices.use_natural()
    voices.at_a_pause()
    return voices


def test_the_natural_voice_is_waited_for(say, monkeypatch, tmp_path):
    voices = starting(Mock(), monkeypatch, tmp_path)
    assert len(say(voices)) and not voices.setbacks


def test_if_that_fails_too_both_are_told_of(say, monkeypatch, tmp_path):
    voices = starting(Mock("It would not load."), monkeypatch, tmp_path)
    with pytest.raises(VoiceFault, match="No voice is installed"):
        say(voices)
    assert voices.setbacks == [("failed", "It would not load.")]
