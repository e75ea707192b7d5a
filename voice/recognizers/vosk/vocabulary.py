"""A model's fixed vocabulary, and the way round it for the names and words that players bring."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.phonetics import same_word
from voice.phonetics.dictionary import entries
from voice.phonetics.likeness import features, sound_keys
from voice.phonetics.saying import ways_to_say, without_note

_STAND_IN_DISTANCE = 0.2
_RIVAL_DISTANCE = 0.4
_MOST_RIVALS = 8
_NEAREST_SOUNDS = 80
_KEY = 3  # characters to a phoneme in a sound key
_MOST_PARTS = 4


@cache
def _words_by_sound() -> dict[str, str]:
    """Each sound key's spellings, with spaces between."""
    index: defaultdict[str, str] = defaultdict(str)
    for word, sound in entries():
        index[features(sound)] += f" {word}"
    return dict(index)


class Vocabulary:
    def __init__(self, knows: Callable[[str], bool]) -> None:
        self.knows = knows
        self._is_english = knows("the")  # as the dictionary of sounds is
        self.stand_in = lru_cache(maxsize=4096)(self._stand_in)
        self.rivals = lru_cache(maxsize=4096)(self._rivals)

    def spell(self, text: str) -> str | None:
        """`text` in words that the model knows, or None if it has nothing that sounds like it."""
        spelled = [word if self.knows(word) else self.stand_in(word) for word in spoken_words(text)]
        return " ".join(filter(None, spelled)) if spelled and all(spelled) else None

    def has_homophone(self, word: str) -> bool:
        return self._is_english and any(other != word for key in sound_keys(word) for other in self._known(key))

    def _stand_in(self, word: str) -> str | None:
        """A homophone, or a word that is very near, or a run of short words that adds up to the sound."""
        if not (self._is_english and word.isascii()):
            return None
        near = min(self._near(word, _STAND_IN_DISTANCE), default=None)
        if near and near[0] == 0:
            return near[1]
        runs = [run for key in sound_keys(word) if (run := self._run_of_words(key))]
        run = min(runs, key=len, default=None)
        if run and (near is None or len(run) == 2):
            return " ".join(run)
        if near:
            return near[1]
        return self.spell(word.removesuffix("'s")) if word.endswith("'s") else None

    def _rivals(self, word: str) -> list[str]:
        """The known words that sound most like `word` without counting as it, nearest first and one to a sound."""
        by_sound = {key: other for _, other, key in sorted(self._near(word, _RIVAL_DISTANCE))}
        return list(islice((other for other in by_sound.values() if not same_word(other, word)), _MOST_RIVALS))

    def _near(self, word: str, limit: float) -> Iterator[tuple[float, str, str]]:
        if not (self._is_english and word.isascii()):
            return
        for key in sound_keys(word)[:2]:
            nearest = process.extract(
                key,
                _words_by_sound().keys(),
                scorer=Levenshtein.normalized_distance,
                score_cutoff=limit,
                limit=_NEAREST_SOUNDS,
            )
            for other_key, distance, _ in nearest:
                yield from ((distance, other, other_key) for other in self._known(other_key)[:1])

    def _known(self, key: str) -> list[str]:
        return [word for word in _words_by_sound().get(key, "").split() if self.knows(word)]

    def _run_of_words(self, key: str) -> list[str] | None:
        shortest: dict[int, list[str]] = {0: []}
        for end in range(_KEY, len(key) + 1, _KEY):
            runs = [[*run, known[0]] for start, run in shortest.items() if (known := self._known(key[start:end]))]
            if runs:
                shortest[end] = min(runs, key=len)
        run = shortest.get(len(key))
        return run if run and len(run) <= _MOST_PARTS else None


def spoken_words(text: str) -> list[str]:
    """Words as a model lists them: in lower case, without accents, and with numbers written out."""
    return [word for way in ways_to_say(without_note(text))[:1] for word in way.split()]
