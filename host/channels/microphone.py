"""The room's sound as one unbroken stream, through a pulled cable or a closed lid."""

import time
from collections.abc import Callable

import numpy as np

from host.channels.naps import LONGEST_MOMENT_SECONDS, NAP_SECONDS
from host.channels.protocol import MicrophoneLost, Slept
from voice.audio import BLOCK, RATE, Samples, duration, silence
from voice.devices.sound_card import DeviceFault
from voice.room import Room

_BLOCK_SECONDS = BLOCK / RATE
_WAKING_PATIENCE_SECONDS = 10.0
_STEADY_SECONDS = 0.5


class Microphone:
    def __init__(self, room: Room, wall_clock: Callable[[], float] = time.time) -> None:
        """The `wall_clock` must run on while the computer sleeps, which the monotonic one does only on Windows."""
        self.is_unplugged = False
        self.outage = 0.0
        """Seconds of the stream that did not come from the room."""
        self._room = room
        self._wall_clock = wall_clock
        self._lag = self._lag_now()
        self._skipped = 0.0
        """Seconds that were read and not handed on."""

    def read(self) -> Samples:
        """Raises MicrophoneLost once for each loss. Silence follows until it is back."""
        if self.is_unplugged:
            return self._sit_out_outage()
        try:
            block = self._room.read()
        except DeviceFault as fault:
            if not self._has_slept():
                raise self._lose(fault) from fault
        else:
            if not self._has_slept():
                return self._after_the_skipped(block)
            self._skipped += duration(block)
        self._wake_up()
        raise Slept

    def _has_slept(self) -> bool:
        """A slow laptop is late too, but its sound is all there, waiting to be read."""
        before, self._lag = self._lag, self._lag_now()
        return self._room.live and self._lag - before > NAP_SECONDS

    def _lag_now(self) -> float:
        return self._wall_clock() - self._room.now - self._room.backlog

    def _wake_up(self) -> None:
        """A device takes a moment to come back, and may first give what it held from before."""
        room, began, deadline = self._room, self._room.now, time.monotonic() + _WAKING_PATIENCE_SECONDS
        room.hush()
        steady_from = room.now + room.backlog
        try:
            while room.now < steady_from + _STEADY_SECONDS:
                try:
                    room.read()
                except DeviceFault as fault:
                    while not room.reconnect() and time.monotonic() < deadline:
                        time.sleep(_BLOCK_SECONDS)
                    if time.monotonic() >= deadline:
                        raise self._lose(fault) from fault
                    steady_from = room.now
        finally:
            self._skipped += room.now - began
            self._lag = self._lag_now()

    def _lose(self, fault: DeviceFault) -> MicrophoneLost:
        self.is_unplugged = True
        return MicrophoneLost(str(fault))

    def _sit_out_outage(self) -> Samples:
        """Silence, by the wall clock, so that the table can play on by keyboard."""
        began = time.monotonic()
        self.is_unplugged = not self._room.reconnect()
        time.sleep(max(0.0, began + _BLOCK_SECONDS - time.monotonic()))
        gap = silence(min(time.monotonic() - began, LONGEST_MOMENT_SECONDS))
        self.outage += duration(gap)
        self._lag = self._lag_now()
        return self._after_the_skipped(gap)

    def _after_the_skipped(self, sound: Samples) -> Samples:
        skipped, self._skipped = self._skipped, 0.0
        return np.concatenate([silence(skipped), sound]) if skipped else sound
