"""A Whisper model as the judge's ear: how much silence it is given, and what it is told to expect."""

from dataclasses import dataclass, field

import numpy as np

from voice.audio import Samples, duration, silence
from voice.expectation import Expectation
from voice.recognizers.whisper.model import Model, Window
from voice.recognizers.whisper.passage import Passage
from voice.recognizers.whisper.priming import DICTATION_PROMPT, answer_prompt, drafts, sample_words


@dataclass(frozen=True)
class Effort:
    """A longer window is slower, and better in noise."""

    answer_window_seconds: float
    list_window_seconds: float
    margin_seconds: float
    """Of silence after the speech, without which Whisper repeats itself."""
    transcripts: int


QUICK = Effort(answer_window_seconds=5.0, list_window_seconds=4.0, margin_seconds=2.5, transcripts=3)
CAREFUL = Effort(answer_window_seconds=6.0, list_window_seconds=8.0, margin_seconds=3.0, transcripts=3)


@dataclass(frozen=True)
class WhisperEar:
    model: Model
    effort: Effort

    def listen(self, expectation: Expectation) -> "_Gathering":
        return _Gathering(self, expectation)

    def passage(self, expectation: Expectation, samples: Samples) -> Passage:
        effort = self.effort
        least = effort.list_window_seconds if expectation.is_of_a_list else effort.answer_window_seconds
        window = Window(self.model, samples, max(least, duration(samples) + effort.margin_seconds))
        if expectation.dictated_by:
            return Passage(window, DICTATION_PROMPT, drafts=[","])
        if not expectation.words:
            return Passage(window, answer_prompt(expectation), width=effort.transcripts, drafts=drafts(expectation))
        # In noise Whisper would rather repeat its prompt than guess.
        words = sample_words(expectation)
        banned = tuple(tokens[0] for word in words if len(tokens := self.model.encode(f" {word}")) == 1)
        return Passage(window, f"Random words: {', '.join(words)},", banned=banned, drafts=[","])


@dataclass(frozen=True)
class _Gathering:
    ear: WhisperEar
    expectation: Expectation
    blocks: list[Samples] = field(default_factory=list)

    def feed(self, samples: Samples) -> None:
        self.blocks.append(samples)

    def take(self) -> Passage:
        return self.ear.passage(self.expectation, np.concatenate([silence(0), *self.blocks]))
