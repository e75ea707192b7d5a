"""Scoring rival names against the sound. The decoder's work is dear, so each text tries several names at once."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from voice.audio import silence
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.name_places import Word
from voice.recognizers.whisper.name_rivals import Rival
from voice.recognizers.whisper.tree import Tree

_PROMPT = "First names, please."  # short, since every pass reads it again
_MOST_PASSES = 4

# A rival's log odds against what was written, by logistic regression on synthetic players.
_PER_FIT = 0.3  # for each model
_PER_FIT_UNHEARD = -0.25  # Whisper's own taste in names, which the prior replaces
_PER_PRIOR = 0.7
_AGAINST_ANY_CHANGE = -1.5


def best_words(windows: Sequence[Window], words: Sequence[Word], rivals: Sequence[Rival]) -> list[Word]:
    """With every rival that wins put in. `windows` holds the sound before the quick model and the careful one."""
    dealt = _dealt(rivals)
    odds = {rival: _AGAINST_ANY_CHANGE + _PER_PRIOR * rival.prior for others in dealt for rival in others}
    weights = dict.fromkeys(windows, _PER_FIT * 2 / len(windows))
    for window, weight in (weights | {Window(windows[0].model, silence(0.1), 1): _PER_FIT_UNHEARD}).items():
        for rival, gain in _gains(window, words, dealt).items():
            odds[rival] += weight * gain
    won: list[Rival] = []
    for rival in sorted(odds, key=lambda rival: -odds[rival]):
        if odds[rival] > 0 and all(rival.last <= other.first or other.last <= rival.first for other in won):
            won.append(rival)
    return [word for place in _places(words, won) for word in place]


def _dealt(rivals: Sequence[Rival]) -> list[list[Rival]]:
    """The rivals that there is time for, in passes where none stands beside another."""
    dealt: list[list[Rival]] = [[] for _ in range(_MOST_PASSES)]
    for rival in rivals:
        for others in dealt:
            if all(rival.last < other.first or other.last < rival.first for other in others):
                others.append(rival)
                break
    return [others for others in dealt if others]


def _gains(window: Window, words: Sequence[Word], dealt: Sequence[Sequence[Rival]]) -> dict[Rival, float]:
    """How much better each rival fits than what was written, as log odds.

    The next word counts too: it fits badly after a name that left some of the sound unexplained.
    """
    tree = Tree(window, _PROMPT)
    written = _fits(tree, window.model, _places(words, ())) if dealt else []
    gains: dict[Rival, float] = {}
    for rivals in dealt:
        fits = _fits(tree, window.model, _places(words, rivals))
        gains |= {r: sum(fits[r.first : r.last + 1]) - sum(written[r.first : r.last + 1]) for r in rivals}
    return gains


def _places(words: Sequence[Word], rivals: Sequence[Rival]) -> list[Sequence[Word]]:
    """What stands in the place of each word, once the rivals are put in."""
    places: list[Sequence[Word]] = [[word] for word in words]
    for rival in rivals:
        places[rival.first : rival.last] = [rival.words, *[()] * (rival.last - rival.first - 1)]
    return places


def _fits(tree: Tree, model: Model, places: Sequence[Sequence[Word]]) -> list[float]:
    tokens = [model.encode("".join(f" {word.written}" for word in place)) for place in places]
    fits = tree.fits(tuple(token for place in tokens for token in place))
    return [sum(fits[start:end]) for start, end in pairwise(accumulate(map(len, tokens), initial=0))]
