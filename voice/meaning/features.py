"""What the fitted tables look at: in a whole sentence for its meaning, and around a word for its slot."""

from collections.abc import Container, Sequence
from itertools import pairwise

from voice.grammar.tokens import Break
from voice.meaning.sentence import NAME, UNKNOWN, Sentence, Word

_NEGATIONS = frozenset({"not", "never", "nobody", "nothing", "neither"})
CORRECTIONS = frozenset({"no", "actually", "mean", "meant", "sorry", "wait", "rather", "scratch", "make", "instead"})
_TURNS = frozenset({"but", "wait", "actually", "mean", "sorry"})
"""What follows one of these outweighs what came before."""
_NEGATED_WORDS = 4
_STEM_LETTERS = 4
_PAIR_REACH_WORDS = 5
_LENGTHS_WORDS = (1, 2, 3, 5, 8, 12)
_ENDINGS = ("ing", "ed", "ly", "")
_MARKS = {Break.CLAUSE: ",", Break.SENTENCE: "."}


def of_sentence(sentence: Sentence, known: Container[str]) -> set[str]:
    words = [_as_known(word, known) for word in sentence.words]
    framed = ["^", *words, "$"]
    found = {
        *words,
        *map(" ".join, pairwise(framed)),
        *map(" ".join, zip(framed, framed[1:], framed[2:], strict=False)),
    }
    found |= {f"stem:{word.text[:_STEM_LETTERS]}" for word in sentence.words if len(word.text) >= _STEM_LETTERS}
    found |= {f"{word} .. {later}" for at, word in enumerate(words) for later in words[at + 2 : at + _PAIR_REACH_WORDS]}
    found.add(f"length:{sum(len(words) > limit for limit in _LENGTHS_WORDS)}")
    if sentence.is_question:
        found |= {"?", f"? {words[0]}"}
    clauses = _clauses(sentence.words, words)
    for clause in clauses:
        found |= {f"opens:{clause[0]}", f"closes:{clause[-1]}", f"clause:{' '.join(clause)}"}
        for at, word in enumerate(clause):
            if word in _NEGATIONS:
                found |= {f"not:{later}" for later in clause[at + 1 : at + 1 + _NEGATED_WORDS]}
    turn = max((at for at, word in enumerate(words[:-1]) if at and word in _TURNS), default=None)
    if turn is not None:
        found |= {f"taken back:{word}" for word in words[:turn]} | {f"instead:{word}" for word in words[turn + 1 :]}
    return found | {f"last:{word}" for clause in clauses[-1:] for word in clause}


def of_word(sentence: Sentence, at: int, intent: str, known: Container[str]) -> set[str]:
    words = sentence.words

    def beside(offset: int) -> str:
        return _as_known(words[at + offset], known) if 0 <= at + offset < len(words) else "^" if offset < 0 else "$"

    def mark(offset: int) -> str:
        return _MARKS.get(words[at + offset].after, "") if 0 <= at + offset < len(words) else "."

    found = {f"{offset}:{beside(offset)}" for offset in range(-3, 3)}
    found |= {f"{offset}:{beside(offset)} {beside(offset + 1)}" for offset in range(-3, 2)}
    found |= {f"<{mark(0)}", f"{mark(1)}>", f"{beside(-1)}<{mark(0)}", f"{mark(1)}>{beside(1)}"}
    found |= {f"{mark(0)}{beside(0)}{mark(1)}", f"capital:{words[at].capital}"}
    found |= {f"before:{word.text}" for word in words[max(0, at - 5) : at] if word.text in known}
    found |= {f"after:{word.text}" for word in words[at + 1 : at + 6] if word.text in known}
    for side, others in (("earlier", words[:at]), ("later", words[at + 1 :])):
        rival = any(word.text == words[at].text for word in others)
        corrected = any(word.text in CORRECTIONS for word in others)
        found.add(f"{side}:{rival},{corrected}")
    return found | {f"{intent}|{feature}" for feature in found}


def _as_known(word: Word, known: Container[str]) -> str:
    if word.text in known:
        return word.text
    # Its ending tells "Ann's cheating" from "Ann's kettle".
    return NAME if word.capital else UNKNOWN + next(filter(word.text.endswith, _ENDINGS))


def _clauses(words: Sequence[Word], texts: Sequence[str]) -> list[list[str]]:
    clauses: list[list[str]] = []
    for word, text in zip(words, texts, strict=True):
        if word.after >= Break.CLAUSE or not clauses:
            clauses.append([])
        clauses[-1].append(text)
    return clauses
