import pytest

from host.subcommands import doctor as doctoring
from host.subcommands.doctor import PHRASE, doctor
from voice.devices.advice import allow_the_microphone
from voice.devices.simulated import Echo, SimulatedDevice
from voice.devices.sound_card import NoMicrophone, UnknownDevice
from voice.synthesis.players import player_speech


@pytest.fixture
def examine(monkeypatch, capsys, recognizer):
    """Runs the doctor with this device, or fault, for a sound card. Gives its status and what it printed."""
    monkeypatch.setattr(doctoring, "load_recognizer", lambda *_: recognizer)
    monkeypatch.setattr(doctoring, "fetch_models", lambda *_, **__: [])

    def examine(device, *, player=None, voice=None):
        def sound_card(*_):
            if isinstance(device, Exception):
                raise device
            device.input_name = device.output_name = "simulated"
            return device

        def prompted(*lines, **options):
            if player is not None and "From where you will sit" in lines[0]:
                device.add(player, at=device.now + 1)
            print(*lines, **options)

        monkeypatch.setattr(doctoring, "SoundCard", sound_card)
        monkeypatch.setattr(doctoring, "print", prompted, raising=False)
        return doctor(None, None, voice, "whisper", None), capsys.readouterr().out

    return examine


def test_a_good_laptop_is_ready(examine):
    status, report = examine(SimulatedDevice(echo=Echo(delay=0.12)), player=player_speech(PHRASE))
    assert status == 0
    for finding in ("Noise: -7", "after 120 ms", "talk over the host", "heard it back", "Heard you", "Reply time"):
        assert finding in report


def test_headphones_and_noise_get_advice(examine):
    status, report = examine(SimulatedDevice(noise=0.02), player=player_speech(PHRASE) * 1.9)
    assert status == 0
    assert "headphones" in report and "Turn down any music" in report


def test_a_microphone_of_zeros_points_to_the_permission(examine):
    status, report = examine(SimulatedDevice(noise=0))
    assert status == 1
    assert allow_the_microphone() in report


def test_with_no_sound_card_the_rest_is_still_checked(examine):
    status, report = examine(NoMicrophone("There is no microphone."))
    assert status == 1
    assert "Reply time" in report and "unplug demo" in report


def test_bad_flags_are_bad_usage(examine):
    status, report = examine(UnknownDevice("No such \x1b[2Jdevice."), voice="Nobody at all")
    assert status == 2
    assert "No such device." in report and "no voice called" in report


def test_a_missing_model_is_reported_with_its_cure(capsys, tmp_path):
    check = doctoring.Checkup()
    check.load_models("whisper", str(tmp_path))
    assert check.conclude() == 1
    assert "not a Whisper model" in capsys.readouterr().out
