"""A text as the classifier sees it: no stumbles, swearing or wake phrase, and with names and numbers marked."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from voice.grammar.conventions import Conventions
from voice.grammar.fluency import fluent
from voice.grammar.matcher import is_hesitation
from voice.grammar.reading import find_wake
from voice.grammar.slots import NUMBER_HOMOPHONES, name_distance, numbers
from voice.grammar.tokens import POSSESSIVE, Break, Token, tokenize

PLAYER, NUMBER, NAME, UNKNOWN = "<player>", "<number>", "<name>", "<unknown>"

MOST_TOKENS = 60
"""Of a longer text only the end is read."""
_SAME_NAME = 0.1  # distances in sound
_LIKE_A_NAME = 0.2  # enough for a word that is written or used as a name
_TIED_NAMES = 0.06
_LONGEST_NAME_TOKENS = 3
_ALSO_A_WORD = ("one",)


@dataclass(frozen=True)
class Word:
    text: str
    """In lower case, or PLAYER or NUMBER."""
    start: int
    end: int
    """Offsets in the text."""
    after: Break
    capital: bool = False
    """It has a capital letter in mid-sentence."""
    value: str | int | None = None
    """The player or the number. None for a name that could be either of two players'."""


@dataclass(frozen=True)
class Sentence:
    text: str
    words: tuple[Word, ...]
    addressed: bool
    """It held the wake phrase."""

    @property
    def is_question(self) -> bool:
        return self.text.rstrip(" !.\"'”’").endswith("?")

    def said(self, first: Word, last: Word) -> str:
        return self.text[first.start : last.end]

    def without(self, spans: Sequence[tuple[int, int]]) -> "Sentence":
        """The words that lie outside every span of the text."""
        outside = (word for word in self.words if not any(word.start < b and a < word.end for a, b in spans))
        return replace(self, words=tuple(outside))

    def with_names_at(self, spans: Sequence[tuple[int, int]]) -> "Sentence":
        """As if the words in these spans had capital letters."""
        named = (
            replace(word, capital=True) if word.value is None and any(a <= word.start < b for a, b in spans) else word
            for word in self.words
        )
        return replace(self, words=tuple(named))


def parse(text: str, names: Mapping[str, str], conventions: Conventions, everyday: Container[str]) -> Sentence:
    """`everyday` words are not taken for a name that merely sounds like them."""
    tokens = fluent(tokenize(text, conventions.wake_phrase), text)
    wake = find_wake(tokens, conventions.wake_phrase)
    noise = set(range(*wake)) if wake else set()
    noise |= {at for at, token in enumerate(tokens) if is_hesitation(token.word)}
    # "Damn!" alone is a reaction; before a word it is only swearing.
    noise |= {at for at, token in enumerate(tokens[:-1]) if (token.word,) in conventions.swear_words}
    kept = _dropping(tokens, noise)[-MOST_TOKENS:]
    return Sentence(text, tuple(_words(kept, text, names, everyday)), wake is not None)


def _dropping(tokens: Sequence[Token], dropped: Container[int]) -> list[Token]:
    """A sentence that began at a dropped token begins at the next. The commas around one go with it."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if at not in dropped:
            opens = not kept or (at - 1 in dropped and tokens[at - 1].after is Break.SENTENCE)
            after = min(token.after, tokens[at - 1].after) if at - 1 in dropped else token.after
            kept.append(replace(token, after=Break.SENTENCE if opens else max(after, min(token.after, Break.SPACE))))
    return kept


def _words(tokens: Sequence[Token], text: str, names: Mapping[str, str], everyday: Container[str]) -> Iterator[Word]:
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        written = text[token.start : token.end]
        is_titled = written.istitle() or (written[:1].isupper() and not written.isupper())  # McKay
        capital = is_titled and token.after in (Break.SPACE, Break.CLAUSE)
        word = Word(token.word, token.start, token.end, token.after, capital and token.word != "i")
        counted = [] if token.word in NUMBER_HOMOPHONES else list(numbers(tokens, at))
        if counted and not _is_part_of_a_word(tokens, at):
            value, end = counted[-1]
            kept_as_said = end == at + 1 and token.word in _ALSO_A_WORD
            word = replace(word, text=token.word if kept_as_said else NUMBER, value=value, capital=False)
        elif named := _player(tokens, at, text, names, everyday):
            player, end = named
            word = replace(word, text=PLAYER, value=player, capital=False)
        yield replace(word, end=tokens[end - 1].end)
        at = end


def _is_part_of_a_word(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].word == "one" and at > 0 and tokens[at - 1].word == "no" and tokens[at].after <= Break.SPACE


def _player(
    tokens: Sequence[Token], at: int, text: str, names: Mapping[str, str], everyday: Container[str]
) -> tuple[str | None, int] | None:
    """The player whose name begins at token `at`, and the index after it."""
    if tokens[at].after is Break.JOINED:
        return None
    longest = max((len(form.split()) for pair in names.items() for form in pair), default=0)
    for end in range(min(at + longest, at + _LONGEST_NAME_TOKENS, len(tokens)), at, -1):
        if any(token.after is not Break.SPACE for token in tokens[at + 1 : end]):
            continue
        said = text[tokens[at].start : tokens[end - 1].end]
        fitting = [pair for pair in names.items() if end - at <= max(len(form.split()) for form in pair)]
        (apart, name), *others = sorted((name_distance(said, *pair), pair[0]) for pair in fitting)
        owns = end < len(tokens) and tokens[end].word == POSSESSIVE
        as_a_name = said[0].isupper() and (owns or tokens[at].after is not Break.SENTENCE) and said != "I"
        if end == at + 1 and tokens[at].word in everyday:
            fits = apart <= _SAME_NAME if as_a_name else not apart and (said[0].isupper() or text.islower())
        else:
            fits = apart <= (_LIKE_A_NAME if end == at + 1 and (as_a_name or owns) else _SAME_NAME)
        if fits:
            return (None if apart and others and others[0][0] - apart < _TIED_NAMES else name), end
    return None
