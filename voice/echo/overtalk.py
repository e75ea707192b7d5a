"""Sound that was passed on as a player's while the host spoke, and that may yet prove to be the host's."""

from voice.audio import BLOCK, RATE

# In blocks of 20 ms.
_LULL = 22  # a shorter gap does not end an utterance
_SLOWEST_FINDING = 50  # a sound that began longer ago was there before the echo moved
_LONGEST_HEAD_START = 5  # after a stall, an echo can be read before the record of what was played


class Overtalk:
    def __init__(self) -> None:
        self._age = 0
        self._quiet_for = _LULL
        self._since_onset = _LONGEST_HEAD_START + 1

    @property
    def doubtful_seconds(self) -> float:
        """How long ago it began, or 0 if an echo that has only now been found cannot account for it."""
        return self._age * BLOCK / RATE if self._age <= _SLOWEST_FINDING else 0.0

    @property
    def head_start_seconds(self) -> float:
        """How long ago a sound began, or 0 if it is too old to be the start of a line that begins now."""
        return self._since_onset * BLOCK / RATE if self._since_onset <= _LONGEST_HEAD_START else 0.0

    def note(self, *, is_sound: bool, over_host: bool) -> None:
        """Once a block. A sound after the host has stopped is an answer, and clears what led up to it."""
        if is_sound and not over_host:
            self._age = 0
        elif is_sound and (self._quiet_for >= _LULL or not self._age):
            self._age = 1
        elif self._age:
            self._age += 1
        self._since_onset = 1 if is_sound and self._quiet_for >= _LULL else self._since_onset + 1
        self._quiet_for = 0 if is_sound else self._quiet_for + 1

    def forget(self) -> None:
        self._age = 0
        self._quiet_for = _LULL
