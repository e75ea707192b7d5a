"""Hearing people say their names, or anything else that is said while names are awaited.

The careful model transcribes. Each doubtful name is then scored against the likely names that sound like it, and
stays as it was written unless one of them wins: a player may be called anything.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voice.audio import Samples, duration
from voice.expectation import Expectation
from voice.grammar import WAKE
from voice.grammar.tokens import written_words
from voice.heard import Heard
from voice.judge.answers import hear_answer
from voice.judge.ears import Trial
from voice.judge.odds import Odds
from voice.phonetics.likeness import distance
from voice.recognizers.whisper.ear import WhisperEar
from voice.recognizers.whisper.model import Window
from voice.recognizers.whisper.name_places import ELDERS, TITLES, Kind, Word, read, sentence
from voice.recognizers.whisper.name_rivals import OPTIONS, Names, rivals
from voice.recognizers.whisper.name_trials import best_words
from voice.recognizers.whisper.passage import UNLIKELY, Passage

# Without lists of first names before it, Whisper takes every second one for a surname.
_INTRODUCTIONS = (
    "First names, please. Hi, I'm Rosa. It's Kwabena, Jim, Shreya, Grandpa, Lorenzo and Walt. "
    "Mum, Kate, Hiro, Aunt Winnie, Joe, Amir and Bea."
)
_WINDOW_SECONDS = 8.0
_MARGIN_SECONDS = 3.0
_SET_ANSWER_SECONDS = 2.2  # the longest sound that may be a plain "yes"
_SECONDS_AROUND_WORDS = 1.3  # the quiet at either end, and the room's echo
_SECONDS_A_WORD = 0.35
_NOT_AND_A_NAME = 0.2  # a distance in sound

# Given only noise, Whisper makes up introductions like the prompt's. These are its chances that nobody spoke.
_NO_SPEECH = 0.5
_PERHAPS_NO_SPEECH = 0.15
_MADE_UP_FIT = -2.5  # the log probability of the whole transcript

# Log odds.
_ANSWER_OVER_A_NAME = 4.0  # "no" against "Noah", before the sound is heard
_CLEAR_NAMES = 6.0  # for names that fit well: they count even if no louder than the talk behind them
_OTHER_WORDS = 2.0
_CLEAR_FIT_A_WORD = -0.6

# Log probabilities of a comma that was not written, above which two names are two people.
_COMMA_BEFORE_A_LISTED_NAME = -3.5
_COMMA_IN_A_LIKELY_PAIR = -2.0  # before what may be a surname, or in "Grandpa Joe"


def hear_names(
    ears: Sequence[WhisperEar], expectation: Expectation, samples: Samples, odds: Odds
) -> tuple[str, list[Heard]]:
    grammar, brief = expectation.grammar, duration(samples) <= _SET_ANSWER_SECONDS
    # Free text fits any sound, and would drown the set answers in the weighing.
    free = [intent for intent in expectation.intents if grammar.takes([intent], "text")]
    closed = replace(expectation, intents=tuple(intent for intent in expectation.intents if intent not in free))
    quick = ears[0].passage(closed, samples)
    if brief and _is_plain(plain := hear_answer(ears[:1], quick, closed, samples, odds), expectation, samples, odds):
        return plain
    seconds = max(_WINDOW_SECONDS, duration(samples) + _MARGIN_SECONDS)
    windows = [Window(ear.model, samples, seconds) for ear in ears]
    passage = Passage(windows[-1], f"{grammar.conventions.wake_phrase.capitalize()}. {_INTRODUCTIONS}")
    names = Names(expectation)
    words = [] if _is_made_up(passage) else _corrected(windows, passage, names, grammar.conventions.wake_phrase)
    words = _with_not(words, expectation)
    named = [word for word in words if word.kind is Kind.NAME]
    readings = grammar.read(sentence(words), expectation)
    unnamed_answer = not named and any(reading.heard.intent not in free for reading in readings)
    if (brief and len(named) < 2) or unnamed_answer:
        text, heard = hear_answer(ears, quick, closed, samples, odds)
        if heard and not _is_cut_short(text, words):
            beats_the_name = not named or passage.score([Trial(text)])[0] + _ANSWER_OVER_A_NAME > _fit(passage)
            asked_again = not named and len(written_words(text)) == 1  # a doubtful "yes", as at any other question
            if asked_again or (beats_the_name and _is_all_answer(text, heard, expectation)):
                return text, heard
        if unnamed_answer and not any(one.sure for one in heard):  # The sound did not bear out the transcript.
            return sentence(words), [replace(reading.heard, sure=False, odds=0) for reading in readings]
    clear = any(names.is_listed(w.text) for w in named) and _fit(passage) > _CLEAR_FIT_A_WORD * len(words)
    return sentence(words), [replace(each.heard, odds=_CLEAR_NAMES if clear else _OTHER_WORDS) for each in readings]


def _fit(passage: Passage) -> float:
    return passage.fit(0, len(passage.text))


def _is_plain(answer: tuple[str, list[Heard]], expectation: Expectation, samples: Samples, odds: Odds) -> bool:
    """A set answer that fills the sound and leaves no doubt."""
    text, heard = answer
    fills = duration(samples) <= _SECONDS_AROUND_WORDS + _SECONDS_A_WORD * len(written_words(text))
    plain = fills and all(one.odds >= odds.bars["plain_short"] for one in heard)
    return plain and _is_all_answer(text, heard, expectation)


def _is_cut_short(answer: str, words: Sequence[Word]) -> bool:
    """Primed for set answers, Whisper may stop at the "No" of "No, you missed Hugo"."""
    said, whole = ([word.word for word in written_words(text)] for text in (answer, sentence(words)))
    return len(whole) > len(said) and (whole[: len(said)] == said or len(whole) > len(said) + 1)


def _is_all_answer(text: str, heard: Sequence[Heard], expectation: Expectation) -> bool:
    """True of "No", and false of "No, it's Allie"."""
    readings = expectation.grammar.read(text, expectation)
    same = [one.intent for one in heard] == [reading.heard.intent for reading in readings]
    if not (heard and same and all(one.sure and one.intent != WAKE for one in heard)):
        return False
    rest = text[readings[-1].end :].split()
    return not any(piece.kind == "text" for r in readings for piece in r.pieces) and not any(map(str.istitle, rest))


def _is_made_up(passage: Passage) -> bool:
    poor = _fit(passage) < _MADE_UP_FIT
    return passage.no_speech() > (_PERHAPS_NO_SPEECH if poor else _NO_SPEECH)


def _corrected(windows: Sequence[Window], passage: Passage, names: Names, wake_phrase: str) -> list[Word]:
    words = _with_commas(_with_and(read(passage.text, names.is_listed, wake_phrase)), passage, names)
    return best_words(windows, words, rivals(words, passage, windows[-1].model, names))


def _with_and(words: list[Word]) -> list[Word]:
    """Among so many names, the last joint of a list may be written as one more: "Robert, Ann Susan"."""
    joint = [word.kind for word in words[-3:]] == [Kind.NAME] * 3 and words[-2].written in ("Ann", "Anne")
    if not joint or any(word.key == "and" for word in words):
        return words
    return [*words[:-2], replace(words[-2], text="and", kind=Kind.OTHER), words[-1]]


def _with_not(words: list[Word], expectation: Expectation) -> list[Word]:
    """The end of a correction may be written as one more name: "No, it's Molly, Natalee" for "not Ellie"."""
    corrects = [word.kind for word in words[-2:]] == [Kind.NAME] * 2 and words[0].key == "no"
    for name in expectation.names if corrects else ():
        if distance(words[-1].text, f"not {name}") <= _NOT_AND_A_NAME:
            return [
                *words[:-1],
                replace(words[-1], text="not", tail="", kind=Kind.OTHER),
                replace(words[-1], text=name),
            ]
    return words


def _with_commas(words: list[Word], passage: Passage, names: Names) -> list[Word]:
    """Whisper leaves them out of a list that is said in one breath."""
    parted = list(words)
    for at, (word, following) in enumerate(pairwise(words)):
        if not word.tail and Kind.NAME in (word.kind, following.kind) and Kind.OTHER not in (word.kind, following.kind):
            pair = word.key in ELDERS or not names.is_listed(following.text)
            least = _COMMA_IN_A_LIKELY_PAIR if pair else _COMMA_BEFORE_A_LISTED_NAME
            if dict(passage.options(following.start, OPTIONS)).get(",", UNLIKELY) > least:
                parted[at] = replace(word, tail=",")
        elif word.text in TITLES and word.tail == "," and following.kind is Kind.NAME:  # "and cousin, Tom"
            parted[at] = replace(word, tail="")
    if parted and not parted[-1].tail:  # or the mere beginning of a name would fit as well as all of it
        parted[-1] = replace(parted[-1], tail=".")
    return parted
