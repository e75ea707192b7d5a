"""An answer that is kept open while the host repeats it, in case the player has not finished."""

from dataclasses import dataclass, replace

from voice.expectation import Expectation
from voice.grammar.tokens import words_of
from voice.heard import Utterance

_LONGEST_ITEM_WORDS = 3
_SHORTEST_CORRECTION_SECONDS = 0.6


@dataclass
class Hold:
    answer: Utterance
    until: float
    """On the audio clock."""
    outlasted_a_pause: bool = False
    """Had it not been held, it would have ended before anything more was said."""
    spoken_since: float = 0.0
    """Seconds of speech."""
    earlier: "Hold | None" = None

    def then(self, answer: Utterance, until: float) -> "Hold":
        """The host begins its reply again. If the answer is the same, what was said in between still bears on it."""
        is_same = [one.slots for one in answer.heard[:1]] == [one.slots for one in self.answer.heard[:1]]
        return Hold(answer, until, earlier=self if is_same else None)

    def settle(self, whole: Utterance, expectation: Expectation) -> Utterance:
        """The answer stands against later talk, such as a friend's groan, unless that may have taken it back."""
        whole = self.earlier.settle(whole, expectation) if self.earlier else whole
        conventions, held = expectation.grammar.conventions, [one.slots for one in self.answer.heard]
        answers = [one for one in whole.heard if one.intent in expectation.intents]
        changed = any(one.slots not in held for one in answers)
        if changed or not self.spoken_since or conventions.takes_something_back(whole.text):
            return whole
        added = words_of(whole.text)[len(words_of(self.answer.text)) :]
        telling = [word for word in added if (word,) not in conventions.fillers | conventions.lead_ins]
        # The host's own voice can drown the "no, wait", and leave only the new item, or no word at all.
        is_drowned = not added and self.spoken_since >= _SHORTEST_CORRECTION_SECONDS
        if (is_drowned or 0 < len(telling) <= _LONGEST_ITEM_WORDS) and any("item" in slots for slots in held):
            return replace(whole, heard=tuple(replace(one, sure=False, likely=is_drowned) for one in self.answer.heard))
        if any(one.sure for one in answers) or not self.outlasted_a_pause:
            return whole
        return replace(whole, heard=(*self.answer.heard, *(one for one in whole.heard if one.sure)), chatter=False)
