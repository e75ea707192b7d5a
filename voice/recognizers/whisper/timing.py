"""When each token was said, from where in the sound the decoder looked."""

import numpy as np

from voice.recognizers.whisper.model import Tokens
from voice.recognizers.whisper.tree import Tree

_SECONDS_A_STEP = 0.02
_FEWEST_STEPS = 10


def starts(tree: Tree, tokens: Tokens, seconds: float) -> list[float]:
    """In seconds, for each token and for the end. The sound is shared out in order, to get the most attention."""
    path = tree.path(tokens)
    tree.read(path[-1:])
    gazes = np.array([branch.gaze for branch in path])[:, : max(round(seconds / _SECONDS_A_STEP), _FEWEST_STEPS)]
    # Against the other tokens, since all of them look at silences.
    gazes = (gazes - gazes.mean(axis=0)) / (gazes.std(axis=0) + 1e-9)
    totals = np.cumsum(np.pad(gazes, ((0, 0), (1, 0))), axis=1)
    best, gains = totals[0], []
    for total in totals[1:]:
        gains.append(best - total)
        best = np.maximum.accumulate(gains[-1]) + total
    steps = [gazes.shape[1]]
    for gain in reversed(gains):
        steps.append(int(gain[: steps[-1] + 1].argmax()))
    return [0.0, *(step * _SECONDS_A_STEP for step in reversed(steps[1:]))]
