"""The voices of macOS and Windows, through the real pyttsx3 drivers."""

import json
import sys
from itertools import pairwise

import pytest
import pyttsx3

from tests.voice.synthesis.system_mocks import Token, macos, token, windows
from voice.synthesis.system import SystemVoice

ANNA, DANIEL, SAMANTHA = (
    f"com.apple.voice.compact.{name}" for name in ("de-DE.Anna", "en-GB.Daniel", "en-US.Samantha")
)
MAC_VOICES = {
    "com.apple.speech.synthesis.voice.Albert": "en_US",
    ANNA: "de_DE",
    DANIEL: "en_GB",
    "com.apple.eloquence.en-US.Grandma": "en_US",
    SAMANTHA: "en_US",
}
PACES = (0.6, 0.66, 0.76, 0.87, 1.0, 1.15, 1.32, 1.52, 1.6)  # as "slower" and "faster" reach them


@pytest.fixture
def voice_on(monkeypatch, tmp_path):
    def voice_on(modules, name=None):
        driver = "nsss" if "AppKit" in modules else "sapi5"
        for module, mock in modules.items():
            monkeypatch.setitem(sys.modules, module, mock)
        monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine(driver))
        return SystemVoice(name, tmp_path)

    yield voice_on
    for driver in ("nsss", "sapi5"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)


def who(sound):
    return json.loads(sound)["voice"]


@pytest.mark.parametrize(("default", "chosen"), [("", SAMANTHA), (None, SAMANTHA), (ANNA, SAMANTHA), (DANIEL, DANIEL)])
def test_a_mac_speaks_english_whatever_it_calls_its_default(voice_on, default, chosen):
    voice = voice_on(macos(MAC_VOICES, default))
    assert who(voice.sentence("Hello.", 1)) == who(voice.word("tiger", 1)) == chosen


def test_a_mac_with_no_english_still_speaks(voice_on):
    assert who(voice_on(macos({ANNA: "de_DE"}, ANNA)).sentence("Hello.", 1)) == ANNA


@pytest.mark.parametrize("languages", ["409;9", "809;409", "9", "407;409"])
def test_a_windows_voice_may_have_several_languages(voice_on, languages):
    voice = voice_on(windows(token("Hedda", "407"), token("Aria", languages)))
    assert voice.names() == ["Microsoft Aria", "Microsoft Hedda"]
    assert who(voice.sentence("Hello.", 1)) == "Aria"


def test_a_half_installed_windows_voice_does_not_silence_the_others(voice_on):
    voices = (
        token("Zira", "409"),
        Token("Gone", described=False),
        Token("Bare"),
        token("Odd", ""),
        token("David", "409"),
    )
    voice = voice_on(windows(*voices), "david")
    assert voice.names() == ["Microsoft Zira", "Microsoft David", "Microsoft Bare", "Microsoft Odd"]
    assert who(voice.sentence("Hello.", 1)) == "David"


@pytest.mark.parametrize("system", [lambda: macos(MAC_VOICES, ""), lambda: windows(token("Zira", "409"))])
def test_every_slower_and_faster_changes_the_rate_and_a_lone_word_is_slower(voice_on, system):
    voice = voice_on(system())
    sentences, words = ([json.loads(say("Hi", pace))["rate"] for pace in PACES] for say in (voice.sentence, voice.word))
    assert all(slower < faster for rates in (sentences, words) for slower, faster in pairwise(rates))
    assert all(word < sentence for word, sentence in zip(words, sentences, strict=True))


def test_players_who_share_a_windows_voice_still_differ(voice_on):
    voice = voice_on(windows(token("Zira", "409"), token("David", "409")))
    assert len({voice.player("Seven.", number) for number in range(6)}) == 6
