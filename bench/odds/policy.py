"""How sure the judge must be before it acts. These are choices; the fitted weights make them mean what they say."""

import math
from collections.abc import Mapping

from voice.judge.odds import Features


def _log_odds(chances: Mapping[str, float]) -> dict[str, float]:
    return {name: round(math.log(chance / (1 - chance)), 2) for name, chance in chances.items()}


# The chance of being right.
_ANSWERS = {
    # From which it acts. A wrong yes costs a turn, while a paper table hears its item repeated.
    "sure_short": 0.87,
    "sure_number": 0.75,  # it shares its weights with yes and no, which other talk passes for far more often
    "sure_long": 0.85,
    "sure_guess": 0.75,
    "sure_unaided": 0.6,
    # From which a card replaces an ordinary word that fits better. A card that is given away cannot be taken back.
    "secret_over_a_word": 0.88,
    # From which the quick model needs no second opinion.
    "plain_short": 0.96,
    "plain_long": 0.98,
    "plain_guess": 0.93,
    "plain_unaided": 0.9,
    # From which a second opinion, and then a question to the table, is worth its time.
    "hopeless": 0.03,
    "possible": 0.2,
    "clear_half": 0.7,
}
_LISTED_WORDS = {
    "plain_listed": 0.97,  # the chime, from the quick model alone
    "sure_listed": 0.85,
    "likely_listed": 0.3,
    "faint_listed": 0.1,  # from which a sound in the background is heard again
    "possible_listed": 0.015,
    "sure_entry": 0.65,  # the tick for a dictated entry. One too many would cut its reader short
    "sure_agreement": 0.8,
}
# Log probabilities for each word of a transcript, where no awaited sentence competes with it.
_FITS = {"plain_word": -0.12, "garbled_word": -0.3, "clear_last_try": -2.0}

BARS = _log_odds(_ANSWERS | _LISTED_WORDS) | _FITS
ALONE_BARS = _log_odds({"unchecked_short": 0.93, "unchecked_guess": 0.93, "unchecked_unaided": 0.75}) | {
    "unchecked_word": _FITS["garbled_word"]
}
"""Below these, a quick model that has no careful one to ask checks with the table."""
ROOM_BARS = _log_odds({"in_background": 0.96, "unlike_speech": 0.98})
"""For a sound that may be background talk or a sneeze."""


def _by_confidence(middle: float, slope: float, bar: str, prefix: str = "") -> Features:
    """Log odds that reach `bar` at a confidence of `middle`."""
    return {f"{prefix}always": round(BARS[bar] - slope * math.log(middle), 3), f"{prefix}fit": slope}


# Not fitted, for want of the English model. Vosk is believed from a confidence of 0.75.
VOSK_BARS = BARS | {"sure_number": BARS["sure_short"]}
_VOSK_ITEM = {"quick_fit": 3.0, "secret": 2.0}
VOSK_WEIGHTS: dict[str, Features] = {
    "quick.sentence": {"quick_fit": 3.0, "answer": 1.0, "fixed_words": 0.5, "unusual_number": -4.0},
    "quick.item": _VOSK_ITEM,
    "quick.secret": _VOSK_ITEM,
    **{f"quick.{kind}": _by_confidence(0.75, 4.0, f"sure_{kind}") for kind in ("short", "long", "guess", "unaided")},
    "entry": {"always": 0.5, "speech": 3.0, "in_background": -3.0, "fainter_in_noise": -2.0},
    "quick.word": {
        **_by_confidence(0.75, 3.0, "plain_listed"),
        **_by_confidence(0.75, 3.0, "plain_listed", "written_"),
    },
}
