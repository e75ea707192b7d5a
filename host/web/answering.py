"""A phone's answers and commands, on their way to the dialogue."""

import re
import time

from host.channels.inbox import Message
from host.errors import BadInput
from host.players.clean_text import plain
from host.web import limits
from host.web.hub import Hub, Json, Viewer

DOUBLE_TAP_SECONDS = 1.0
_COMMAND = re.compile(r"game\s*master\b", re.IGNORECASE)


class Answering:
    def __init__(self, hub: Hub, viewer: Viewer) -> None:
        self._hub, self._viewer = hub, viewer
        self._last_answer: tuple[Message | None, float] = None, 0.0

    def take(self, request: Json) -> Json | None:
        match request:
            case {"text": str(text), "prompt": int(prompt)}:
                self._answer(plain(text), prompt)
                return None
        raise limits.Unwelcome

    def _answer(self, text: str, prompt_id: int) -> None:
        player, prompt = self._hub.seated_player(self._viewer), self._hub.board.scene.prompt
        message = Message(text, player, prompt_id)
        last, sent_at = self._last_answer
        if not text or (message == last and time.monotonic() - sent_at < DOUBLE_TAP_SECONDS):
            return
        if len(text) > limits.LONGEST_ANSWER:
            raise BadInput("That is too long. Send a shorter answer.")
        if prompt is None or prompt.id != prompt_id:
            raise BadInput("The game had moved on, so that was not sent.")
        if prompt.player not in (None, player) and not _COMMAND.match(text):
            raise BadInput(f"That question is for {prompt.player}.")
        if not (self._hub.answers.of(player).spend() and self._hub.inbox.put(message)):
            raise BadInput("The host is busy. Try again in a moment.")
        self._last_answer = message, time.monotonic()
