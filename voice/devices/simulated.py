"""A room with no hardware, which runs as fast as it is read."""

from dataclasses import dataclass

import numpy as np

from voice.audio import BLOCK, RATE, Samples, silence
from voice.devices.mixer import Mixer, Track
from voice.devices.sound_card import Capture, DeviceFault


@dataclass(frozen=True)
class Echo:
    """How the speaker reaches the microphone."""

    gain: float = 1.0
    delay: float = 0.1
    reverberation: float = 0.3
    """Seconds to die away by 60 dB. The reflections together are half as strong as the direct sound."""
    distortion: float = 0.0
    """How hard a small speaker is overdriven: 0 is clean, 1 flattens the peaks, 10 is a buzz."""

    def response(self) -> Samples:
        """From the direct sound on."""
        times = np.arange(1, round(self.reverberation * RATE)) / RATE
        reflections = np.random.default_rng(0).standard_normal(len(times)) * 1000 ** (-times / self.reverberation)
        response = np.concatenate([[1.0], reflections / (np.linalg.norm(reflections) * np.sqrt(2) or 1)])
        return np.asarray(response * self.gain / np.linalg.norm(response), dtype=np.float32)


class SimulatedDevice:
    """`noise` is the microphone's own hiss, as a root mean square. `echo` may be changed at any time."""

    input_name: str | None = "simulated"
    backlog = 0.0
    latency = 0.0

    def __init__(
        self,
        *,
        noise: float = 0.0003,
        echo: Echo | None = None,
        tape: bool = False,
        audible: bool = True,
        seed: int = 0,
    ) -> None:
        self.mixer = Mixer()
        self.audible = audible
        self.echo = echo
        self._noise = np.float32(noise)
        self._random = np.random.default_rng(seed)
        self._players = Track()
        self._echoes = Track()
        self._spectra: dict[Echo, tuple[int, np.ndarray]] = {}
        self._tape: list[Samples] | None = [] if tape else None
        self._plugged_in = True

    @property
    def now(self) -> float:
        return self._players.position / RATE

    @property
    def tape(self) -> Samples:
        """The players and the host as someone at the table heard them. Empty unless a tape was asked for."""
        return np.concatenate(self._tape or [silence(0)]).clip(-1, 1)

    def add(self, samples: Samples, at: float | None = None) -> float:
        """A player makes this sound, now or at a time on the audio clock. Returns when it ends."""
        start = self._players.position if at is None else round(at * RATE)
        self._players.add(samples, start)
        return (start + len(samples)) / RATE

    def unplug(self) -> None:
        self._plugged_in = False

    def plug_in(self) -> None:
        self._plugged_in = True

    def read(self) -> Capture:
        if not self._plugged_in:
            raise DeviceFault("The microphone has stopped. Check its cable, or plug it in again.")
        speech, chimes = self.mixer.take(BLOCK)
        if not self.audible:
            speech = chimes = np.zeros(BLOCK, dtype=np.float32)
        own = speech + chimes
        if self.echo and own.any():
            self._reflect(own, self.echo)
        heard = self._players.take(BLOCK) + self._noise * self._random.standard_normal(BLOCK, dtype=np.float32)
        if self._tape is not None:
            self._tape.append(heard + own)
        return Capture((heard + self._echoes.take(BLOCK)).clip(-1, 1), speech, chimes)

    def reconnect(self) -> bool:
        return self._plugged_in

    def close(self) -> None:
        self.mixer.hush()

    def _reflect(self, own: Samples, echo: Echo) -> None:
        if echo not in self._spectra:
            response = echo.response()
            size = 1 << (len(response) + BLOCK).bit_length()
            self._spectra[echo] = size, np.fft.rfft(response, size)
        size, spectrum = self._spectra[echo]
        if echo.distortion:
            drive = 4 * echo.distortion
            own = np.tanh(own * drive) / np.float32(np.tanh(0.1 * drive) / 0.1)
        reflected = np.fft.irfft(np.fft.rfft(own, size) * spectrum, size).astype(np.float32)
        self._echoes.add(reflected, self._echoes.position + round(echo.delay * RATE))
