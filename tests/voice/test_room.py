import numpy as np
import pytest

from tests.voice.listening import damage, loudest_block, read_until
from voice.audio import BLOCK, RATE, duration, loudness, silence
from voice.devices.simulated import Echo, SimulatedDevice
from voice.devices.sound_card import DeviceFault
from voice.room import Room
from voice.synthesis import chimes
from voice.synthesis.players import player_speech


def tone(seconds, height=0.2):
    return (height * np.sin(np.arange(round(seconds * RATE)) * 0.3)).astype(np.float32)


def test_the_clock_counts_what_has_been_read():
    room = Room(SimulatedDevice())
    assert [len(room.read()) for _ in range(50)] == [BLOCK] * 50
    assert room.now == 1.0


def test_while_the_host_is_quiet_the_microphone_is_untouched():
    device = SimulatedDevice(noise=0, echo=Echo())
    room, speech = Room(device), player_speech("I'll try seven.")
    assert device.add(speech, at=0.5) == pytest.approx(0.5 + duration(speech))
    assert np.array_equal(read_until(room, 4)[RATE // 2 :][: len(speech)], speech)


def test_speech_queues_and_ends_when_play_said_it_would():
    device = SimulatedDevice(noise=0, tape=True)
    room = Room(device)
    read_until(room, 1)
    assert [room.play(tone(0.5)), room.play(tone(0.3, 0.4))] == pytest.approx([1.5, 1.8])
    while room.playing:
        room.read()
    assert room.now == pytest.approx(1.8)
    assert np.array_equal(device.tape, np.concatenate([silence(1), tone(0.5), tone(0.3, 0.4)]))


def test_the_end_of_speech_allows_for_backlog_and_latency():
    device = SimulatedDevice()
    device.backlog, device.latency = 3.0, 0.2
    assert Room(device).play(tone(1)) == pytest.approx(4.2)


def test_hush_stops_speech_and_drops_the_queue():
    device = SimulatedDevice(noise=0, tape=True)
    room = Room(device)
    room.play(tone(1))
    room.play(tone(1))
    read_until(room, 0.5)
    room.hush()
    assert not room.playing
    read_until(room, 2)
    assert not device.tape[RATE // 2 :].any()


def test_a_chime_sounds_at_once_over_speech():
    device = SimulatedDevice(noise=0, tape=True)
    room = Room(device)
    end = room.play(tone(1))
    room.chime(chimes.GOT)
    assert room.play(silence(0)) == end
    assert np.allclose((read_until(room, 1), device.tape - tone(1))[1][: len(chimes.GOT)], chimes.GOT, atol=1e-6)


def test_a_chime_leaves_the_microphone_open_even_without_cancelling():
    device = SimulatedDevice(echo=Echo(delay=0.05))
    room, word = Room(device), player_speech("tiger")
    room.chime(chimes.GOT)
    device.add(word)
    assert not room.full_duplex
    assert damage(read_until(room, 2), word) < 0.2


@pytest.mark.parametrize(("volume", "height", "peak"), [(0.5, 0.4, 0.2), (2, 0.4, 0.8), (2, 0.9, 1.0)])
def test_volume_scales_the_sound_and_never_clips_it(volume, height, peak):
    device = SimulatedDevice(noise=0, tape=True)
    room = Room(device)
    room.volume = volume
    read_until(room, room.play(tone(0.2, height)))
    assert np.allclose(device.tape, tone(0.2, peak), atol=1e-3)


def test_the_meter_rises_with_speech_and_falls_after_it():
    device = SimulatedDevice()
    room = Room(device)
    read_until(room, device.add(tone(0.5)))
    assert 0.6 < room.level <= 1
    read_until(room, 2)
    assert room.level == 0


def test_a_microphone_of_zeros_is_named_until_it_gives_sound():
    device = SimulatedDevice(noise=0)
    room = Room(device)
    read_until(room, 1)
    assert room.warning is None
    read_until(room, 2.5)
    assert "'simulated' gives nothing but silence" in room.warning
    read_until(room, device.add(tone(0.1)) + 5)
    assert room.warning is None


def test_the_clock_carries_on_after_a_microphone_returns():
    device = SimulatedDevice()
    room = Room(device)
    read_until(room, 1)
    room.play(tone(5))
    device.unplug()
    with pytest.raises(DeviceFault, match="microphone"):
        room.read()
    assert not room.reconnect()
    device.plug_in()
    assert room.reconnect()
    room.read()
    assert room.now == pytest.approx(1.02)
    assert not room.playing


def test_with_no_speaker_playing_takes_its_time_and_players_are_heard():
    device = SimulatedDevice(audible=False)
    room = Room(device)
    device.add(tone(1))
    assert loudness(read_until(room, room.play(tone(1)))) == pytest.approx(loudness(tone(1)), rel=0.01)
    assert not room.audible
    assert not room.playing


def test_nothing_is_taped_unless_asked_for():
    device = SimulatedDevice()
    read_until(Room(device), 1)
    assert len(device.tape) == 0


@pytest.mark.parametrize("stop", [Room.hush, Room.stop_bed])
@pytest.mark.parametrize("start", [Room.chime, Room.start_bed])
def test_long_music_can_be_stopped_and_ends_without_a_click(start, stop):
    device = SimulatedDevice(noise=0, tape=True)
    room = Room(device)
    start(room, tone(5))
    read_until(room, 1)
    stop(room)
    read_until(room, 1.5)
    assert loudness(device.tape[:RATE]) > 0.1 and not device.tape[round(1.05 * RATE) :].any()
    assert np.abs(np.diff(device.tape)).max() <= np.abs(np.diff(tone(5))).max() + 1e-3


def test_a_host_that_is_behind_still_ends_its_music_on_time():
    device = SimulatedDevice(noise=0, tape=True)
    room, device.backlog = Room(device), 1.5
    room.start_bed(tone(2))
    read_until(room, 1)
    assert duration(np.trim_zeros(device.tape, "b")) == pytest.approx(0.5)


@pytest.mark.parametrize("name", ["STING", "MATCH", "THIRD_STRIKE", "WIN", "FANFARE", "WARNING", "COUNTDOWN", "bed"])
def test_the_hosts_sounds_never_reach_the_listener(name):
    room = Room(SimulatedDevice(echo=Echo(delay=0.2, distortion=0.7)))
    read_until(room, 0.5)
    room.start_bed(chimes.bed(6)) if name == "bed" else room.chime(getattr(chimes, name))
    assert loudest_block(read_until(room, 7)) < 0.002


def test_the_beds_pitches_are_taken_out_of_a_voice_until_it_has_died_away():
    device = SimulatedDevice(noise=0)
    room, times = Room(device), np.arange(6 * RATE) / RATE
    device.add(sum(0.1 * np.sin(2 * np.pi * pitch * times) for pitch in (500, 880)).astype(np.float32))
    room.start_bed(chimes.bed(30))

    def heights(until):
        return np.abs(np.fft.rfft(read_until(room, until)[-RATE:]))[[500, 880]] * 2 / RATE

    assert heights(2) == pytest.approx([0.1, 0], abs=0.02)
    room.stop_bed()
    assert heights(4.5) == pytest.approx([0.1, 0.1], abs=0.001)
