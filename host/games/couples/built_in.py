"""The host's own couples, for a table that would rather not write any."""

from functools import cache
from importlib.resources import files

Couple = tuple[str, str]


@cache
def built_in_sets(*, easy: bool = False) -> tuple[tuple[Couple, ...], ...]:
    """Themed sets of six, each for one author. The first two or three couples of a set already hold decoys."""
    blocks = (
        (files(__package__) / ("easy_couples.txt" if easy else "couples.txt")).read_text(encoding="utf-8").split("\n\n")
    )
    sets = (tuple(_couple(line) for line in block.splitlines() if not line.startswith("#")) for block in blocks)
    return tuple(couples for couples in sets if couples)


def _couple(line: str) -> Couple:
    first, second = line.split(" + ")
    return first, second
