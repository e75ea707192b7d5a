"""Giving couples to authors, so that no author has two cards that an ask could not tell apart."""

from collections.abc import Iterable, Mapping, Sequence

from engine.couples.terms import couples_each
from engine.game import MOST_PLAYERS
from host.games.couples.built_in import Couple
from voice.phonetics import twins
from voice.phonetics.spelling import plain_words

_MOST_IN_A_ROUND = couples_each(MOST_PLAYERS)


def key_of(couple: Sequence[str]) -> frozenset[str]:
    """The same for a couple in either order, however it is capitalised."""
    return frozenset("".join(plain_words(item)) for item in couple)


def fits(couple: Couple, held: Sequence[Couple]) -> bool:
    # Only couples that could be dealt together matter, which keeps a long list quick.
    return not twins([item for each in (*held[-_MOST_IN_A_ROUND:], couple) for item in each])


def share_out(couples: Iterable[Couple], held: Mapping[str, Sequence[Couple]], quota: int) -> dict[str, list[Couple]]:
    """What each author holds once it is topped up to `quota`. Whoever has fewest takes the next couple that fits."""
    shares = {author: list(own) for author, own in held.items()}
    taken = {key_of(couple) for own in shares.values() for couple in own}
    waiting = iter(couples)
    while (short := [author for author in shares if len(shares[author]) < quota]) and (couple := next(waiting, None)):
        takers = (
            author for author in sorted(short, key=lambda name: len(shares[name])) if fits(couple, shares[author])
        )
        if key_of(couple) not in taken and (taker := next(takers, None)):
            shares[taker].append(couple)
            taken.add(key_of(couple))
    return shares
