"""The commands that work with or without a game: how the host sounds, pausing, help, phones and quitting."""

from host.context import Context, Quit
from host.conversation.command_stack import Command
from host.conversation.retries import confirm, pause
from host.errors import BadInput, Failure
from voice.heard import Heard

_PACES = (0.6, 1.6)
_VOLUMES = (0.2, 2.0)


class HostCommands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._conversation = context.conversation
        self._announcer = context.announcer
        self._lines = context.lines

    def by_intent(self) -> dict[str, Command]:
        return {
            "repeat": self._repeat,
            "help": self._help,
            "pause": self._pause,
            "wait": self._wait,
            "carry_on": self._carry_on,
            "quit": self._quit,
            "slower": lambda heard: self._tune(pace=1 / 1.15),
            "faster": lambda heard: self._tune(pace=1.15),
            "louder": lambda heard: self._tune(volume=1.4),
            "quieter": lambda heard: self._tune(volume=1 / 1.4),
            "quiet_host": lambda heard: self._set_manner(quiet=True),
            "lively_host": lambda heard: self._set_manner(quiet=False),
            "use_phones": self._use_phones,
            "new_phone": self._new_phone,
            "pronounce": self._pronounce,
        }

    def _repeat(self, heard: Heard) -> None:
        question = self._context.command_stack.interrupted
        lines = self._announcer.last_lines
        for line in lines if question.line in lines or not question.line else [question.line]:
            self._announcer.tell(line)

    def _help(self, heard: Heard) -> None:
        self._announcer.tell(self._context.command_stack.interrupted.hint)
        self._announcer.say("table.commands" if self._context.board.scene.status == "playing" else "lobby.commands")

    def _pause(self, heard: Heard) -> None:
        self._announcer.say("table.paused")
        pause(self._conversation)

    def _wait(self, heard: Heard) -> None:
        question = self._context.command_stack.interrupted
        if not question.awaited:  # no answer will come to end the wait
            self._pause(heard)
        elif not question.can_wait:
            self._announcer.tell(self._lines("table.cannot_wait"))
        else:
            self._conversation.asked_to_wait = True
            self._announcer.say("table.waiting")

    def _carry_on(self, heard: Heard) -> None:
        self._conversation.asked_to_wait = False
        self._announcer.say("table.carrying_on")

    def _quit(self, heard: Heard) -> None:
        playing = self._context.board.scene.status == "playing"
        if confirm(self._conversation, self._lines("table.quit" if playing else "lobby.quit")):
            raise Quit

    def _tune(self, pace: float = 1.0, volume: float = 1.0) -> None:
        settings = self._context.settings
        before = settings.pace, settings.volume
        settings.pace = round(min(max(settings.pace * pace, _PACES[0]), _PACES[1]), 2)
        settings.volume = round(min(max(settings.volume * volume, _VOLUMES[0]), _VOLUMES[1]), 2)
        settings.save()
        self._context.channel.tune(settings.pace, settings.volume)
        self._announcer.say("table.tuned" if (settings.pace, settings.volume) != before else "table.tuned_out")

    def _set_manner(self, *, quiet: bool) -> None:
        self._context.settings.quiet_host = quiet
        self._context.settings.save()
        self._announcer.say("table.quiet_host" if quiet else "table.lively_host")

    def _use_phones(self, heard: Heard) -> None:
        try:
            self._context.sharing.open_phones()
        except (BadInput, Failure) as failure:
            self._announcer.tell(str(failure))
        else:
            self._announcer.say("lobby.phones")

    def _new_phone(self, heard: Heard) -> None:
        player = str(heard.slots["player"])
        if player not in self._context.sharing.seated:
            self._announcer.say("table.seat_is_free", player=player)
        elif confirm(self._conversation, self._lines("table.new_phone", player=player)):
            self._context.sharing.release(player)
            self._announcer.say("table.seat_is_free", player=player)

    def _pronounce(self, heard: Heard) -> None:
        player = str(heard.slots["player"])
        try:
            self._context.roster.respell(player, str(heard.slots["text"]))
        except BadInput as refusal:
            self._announcer.tell(str(refusal))
        else:
            self._announcer.say("table.pronounced", player=player)
