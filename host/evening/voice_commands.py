"""Changing the host's voice when asked, and offering the natural one in place of espeak-ng."""

from collections.abc import Collection

from host.context import Context
from host.conversation.command_stack import Command
from host.conversation.retries import confirm
from models.piper import DOWNLOAD_MEGABYTES
from voice.synthesis import NATURAL


class VoiceCommands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._announcer = context.announcer
        self._settings = context.settings
        self._voices = context.channel.voices
        self._system_voice = "" if self._settings.voice.casefold() == NATURAL else self._settings.voice

    def by_intent(self) -> dict[str, Command]:
        return {"change_voice": lambda heard: self._change()}

    def offer(self, commands: Collection[str], *, may_ask: bool) -> None:
        """Once ever, and never to someone who has chosen a voice. Unless it `may_ask`, it only says how."""
        voices, settings = self._voices, self._settings
        if not (voices and voices.is_robotic and self._context.channel.audible):
            return
        if settings.voice or settings.voice_offered:
            return
        settings.voice_offered = True
        settings.save()
        if not may_ask:
            self._announcer.tell(self._context.lines("voices.mention"), aside=True)
            return
        key = "voices.offer_installed" if voices.is_installed() else "voices.offer"
        line = self._context.lines(key, megabytes=DOWNLOAD_MEGABYTES)
        others = [command for command in commands if command not in self.by_intent()]
        if confirm(self._context.conversation, line, commands=others, moment="offer"):
            self._change()
        else:
            self._announcer.say("voices.declined")

    def _change(self) -> None:
        voices, settings = self._voices, self._settings
        if not voices or voices.is_fetching:
            self._announcer.say("voices.still_fetching" if voices else "voices.only_one")
            return
        self._context.channel.hush()
        if voices.is_natural:
            voices.use_system()
            settings.voice, key = self._system_voice, "changed_to_robotic" if voices.is_robotic else "changed"
        else:
            voices.use_natural()
            settings.voice, key = NATURAL, "fetching" if voices.is_fetching else "changed"
        settings.voice_offered = True
        settings.save()
        self._announcer.say(f"voices.{key}")
