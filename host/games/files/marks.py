"""What people put round their entries: bullets, numbers, rules and notes."""

import re
from collections import Counter
from collections.abc import Sequence

RULE = re.compile(r"[-=_*~ ]{3,}")

_NOTE = re.compile(
    r"#+(?: .*|[^\d#].*)?|//.*|/\*.*\*/|<!--.*-->|(?:note|todo|n\.?b\.?|p\.?s\.?): .*|sent from my .*", re.IGNORECASE
)
_NOTE_AFTER = re.compile(r"(?<=\S)\s+(?://|#\s|<-+\s).*")
_BULLET = re.compile(
    r"(?:[-*+>]\s+)?\[[ xX]?\]\s*"  # a tick box
    r"|[•·◦▪■●○‣⁃☐☑✓✔→]\s*|[*+>]\s+|[-–—](?:\s+|(?=[^\W\d]))|\*(?=[^*]+$)"
    r"|\(?(?:\d{1,5}|[a-z])\)\s*"
)
_NUMBER = re.compile(r"#?(\d{1,5})(?:[.:](?!\d)\)?\s*|\s+[-–—]\s+)")
_TIGHT_DASH = re.compile(r"[-–—](?=\S)")
_EMPHASIS = re.compile(r'\*\*([^*]+)\*\*|^"([^"]+)"$')
_FIRST_YEAR = 1000


def is_note(text: str) -> bool:
    return bool(_NOTE.fullmatch(text))


def without_note(text: str) -> str:
    """For a line with a remark after its entry."""
    return _NOTE_AFTER.sub("", text)


def without_emphasis(text: str) -> str:
    """Markdown's bold, or quotation marks that followed a bullet."""
    return _EMPHASIS.sub(r"\1\2", text)


def may_be_marked(text: str) -> bool:
    return bool(_BULLET.match(text) or _NUMBER.match(text))


def unmarked(texts: Sequence[str]) -> list[str]:
    """Without bullets and numbers. What may belong to an entry ("-5", "9 - 5") goes only if the list is so marked."""
    numbers = Counter(int(match[1]) for match in map(_NUMBER.match, texts) if match)
    numbered = 2 * numbers.total() > len(texts)
    dashed = [text for text in texts if text[:1] in ("-", "–", "—")]
    has_dashes = 2 * len(dashed) > len(texts) and any(map(_BULLET.match, dashed))

    def counts(match: re.Match[str]) -> bool:
        number, rest = int(match[1]), match.string[match.end() :]
        in_a_run = numbers[number - 1] or numbers[number + 1] or numbers[number] > 1
        return bool(in_a_run) or (number < _FIRST_YEAR and (numbered or not rest or rest[0].islower()))

    def bare(text: str) -> str:
        mark = _BULLET.match(text) or (_TIGHT_DASH.match(text) if has_dashes else None)
        if not mark and (number := _NUMBER.match(text)) and counts(number):
            mark = number
        return text[mark.end() :] if mark else text

    return list(map(bare, texts))
