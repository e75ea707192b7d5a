"""An answer that is kept open while the host repeats it, in case the player has not finished."""

from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.heard import Utterance


@dataclass
class Hold:
    answer: Utterance
    until: float
    """On the audio clock."""
    outlasted_a_pause: bool = False
    """Had it not been held, it would have ended before anything more was said."""
    spoken_since: float = 0.0
    """Seconds of speech."""

    def settle(self, whole: Utterance, expectation: Expectation) -> Utterance:
        """The answer stands against later talk, such as a friend's groan, unless that takes it back."""
        sure = tuple(one for one in whole.heard if one.sure)
        answered = any(one.intent in expectation.intents for one in sure)
        taken_back = expectation.grammar.conventions.takes_something_back(whole.text)
        if answered or taken_back or not self.outlasted_a_pause:
            return whole
        return replace(whole, heard=(*self.answer.heard, *sure), chatter=False)
