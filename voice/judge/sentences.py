"""The sentences that compete for an utterance, and what speaks for each. Nothing here knows a secret."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.grammar.tokens import POSSESSIVE, written_words
from voice.judge.ears import UNHEARD, Take, Trial
from voice.judge.odds import Features
from voice.judge.steering import steered
from voice.judge.wordings import Wording
from voice.phonetics.likeness import guessed, sounds_apart
from voice.phonetics.spelling import NUMBERS

# How far below the transcript a rival is still worth the work, as a log probability.
_REACH = 9.0
_REACH_A_WORD = 0.9
_REACH_AGAINST_AN_ANSWER = 9.0
_MOST_RIVALS = 7
_EXACT_BLUR = 0.06
_TELLING_WORDS = 4  # an answer with more fixed words is no likelier for them


@dataclass(frozen=True)
class Sentence:
    wording: Wording
    fits: tuple[float, ...]
    """Its score from each model."""
    unlike: float
    """Phonemes between it and the nearest transcript."""
    unusual: bool
    """It holds a number that is seldom meant."""

    @property
    def features(self) -> Features:
        wording, words = self.wording, written_words(self.wording.text)
        fitted = [span for reading in wording.readings for span in reading.fitted]
        stray = sum(not any(start <= word.start < end for start, end in fitted) for word in words)
        return {
            **fit_features(self.fits),
            "unlike": self.unlike,
            "answer": wording.complete,
            "fixed_words": wording.complete * min(wording.weight, _TELLING_WORDS),
            "further_words": wording.complete * max(wording.weight - _TELLING_WORDS, 0),
            "half_an_answer": bool(wording.readings) and not wording.complete,
            "names_a_player": wording.complete and bool(wording.pieces("player")),
            "stray_words": bool(wording.readings) * min(stray, _TELLING_WORDS),
            "blur": max((reading.blur for reading in wording.readings), default=0.0),
            "unusual_number": self.unusual,
            "made_up_item": bool(wording.item) and guessed(wording.item),
        }


def fit_features(fits: Sequence[float]) -> dict[str, float]:
    return dict(zip(("quick_fit", "careful_fit"), (max(fit, UNHEARD) for fit in fits), strict=False))


def sentences(takes: Sequence[Take], expectation: Expectation, earlier: Sequence[Sentence] = ()) -> list[Sentence]:
    """The last take's transcripts and rivals, and the `earlier` ones of the takes before it."""
    take, blind = takes[-1], replace(expectation, items=None)
    found = {_key(sentence.wording.text): sentence.wording for sentence in earlier}
    take.score([Trial(wording.text) for wording in found.values()])  # one pass, which spares the search many

    def add(texts: Iterable[str], floor: float) -> None:
        new = list({_key(text): text for text in texts if _key(text) not in found}.values())
        ranked = sorted(zip(take.score([Trial(text) for text in new], floor), new, strict=True), reverse=True)
        found.update({_key(text): Wording.of(text, blind) for fit, text in ranked[:_MOST_RIVALS] if fit > floor})

    transcript = take.text
    heard = found[_key(transcript)] = Wording.of(transcript, blind)
    exact = heard.complete and all(r.blur <= _EXACT_BLUR and r.alone for r in heard.readings)
    reach = _REACH_AGAINST_AN_ANSWER if exact else _REACH + _REACH_A_WORD * len(transcript.split())
    floor = take.score([Trial(transcript)])[0] - reach
    if not (exact and heard.open):  # or else the other names, and later the other items, are rivals enough
        add(take.transcribe(), floor)
        add(steered(take, blind, floor), floor)
    if not exact:
        add(expectation.grammar.repairs(transcript, blind), floor)
    if framed := [wording for wording in found.values() if wording.pieces("player", "stranger")]:
        frame = max(zip(take.score([Trial(each.text) for each in framed]), framed, strict=True), key=lambda p: p[0])[1]
        place = frame.pieces("player", "stranger")[0]
        ending = POSSESSIVE * any(item.start == place.end + 1 for item in frame.pieces("item"))
        add((frame.replacing(place, (spoken or name) + ending) for name, spoken in expectation.names.items()), floor)
    return _scored(list(found.values()), takes, expectation)


def _key(text: str) -> str:
    return " ".join(str(NUMBERS.get(word.word, word.word)) for word in written_words(text))


def _scored(wordings: Sequence[Wording], takes: Sequence[Take], expectation: Expectation) -> list[Sentence]:
    usual = expectation.grammar.conventions.usual_numbers
    transcripts = [take.text for take in takes]
    fits = zip(*(take.score([Trial(wording.text) for wording in wordings]) for take in takes), strict=True)
    return [
        Sentence(
            wording,
            own_fits,
            min(sounds_apart(wording.text, transcript) for transcript in transcripts),
            any(isinstance(n, int) and n not in usual for r in wording.readings for n in r.heard.slots.values()),
        )
        for wording, own_fits in zip(wordings, fits, strict=True)
    ]
