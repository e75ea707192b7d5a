"""Which item was named. Most are wrong guesses, so a secret item has to beat all else that the sound could be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.expectation import Expectation
from voice.grammar.tokens import POSSESSIVE
from voice.judge.ears import Take, Trial
from voice.judge.odds import Features, Odds
from voice.judge.sentences import fit_features
from voice.judge.wordings import Wording
from voice.phonetics import find_item, same_word
from voice.phonetics.likeness import distance, guessed, plain_sound_key
from voice.phonetics.matching import find_whole, numbers_differ
from voice.phonetics.saying import as_transcribed
from voice.phonetics.spelling import fold

_MOST_NEIGHBOURS = 5
_FARTHEST_NEIGHBOUR = 0.45  # a distance in sound
_MOST_ITEMS = 10
# How far below the best item another is still worth the work, as log probabilities.
_REACH = 12.0
_REACH_OF_A_SECRET = 18.0


@dataclass(frozen=True)
class Item:
    text: str
    sentence: str
    """The whole answer, with this item in it."""
    fits: tuple[float, ...]
    """From each model, for the item and whatever follows it."""
    rarity: float
    unlike: float
    """Its distance in sound from the nearest item that a model wrote."""
    likely: bool
    mentioned: bool

    def features(self, secret: bool = False, renumbered: bool = False) -> Features:
        known = secret or renumbered or self.likely or self.mentioned
        return {
            **fit_features(self.fits),
            "unlike": self.unlike,
            "likely": self.likely and not secret,
            "mentioned": self.mentioned,
            "secret": secret,
            "rarity_if_known": self.rarity * known,
            "rarity_if_unknown": self.rarity * (not known),
            "made_up": not known and guessed(self.text),
            "further_words": (not known) * (len(self.text.replace("-", " ").split()) - 1),
        }


class Gap:
    """The place of the item in an answer."""

    def __init__(self, takes: Sequence[Take], wordings: Sequence[Wording], expectation: Expectation) -> None:
        """`wordings` all mean the same but for their items, and the likeliest is first."""
        frame, place = wordings[0], wordings[0].pieces("item")[0]
        self._takes = takes
        self._expectation = expectation
        self._before, self._after = frame.text[: place.start], frame.text[place.end :]
        self._openings = [self._before]
        # Whisper may hand the name's "s" to the item: "Ann spear" is the very sound of "Ann's pear".
        if any(name.end + 1 == place.start for name in frame.pieces("player")):
            self._openings.append(self._before.rstrip().removesuffix(POSSESSIVE) + f"{POSSESSIVE} ")
        blind = replace(expectation, items=None)
        sequels = [
            text for text in takes[-1].transcribe([self._before.strip()]) if text not in (w.text for w in wordings)
        ]
        others = [other for text in sequels if (other := Wording.of(text, blind)).gist == frame.gist]
        self._written = [wording.item for wording in (*wordings, *others) if wording.item]
        self._best = takes[-1].score([Trial(frame.text)])[0]

    def public_items(self) -> list[Item]:
        """What the models wrote, and the likely and mentioned items that sound like it."""
        known = (self._expectation.mentioned_items, self._expectation.likely_items)
        near = [item for said in self._written[:2] for items in known for item in _neighbours(said, items)]
        return self._tried([*self._written, *near], _REACH)

    def with_secrets(self, public: Sequence[Item], secrets: Sequence[str]) -> list[Item]:
        tried = {fold(item.text) for item in public}
        return [*public, *self._tried((s for s in secrets if fold(as_transcribed(s)) not in tried), _REACH_OF_A_SECRET)]

    def _tried(self, texts: Iterable[str], reach: float) -> list[Item]:
        distinct: dict[str, str] = {}
        for text in texts:
            distinct.setdefault(fold(text), text if text in self._written else as_transcribed(text))
        ways = [(text, opening + text + self._after) for text in distinct.values() for opening in self._openings]
        fits = self._takes[-1].score([Trial(sentence) for _, sentence in ways], self._best - reach)
        best: dict[str, str] = {}
        for fit, (text, sentence) in sorted(zip(fits, ways, strict=True), key=lambda pair: -pair[0]):
            if fit > self._best - reach and len(best) < _MOST_ITEMS:
                best.setdefault(text, sentence)
        trials = [Trial(self._before, last=False), *map(Trial, best.values())]
        scores = [take.score(trials) for take in self._takes]
        return [
            Item(
                text,
                sentence,
                tuple(min(own[at] - own[0], 0.0) for own in scores),
                self._takes[-1].rarity(text),
                min(distance(text, said) for said in self._written[:2]),
                plain_sound_key(text) in _by_sound(self._expectation.likely_items),
                find_whole(text, self._expectation.mentioned_items) is not None,
            )
            for at, (text, sentence) in enumerate(best.items(), 1)
        ]


def likeliest(items: Sequence[Item], odds: Odds, stage: str) -> tuple[list[Item], float]:
    """The items that count as the likeliest, that one first, and their log odds against all the others."""
    ranked = sorted(items, key=lambda item: -odds.of(f"{stage}.item", item.features()))
    alike = [same_word(item.text, ranked[0].text) or item is ranked[0] for item in ranked]
    chances = odds.among(f"{stage}.item", ((same, item.features()) for same, item in zip(alike, ranked, strict=True)))
    return [item for same, item in zip(alike, ranked, strict=True) if same], chances[True]


def likeliest_given(secrets: Sequence[str], items: Sequence[Item], odds: Odds, stage: str) -> Item:
    """A secret item, if the sound is clearly likelier to be that than anything else. Its own spelling comes last."""
    rivals = [_as_a_rival(item, secrets) for item in items]
    chances = odds.among(f"{stage}.secret", rivals)
    winner = next(iter(chances))
    others = [item for item, (secret, _) in zip(items, rivals, strict=True) if secret is None]
    if winner and others:
        rival = max(others, key=lambda item: item.fits[-1])
        is_a_word = not (guessed(rival.text) or " " in rival.text)
        written_plainly = not rival.unlike and (is_a_word or numbers_differ(rival.text, winner))
        outdone = rival.fits[-1] > max(item.fits[-1] for item in items if item not in others)
        if written_plainly and outdone and chances[winner] < odds.bars["secret_over_a_word"]:
            winner = None
    alike = [item for item, (secret, _) in zip(items, rivals, strict=True) if secret == winner]
    return alike[0] if winner else likeliest(alike, odds, stage)[0][0]


def _as_a_rival(item: Item, secrets: Sequence[str]) -> tuple[str | None, Features]:
    """Another number makes as much sense as a secret's own, so "Edward II" is no stranger than Edward VII."""
    secret = find_item(item.text, secrets)
    return secret, item.features(secret is not None, any(numbers_differ(item.text, each) for each in secrets))


@lru_cache(maxsize=4)
def _by_sound(items: tuple[str, ...]) -> dict[str, str]:
    return {plain_sound_key(item): item for item in reversed(items)}


def prepare(expectation: Expectation) -> None:
    """Does the slow part ahead of the first answer."""
    _by_sound(expectation.likely_items)


def _neighbours(said: str, items: tuple[str, ...]) -> list[str]:
    sounds = _by_sound(items)
    nearest = process.extract(
        plain_sound_key(said),
        sounds.keys(),
        scorer=Levenshtein.normalized_distance,
        score_cutoff=_FARTHEST_NEIGHBOUR,
        limit=_MOST_NEIGHBOURS,
    )
    return [sounds[key] for key, _, _ in nearest]
