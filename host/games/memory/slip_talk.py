"""What a reader says around the slips. A slip may hold any words, so what is set aside here is doubted, not dropped."""

import re
from dataclasses import dataclass

from host.phrases import load_grammar
from host.phrases.expectations import expecting
from voice.grammar.tokens import words_of

REMARKS = ("read_all", "cannot_read", "hat_empty", "more_slips")

_LONGEST_SLIP_WORDS = 6
_CLAUSE_END = re.compile(r"[,;:!\n]|\.(?:\s|$)|(?<=\?)|(?<=-)\s")
_TRAILS_OFF = re.compile(r"\.{2,}|[…—–]")
_ORDINAL = r"(?:first|second|third|fourth|fifth|next|last|final|another)"
_SLIP = r"(?:one|word|slip)"
_LEAD_IN = re.compile(
    rf"""\W*(?:(?:
        oh\ it'?s|u+[mh]+|e+rm?|a+h+|o+h+|hm+|ok(?:ay)?|and|then|finally|lastly|plus
        |(?:the\ |your\ )?{_ORDINAL}(?:\ {_SLIP})?(?:\ is|'s|\ says|\ up(?:\ is)?)
        |this\ one(?:\ is|'s|\ says)|(?:the\ )?{_ORDINAL}\ {_SLIP}|next(?!\ (?:door|to|week|year))
        |(?:so\ |now\ )?(?:I\ think\ it(?:'s|\ is|\ says)|it\ says|that\ says|we\ have|we'?ve\ got|I'?ve\ got|here'?s)
        |number\ \w+\ is|looks\ like
    )(?![\w'’-])\W*)+""",
    re.IGNORECASE | re.VERBOSE,
)
_LAUGH = re.compile(r"(?:a?(?:h+[aeo]+){2,}h*|ha+h?|heh|hee|lol|laugh(?:s|ing|ter)|giggles|coughs?ing|coughs)")
_ONE_SYLLABLE = re.compile(r"\W*\w{1,3}\W*")
_EXCLAMATIONS = frozenset(
    words_of("wow oops whoops ooh huh eh ugh gosh yikes yeah yep yes no nope so well right all sorry what really wait")
)
"""Alone, these are talk more often than slips."""
_OF_SENTENCES = frozenset(
    words_of(
        "I you we he she they me my your us this that these those it is am are was were can could do does did have "
        "has not who what whose why how where here there one very really so too sorry oh handwriting hang hold wait"
    )
)
"""A phrase with one of these is talk more often than a slip."""


@dataclass(frozen=True)
class Clause:
    text: str
    """Without what led up to it."""
    is_talk: bool = False
    corrects: bool = False
    """It takes the place of the slip before it. With no text, that slip is only taken back."""
    broken_off: bool = False
    remark: str = ""
    """One of `REMARKS`."""


def clauses_of(text: str) -> list[Clause]:
    clauses, corrects = [], False
    for part in filter(str.strip, _CLAUSE_END.split(_TRAILS_OFF.sub("- ", text))):
        rest = _without_lead_in(part)
        takes_back, rest = _without_correction(rest)
        corrects |= takes_back
        if remark := _remark(part):
            clauses.append(Clause(part.strip(" ?"), is_talk=True, remark=remark))
            corrects = False
        elif words := [word for word in words_of(rest) if not _LAUGH.fullmatch(word)]:
            broken_off = rest.rstrip().endswith("-")
            clauses.append(Clause(rest.strip(" \t.?\"'“”-"), _is_talk(rest, words), corrects, broken_off))
            corrects = False
    # "Sorry" alone is as often for laughing.
    said_outright = corrects and not _EXCLAMATIONS.issuperset(words_of(text))
    if said_outright:
        return [*clauses, Clause("", corrects=True)]
    # A slip may say "weight", or be misheard as "oh" or "heh".
    is_silent_or_laughter = all(map(_LAUGH.fullmatch, words_of(text))) and not _ONE_SYLLABLE.fullmatch(text)
    return clauses or [Clause(text.strip(" .,!?"), is_talk=True)] * (not is_silent_or_laughter)


def _remark(text: str) -> str:
    """A short one must be all that was said: "well done" and "empty nest" are slips."""
    readings = load_grammar().read(text, expecting(*REMARKS), typed=True)
    plain = (each for each in readings if each.weight > 2 or words_of(text[each.start : each.end]) == words_of(text))
    return next((each.heard.intent for each in plain), "")


def _without_lead_in(text: str) -> str:
    return text[found.end() :] if (found := _LEAD_IN.match(text)) else text.strip()


def _without_correction(text: str) -> tuple[bool, str]:
    """ "No" and "wait" take a slip back only as a clause of their own: "no entry" is a slip."""
    corrections, words = load_grammar().conventions.corrections, text.split()
    for size in range(min(len(words), max(map(len, corrections))), 0, -1):
        opening = words_of(" ".join(words[:size]))
        if opening in corrections and (size == len(words) or opening not in (("no",), ("wait",))):
            return True, _without_lead_in(" ".join(words[size:]))
    return False, text


def _is_talk(text: str, words: list[str]) -> bool:
    if len(words) == 1:
        return words[0] in _EXCLAMATIONS
    is_a_title = all(word[0].isupper() for word in text.split()) and not text.isupper()  # Doctor Who
    return len(words) > _LONGEST_SLIP_WORDS or not (is_a_title or _OF_SENTENCES.isdisjoint(words))
