"""Changing to a real hat or from it, and waiting while the table fills it."""

from engine import memory
from engine.memory import WORDS_EACH, Memory
from host.conversation.question import Question
from host.conversation.retries import wait_for_answer
from host.games.base import Dialogue
from host.phrases.expectations import expecting


def has_changed(dialogue: Dialogue[Memory]) -> bool:
    """Whether the house rules want another hat than the game has."""
    return _slips_each(dialogue) != dialogue.game.slips_each


def get_ready(dialogue: Dialogue[Memory]) -> None:
    """Only between turns. The move comes last, so a resumed game waits again if the table was still writing."""
    if dialogue.options.get("paper") and dialogue.game.is_solo:
        dialogue.announcer.tell(dialogue.lines.once("memory.no_reader_for_hat"))
    if _slips_each(dialogue) and not dialogue.game.has_real_hat:
        _wait_for_slips(dialogue)
    if has_changed(dialogue):
        dialogue.make(memory.SetHat(_slips_each(dialogue)))


def _slips_each(dialogue: Dialogue[Memory]) -> int:
    is_wanted = dialogue.options.get("paper") and not dialogue.game.is_solo
    return int(dialogue.options.get("slips_each") or WORDS_EACH) if is_wanted else 0


def _wait_for_slips(dialogue: Dialogue[Memory]) -> None:
    lines = dialogue.lines
    again = lines("memory.fill_hat_again")
    question = Question(
        "ready",
        expecting("ready", moment="ready"),
        lines("memory.fill_hat_hint"),
        again,
        choices=("We're ready",),
        bare_commands=("slips_each",),
        captioned=False,  # somebody may be thinking aloud
        patient=True,
        until=lambda: not _slips_each(dialogue),
    )
    dialogue.announcer.tell(lines.once("memory.fill_hat", count=_slips_each(dialogue)) or again)
    while not (question.until() or wait_for_answer(dialogue.conversation, question)):
        pass
