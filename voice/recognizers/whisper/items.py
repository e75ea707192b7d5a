"""Which item was named. Most are wrong guesses, so a secret item has to beat the open transcript."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voice.expectation import Expectation
from voice.grammar.reading import owned_items
from voice.phonetics import find_item, same_word
from voice.phonetics.likeness import distance, guessed
from voice.phonetics.matching import numbers_differ
from voice.phonetics.saying import as_transcribed
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.wordings import Wording

_TRIALS = 2
_WORTH_A_TRIAL = -10.0
_SECRET_BONUS = 3.0  # log odds: one of a handful of items is likelier than any one other word
_PLAIN_MARGIN = 3.0
_SURE_MARGIN = 1.0
_PLAIN_FIT = -1.2
_CLEAR_FIT = -3.5
_PLAIN_UNAIDED = -0.6
_CLEAR_UNAIDED = -2.3


@dataclass(frozen=True)
class Settled:
    wording: Wording
    """Names a secret item only if it is sure or was transcribed."""
    sure: bool = True
    plain: bool = True
    """No second opinion is needed."""


def settle_item(
    passages: Sequence[Passage],
    framed: Sequence[Wording],
    expectation: Expectation,
    shares: Sequence[float],
    trusted: bool,
) -> Settled:
    """`framed` is each model's wording of one answer, and `trusted` says that the rest of that answer is sure."""
    if not all(wording.pieces("item") for wording in framed):
        return Settled(framed[-1])
    reading = next(r for r in framed[-1].readings if "item" in r.heard.slots)
    secrets = owned_items(reading.heard.slots, expectation) or ()
    opened = list(dict.fromkeys(_item(wording) for wording in reversed(framed)))
    tried = [secret for pair in zip(passages, framed, strict=True) for secret in _promising(*pair, secrets)]
    fits = {
        item: sum(share * _fit(p, wording, item) for p, wording, share in zip(passages, framed, shares, strict=True))
        for item in dict.fromkeys([*opened, *tried])
    }
    counts_as = {item: find_item(item, secrets) for item in fits}
    scores = {item: fit + _expected(item, counts_as[item], tried, passages[-1]) for item, fit in fits.items()}
    best = max(scores, key=scores.__getitem__)
    if secrets:
        rivals = [scores[item] for item in scores if counts_as[item] != counts_as[best]]
    else:
        rivals = [scores[item] for item in scores if not same_word(item, best) and distance(item, best) > 0.15]
    margin = scores[best] - max(rivals, default=-99.0)
    # An unclear item is asked for again even if it is near no secret, or asking again would give one away.
    clarity = max(fits[best], _fit(passages[-1], framed[-1], best)) + 0.5 * max(0, passages[-1].rarity(best))
    clear = max(clarity, scores[best]) >= _CLEAR_FIT
    if not secrets:  # the spelling has to be right
        clear = (scores[best] + clarity) / 2 >= _CLEAR_UNAIDED
    sure = margin >= _SURE_MARGIN and clear
    if secrets:
        plain = margin >= _PLAIN_MARGIN and fits[best] + 0.3 * max(0, passages[-1].rarity(best)) >= _PLAIN_FIT
    else:
        plain = fits[best] >= _PLAIN_UNAIDED and not guessed(best)
    if sure and trusted and framed[-1].complete:
        said = best if counts_as[best] else _without_possessive(framed[-1], best, secrets)
    else:
        said = max(opened, key=fits.__getitem__)
    wording = Wording.of(framed[-1].replacing(framed[-1].pieces("item")[0], said), expectation)
    if wording.gist != framed[-1].gist:
        return Settled(framed[-1], sure=False, plain=False)
    return Settled(wording, sure, plain and sure)


def _without_possessive(wording: Wording, item: str, secrets: Sequence[str]) -> str:
    """Whisper may hand the name's "s" to the item: "Ann spear" is the very sound of "Ann's pear"."""
    owner_lacks_it = any(
        piece.end + 1 == wording.pieces("item")[0].start and not wording.text[: piece.end].endswith(("s", "'"))
        for piece in wording.pieces("player")
    )
    return item[1:] if owner_lacks_it and item[:1] in "sS" and find_item(item[1:], secrets) else item


def _expected(item: str, secret: str | None, tried: Sequence[str], passage: Passage) -> float:
    """How much likelier a player is to ask for `item` than Whisper thinks, as log odds."""
    if secret:
        return _SECRET_BONUS + passage.rarity(item)
    if any(numbers_differ(item, other) for other in tried):  # Rocky 3 is as rare to Whisper as Rocky II
        return passage.rarity(item)
    # A name that Whisper does not know comes out as a string of words that sound like it.
    return -min(1.5 * (len(re.split("[ -]", item)) - 1) + 1.5 * guessed(item), 3.0)


def _item(wording: Wording) -> str:
    piece = wording.pieces("item")[0]
    return wording.text[piece.start : piece.end]


def _place(passage: Passage, wording: Wording) -> int:
    """Where the transcript has the item, or -1."""
    return wording.pieces("item")[0].start if wording.text == passage.text else passage.text.rfind(_item(wording))


def _promising(passage: Passage, wording: Wording, secrets: Sequence[str]) -> list[str]:
    passage = passage.behind(wording.text)
    said, place = _item(wording), _place(passage, wording)
    others = [secret for secret in secrets if secret != find_item(said, secrets)]
    hopes = {
        secret: (passage.opening(place, secret)[0] if place >= 0 else -6.0) - 14 * (distance(said, secret) - 0.35)
        for secret in map(as_transcribed, others)
    }
    return [secret for secret in sorted(hopes, key=hopes.__getitem__)[-_TRIALS:] if hopes[secret] >= _WORTH_A_TRIAL]


def _fit(passage: Passage, wording: Wording, item: str) -> float:
    """The log probability of `item` in this model's sentence."""
    passage = passage.behind(wording.text)
    said, place = _item(wording), _place(passage, wording)
    own = passage.fit(place, place + len(said)) if place >= 0 else -3.0
    if item.lower() == said.lower():
        return own
    text = wording.replacing(wording.pieces("item")[0], passage.opening(place, item)[1] if place >= 0 else item)
    return min(0.0, own + passage.score(text) - passage.score(wording.text))
