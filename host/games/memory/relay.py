"""Passing what a person reads aloud to the phone of a rememberer who cannot hear it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from host.context import Context
from host.conversation.question import Cue, Question
from host.phrases.expectations import expecting

SECONDS_A_WORD = 2.0


def while_words_are_given(context: Context) -> Question:
    """Nothing is awaited, and few commands are heeded."""
    hint = context.lines("memory.reading_hint")
    return Question("distraction", expecting(), hint, only_commands=("pause", "foul", "undo"), awaited=False)


class Relay:
    """Each word is shown once, for as long as the host would take to read it, and to nobody else."""

    def __init__(self, context: Context, player: str) -> None:
        self.cue = Cue(self._is_due, self._move_on, once=False)
        """It belongs to every question that is open meanwhile."""
        self._context = context
        self._player = player
        self._waiting: deque[str] = deque()
        self._shown_until: float | None = None

    @property
    def is_wanted(self) -> bool:
        return self._player in self._context.sharing.captioned

    def add(self, words: Iterable[str]) -> None:
        if self.is_wanted:
            self._waiting.extend(words)

    def finish(self) -> None:
        """Returns when the last word has had its time."""
        if self._is_through():
            return
        waiting = replace(while_words_are_given(self._context), until=self._is_through, cues=(self.cue,))
        for _ in self._context.conversation.hear(waiting):
            pass

    def close(self) -> None:
        self._context.board.show_word(None)

    def _is_through(self) -> bool:
        return not self._waiting and self._shown_until is None

    def _is_due(self) -> bool:
        return bool(self._waiting) if self._shown_until is None else self._context.channel.now >= self._shown_until

    def _move_on(self) -> None:
        context, word = self._context, self._waiting.popleft() if self._waiting else None
        context.board.show_word(word, only_to=self._player)
        self._shown_until = context.channel.now + SECONDS_A_WORD / context.settings.pace if word else None
