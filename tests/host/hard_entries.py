"""Entries that a careless or a mischievous guest might write, made from a seed."""

from host.players.clean_text import MAX_ENTRY_LENGTH
from host.players.entry_form import EntryForm

PLAYERS = ("Ann", "Bob", "Cy", "Dev", "Mary Jane", "Chris")

_TALK = (
    "pass|time out|go back|good night|no|yes|sorry|um|er|I'm done|done|I give up|game master|gamemaster|pause|stop|"
    "undo|skip|quit|help|repeat|score|foul|ready|nobody|I have it|Bob has it|it's a match|I pass|I have a pair|wait|"
    "hang on|I mean|actually|please|thank you|well|okay|like|and|the|a|card|bloody|right|end the round|show my hand|"
    "does anyone have|who has|how long|at all|me|it|that|from Bob|Dev's|Ann's|Chris'|Bob|Mary Jane|Dev|what|not"
)
_THINGS = (
    "boarding|ice|cream|ice cream|car|pet|carpet|Jerry|Tom|wishing|birthday|game|master|night|apple|pie|tyre|Zoë|"
    "crème brûlée|O'Brien|jack-in-the-box|Bora Bora|The Good|the Bad and the Ugly|Lord of the Rings|xkcd|blorp|"
    "World War I|World War II|Henry VIII|Malcolm X|Dr. No|St. Paul|J. K. Rowling|Downey Jr.|U.S.A.|A B C|사과|x"
)
_FIGURES = (
    "7|seven|12:00|9:30 pm|1984|007|3.5|35|1/2|21st|$5|$50|£5|$5.50|100%|1,000|90°|-5|#1|C++|C#|C|AT&T|&|me@home|"
    "R2-D2|7-Eleven|U2|50 Cent|4x4|80s|½|123456789012"
)
_JOINTS = (*[" "] * 14, *[", "] * 3, "-", ": ", "; ", ". ", "! ", "? ", " & ", " + ", "/", " - ", "... ", "_", "")
_WRAPPINGS = (*["{}"] * 14, "{} (animal)", "({})", "{} 🎉", "🎈{}", "{}!", "{}?", "{}.", '"{}"', "<b>{}</b>", "'{}'")
_CASES = (*[str] * 5, str.title, str.upper, str.lower)


def hard_entry(chance, others=()):
    """It may hold one of the `others`, or be a part of one."""
    kinds = [_TALK.split("|")] * 3 + [_THINGS.split("|")] * 2 + [_FIGURES.split("|")]
    kinds += [others, chance.choice(others).split()] if others else []
    text = chance.choice(chance.choice(kinds))
    for _ in range(chance.choice((0, 0, 1, 1, 1, 2, 3, 15))):
        text += chance.choice(_JOINTS) + chance.choice(chance.choice(kinds))
    return chance.choice(_WRAPPINGS).format(chance.choice(_CASES)(text))[:MAX_ENTRY_LENGTH].strip()


def accepted_entries(chance, count):
    """As many as one player could hand in together."""
    entries = []
    while len(entries) < count:
        entry = hard_entry(chance, entries)
        if not any(EntryForm().problems([(each,) for each in (*entries, entry)])):
            entries.append(entry)
    return entries
