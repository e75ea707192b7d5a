"""Players' names, as they are said, typed or given on the command line."""

import re

from host.errors import BadInput
from host.players.roster import Roster

_SEPARATOR = re.compile(r"\s*(?:[,;&]|\.\s|\band\b|\bthen\b)\s*", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r"^(?:(?:um|uh|er|okay|ok|so|well|hi|hello|hey|also|plus|it's|it is|i'm|i am|we're|we are|we have|we've got|there's"
    r"|this is|that's|my name is|my name's|me|the players are)(?:\s+|$))+",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(uncle|aunt|auntie|aunty|cousin|big|little|young|old|doctor|dr|mr|mrs|ms|miss)\.?", re.IGNORECASE)
_DOTTED_TITLE = re.compile(r"\b(Dr|Mr|Mrs|Ms)\.", re.IGNORECASE)
_MOST_WORDS = 3


def tidy_name(text: str) -> str:
    name = text.strip(" .,!?")
    return name.title() if name.islower() and re.fullmatch(r"[\w' -]+", name) else name


def split_names(text: str, *, spoken: bool) -> list[str]:
    """The names in a reply to "Who is playing?". None at all if it sounds like table talk."""
    text = _DOTTED_TITLE.sub(r"\1", text)
    chunks = [_INTRODUCTION.sub("", chunk.strip(" .!?")) for chunk in _SEPARATOR.split(text)]
    chunks = [chunk for chunk in chunks if chunk]
    # A transcript capitalises names, so a small letter in one that has capitals means a sentence.
    if spoken and not text.islower() and any(word.islower() for chunk in chunks for word in chunk.split()):
        return []
    if "," not in text and any(len(chunk.split()) > (2 if len(chunks) == 1 else 1) for chunk in chunks):
        chunks = [name for chunk in chunks for name in _word_by_word(chunk)] if _run_together(chunks) else chunks
    if spoken and any(len(chunk.split()) > _MOST_WORDS for chunk in chunks):
        return []
    return [tidy_name(chunk) for chunk in chunks]


def _run_together(chunks: list[str]) -> bool:
    """ "Ann Bob and Cy" is three players; "Ann and Mary Jane" is two."""
    words = [word for chunk in chunks for word in chunk.split()]
    return len(chunks[0].split()) > 1 and all(re.fullmatch(r"[\w'-]+", word) for word in words)


def _word_by_word(chunk: str) -> list[str]:
    names: list[str] = []
    for word in chunk.split():
        if names and _TITLE.fullmatch(names[-1]):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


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
