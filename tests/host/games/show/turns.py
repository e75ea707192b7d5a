"""Typed turns whose result is chosen beforehand."""

from host.lines import Lines

_lines = Lines()


def turn(table, bid, missed=0):
    yield str(bid)
    if said := table.words[missed:]:
        yield ", ".join(said)
    if missed:
        yield "I give up"


def remarks(*kinds):
    return [wording for kind in kinds for wording in _lines.variants(f"flavour.{kind}")]


def every_remark():
    return [wording for key in _lines.keys("flavour") for wording in _lines.variants(key)]


def has_remark(text, *kinds, **fields):
    return any(wording.format(**fields) in text for wording in remarks(*kinds))


def partner_ask(table, player):
    """An ask that matches, if the player has one."""
    for card in table.cards_of(player).hand:
        if card.author != player:
            couple = next(couple for couple in table.cards_of(card.author).written if card.item in couple)
            return f"Does anyone have {card.author}'s {couple[couple[0] == card.item]}?"
    return "I pass"
