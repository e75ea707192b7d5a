"""The scores are told only when the lead changes hands."""

from collections.abc import Iterator

from engine.race import Race
from host.lines import Lines, listed

_LEADERS_NAMED = 2


def lead_news(lines: Lines, race: Race) -> str:
    if not race.has_just_changed_hands:
        return ""
    scores = race.standings[-1]
    leaders = [player for player in scores if player in race.holders[-1]]
    key = "leads" if len(leaders) == 1 else "lead" if len(leaders) <= _LEADERS_NAMED else "many_lead"
    return lines(f"table.{key}", leaders=listed(leaders), count=len(leaders), score=scores[leaders[0]])


def twists(race: Race, player: str) -> Iterator[str]:
    """The remarks that suit a player who has just scored."""
    if race.has_just_changed_hands and player in race.holders[-1]:
        if race.rivals:
            yield "flavour.rivalry"
        if race.deficit_overcome_by(player) and all(player not in earlier for earlier in race.holders[:-1]):
            yield "flavour.comeback"


def rival_in(race: Race) -> str:
    return race.rivals[1] if race.rivals else ""
