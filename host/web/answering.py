"""A phone's answers and commands, on their way to the dialogue."""

import re
import time
from collections.abc import Callable
from typing import Any

from host.channels.inbox import Fields, Message
from host.errors import BadInput
from host.players.clean_text import plain
from host.web import limits
from host.web.hub import Hub, Json, Viewer

DOUBLE_TAP_SECONDS = 1.0
_COMMAND = re.compile(r"game\s*master\b", re.IGNORECASE)


class Answering:
    def __init__(self, hub: Hub, viewer: Viewer, notify: Callable[[str], None]) -> None:
        """`notify` shows this phone a notice, from any thread."""
        self._hub, self._viewer, self._notify = hub, viewer, notify
        self._last_answer: tuple[Message | None, float] = None, 0.0

    def take(self, request: Json) -> Json | None:
        match {"fields": None, "before": None, **request}:
            case {"text": str(text), "prompt": int(prompt), "fields": fields, "before": int() | None as before}:
                player = self._hub.seated_player(self._viewer)
                self._answer(player, Message(plain(text), player, prompt, _tidy(fields), before, self._notify))
                return None
        raise limits.Unwelcome

    def _answer(self, player: str, message: Message) -> None:
        last, sent_at = self._last_answer
        again = last and (message, message.before) == (last, last.before)
        if not message.text or (again and time.monotonic() - sent_at < DOUBLE_TAP_SECONDS):
            return
        if any(len(str(each)) > limits.LONGEST_ANSWER for each in (message.text, *(message.fields or {}).values())):
            raise BadInput("That is too long. Send a shorter answer.")
        if message.fields is None:
            self._check_sentence(message)
        if not (self._hub.answers.of(player).spend() and self._hub.inbox.put(message)):
            raise BadInput("The host is busy. Try again in a moment.")
        self._last_answer = message, time.monotonic()

    def _check_sentence(self, message: Message) -> None:
        """Fields are checked by the dialogue, which alone knows what they may hold and what came between."""
        prompt = self._hub.board.scene.prompt
        if prompt is None or prompt.id != message.prompt:
            raise BadInput("The game had moved on, so that was not sent.")
        if prompt.player not in (None, message.player) and not _COMMAND.match(message.text):
            raise BadInput(f"That question is for {prompt.player}.")


def _tidy(fields: Any) -> Fields | None:
    if fields is None:
        return None
    if not isinstance(fields, dict) or any(type(value) not in (str, int) for value in fields.values()):
        raise limits.Unwelcome
    return {name: plain(value) if isinstance(value, str) else value for name, value in fields.items()}
