"""Turns with a real hat to fit to: one voice reads the slips, and another says them back.

A word that two of the benchmark's people have recorded may be a slip in its own hat scenes, so none is used here. The
second voice is Flite's, or the same person's at another pitch and in another room.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soxr

from bench import flite
from bench.odds.examples import Noting, Word, words
from bench.odds.scenes import LEAD_SECONDS, Scene, Studio, levelled, sound_of
from bench.speakers import Clip, split
from host.games.memory.slips import Slips, by_name
from host.games.memory.study import Study
from host.phrases import common_commands, likely_items
from host.phrases.expectations import for_recall, for_slips
from voice.audio import BLOCK, RATE, Samples, duration, silence
from voice.hearing.utterances import Hearing
from voice.judge.judge import Judge
from voice.phonetics import same_word
from voice.phonetics.likeness import distance

Times = dict[str, tuple[float, float]]

_SNRS_DB = (30, 20, 20, 14, 10, 10, 10, 8)
_FLITE_VOICES = ("rms", "slt", "awb", "kal16")
_SPEEDS = (0.88, 1.18)
_READING_GAPS_SECONDS = ((0.5, 1.2), (0.7, 1.8), (1.5, 3.0))  # each reader keeps to one
_RECALL_GAPS_SECONDS = ((0.0, 0.2), (0.6, 1.4), (0.6, 1.4))
_WITH_PHRASES = 0.25  # of the turns, all in Flite's voices
_OUTBURSTS = 0.15  # for each slip
_EDGE_SECONDS = 0.4


@dataclass(frozen=True)
class Turn:
    speaker: str
    reading: Samples
    read: Times
    recall: Samples
    said: Times


class HatStudio:
    def __init__(self, benchmark: Path) -> None:
        self._studio = Studio(benchmark)
        voices = Counter(clip.text for side in split(benchmark) for clip in side if clip.kind == "word")
        pools = defaultdict(list)
        for clip in (clip for clip in self._studio.clips["word"] if voices[clip.text] == 1):
            pools[clip.speaker].append(clip)
        self._pools = [pool for pool in pools.values() if len(pool) > 25]

    def turn(self, seed: int) -> Turn:
        chance = random.Random(seed)
        pool = chance.choices(self._pools, [len(pool) for pool in self._pools])[0]
        clips = {clip.text: clip for clip in pool}
        voices = [chance.choice(("", *_FLITE_VOICES[:3])), ""]
        texts = chance.sample(sorted(clips), chance.choice((6, 8, 10)))
        if chance.random() < _WITH_PHRASES:
            voices, texts = chance.sample(_FLITE_VOICES, 2), chance.sample(likely_items(), len(texts))
        chance.shuffle(voices)
        listed = [text for at, text in enumerate(texts) if not any(same_word(text, other) for other in texts[:at])]
        others = sorted(clips if "" in voices else likely_items())
        others = [text for text in others if not any(same_word(text, word) for word in listed)]
        said = chance.sample(listed, len(listed) - chance.choice((1, 2, 3, 4)))
        near = [min(others, key=lambda other: distance(other, word)) for word in listed if word not in said]
        spoken, snr_db = list(dict.fromkeys([*said, *near, *chance.sample(others, 2)])), chance.choice(_SNRS_DB)
        chance.shuffle(spoken)
        gaps = [chance.choice(_READING_GAPS_SECONDS)]
        reading, read = self._spoken(listed, clips, voices[0], gaps, snr_db, chance)
        recall, times = self._spoken(spoken, clips, voices[1], _RECALL_GAPS_SECONDS, snr_db, chance)
        return Turn(f"third {seed % 3}", reading, read, recall, {text: times[text] for text in said})

    def _spoken(
        self,
        texts: Sequence[str],
        clips: dict[str, Clip],
        voice: str,
        gaps: Sequence[tuple[float, float]],
        snr_db: int,
        chance: random.Random,
    ) -> tuple[Samples, Times]:
        parts, times, speed = [silence(0)], {}, chance.uniform(*_SPEEDS)
        for text in texts:
            dry = levelled(flite.speech_by(voice, text)) if voice else sound_of(clips[text])
            start, sound = LEAD_SECONDS + sum(map(duration, parts)), soxr.resample(dry, RATE * speed, RATE)
            times[text] = start, start + duration(sound)
            parts += [sound * np.float32(chance.uniform(0.7, 1.4)), silence(chance.uniform(*chance.choice(gaps)))]
            if chance.random() < _OUTBURSTS:
                parts += [sound_of(chance.choice(self._studio.clips["outburst"])), silence(0.7)]
        return self._studio.placed(np.concatenate(parts), chance, [snr_db])[0], times


def entries(turn: Turn, judge: Judge) -> tuple[list[Word], Slips]:
    """Each piece of the reading, and whether it was a slip. Of two within one slip, only the first is."""
    odds = judge.odds = Noting(judge.odds.weights, judge.odds.bars)
    hearing, slips, examples, unheard = Hearing(judge), Slips(judge), [], dict(turn.read)
    hearing.expect(replace(for_slips("reader"), commands=common_commands()))
    for at in range(0, len(turn.reading) + BLOCK, BLOCK):
        for utterance in hearing.feed(turn.reading[at : at + BLOCK]) if at < len(turn.reading) else hearing.flush():
            slips.take(utterance.text, utterance.heard, utterance.start, spoken=True)
            pieces = [one for one in utterance.heard if one.clip is not None]
            for one, (question, features, _) in zip(pieces, odds.noted[-len(pieces) :], strict=False):
                word = _read_at(one.start, unheard)
                examples.append(Word(turn.speaker, question, features, unheard.pop(word, None) is not None))
    return examples, slips


def agreements(turn: Turn, judge: Judge) -> Iterator[Word]:
    named = by_name(Study(judge, entries(turn, judge)[1].settled(len(turn.read))).finish())
    said = {
        name: turn.said[word] for name, slip in named.items() if (word := _read_at(slip.start, turn.read)) in turn.said
    }
    expectation = for_recall(named, guesses=(slip.guesses for slip in named.values()))
    return words(Scene(turn.recall, turn.recall, 0, turn.speaker, expectation, said=said), judge)


def _read_at(start: float, read: Times) -> str:
    """The word that was being read then, if any."""
    return next((word for word, (began, ended) in read.items() if began - _EDGE_SECONDS < start < ended), "")
