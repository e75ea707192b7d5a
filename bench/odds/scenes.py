"""The fitting scenes: each line and clip in a room, at a moment of a game, with what was really said."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from bench.acoustics import Acoustics
from bench.odds.lines import LEAD_INS, ROUGH_VOICES, TRIPS, Line, cards, lines, names, near_asks
from bench.speakers import Clip, split
from host.games.memory.word_bank import word_bank
from host.phrases import common_commands, load_classifier
from host.phrases.expectations import for_ask, for_bid, for_recall, for_yes_no
from voice.audio import RATE, Samples, duration, loudness, read_audio, silence
from voice.devices.simulated import Echo
from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.phonetics import same_word, sound_alike
from voice.phonetics.likeness import distance, sounds_apart
from voice.phonetics.spelling import NUMBERS

LEAD_SECONDS = 1.0

_SNRS_DB = (30, 30, 20, 20, 20, 14, 10, 10, 8)
_RECALL_SNRS_DB = (30, 20, 20, 14, 10, 10, 10, 8, 5)
_DRY_SNR_DB = 30
_REVERBERATIONS_SECONDS = (0.2, 0.35, 0.5, 0.7)
_SPEEDS = (0.88, 1.18)  # pitch goes with it, which makes each voice several
_PEAKS = (0.05, 0.7)  # of full scale
_QUIET_SHARE_OF_PEAK = 1 / 40
_MARGIN_SAMPLES = 960
_GAPS_SECONDS = {(0.0, 0.2): 0.35, (0.6, 1.4): 0.55, (2.0, 5.0): 0.1}  # between recalled words, and their shares
_LONG_WAIT_SECONDS = 10.0
_ONLY_TALK = 0.2  # of the recalls
_LED_IN = 0.07  # of the recalled words
# Shares of the asks.
_DEALT = 0.6
_NEAR_A_CARD = 0.7
_ASKED_BEFORE = 0.15
_OF_A_STRANGER = 0.04


@dataclass(frozen=True)
class Scene:
    dry: Samples
    sound: Samples
    """`dry` begins LEAD_SECONDS into it."""
    snr_db: int
    speaker: str
    expectation: Expectation
    intent: str = ""
    """Empty for talk, noise and recalls."""
    slots: Mapping[str, str | int] = field(default_factory=dict)
    said: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """When each listed word in it begins and ends, in seconds."""
    decks: Sequence[tuple[str, ...]] = ()
    """For an ask: some hands of cards that its author might have written."""


class Studio:
    def __init__(self, benchmark: Path) -> None:
        self.clips: dict[str, list[Clip]] = defaultdict(list)
        fitted, rest = split(benchmark)
        for clip in (*fitted, *[clip for clip in rest if clip.kind == "outburst"][::2]):
            self.clips[clip.kind].append(clip)
        measured, made = Acoustics.load(benchmark / "clips"), Acoustics.load()
        rooms = [Echo(reverberation=seconds).response() for seconds in _REVERBERATIONS_SECONDS]
        self._acoustics = Acoustics(2 * measured.responses + rooms, 2 * measured.noises + made.noises)

    def answers(self, share: slice) -> Iterator[Scene]:
        """Each scene has its own seed, so that a share of them is the same as among them all."""
        real = [
            *self.clips["number"] * 2,
            *self.clips["yesno"] * 2,
            *self.clips["chatter"],
            *self.clips["outburst"] * 6,
        ]
        sources: list[Line | Clip] = [*lines(), *real, *near_asks()]
        for seed, source in list(enumerate(sources))[share]:
            chance = random.Random(seed)
            yield self._of_line(source, chance) if isinstance(source, Line) else self.of_clip(source, chance)

    def recalls(self, count: int, share: slice) -> Iterator[Scene]:
        by_speaker = defaultdict(list)
        for clip in self.clips["word"]:
            by_speaker[clip.speaker].append(clip)
        for seed in range(count)[share]:
            chance = random.Random(seed)
            pools = [pool for pool in by_speaker.values() if len(pool) > 30]
            yield self._recall(chance.choices(pools, [len(pool) ** 0.5 for pool in pools])[0], chance)

    def _of_line(self, line: Line, chance: random.Random) -> Scene:
        dry = soxr.resample(line.sound(), RATE * chance.uniform(*_SPEEDS), RATE)
        if line.intent == "trip":
            expectation = _trips()
        elif line.intent in ("bid", "yes", "no"):
            expectation = _at_a_table(for_bid() if line.intent == "bid" else for_yes_no(), chance)
        elif line.intent in ("nobody", "have_it"):
            expectation = _at_a_table(for_ask(_players("", chance)), chance)
        elif line.intent in ("ask", "claim", "pass_turn", "half") or chance.random() < 1 / 3:
            expectation = _at_a_table(_ask(line, chance), chance)
        else:
            expectation = _at_a_table(chance.choice((for_bid(), for_yes_no())), chance)
        whole = line.intent != "half" and (line.intent != "ask" or line.slots["player"] in expectation.names)
        intent, slots = (line.intent, line.slots) if line.intent and whole else ("", {})
        decks = _decks(str(slots["item"]), chance) if "item" in slots else []
        return Scene(dry, *self.placed(dry, chance), line.voice, expectation, intent, slots, decks=decks)

    def of_clip(self, clip: Clip, chance: random.Random) -> Scene:
        dry = sound_of(clip)
        intent = {"number": "bid", "yesno": clip.text}.get(clip.kind, "")
        awaits_bid = intent == "bid" or (not intent and chance.random() < 0.5)
        expectation = _at_a_table(for_bid() if awaits_bid else for_yes_no(), chance)
        slots = {"number": NUMBERS[clip.text]} if intent == "bid" else {}
        return Scene(dry, *self.placed(dry, chance), clip.speaker or clip.path, expectation, intent, slots)

    def _recall(self, pool: Sequence[Clip], chance: random.Random) -> Scene:
        """Some words are forgotten, and others that sound like them are said. Some turns are only talk."""
        listed: list[Clip] = []
        for clip in chance.sample(pool, chance.choice((7, 9, 11, 14, 18))):
            listed += [clip] * (not any(same_word(clip.text, other.text) for other in listed))
        others = [clip for clip in pool if not any(same_word(clip.text, word.text) for word in listed)]
        said = listed[chance.choice((1, 2, 3, 4, len(listed) // 2)) :]
        slips = [min(others, key=lambda other: distance(other.text, word.text)) for word in listed if word not in said]
        talk = [clip for clip in self.clips["chatter"] if not any(word.text in clip.text for word in listed)]
        spoken = [*said, *slips[:4], *chance.sample(others, 2), *chance.sample(talk, chance.choice((0, 0, 1, 2)))]
        if chance.random() < _ONLY_TALK:
            said, spoken = [], [*chance.sample(talk, 3), *chance.sample(self.clips["outburst"], 1)]
        parts, times, speed = [silence(0)], {}, chance.uniform(*_SPEEDS)
        for clip in chance.sample(spoken, len(spoken)):
            if clip.kind == "word" and chance.random() < _LED_IN:
                lead_in = Line(chance.choice(LEAD_INS), chance.choice(ROUGH_VOICES[:2])).sound()
                parts.append(levelled(lead_in))
            gap_seconds = chance.uniform(*chance.choices(list(_GAPS_SECONDS), list(_GAPS_SECONDS.values()))[0])
            start, sound = LEAD_SECONDS + sum(map(duration, parts)), soxr.resample(sound_of(clip), RATE * speed, RATE)
            parts += [sound * np.float32(chance.uniform(0.7, 1.4)), silence(gap_seconds)]
            times[clip.text] = start, start + duration(sound)
        parts.append(silence(0 if said else _LONG_WAIT_SECONDS))
        dry, expectation = np.concatenate(parts), _at_a_table(for_recall(clip.text for clip in listed), chance)
        placed = self.placed(dry, chance, _RECALL_SNRS_DB)
        return Scene(dry, *placed, pool[0].speaker, expectation, said={c.text: times[c.text] for c in said})

    def placed(self, dry: Samples, chance: random.Random, snrs_db: Sequence[int] = _SNRS_DB) -> tuple[Samples, int]:
        snr_db = chance.choice(snrs_db)
        place = self._acoustics.place(chance.getrandbits(32), snr_db)
        if snr_db == _DRY_SNR_DB:
            place = replace(place, response=np.ones(1, np.float32))
        sound = place.recording(dry, before=LEAD_SECONDS, after=1.5)
        return np.asarray(sound * (chance.uniform(*_PEAKS) / np.abs(sound).max()), dtype=np.float32), snr_db


@cache
def _trips() -> Expectation:
    return Expectation(Grammar([TRIPS]), ("trip",))


def sound_of(clip: Clip) -> Samples:
    return levelled(read_audio(Path(clip.path)))


def levelled(sound: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() * _QUIET_SHARE_OF_PEAK)
    sound = sound[max(0, loud[0] - _MARGIN_SAMPLES) : loud[-1] + _MARGIN_SAMPLES]
    return np.asarray(sound * (0.05 / loudness(sound)), dtype=np.float32)


def _players(author: str, chance: random.Random) -> dict[str, str]:
    others = [name for name in chance.sample(list(names()), chance.randint(3, 6)) if not sound_alike(name, author)]
    players = [*others, author] if author else others
    return {name: name for name in chance.sample(players, len(players))}


def _at_a_table(expectation: Expectation, chance: random.Random) -> Expectation:
    players = expectation.names or _players("", chance)
    return replace(expectation, names=players, commands=common_commands(), classifier=load_classifier())


def _ask(line: Line, chance: random.Random) -> Expectation:
    """The judge looks at no deck until it is sure, so the decks are tried afterwards."""
    author, item = str(line.slots.get("player", "")), str(line.slots.get("item", ""))
    players = _players(author, chance)
    if item and chance.random() < _OF_A_STRANGER:
        del players[author]
    mentioned = chance.sample(cards(), chance.choice((0, 0, 5, 15)))
    if item and chance.random() < _ASKED_BEFORE:
        mentioned.append(item)
    return for_ask(players, dict.fromkeys(players, ()) if chance.random() < _DEALT else None, mentioned)


def _decks(item: str, chance: random.Random) -> list[tuple[str, ...]]:
    """An author's cards: with the item, without it, and sometimes with one that sounds very like it."""
    others = chance.sample([card for card in cards() if not same_word(card, item)], 4)
    words = sorted((*cards(), *word_bank()), key=lambda word: sounds_apart(word, item))
    near = chance.choice([word for word in words[:10] if not same_word(word, item)][:2])
    firsts = [item, others.pop(), *[near] * (chance.random() < _NEAR_A_CARD)]
    return [(first, *others) for first in firsts]
