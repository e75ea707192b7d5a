"""Listening again, where the awaited sentences have not settled what was said."""

from collections.abc import Sequence
from dataclasses import replace

from voice.audio import RATE, Samples, duration
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import Heard
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.priming import answer_prompt
from voice.recognizers.whisper.wordings import Wording
from voice.understanding import Meaning, understand

_WINDOW_SECONDS = 5.0
_MARGIN_SECONDS = 3.0
_LONG_FOR_A_NUMBER_SECONDS = 2.2
_LEFT_OVER_SECONDS = 0.9  # of sound after the last word, including the pause that ends every utterance
_LAST_TRY_SECONDS = 1.1
_CLEAR_TRY_FIT = -2.0  # a log probability
_PLAIN_FIT_A_WORD = -0.12
_GARBLED_FIT_A_WORD = -0.3
_LONGEST_GARBLE_SECONDS = 4.5


def last_try(model: Model, passage: Passage, expectation: Expectation, samples: Samples, heard: Heard) -> Heard:
    """Whisper writes a stutter ("se- se- seven") as a number and stops. If sound is left over, it may hold the word."""
    if "number" not in heard.slots or duration(samples) < _LONG_FOR_A_NUMBER_SECONDS:
        return heard
    words_end = len(passage.text.rstrip(" .?!"))
    if words_end == len(passage.text) or duration(samples) - passage.time(words_end) < _LEFT_OVER_SECONDS:
        return heard
    tail = _listen(model, samples[-round(_LAST_TRY_SECONDS * RATE) :], expectation)
    for reading in Wording.of(tail.text, expectation).readings:
        if reading.heard.sure and reading.heard.intent == heard.intent and tail.score(tail.text) > _CLEAR_TRY_FIT:
            return (
                heard if reading.heard == heard else replace(heard, slots=reading.heard.slots, sure=False, likely=True)
            )
    return heard


def free_wording(
    stages: Sequence[Model], passages: Sequence[Passage], expectation: Expectation, heard: list[Heard]
) -> tuple[str, list[Heard]]:
    """A move in the speaker's own words has no rival sentences to be scored against, so both models must hear it."""
    quick, text = passages[0], passages[-1].text
    if expectation.classifier is None or len(stages) == 1:
        return text, heard
    first = understand(quick.text, expectation, heard)
    if len(passages) == 1:
        if not _needs_a_second_opinion(quick, first, expectation):
            return text, heard
        text = _listen(stages[-1], quick.samples, expectation).text
        # The careful model may well hear a template, which nothing has yet weighed.
        heard = [replace(one, odds=0) for one in expectation.grammar.interpret(text, expectation)]
    moves, first_moves = _moves(understand(text, expectation, heard), expectation), _moves(first, expectation)
    if moves and _gist(moves) != _gist(first_moves):
        return text, [replace(move, sure=False, likely=True) for move in moves]
    return text, heard


def _needs_a_second_opinion(passage: Passage, meaning: Meaning, expectation: Expectation) -> bool:
    fit = passage.score(passage.text) / max(len(passage.text.split()), 1)
    if _moves(meaning, expectation):
        return fit < _PLAIN_FIT_A_WORD
    understood = meaning.chatter or any(one.sure and one.intent != WAKE for one in meaning.heard)
    worth_the_time = bool(expectation.intents) and duration(passage.samples) < _LONGEST_GARBLE_SECONDS
    return (meaning.addressed or worth_the_time) and not understood and fit < _GARBLED_FIT_A_WORD


def _moves(meaning: Meaning, expectation: Expectation) -> list[Heard]:
    """What would change the game with no further question."""
    assert expectation.classifier
    manners = expectation.classifier.manners
    safe = {WAKE, *manners.harmless, *manners.confirmed, *manners.whole_text}
    return [one for one in meaning.heard if (one.sure or one.likely) and one.intent not in safe]


def _gist(moves: Sequence[Heard]) -> list[tuple[str, str]]:
    return [(move.intent, str(sorted(move.slots.items())).casefold()) for move in moves]


def _listen(model: Model, samples: Samples, expectation: Expectation) -> Passage:
    window = Window(model, samples, max(_WINDOW_SECONDS, duration(samples) + _MARGIN_SECONDS))
    return Passage(window, answer_prompt(expectation)).unless_parroted()
