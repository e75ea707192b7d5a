"""Which number, player or item a sentence means, once its intent is known."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from voice.grammar.graph import Value
from voice.grammar.slots import item_text
from voice.grammar.tokens import Break, with_symbols
from voice.meaning import features
from voice.meaning.sentence import NUMBER, PLAYER, Sentence, Word
from voice.meaning.table import Table, shares
from voice.phonetics.matching import counts_as

Slots = Mapping[str, Value]

_HALF = 0.5
_OVERHANG_WORDS = 3
_NOT_MEANT = 0.1  # the chance below which even the likeliest word is passed over
_SECONDS_A_MINUTE = 60


@dataclass
class Filled:
    slots: dict[str, Value] = field(default_factory=dict)
    chance: float = 1.0
    """That the least certain of them is right."""
    is_whole: bool = True
    """No slot is missing that the intent must have."""
    contested: bool = False
    """Another value was mentioned, and not taken back."""


def fill(sentence: Sentence, intent: str, table: Table, secrets: Callable[[Slots], Sequence[str] | None]) -> Filled:
    """`secrets` gives the items that the slots so far make possible, where those are known."""
    filled, wanted = Filled(), table.slots[intent]
    tags = _tags(sentence, intent, table) if wanted else []
    for slot, needed in sorted(wanted.items(), key=lambda pair: pair[0] == "item"):
        chances = [tag.get(slot, 0.0) for tag in tags]
        value: Value
        if slot == "seconds":
            value, chance = _seconds(sentence.words), 1.0
        elif slot in ("player", "number"):
            value, chance = _choice(sentence.words, chances, str if slot == "player" else int, needed)
            filled.contested |= value is not None and _is_contested(sentence.words, value)
        else:
            value, chance = _run(sentence, chances, secrets(filled.slots) or () if slot == "item" else ())
        if value is None:
            filled.is_whole &= not needed and chance == 1
        else:
            filled.slots[slot], filled.chance = value, min(filled.chance, chance)
    filled.chance = min(filled.chance, _HALF) if filled.contested else filled.chance
    return filled


def _tags(sentence: Sentence, intent: str, table: Table) -> list[dict[str, float]]:
    """For each word, the chance that it is part of each slot."""
    tagger, known = table.slot_of_word, table.around_slots
    scores = (tagger.scores(features.of_word(sentence, at, intent, known)) for at in range(len(sentence.words)))
    return [dict(zip(tagger.labels, shares(each).tolist(), strict=True)) for each in scores]


def _choice(words: Sequence[Word], chances: Sequence[float], kind: type, needed: bool) -> tuple[Value, float]:
    """The likeliest of the numbers or players that were mentioned."""
    by_value: dict[Value, float] = {}
    for word, chance in zip(words, chances, strict=True):
        if isinstance(word.value, kind) or (kind is str and word.text == PLAYER):
            by_value[word.value] = max(chance, by_value.get(word.value, 0.0))
    if not by_value:
        return None, 1.0
    best = max(by_value, key=by_value.__getitem__)
    if not needed and by_value[best] < _HALF:
        return None, 1.0
    # "One" is often no number, so it has to earn its place even with no rival.
    plain = any(word.value == best and word.text in (NUMBER, PLAYER) for word in words)
    return best, 0.0 if best is None else by_value[best] / (sum(by_value.values()) if plain else 1)


def _is_contested(words: Sequence[Word], value: Value) -> bool:
    """A second number always could be the one that is meant. A second player is often only being spoken to."""
    texts = {word.text for word in words}
    kind = NUMBER if isinstance(value, int) else PLAYER
    rivals = any(word.text == kind and word.value != value for word in words)
    return rivals and ("or" in texts if kind == PLAYER else texts.isdisjoint({*features.CORRECTIONS, "not"}))


def _run(sentence: Sentence, chances: Sequence[float], secrets: Sequence[str]) -> tuple[Value, float]:
    """The words around the likeliest one that are also more likely in than out."""
    words = sentence.words
    first = last = max(range(len(words)), key=chances.__getitem__)
    if chances[first] < _NOT_MEANT:
        return None, 1.0
    while first and chances[first - 1] > _HALF and words[first].after < Break.CLAUSE:
        first -= 1
    while last + 1 < len(words) and chances[last + 1] > _HALF and words[last + 1].after < Break.CLAUSE:
        last += 1
    doubts = [chance if first <= at <= last else 1 - chance for at, chance in enumerate(chances)]

    def said(end: Word) -> str:
        return sentence.text[slice(*with_symbols(sentence.text, words[first].start, end.end))]

    # A secret item that was said whole must not be cut short: "Statue of Liberty".
    for end in reversed(words[last + 1 : last + 1 + _OVERHANG_WORDS]):
        if any(counts_as(said(end), item) for item in secrets):
            return said(end), min(doubts)
    return item_text(said(words[last])), min(doubts)


def _seconds(words: Sequence[Word]) -> int | None:
    """The last duration: "ten seconds", "half a minute", "a minute and a half", or a bare number."""
    texts = [word.text for word in words]
    counts = [(at, word.value) for at, word in enumerate(words) if isinstance(word.value, int)]
    units = [at for at, text in enumerate(texts) if text.startswith(("sec", "min"))]
    if not units:
        return counts[-1][1] if counts else None
    unit = units[-1]
    count = next((value for at, value in reversed(counts) if unit - 4 <= at < unit), None)
    if texts[unit].startswith("sec"):
        return count
    half = _SECONDS_A_MINUTE // 2 * ("half" in texts[max(0, unit - 2) : unit + 4])
    return half + _SECONDS_A_MINUTE * (count or "half" not in texts[max(0, unit - 2) : unit])
