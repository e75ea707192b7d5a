"""What Vosk heard in one utterance, as the judge asks for it.

Vosk cannot be handed a text to score. So a text scores the confidence that it has in the open transcript, or in the
guided one as far as the open one bears that out.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from voice.grammar.graph import WILDCARDS
from voice.grammar.tokens import POSSESSIVE
from voice.heard import Guesses
from voice.judge.ears import UNHEARD, Trial
from voice.phonetics.likeness import distance, plain_sound_key
from voice.phonetics.matching import counts_as
from voice.recognizers.vosk.script import Script
from voice.recognizers.vosk.words import Transcript, Word, confidence_of, joined

# Confidences.
_CLEAR = 0.9  # the decoder saw no other way to hear it
_SHARED_SOUND = 0.8  # the most that a word gains from its homophones
_DOUBTED = 0.5  # the most that a word keeps when the open transcript gives it little support
_OUTDONE = 0.1  # a listed word whose rival won narrowly
# Distances between sounds. Unrelated words are about 0.7 apart.
_CLOSE = 0.25
_NEAR = 0.4
_REMOTE = 0.55
_UNRELATED_LETTERS = 0.8  # the share that differ

_HOMOPHONE_GAIN = 1.5
_WEAKEST_SHARE = 2 / 3  # of the confidence in a run of words
_LONG_ANSWER_WORDS = 3  # so many in a row are not forced out of other talk


class VoskTake:
    def __init__(self, script: Script, open_words: Sequence[Word], guided_words: Sequence[Word]) -> None:
        self._script = script
        self._opened = opened = Transcript(script.restored([self._with_homophones(word) for word in open_words]))
        guided = script.restored(guided_words)
        checked = self._filled([kept for word in guided if (kept := self._supported(word, len(guided)))])
        if script.expectation.words:
            self._public = self._all = [opened, checked, *(self._filled([word]) for word in self._outdone(guided))]
        else:  # the grammar holds the secret items that the model cannot spell
            self._public = [opened, self._with_open_wildcards(checked, stand_ins=False)]
            self._all = [*self._public, self._with_open_wildcards(checked, stand_ins=True)]
        self._sounds = [list(accumulate((plain_sound_key(w.text) for w in t.words), initial="")) for t in self._all]

    @property
    def text(self) -> str:
        return self._opened.text

    def transcribe(self, beginnings: Sequence[str] = ("",)) -> list[str]:
        texts = dict.fromkeys(transcript.text for transcript in self._public)
        return [text for text in texts if text.casefold().startswith(tuple(each.casefold() for each in beginnings))]

    def score(self, trials: Sequence[Trial], floor: float = -math.inf) -> list[float]:
        return [max(self._fits(trial), default=UNHEARD) for trial in trials]

    def alternatives(self, text: str, offsets: Sequence[int]) -> list[Guesses]:
        """The open decoder keeps none."""
        return [{} for _ in offsets]

    def rarity(self, word: str) -> float:
        return 0.0

    def time(self, text: str, offset: int) -> float:
        transcript = next(transcript for transcript in self._all if transcript.text == text)
        return max([0.0, *(word.start for word in transcript.between(offset, offset + 1))])

    def no_speech(self) -> float:
        return float(not self._opened.words)

    def _fits(self, trial: Trial) -> Iterator[float]:
        joint = "" if trial.text.startswith(POSSESSIVE) else " "
        before, whole = (_sound(text) for text in (trial.after, trial.after + joint + trial.text))
        for transcript, sounds in zip(self._all, self._sounds, strict=True):
            if before in sounds and whole in (sounds[-1:] if trial.last else sounds):
                words = transcript.words[sounds.index(before) : sounds.index(whole)]
                weakest = min((word.confidence for word in words), default=1.0)
                yield (
                    math.log(max(_WEAKEST_SHARE * weakest + (1 - _WEAKEST_SHARE) * confidence_of(words), _OUTDONE))
                    if words
                    else 0.0
                )

    def _with_homophones(self, word: Word) -> Word:
        """Pear and pair share the confidence in one sound, and either will do."""
        shared = word.confidence < _SHARED_SOUND and self._script.vocabulary.has_homophone(word.text)
        return replace(word, confidence=min(_SHARED_SOUND, _HOMOPHONE_GAIN * word.confidence)) if shared else word

    def _supported(self, word: Word, guided_words: int) -> Word | None:
        """A guided word with the confidence that the open transcript leaves it, or None if it was forced."""
        others, in_recall = self._opened.during(word), bool(self._script.expectation.words)
        unrivalled = word.confidence >= _CLEAR
        doubted = replace(word, confidence=min(word.confidence, _DOUBTED))
        if not others:
            return doubted if unrivalled else None
        other = joined(others)
        if any(counts_as(said.text, word.text) for said in (other, *others)):
            return replace(word, confidence=max(word.confidence, other.confidence))
        if not word.text.isascii():  # only English sounds can be compared, so letters stand in
            letters = Levenshtein.normalized_distance(
                *(normalize("NFD", w.text.replace(" ", "")) for w in (word, other))
            )
            return word if unrivalled and letters <= _UNRELATED_LETTERS else doubted
        # The model cannot spell a word that it lacks, so there a clear transcript of something else is no objection.
        objects = min(each.confidence for each in others) >= _CLEAR and not word.stood_in
        gap = distance(word.text, other.text)
        if gap <= (_CLOSE if word.stood_in else _NEAR):
            return doubted if objects or (not in_recall and guided_words < _LONG_ANSWER_WORDS) else word
        # Vosk is sometimes clear and wrong. A doubt in recall costs little; anywhere else it interrupts the table.
        return doubted if gap <= _REMOTE and (not objects or (in_recall and unrivalled)) else None

    def _filled(self, words: Sequence[Word]) -> Transcript:
        """`words`, with the open transcript wherever they leave a gap."""
        return Transcript([*words, *(other for other in self._opened.words if not any(map(other.overlaps, words)))])

    def _outdone(self, guided: Sequence[Word]) -> Iterator[Word]:
        """A rival that won, where the open transcript does not bear it out, may have robbed a listed word."""
        for word in guided or self._opened.words:
            entry, others = self._script.rivalries.get(word.text), self._opened.during(word)
            if entry and others and confidence_of(others) < _CLEAR and distance(entry, joined(others).text) <= _NEAR:
                yield replace(word, text=entry, confidence=_OUTDONE)

    def _with_open_wildcards(self, checked: Transcript, *, stand_ins: bool) -> Transcript:
        """The guided words give the wording, but never a wildcard's text."""
        expectation = self._script.expectation
        forced = {
            word
            for reading in expectation.grammar.read(checked.text, expectation)
            for piece in reading.pieces
            if piece.kind in WILDCARDS
            for word in checked.between(piece.start, piece.end)
            if not (stand_ins and word.stood_in)
        }
        return self._filled([word for word in checked.words if word not in forced])


def _sound(text: str) -> str:
    """A word at a time, as a transcript's is."""
    return "".join(map(plain_sound_key, text.split()))
