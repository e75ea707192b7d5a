"""A table of synthetic players in a simulated room. The host gets nothing from them but sound."""

import argparse
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from host.channels.inbox import Inbox
from host.channels.spoken import SpokenChannel
from host.conversation.conversation import Conversation
from host.display.board import Board
from host.display.outputs import Output
from host.players.roster import Roster
from host.saving.settings import Settings
from host.subcommands.play import assemble
from voice.audio import Samples
from voice.devices.simulated import SimulatedDevice
from voice.recognizers.protocol import Recognizer
from voice.recognizers.supply import Supply
from voice.room import Room
from voice.synthesis.players import player_speech
from voice.synthesis.speaker import Speaker
from voice.synthesis.voices import Voices

_THINKING_SECONDS = 0.5


class Simulation:
    def __init__(
        self,
        device: SimulatedDevice,
        speaker: Speaker | Voices,
        recognizer: Recognizer | Supply,
        output: Output,
        folder: Path,
        flags: argparse.Namespace,
        *,
        resuming: bool = False,
        voices: Callable[[str, int], Samples] = player_speech,
    ) -> None:
        self.device = device
        self._voices = voices
        self.quiet_at = 0.0
        """When the players will have finished speaking."""
        if isinstance(recognizer, Supply):
            self.channel = SpokenChannel(Room(device), speaker, recognizer.first, Inbox(), supply=recognizer)
        else:
            self.channel = SpokenChannel(Room(device), speaker, lambda: recognizer, Inbox())
        conversation = Conversation(self.channel, Board(), Roster(), output)
        self.context = assemble(conversation, Settings.load(folder), folder, flags, resuming=resuming)

    @property
    def talking(self) -> bool:
        return self.device.now < self.quiet_at

    def speak(self, text: str, voice: int = 0, *, after: float = _THINKING_SECONDS) -> None:
        """A player says this, once the players before have finished."""
        self.quiet_at = self.device.add(self._voices(text, voice), max(self.device.now, self.quiet_at) + after)

    # The names that release 91afcf4 had for these.
    floor = property(attrgetter("channel"))
    party = property(attrgetter("context"))
