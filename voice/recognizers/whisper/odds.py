"""The log odds that a listed word was really said.

A word in the open transcript nearly always was. One that was only tried there counts for more the rarer it is, since
Whisper favours common words, and the less sure Whisper was of what it wrote instead: a near miss is heard clearly.
"""

from voice.recognizers.whisper.candidates import Candidate

SURE = 2.5
DOUBTFUL = -6.0


def quick_odds(candidate: Candidate, got: int) -> float:
    """`got` is how many other words of the list have been heard."""
    if candidate.written:
        return candidate.fit + 4
    return candidate.fit + 2 + 0.5 * candidate.rarity + min(-candidate.rival_fit, 2) + _prior(got)


def careful_odds(candidate: Candidate, got: int, quick: float | None) -> float:
    agreement = 0.0 if quick is None else max(0.0, 0.4 * (quick + 3.5))
    if candidate.written:
        return candidate.fit + 5 + agreement + _prior(got) / 3
    likeness = min(-1.5 * candidate.rival_fit, 2.5) - 3 * candidate.distance - 1.5 * candidate.claimed
    return candidate.fit + 5 + 0.6 * candidate.rarity + likeness + agreement + _prior(got)


def _prior(got: int) -> float:
    """Until some words have come, this may be no recall at all but other talk."""
    return {0: -6.0, 1: -2.0}.get(got, 0.0)
