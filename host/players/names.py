"""Players' names, as they are said, typed or given on the command line."""

import re

from host.errors import BadInput
from host.players.mend_terms import Stage
from host.players.mending import mend
from host.players.mentions import tidy_name
from host.players.roster import Roster

__all__ = ["seat_from_flag", "split_names", "spoken_form", "tidy_name"]


def split_names(text: str, *, spoken: bool) -> list[str]:
    """The names in a reply to "Who is playing?". None at all if it sounds like table talk."""
    return list(mend(text, (), Stage.GATHERING, spoken=spoken).names)


def spoken_form(entry: str) -> tuple[str, str | None]:
    """ "Siobhan=Shivawn" is a name and how to say it."""
    match = re.fullmatch(r"([^=<>]+)=([^=<>]+)", entry)
    return (match[1].strip(), match[2].strip()) if match else (entry, None)


def seat_from_flag(roster: Roster, players: str) -> None:
    for entry in filter(str.strip, players.split(",")):
        try:
            roster.add(*spoken_form(entry))
        except BadInput as refusal:
            raise BadInput(f"--players: {refusal}") from None
