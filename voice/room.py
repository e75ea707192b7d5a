"""The table as the host hears it and speaks to it. One thread calls everything here."""

import math

import numpy as np

from voice.audio import BLOCK, RATE, Samples, duration, loudness
from voice.devices.advice import silent_microphone
from voice.devices.sound_card import Device, DeviceFault
from voice.echo.guard import EchoGuard

_SILENCE_NAMED_AFTER = 2.0
_METER_RANGE_DB = 60
_METER_FALL = 0.03
_LONGEST_CHIME_SECONDS = 3.0
_FADE_IN = np.sin(np.linspace(0, np.pi / 2, BLOCK, dtype=np.float32)) ** 2


class Room:
    FULL_SCALE = 0.95
    """A sample above this was clipped. Resampling leaves a flat top a little uneven."""

    def __init__(self, device: Device) -> None:
        self.volume = 1.0
        self.level = 0.0
        """How loud the table is, from 0 to 1, for a meter."""
        self.loudest = 0.0
        """The microphone's highest sample so far, echo and all, where 1 is full scale."""
        self.overloaded_seconds = 0.0
        """How long the microphone has clipped while the host spoke."""
        self._device = device
        self._guard = EchoGuard(device.latency)
        self._blocks_read = 0
        self._speech_ends = 0.0

    @property
    def now(self) -> float:
        """The audio clock: seconds read so far."""
        return self._blocks_read * BLOCK / RATE

    @property
    def backlog(self) -> float:
        """Seconds captured but unread."""
        return self._device.backlog

    @property
    def live(self) -> bool:
        """Whether sound keeps to the wall clock. A simulated device has no latency, and runs as fast as it is read."""
        return self._device.latency > 0

    @property
    def audible(self) -> bool:
        """False with no speaker. Playing then takes its usual time, in silence."""
        return self._device.audible

    @property
    def playing(self) -> bool:
        """Whether speech is still sounding, as of `now`. Chimes do not count."""
        return self.now < self._speech_ends - 0.5 / RATE or self._device.mixer.queued > 0

    @property
    def full_duplex(self) -> bool:
        """Whether players can be heard over the host. If not, `read` gives the room's silence while it speaks."""
        return self._guard.full_duplex or not self.audible

    @property
    def warning(self) -> str | None:
        """That the microphone has given only zeros. One that suppresses noise does so too, until somebody speaks."""
        is_silent = self.loudest == 0 and self.now >= _SILENCE_NAMED_AFTER
        return silent_microphone(self._device.input_name) if is_silent else None

    @property
    def hears_itself(self) -> bool:
        """Whether the host's voice has been found in the microphone."""
        return self._guard.delay > 0 or self.echoes_late

    @property
    def echoes_late(self) -> bool:
        return self._guard.late_delay > 0

    @property
    def mistaken_seconds(self) -> float:
        """How much of the sound before the latest `read` has just proved to be the host's own. Nearly always 0."""
        return self._guard.mistaken_seconds

    def read(self) -> Samples:
        """The next 20 ms, without the host's own speech. Raises DeviceFault until `reconnect` succeeds."""
        try:
            capture = self._device.read()
        except DeviceFault:
            self.hush()
            raise
        self._blocks_read += 1
        peak = float(np.abs(capture.heard).max())
        self.loudest = max(self.loudest, peak)
        self.overloaded_seconds += BLOCK / RATE * (peak > self.FULL_SCALE and self.playing)
        heard = self._guard.clean(capture)
        decibels = 20 * math.log10(loudness(heard) + 1e-9)
        self.level = min(1.0, max(0.0, 1 + decibels / _METER_RANGE_DB, self.level - _METER_FALL))
        return heard

    def play(self, samples: Samples) -> float:
        """Speak after whatever is playing. Returns when, on the audio clock, it will have ended in the room."""
        self._device.mixer.say(self._at_volume(samples))
        lag = max(self._device.latency, self._guard.delay, self._guard.late_delay)
        self._speech_ends = self.now + self.backlog + self._device.mixer.queued / RATE + lag
        return self._speech_ends

    def chime(self, samples: Samples) -> None:
        """Sound at once, over any speech. The microphone stays open. A long one is stopped like a bed."""
        if duration(samples) > _LONGEST_CHIME_SECONDS:
            self._lay(samples)
        else:
            self._device.mixer.chime(self._at_volume(samples))

    def start_bed(self, samples: Samples) -> None:
        """Music of a few pitches, under all else. The microphone stays open, with those pitches taken out."""
        self._lay(samples)
        self._guard.expect_music(samples)

    def stop_bed(self) -> None:
        self._device.mixer.stop_bed()
        self._guard.music_stopped()

    def hush(self) -> None:
        """Stop speaking, drop the speech that is queued, and stop the bed."""
        self._device.mixer.hush()
        self.stop_bed()
        self._speech_ends = 0.0

    def reconnect(self) -> bool:
        """Call again and again after a fault: it returns within a moment, True once `read` works."""
        if not self._device.reconnect():
            return False
        self.hush()
        self._guard = EchoGuard(self._device.latency)  # it may well be another microphone, in another place
        return True

    def close(self) -> None:
        self._device.close()

    def _lay(self, samples: Samples) -> None:
        """A host that is behind the audio clock skips the start, and so ends on time."""
        rest = self._at_volume(samples)[round(self.backlog * RATE) :]
        rest[: len(_FADE_IN)] *= _FADE_IN[: len(rest)]
        self._device.mixer.lay_bed(rest)

    def _at_volume(self, samples: Samples) -> Samples:
        peak = float(np.abs(samples).max(initial=1e-9))
        return np.asarray(samples * min(max(self.volume, 0.0), 1 / peak), dtype=np.float32)
