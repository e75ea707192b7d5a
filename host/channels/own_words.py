"""A second guard behind the echo canceller: the host's own words, heard while it was saying them."""

from collections import deque
from typing import NamedTuple

from rapidfuzz import fuzz, utils

from voice.heard import Utterance

_REMEMBERED_LINES = 16
_SAME_WORDS_PERCENT = 88
_MOST_LONGER = 1.2  # times the length of what the host said
# Words are placed in a line by their letters, which is this rough.
_SLACK_SECONDS = 0.5
_SLACK_SHARE_OF_LINE = 0.1


class _Line(NamedTuple):
    began: float
    ends: float
    cut_at: float
    text: str

    def said_between(self, start: float, end: float) -> str:
        seconds, words, letters = self.ends - self.began, [], 0
        slack = _SLACK_SECONDS + _SLACK_SHARE_OF_LINE * seconds
        for word in self.text.split():
            when = self.began + seconds * (letters + len(word) / 2) / len(self.text)
            words += [word] * (start - slack <= when <= end + slack)
            letters += len(word) + 1
        return " ".join(words)


class OwnWords:
    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=_REMEMBERED_LINES)

    def note(self, began: float, ends: float, text: str) -> None:
        self._lines.append(_Line(began, ends, ends, _plain(text)))

    def cut(self, now: float) -> None:
        for at, line in enumerate(self._lines):
            self._lines[at] = line._replace(cut_at=min(line.cut_at, now))

    def is_echo(self, utterance: Utterance) -> bool:
        """Whole words, at their own time: "no" is no echo of "another", nor of a "yes or no" that is yet to come."""
        heard, middle = _plain(utterance.text), (utterance.start + utterance.end) / 2
        lines = (line for line in self._lines if line.began <= middle <= line.cut_at)
        return bool(heard) and any(
            len(heard) <= _MOST_LONGER * len(said)
            and fuzz.partial_ratio(f" {heard} ", f" {said} ") >= _SAME_WORDS_PERCENT
            for said in (line.said_between(utterance.start, utterance.end) for line in lines)
        )


def _plain(text: str) -> str:
    return " ".join(utils.default_process(text).split())
