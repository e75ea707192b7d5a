"""The judge's ruling on transcripts that Vosk has already made."""

from collections.abc import Sequence

from voice.audio import Samples
from voice.heard import Heard
from voice.judge.judge import Judge
from voice.judge.odds import load_odds
from voice.presence import Sound
from voice.recognizers.vosk.script import Script
from voice.recognizers.vosk.take import VoskTake
from voice.recognizers.vosk.words import Word


def meaning(script: Script, open_words: Sequence[Word], guided_words: Sequence[Word], samples: Samples) -> list[Heard]:
    take = VoskTake(script, open_words, guided_words)
    [(_, heard)] = Judge((), load_odds("vosk")).rulings(take, script.expectation, Sound(samples))
    return heard
