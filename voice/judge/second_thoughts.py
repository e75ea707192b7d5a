"""Listening again, where the awaited sentences have not settled what was said."""

from collections.abc import Sequence
from dataclasses import replace

from voice.audio import RATE, Samples, duration
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.heard import Heard
from voice.judge.ears import Ear, Take, Trial, take_of
from voice.judge.odds import Odds
from voice.judge.wordings import Wording
from voice.understanding import Meaning, understand

_LONG_FOR_A_NUMBER_SECONDS = 2.0
_LEFT_OVER_SECONDS = 0.8  # of sound after the last word, including the pause that ends every utterance
_LAST_TRY_SECONDS = 1.0
_LONGEST_GARBLE_SECONDS = 4.5


def last_try(ear: Ear, take: Take, expectation: Expectation, samples: Samples, heard: Heard, odds: Odds) -> Heard:
    """Whisper writes a stutter ("se- se- seven") as a number and stops. If sound is left over, it may hold the word."""
    if "number" not in heard.slots or duration(samples) < _LONG_FOR_A_NUMBER_SECONDS:
        return heard
    text = take.text
    words_end = len(text.rstrip(" .?!"))
    if words_end == len(text) or duration(samples) - take.time(text, words_end) < _LEFT_OVER_SECONDS:
        return heard
    tail = take_of(ear, expectation, samples[-round(_LAST_TRY_SECONDS * RATE) :])
    clear = _fit_a_word(tail) > odds.bars["clear_last_try"]
    for other in (reading.heard for reading in Wording.of(tail.text, expectation).readings):
        if clear and other.sure and other.intent == heard.intent and other != heard:
            return replace(heard, slots=other.slots, sure=False, likely=True)
    return heard


def needs_a_second_opinion(take: Take, expectation: Expectation, seconds: float, odds: Odds) -> bool:
    """For an utterance that fits no awaited sentence: it may be a move in free wording, or a garbled one."""
    fit, awaited = _fit_a_word(take), bool(expectation.intents)
    if expectation.classifier is None:
        return awaited and fit < odds.bars["garbled_word"]
    meaning = _meaning(take, expectation)
    if _moves(meaning, expectation):
        return fit < odds.bars["plain_word"]
    understood = meaning.chatter or any(one.sure and one.intent != WAKE for one in meaning.heard)
    worth_the_time = meaning.addressed or (awaited and seconds < _LONGEST_GARBLE_SECONDS)
    return worth_the_time and not understood and fit < odds.bars["garbled_word"]


def free_wording(first: Take, text: str, expectation: Expectation, heard: list[Heard]) -> list[Heard]:
    """A move in the speaker's own words has no rival sentences to be scored against, so both models must hear it."""
    if expectation.classifier is None:
        return heard
    moves = _moves(understand(text, replace(expectation, items=None), heard), expectation)
    if moves and _gist(moves) != _gist(_moves(_meaning(first, expectation), expectation)):
        return [replace(move, sure=False, likely=True) for move in moves]
    return heard


def free_wording_alone(take: Take, expectation: Expectation, heard: list[Heard], odds: Odds) -> list[Heard]:
    """With no second model, such a move is checked with the table unless every word of it was plain."""
    moves = _moves(_meaning(take, expectation), expectation) if expectation.classifier else []
    if moves and _fit_a_word(take) < odds.bars["unchecked_word"]:
        return [replace(move, sure=False, likely=True) for move in moves]
    return heard


def _fit_a_word(take: Take) -> float:
    text = take.text
    return take.score([Trial(text)])[0] / max(len(text.split()), 1)


def _meaning(take: Take, expectation: Expectation) -> Meaning:
    text, blind = take.text, replace(expectation, items=None)
    return understand(text, blind, expectation.grammar.interpret(text, blind))


def _moves(meaning: Meaning, expectation: Expectation) -> list[Heard]:
    """What would change the game with no further question."""
    assert expectation.classifier
    manners = expectation.classifier.manners
    safe = {WAKE, *manners.harmless, *manners.confirmed, *manners.whole_text}
    return [one for one in meaning.heard if (one.sure or one.likely) and one.intent not in safe]


def _gist(moves: Sequence[Heard]) -> list[tuple[str, str]]:
    return [(move.intent, str(sorted(move.slots.items())).casefold()) for move in moves]
