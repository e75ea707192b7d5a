"""What the synthetic speakers of the fitting scenes say, and in which voice."""

import io
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import soundfile
import yaml

import models.piper
from bench import flite, kokoro
from voice.audio import Samples, conform
from voice.phonetics.spelling import number_words
from voice.synthesis.finish import polished
from voice.synthesis.natural import NaturalVoice
from voice.synthesis.players import player_speech

HERE = Path(__file__).parent
TRIPS = HERE / "trips.yaml"

KOKORO_VOICES = (
    *kokoro.VOICES, "af_aoede", "af_nicole", "af_river", "af_sky", "am_echo", "am_santa", "bf_lily", "bm_lewis",
    "af_jessica", "am_adam", "am_eric", "am_onyx", "bf_alice", "af_nova", "em_alex", "ff_siwis", "hf_beta", "hm_psi",
    "if_sara", "im_nicola", "pf_dora", "pm_alex", "jf_alpha", "zm_yunxi",
)  # fmt: skip
# Rougher, and so nearer to a mumble. The speech benchmark has none of them.
ROUGH_VOICES = ("flite-awb", "flite-kal16", "flite-awb", "flite-kal16", "espeak-0", "espeak-1")
PIPER_VOICES = ("piper-en_US-kristin-medium", "piper-en_US-kristin-medium", "piper-en_GB-cori-high")

LEAD_INS = ("I think there was a", "and then it was", "oh and the", "there was", "I know you said", "was there a")
"""What may come before a recalled word."""

_ASKS = (
    *["Does anyone have {}'s {}?"] * 4, "Does anybody have {}'s {}?", "Who has {}'s {}?", "Who's got {}'s {}?",
    "Has anyone got {}'s {}?", "Anybody got {}'s {}?", "Can I have {}'s {}?", "I'm looking for {}'s {}.",
    "Um, does anyone have {}'s {}?", "Right, who has {}'s {}, please?", "Has anybody got the {1} from {0}?",
    "Does someone have the {1} that {0} wrote?", "{}'s {}, anyone?",
)  # fmt: skip
_HALF_ASKS = ("Does anyone have {0}'s", "Who has {0}'s, um", "Does anyone have the {1}?", "Has anybody got a {1}?")
_BIDS = (*["{}."] * 6, "I'll try {}.", "{} words.", "Um, {}?", "Let's go for {}.", "{}, please.")
_SHORT_ANSWERS = {
    "yes": ("Yes.", "Yes!", "Yeah.", "Yep.", "Sure.", "Yes, please.", "That's right."),
    "no": ("No.", "No!", "Nope.", "No, thanks.", "Not really."),
    "pass_turn": ("I pass.", "Pass."),
    "claim": ("I have a pair.", "I've got a match."),
    "nobody": ("Nobody.", "No one has it."),
    "have_it": ("I have it.", "I've got it."),
    "pause": ("Game master, pause.",),
    "undo": ("Game master, undo.", "Game master, undo that."),
    "repeat": ("Game master, say that again.", "Game master, repeat."),
    "help": ("Game master, help.",),
}


@dataclass(frozen=True)
class Line:
    text: str
    voice: str
    intent: str = ""
    """Empty for talk, and "half" for what falls short of an ask."""
    slots: Mapping[str, str | int] = field(default_factory=dict)

    def sound(self) -> Samples:
        maker, _, name = self.voice.partition("-")
        if maker == "flite":
            return flite.speech_by(name, kokoro.written(self.text))
        if maker == "piper":
            return _piper(name, kokoro.written(self.text))
        if maker == "espeak":
            return player_speech(kokoro.written(self.text), int(name))
        return kokoro.say(self.text, self.voice)


@cache
def _piper_voice(name: str) -> NaturalVoice:
    return NaturalVoice(models.piper.ensure(name))


def _piper(name: str, text: str) -> Samples:
    return polished(conform(*soundfile.read(io.BytesIO(_piper_voice(name).sentence(text, 1.0)), dtype="float32")))


def _rows(path: Path) -> list[str]:
    return [row for row in path.read_text(encoding="utf-8").splitlines() if row and not row.startswith("#")]


def cards() -> list[str]:
    return [card.strip() for row in _rows(HERE / "cards.txt") for card in row.split(",") if card.strip()]


def names() -> dict[str, str]:
    """Each name, and how to write it for Kokoro."""
    rows = [[*row.split("\t"), ""] for row in _rows(HERE.parent / "table_names.tsv")]
    return {name: f"[{name}](/{sound}/)" if sound else name for _, name, sound, *_ in rows}


def lines() -> Iterator[Line]:
    """Always the same lines, so that Kokoro's are made only once."""
    for voices, rounds in ((KOKORO_VOICES, 108), (ROUGH_VOICES, 48), (PIPER_VOICES, 36)):
        chance = random.Random(rounds)
        for lap in range(rounds):
            yield from _round(chance, voices[lap % len(voices)])
    for voice in ROUGH_VOICES * 8:
        name = chance.choice([name for name, said in names().items() if name == said])
        yield Line(chance.choice(_HALF_ASKS).format(name, chance.choice(cards())), voice, "half", {"player": name})


def near_asks() -> Iterator[Line]:
    chance, people = random.Random(0), [name for name, said in names().items() if name == said]
    for voice in (*ROUGH_VOICES[:5], *PIPER_VOICES):
        for talk in _rows(HERE / "near_asks.txt"):
            name = chance.choice(people)
            yield Line(talk.format(name=name, card=chance.choice(cards())), voice, "half", {"player": name})


def _round(chance: random.Random, voice: str) -> Iterator[Line]:
    people = names() if voice in KOKORO_VOICES else {name: name for name, said in names().items() if name == said}
    for _ in range(4):
        name, card = chance.choice(list(people)), chance.choice(cards())
        yield Line(chance.choice(_ASKS).format(people[name], card), voice, "ask", {"player": name, "item": card})
    number = chance.randint(1, 20)
    yield Line(chance.choice(_BIDS).format(number_words(number)).capitalize(), voice, "bid", {"number": number})
    intent = chance.choice([*_SHORT_ANSWERS, "yes", "no"])
    yield Line(chance.choice(_SHORT_ANSWERS[intent]), voice, intent)
    name = chance.choice(list(people))
    talk = chance.choice(_rows(HERE / "talk.txt")).format(name=people[name], card=chance.choice(cards()))
    yield Line(talk, voice, slots={"player": name})
    yield _trip(chance, voice)


def _trip(chance: random.Random, voice: str) -> Line:
    lists = yaml.safe_load(TRIPS.read_bytes())["lists"]
    slots = {slot: chance.choice(listed["values"]) for slot, listed in lists.items()}
    slots = {slot: value for slot, value in slots.items() if slot in ("fare", "town") or chance.random() < 0.6}
    extras = " and ".join(slots[slot] for slot in chance.sample(["seat", "load"], 2) if slot in slots)
    opening = chance.choice(("Book", "I need", "I'd like", "Can I buy", "Find me"))
    article = "an" if slots["fare"][0] == "o" else "a"
    words = [opening, article, slots["fare"], "to", slots["town"], slots.get("day"), extras and f"with {extras}"]
    return Line(" ".join(filter(None, words)) + ".", voice, "trip", slots)
