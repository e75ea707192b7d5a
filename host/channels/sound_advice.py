"""The one thing to change about the sound, as the host says it."""

from host.lines import Lines
from voice.devices import advice
from voice.hearing.sound_check import Fault
from voice.room import Room

_CURES = {"faint": advice.raise_the_input, "clipped": advice.lower_the_input, "echo_late": advice.use_own_speaker}


def advice_on(fault: Fault, room: Room) -> str:
    return Lines()(f"sound.{fault}", cause=room.warning, cure=_CURES[fault]() if fault in _CURES else "")
