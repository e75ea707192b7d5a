"""Ways to say a lone word. Piper learned from whole sentences, so a word is said in a phrase and cut out of it."""

from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples
from voice.synthesis.network import Network
from voice.synthesis.phonemes import phonemes

_FADE_SECONDS = 0.005
_HISS_FADE_SECONDS = 0.06  # an h or sh that starts at once is heard as a k or a t


class Take(NamedTuple):
    before: str
    after: str
    slowness: float
    variety: float
    american: bool


TAKES = (
    Take("The next word is:", ".", 1.05, 0.0, True),
    Take("The next word is:", ", and then", 1.0, 0.2, False),
    Take("The next word is the", ".", 1.1, 0.2, True),
    Take("It was a", ", and then", 1.2, 0.33, True),
    Take("The next word is:", ".", 0.9, 0.4, False),
    Take("The word", ", he said.", 1.25, 0.2, False),
    Take("Now say:", "?", 1.1, 0.4, True),
    Take("And then,", "!", 1.3, 0.5, True),
    Take("The next word is:", ",", 1.05, 0.0, True),
    Take("It is called", ", and then", 1.15, 0.0, True),
)


def say(network: Network, word: str, number: int, pace: float) -> Samples:
    """Empty if there is nothing to say."""
    take = TAKES[number]
    if not (sounds := phonemes(word, american=take.american).rstrip(",.:;?!")):
        return np.zeros(0, dtype=np.float32)
    # Each part is phonemised beside a stand-in for the word, so that a small word stays unstressed.
    before = phonemes(f"{take.before} pa").removesuffix(phonemes("pa"))
    after = phonemes(f"pa{take.after}").removeprefix(phonemes("pa"))
    plan = network.plan(before + sounds + after, take.slowness / pace, take.variety, seed=number)
    start = plan.starts[len(before)] if before else 0
    end = plan.starts[len(before + sounds) + len(", ")] if len(after) > 1 else plan.length
    sound = network.sound(plan, start, end)
    seconds = np.arange(len(sound), dtype=np.float32) / RATE
    fade_in = _HISS_FADE_SECONDS if sounds.startswith(("h", "ʃ")) else _FADE_SECONDS
    return sound * np.minimum(seconds / fade_in, 1) * np.minimum(seconds[::-1] / _FADE_SECONDS, 1)
