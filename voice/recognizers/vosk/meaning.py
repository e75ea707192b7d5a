"""What was meant, and how surely, from an utterance's guided and open transcripts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice.audio import RATE, Samples
from voice.grammar.graph import WILDCARDS
from voice.grammar.reading import Reading
from voice.heard import WORD, Heard
from voice.phonetics.likeness import distance
from voice.phonetics.matching import counts_as
from voice.recognizers.vosk.script import Script
from voice.recognizers.vosk.words import Transcript, Word, confidence_of, joined

# Confidences.
_CLEAR = 0.9  # the decoder saw no other way to hear it
_SURE = 0.75
_DOUBTED = 0.5  # the most that a word keeps when the open transcript gives it little support
# Distances between sounds. Unrelated words are about 0.7 apart.
_CLOSE = 0.25
_NEAR = 0.4
_REMOTE = 0.55

_LONG_ANSWER = 3  # so many fixed words in a row are not forced out of other talk
_CLIP_MARGIN_SECONDS = 0.2


def meaning(script: Script, open_words: Sequence[Word], guided_words: Sequence[Word], samples: Samples) -> list[Heard]:
    opened = Transcript(script.restored([_with_homophones(script, word) for word in open_words]))
    guided = script.restored(guided_words)
    in_recall = bool(script.expectation.words)
    checked = _filled([kept for word in guided if (kept := _supported(word, opened, in_recall))], opened)
    mentions = _mentions(script, opened, checked, guided)
    heard = [
        Heard(WORD, {"word": word.text}, word.confidence >= _SURE, max(0.0, word.start), _clip(samples, word))
        for word in mentions
    ]
    return sorted([*heard, *_answers(script, opened, checked)], key=lambda each: each.start)


def _with_homophones(script: Script, word: Word) -> Word:
    """Pear and pair share the confidence in one sound, and either will do."""
    shared = word.confidence < _SURE and script.vocabulary.has_homophone(word.text)
    return replace(word, confidence=min(_SURE, 1.5 * word.confidence)) if shared else word


def _supported(word: Word, opened: Transcript, in_recall: bool) -> Word | None:
    """A guided word with the confidence that the open transcript leaves it, or None if it was forced."""
    others = opened.during(word)
    unrivalled = word.confidence >= _CLEAR
    doubted = replace(word, confidence=min(word.confidence, _DOUBTED))
    if not others:
        return doubted if unrivalled else None
    other = joined(others)
    if any(counts_as(said.text, word.text) for said in (other, *others)):
        return replace(word, confidence=max(word.confidence, other.confidence))
    if not word.text.isascii():  # only English sounds can be compared, so the rivals alone decide
        return word if unrivalled else doubted
    # The model cannot spell a word that it lacks, so there a clear transcript of something else is no objection.
    objects = min(each.confidence for each in others) >= _CLEAR and not word.stood_in
    gap = distance(word.text, other.text)
    if gap <= (_CLOSE if word.stood_in else _NEAR):
        return doubted if objects else word
    # Vosk is sometimes clear and wrong. A doubt in recall costs little; anywhere else it interrupts the table.
    return doubted if gap <= _REMOTE and (not objects or (in_recall and unrivalled)) else None


def _filled(words: Sequence[Word], opened: Transcript) -> Transcript:
    """`words`, with the open transcript wherever they leave a gap."""
    return Transcript([*words, *(other for other in opened.words if not any(map(other.overlaps, words)))])


def _read(script: Script, transcript: Transcript) -> list[tuple[Reading, list[Word]]]:
    readings = script.expectation.grammar.read(transcript.text, script.expectation)
    return [(reading, transcript.between(reading.start, reading.end)) for reading in readings]


def _mentions(script: Script, opened: Transcript, checked: Transcript, guided: Sequence[Word]) -> list[Word]:
    """Each mention of a listed word, under the entry's own spelling."""
    if not script.expectation.words:
        return []
    found = [
        replace(joined(words), text=str(reading.heard.slots["word"]))
        for transcript in (checked, opened)
        for reading, words in _read(script, transcript)
        if reading.heard.intent == WORD
    ]
    mentions: list[Word] = []
    for word in sorted([*found, *_near_misses(script, opened, guided)], key=lambda word: -word.confidence):
        if not any(map(word.overlaps, mentions)):
            mentions.append(word)
    return mentions


def _near_misses(script: Script, opened: Transcript, guided: Sequence[Word]) -> Iterator[Word]:
    """A rival that won, where the open transcript does not bear it out, may have robbed a listed word."""
    for word in guided or opened.words:
        entry, others = script.rivalries.get(word.text), opened.during(word)
        if entry and others and confidence_of(others) < _CLEAR and distance(entry, joined(others).text) <= _NEAR:
            yield replace(word, text=entry, confidence=0.0)


def _answers(script: Script, opened: Transcript, checked: Transcript) -> list[Heard]:
    """Answers and commands. The guided words give the wording, but never a wildcard's text."""
    plain = [(reading, words) for reading, words in _read(script, opened) if reading.heard.intent != WORD]
    merged = _with_open_wildcards(script, opened, checked)
    steered = [(reading, words) for reading, words in _read(script, merged) if reading.heard.intent != WORD]
    answers = []
    for reading, words in steered:
        beside = [other for other, its_words in plain if joined(its_words).overlaps(joined(words))]
        agreed = any(_same(other, reading) for other in beside)
        disputed = not agreed and any(other.heard.sure for other in beside)
        if disputed and not reading.heard.sure:
            continue
        backed = agreed or (reading.weight >= _LONG_ANSWER and not disputed)
        answers.append((_heard(merged, reading, backed), joined(words)))
    taken = [place for _, place in answers]
    rest = [reading for reading, words in plain if not any(map(joined(words).overlaps, taken))]
    return [*(heard for heard, _ in answers), *(_heard(opened, reading, backed=True) for reading in rest)]


def _with_open_wildcards(script: Script, opened: Transcript, checked: Transcript) -> Transcript:
    forced = {
        word
        for reading, _ in _read(script, checked)
        for piece in reading.pieces
        if piece.kind in WILDCARDS
        for word in checked.between(piece.start, piece.end)
        if not (word.stood_in and word.confidence >= _SURE)
    }
    return _filled([word for word in checked.words if word not in forced], opened)


def _heard(transcript: Transcript, reading: Reading, backed: bool) -> Heard:
    words = transcript.between(reading.start, reading.end)
    in_slots = [word for piece in reading.pieces for word in transcript.between(piece.start, piece.end)]
    weakest = min([confidence_of(words), *(word.confidence for word in in_slots)])
    sure = reading.heard.sure and backed and weakest >= _SURE
    return replace(reading.heard, sure=sure, start=max(0.0, words[0].start))


def _same(one: Reading, other: Reading) -> bool:
    """Wildcards are not compared: they differ only where a stand-in was heard."""
    return one.heard.intent == other.heard.intent and one.fixed_slots == other.fixed_slots


def _clip(samples: Samples, word: Word) -> Samples:
    start = max(0, round((word.start - _CLIP_MARGIN_SECONDS) * RATE))
    return samples[start : round((word.end + _CLIP_MARGIN_SECONDS) * RATE)]
