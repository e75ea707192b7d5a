"""The sound card, through real PortAudio. Each test runs in its own process, since PortAudio is set up only once."""

import subprocess
import sys
import textwrap
import threading
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from bench.virtual_room import VirtualRoom
from voice.devices import portaudio, sound_card
from voice.devices.portaudio import Port
from voice.devices.sound_card import NoMicrophone, SoundCard, UnknownDevice

PRELUDE = """
import sys, time
import numpy as np
from voice.audio import RATE, loudness
from voice.devices.sound_card import *
from voice.room import Room

def tone(seconds, pitch=1000):
    return (0.3 * np.sin(2 * np.pi * pitch * np.arange(int(seconds * RATE)) / RATE)).astype("float32")

def record(card, seconds):
    return np.concatenate([card.read().heard for _ in range(int(seconds * 50))])

def sounding(sound):
    return sum(loudness(block) > 0.1 for block in sound.reshape(-1, 160)) / 100

def cue(word):
    print(word, flush=True)
    input()
"""
FUSSY_HARDWARE = """
import sounddevice

def fussy(real):
    def opener(rate, block, device, channels, *rest, **more):
        if (rate, channels) not in {formats}:
            raise sounddevice.PortAudioError("Invalid sample rate")
        return real(rate, block, device, channels, *rest, **more)
    return opener
"""


@pytest.fixture
def room():
    with VirtualRoom() as room:
        yield room


def run(*parts, env=None, **cues):
    """The program makes its own assertions, and waits at each cue for the test to act."""
    command = [sys.executable, "-c", PRELUDE + "".join(map(textwrap.dedent, parts))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], env=env, text=True, **pipes) as child:
        try:
            for word, action in cues.items():
                assert child.stdout.readline().strip() == word, child.communicate(timeout=60)[1]
                action()
                print(file=child.stdin, flush=True)
            errors = child.communicate(timeout=60)[1]
        finally:
            child.kill()
    assert child.returncode == 0, errors


@pytest.mark.parametrize("only", [(16_000, 1), (44_100, 2), (48_000, 2)])
def test_sound_goes_out_and_comes_back_at_its_own_pitch_and_length(room, only):
    program = """
    sounddevice.InputStream, sounddevice.OutputStream = fussy(sounddevice.InputStream), fussy(sounddevice.OutputStream)
    from voice.portaudio import find
    card = SoundCard("PULSE", find("output", "pulse").number)
    assert (card.input_name, card.output_name, card.audible) == ("pulse", "pulse", True)
    record(card, 0.2)
    card.mixer.say(tone(0.6))
    sound = record(card, 1.6)
    card.close()
    assert abs(np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) - 1000) < 10
    assert 0.5 < sounding(sound) < 0.7, sounding(sound)
    """
    run(FUSSY_HARDWARE.format(formats=[only]), program, env=room.env)


def test_nothing_is_lost_while_the_reader_stalls(room):
    program = """
    card = SoundCard()
    card.read()
    card.mixer.say(tone(2))
    while card.backlog < 3.2:
        time.sleep(0.05)
    captures = [card.read() for _ in range(160)]
    assert sounding(np.concatenate([capture.heard for capture in captures])) > 1.9
    assert sounding(np.concatenate([capture.speech for capture in captures])) > 1.9
    """
    run(program, env=room.env)


def test_a_sound_server_that_dies_is_named_and_picked_up_again(room):
    program = """
    card = SoundCard()
    room = Room(card)
    room.read()
    cue("unplug")
    try:
        for _ in range(3000):
            room.read()
        sys.exit("no fault")
    except DeviceFault as fault:
        assert "stopped" in str(fault)
    lost_at = room.now
    assert not room.reconnect()
    cue("plug_in")
    while not room.reconnect():
        time.sleep(0.05)
    room.read()
    assert abs(room.now - lost_at - 0.02) < 1e-6
    room.play(tone(0.3))
    assert sounding(record(card, 1.2)) > 0.2
    room.close()
    """
    run(program, env=room.env, unplug=room.stop, plug_in=room.start)


def test_a_microphone_works_without_a_speaker(room):
    program = """
    sounddevice.OutputStream = fussy(sounddevice.OutputStream)
    room = Room(SoundCard())
    assert not room.audible
    end = room.play(tone(0.3))
    while room.playing:
        room.read()
    assert end - 0.01 < room.now < end + 0.5
    """
    run(FUSSY_HARDWARE.format(formats=[]), program, env=room.env)


def test_without_portaudio_the_message_names_the_package():
    program = """
    class Missing:
        def find_spec(name, *_):
            if name == "sounddevice":
                raise OSError("PortAudio library not found")
    sys.meta_path.insert(0, Missing)
    try:
        SoundCard()
        sys.exit("no fault")
    except NoMicrophone as fault:
        assert "libportaudio2" in str(fault)
    """
    run(program)


def test_a_sound_system_that_hangs_is_left_behind():
    program = """
    from voice.devices import portaudio, sound_card
    portaudio.rescan = lambda: time.sleep(3600)
    sound_card.OPENING_PATIENCE, sys.platform = 0.1, "win32"
    try:
        SoundCard()
        sys.exit("no fault")
    except NoMicrophone as fault:
        assert "not answering" in str(fault)
    """
    run(program)


@pytest.fixture
def two_microphones(monkeypatch):
    present = [Port("input", 0, "USB Mic 2 (hw:3,0)", 48_000, 2, False), Port("input", 2, "Built-in", 44_100, 1, True)]
    monkeypatch.setattr(portaudio, "ports", lambda way: present)


@pytest.mark.parametrize(
    ("wanted", "number"), [(None, 2), (0, 0), ("2", 2), ("usb", 0), ("hw:3", 0), ("USB Mic 2 (hw:1,0)", 0)]
)
def test_a_device_is_found_by_number_or_name_even_after_a_replug(two_microphones, wanted, number):
    assert portaudio.find("input", wanted).number == number


@pytest.mark.parametrize("wanted", ["headset", "3", ""])
def test_an_unknown_device_lists_the_known(two_microphones, wanted):
    with pytest.raises(UnknownDevice, match=r"--input-device.*0: USB Mic.*2: Built-in"):
        portaudio.find("input", wanted)


def test_a_macbooks_microphone_keeps_most_of_its_buffer(monkeypatch):
    """As `CalculateOptimalBufferSize` in PortAudio's pa_mac_core.c, with the fixed latency of a built-in microphone."""

    class CoreAudioStream:
        def __init__(self, rate, block, device, channels, dtype, latency, callback):
            self.seconds = (latency * rate - 1490) / rate

    monkeypatch.setattr(portaudio, "_library", lambda: SimpleNamespace(InputStream=CoreAudioStream))
    monkeypatch.setattr(portaudio, "_streams", set())
    assert portaudio.open_stream(Port("input", 0, "MacBook", 48_000, 1, True), print).seconds > 0.06


@pytest.mark.parametrize("allowed", [True, False])
def test_macos_is_given_time_to_ask_about_the_microphone(monkeypatch, capsys, allowed):
    answered = threading.Event()

    def prompted(*lines, **options):
        print(*lines, **options)
        if allowed:
            threading.Timer(0.2, answered.set).start()

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(SoundCard, "_open", lambda self: answered.wait())
    monkeypatch.setattr(portaudio, "abandon", answered.set)
    monkeypatch.setattr(sound_card, "print", prompted, raising=False)
    for name in (
        "OPENING_PATIENCE",
        "PERMISSION_NOTICED_AFTER",
        "CLOSING_PATIENCE",
        *["PERMISSION_PATIENCE"][allowed:],
    ):
        monkeypatch.setattr(sound_card, name, 0.01)
    with nullcontext() if allowed else pytest.raises(NoMicrophone, match="Privacy and Security"):
        SoundCard().close()
    assert "click Allow" in capsys.readouterr().err
