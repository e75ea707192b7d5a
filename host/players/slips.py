"""A transcript with the recogniser's usual slips put right: among names, it takes small words for names too."""

import re

from host.players.heard_letters import with_letters_mended
from host.players.sentence import key_of

_CORRECTION = r"(?:it's .* not|it goes|not .* it's|we don't|[\w' -]{1,40} (?:should be|are two people))\b"
# In each, the group is the slip. {seat} is any seated name.
_SLIPS = (
    (rf"^(Noah|Know|Now),? (?={_CORRECTION})", "No, "),
    (r"(?<=^There's )(Noah|know),? (?={seat}\W*$)", "no "),
    (r"^(Nat|Knot|Nott),? (?={seat},? \w+\W*$)", "Not "),
    (r"(?<=, )(Nat|Knot|Nott) (?={seat}\W*$)", "not "),
    (r"^(Mum|Mom|Em|Am), (?=it's going to be|there's|we've got)", ""),
    (r"^(Ed|Ad|At|Had),? (?=\w+,? spelled)(?!is )", "Add "),
    (r"(?<=^You )(Miss|mist),? ", "missed "),
    (r"^(Changed|Chains|Chained),? (?={seat}\b)", "Change "),
    (r"^([A-Z]ake|Tick|Tech|Takes),? (?={seat},? off\W*$)", "Take "),
    (r"(?<=, )(hears?|here's)\.$", "here."),
    (r"(?<= playing )(two|to|2)\W*$", "too."),
    (r"(?<= are )(to|too|2)(?= people)", "two"),
)
# The comma of a denial is lost, or becomes an 's. The group is what comes before it.
_LOST_COMMAS = (
    r"^((?:no,? )?not {seat}) (?=(?-i:[A-Z])\w+\W*$)",
    r"^((?:no,? )?(?:it's|I said) (?-i:[A-Z])\w+)'s (?=not {seat}\W*$)",
)
_NEVER = r"(?!)"


def without_slips(text: str, seated: tuple[str, ...]) -> str:
    """A word that is somebody's name at this table is no slip."""
    seat = f"(?:{'|'.join(map(re.escape, seated)) or _NEVER})"
    names = set(map(key_of, seated))
    text = with_letters_mended(text.replace("’", "'").strip(), seated)
    for pattern, meant in _SLIPS:
        slip = re.search(pattern.replace("{seat}", seat), text, re.IGNORECASE)
        if slip and key_of(slip[1]) not in names:
            text = text[: slip.start()] + meant + text[slip.end() :]
    for pattern in _LOST_COMMAS:
        text = re.sub(pattern.replace("{seat}", seat), r"\1, ", text, flags=re.IGNORECASE)
    return text
