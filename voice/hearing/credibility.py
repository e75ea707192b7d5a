"""Whether a stretch of sound is a player speaking to the host, or could as well be a television or a sneeze."""

from collections.abc import Sequence
from dataclasses import replace

from voice.expectation import Expectation
from voice.heard import ENTRY, WORD, Heard
from voice.hearing.endpointing import Stretch
from voice.judge.odds import load_odds


def worth_hearing(stretch: Stretch, expectation: Expectation) -> bool:
    """A word no louder than the talk behind it could be anybody's, and only a listed word is still worth having."""
    return stretch.audible and (expectation.is_of_a_list or not stretch.murmured)


def credible(heard: Sequence[Heard], stretch: Stretch) -> list[Heard]:
    """A recogniser makes words of anything, so what may be background talk or a sneeze has to be beyond doubt."""
    bar, kept = load_odds("room").bars["in_background" if stretch.speechlike else "unlike_speech"], []
    for one in heard:
        if one.intent in (WORD, ENTRY) or (one.sure and one.odds >= bar):
            kept.append(one)
        elif not stretch.in_background and (stretch.speechlike or one.sure):
            kept.append(replace(one, sure=one.sure and stretch.speechlike))
    return kept
