"""What a model hears in a window, and how well other wordings would fit the same sound."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, islice

from voice.audio import duration
from voice.grammar.tokens import Break, written_words
from voice.phonetics.spelling import NUMBERS
from voice.recognizers.whisper.model import Step, Tokens, Window

_TOKENS_PER_SECOND = 9
_PARROTED_WORDS = 3
_LONGEST_SPELLING = 14  # words, with those that lead up to the letters
_SEQUEL = 3  # tokens after a word that show whether it accounted for all of its sound
_PUNCTUATION_SLACK = 1.5  # a comma, a full stop or none: the choice says little about the words
_LIKE_NUMBERS = {"A": "8", "Too": "2", "For": "4", "Won": "1"}  # as Whisper writes them when they stand alone
UNLIKELY = -12.0
"""The log probability given to a token that is not among the options."""


def _plain(piece: str) -> str:
    """One spelling for " Seven", " seven" and " 7"."""
    word = piece.strip().lower()
    return _LIKE_NUMBERS.get(piece.strip()) or str(NUMBERS.get(word, word))


def _without_loop(text: str) -> int:
    """The length of `text` before it begins to repeat itself to the end, as Whisper may on a short window."""
    words = written_words(text)
    said = [word.word for word in words]
    for end in range(1, len(said)):
        for period in range(1, min(end, len(said) - end) + 1):
            again = " ".join(said[end:])  # its last word may be cut short, and a word said twice may be meant
            spelled = all(len(word) == 1 and word.isalpha() for word in said[end - period :])
            if spelled and len(said) <= _LONGEST_SPELLING:
                continue  # Y-I-A-Y-I-A
            if (" " in again or words[end].after is Break.SENTENCE) and " ".join(said[end - period :]).startswith(
                again
            ):
                return words[end - 1].end + 1
    return len(text)


class Passage:
    def __init__(self, window: Window, prompt: str, banned: Tokens = (), beginning: str = "") -> None:
        self._window = window
        self.samples = window.samples
        self._model = window.model
        self._prompt = prompt
        self._scores: dict[str, float] = {}
        self._others: dict[str, Passage] = {}
        forced = self._model.encode(beginning)
        most = 5 + max(len(forced), round(_TOKENS_PER_SECOND * duration(window.samples)))
        transcript = window.transcribe(prompt, most, banned, forced)
        self.no_speech = transcript.no_speech
        self._tokens = transcript.tokens
        lengths = (len(self._model.decode(self._tokens[:count])) for count in range(len(self._tokens) + 1))
        self._offsets = list(accumulate(lengths, max))
        del self._tokens[bisect_left(self._offsets, _without_loop(self._model.decode(self._tokens))) :]
        self._steps = transcript.steps[: len(self._tokens)]
        self.text = self._model.decode(self._tokens)

    def fit(self, start: int, end: int) -> float:
        """The log probability of `text[start:end]`, whatever its letter case and punctuation."""
        return sum(self._fit(step.token, step.fit, step) for step in self._steps[slice(*self._span(start, end))])

    def score(self, text: str) -> float:
        """The same for any whole sentence."""
        if text.strip() == self.text.strip():
            return self.fit(0, len(self.text))
        if text in self._others:
            return self._others[text].score(text)
        if text not in self._scores:
            tokens = self._model.encode(f" {text.strip()}" + ("." if text.strip()[-1:].isalnum() else ""))
            self._scores[text] = sum(self._fits(tokens))
        return self._scores[text]

    def likeliest_from(self, beginnings: Sequence[str]) -> str:
        """The transcript as it would go on from the likeliest of `beginnings`."""
        best = max(beginnings, key=lambda text: sum(self._fits(self._model.encode(f" {text.strip()}"))))
        other = Passage(self._window, self._prompt, beginning=f" {best.strip()}")
        self._others[other.text] = other
        return other.text

    @cached_property
    def unprimed(self) -> Passage:
        """What the model hears when it is told nothing."""
        return Passage(self._window, "")

    def unless_parroted(self) -> Passage:
        """Whisper may write the end of its prompt in place of what was said, and is then asked again with none."""
        said = self.text.strip()
        parroted = len(said.split()) >= _PARROTED_WORDS and self._prompt.endswith(said)
        return self.unprimed if parroted else self

    def behind(self, text: str) -> Passage:
        """The passage that `text` came from."""
        return self._others.get(text, self)

    def options(self, start: int, most: int) -> list[tuple[str, float]]:
        """How else the word at `start` might have begun, with log probabilities."""
        step = self._step(start)
        return [(self._model.decode([token]), fit) for token, fit in islice(step.options.items(), most)] if step else []

    def opening(self, start: int, word: str) -> tuple[float, str]:
        """The most that `word` could score at `start`, going by its first token, and the letter case that does so."""
        step = self._step(start)
        cases = dict.fromkeys((word, word.lower(), word.title() if word.islower() else word))
        fits = {case: step.options.get(self._model.encode(f" {case}")[0], UNLIKELY) if step else 0 for case in cases}
        best = max(fits, key=fits.__getitem__)
        return fits[best], best

    def fit_instead(self, start: int, end: int, word: str) -> float:
        """The log probability of `word` in place of `text[start:end]`, less what it costs the tokens that follow."""
        first, last = self._span(start, max(end, start + 1))
        tokens = self._model.encode(f" {word}" if end > start else f" {word},")
        last = last if end > start else first
        sequel = self._tokens[last : last + _SEQUEL] or self._model.encode(".")
        fits = self._fits([*self._tokens[:first], *tokens, *sequel])[first:]
        usual = sum(self._fit(step.token, step.fit, None) for step in self._steps[last : last + _SEQUEL])
        return sum(fits[: len(tokens)]) + min(0.0, sum(fits[len(tokens) :]) - usual)

    def rarity(self, word: str) -> float:
        """Roughly how much less than an everyday word the model expects `word` unheard, as a log probability.

        Tokens are numbered from the commonest, and a rare word takes several.
        """
        tokens = min((self._model.encode(f" {case}") for case in (word.lower(), word.title(), word)), key=len)
        return min(math.log(max(tokens[0], 1000) / 5000) + 2.0 * (len(tokens) - 1), 6.0)

    def time(self, offset: int) -> float:
        """About when the word at `offset` began, in seconds."""
        if not any(map(str.isalnum, self.text[:offset])):
            return 0.0
        return self._starts[self._span(offset, offset + 1)[0]]

    @cached_property
    def _starts(self) -> list[float]:
        return self._window.align(self._prompt, [self._tokens])[0].starts

    def _fits(self, tokens: Tokens) -> list[float]:
        fits, alike = [], True
        for index, fit in enumerate(self._window.align(self._prompt, [tokens])[0].fits):
            step = self._steps[index] if alike and index < len(self._steps) else None
            fits.append(self._fit(tokens[index], fit, step))
            alike = step is not None and step.token == tokens[index]
        return fits

    def _fit(self, token: int, fit: float, step: Step | None) -> float:
        written = _plain(self._model.decode([token]))
        if not any(map(str.isalnum, written)):
            cuts_short = step is not None and any(map(str.isalnum, self._model.decode([step.token])))
            return fit if cuts_short else min(0.0, fit + _PUNCTUATION_SLACK)
        options = islice(step.options.items(), 30) if step else ()
        mass = sum(math.exp(other) for option, other in options if _plain(self._model.decode([option])) == written)
        return max(fit, math.log(mass)) if mass else fit

    def _step(self, offset: int) -> Step | None:
        first = self._span(offset, offset + 1)[0]
        return self._steps[first] if first < len(self._steps) else None

    def _span(self, start: int, end: int) -> tuple[int, int]:
        size = len(self._tokens)
        return min(bisect_right(self._offsets, start) - 1, size), min(bisect_left(self._offsets, end), size)
