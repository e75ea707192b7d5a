"""Couples files: each author's couples, and those that have no author."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from host.games.couples.built_in import Couple
from host.games.couples.couple_table import Entry, entries_of, has_header
from host.games.couples.sharing_out import share_out
from host.games.files.choosing import sheets_with
from host.games.files.columns import is_person
from host.games.files.opening import read_sheets
from host.games.files.reading import Reading
from host.games.files.sheet import refusal
from host.players.clean_text import MAX_ENTRIES, MAX_NAME_LENGTH, quoted
from voice.phonetics import twins

NO_AUTHOR = ""
MOST_COUPLES = MAX_ENTRIES // 2

_CHANGE_ONE = "An ask could not tell the cards apart, so change one."


@dataclass
class CouplesFile:
    couples: dict[str, list[Couple]] = field(default_factory=dict)
    """By author, or under NO_AUTHOR."""
    themes: list[str] = field(default_factory=list)
    """Authors that are only headings, and unlike names. Their couples are anyone's, unless a player is so called."""
    reading: Reading = field(default_factory=Reading)


def read_couples(path: Path, players: Sequence[str]) -> dict[str, list[Couple]]:
    """The couples of each author in the file, under the name that `players` gives them. The rest are shared out."""
    file = read_couples_file(path, players)
    couples = {author: own for author, own in file.couples.items() if author in players or not players}
    spare = [couple for author, own in file.couples.items() if author not in couples for couple in own]
    shared = share_out(spare, {player: couples.get(player, []) for player in players}, MOST_COUPLES)
    return couples | {player: own for player, own in shared.items() if own}


def read_couples_file(path: Path, players: Sequence[str] = ()) -> CouplesFile:
    """With no `players`, any author is taken, under the file's first spelling."""
    file = CouplesFile()

    def is_author(text: str) -> bool:
        return is_person(text) or player_called(text, players) is not None

    sheets = sheets_with("Couples", path, read_sheets(path), has_header)
    found = (entry for sheet in sheets for entry in entries_of(sheet, is_author, file.reading))
    entries = list(islice(found, MOST_COUPLES + 1))
    if len(entries) > MOST_COUPLES:
        raise refusal(path, f"It has more than the limit of {MOST_COUPLES:,} couples. Use a shorter list.")
    if not entries:
        raise refusal(path, "It holds no couples. Write a line such as Ann,salt,pepper for each.")
    for author, listed in _by_author(entries, players).items():
        own: dict[frozenset[str], Entry] = {}
        for entry in listed:  # A form may have been sent twice.
            own.setdefault(frozenset(map(str.casefold, entry.halves)), entry)
        file.couples[author] = [entry.halves for entry in own.values()]
        if author and (not listed[0].is_heading or is_author(author)):
            _refuse_twins(author, list(own.values()))
            continue
        for entry in own.values():
            _refuse_twins("This couple", [entry])
        file.themes += [author] if author else []
    file.reading.count = sum(map(len, file.couples.values()))
    return file


def player_called(author: str, players: Iterable[str]) -> str | None:
    for spelling in (str.casefold, bare_letters):
        matches = [player for player in players if spelling(player) == spelling(author)]
        if len(matches) == 1:
            return matches[0]
    return None


def bare_letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _by_author(entries: list[Entry], players: Sequence[str]) -> dict[str, list[Entry]]:
    names: dict[str, str] = {}
    spellings: dict[str, str] = {}
    by_author: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.author not in names:
            player = player_called(entry.author, players)
            if not player and (not entry.is_heading or is_person(entry.author)):
                _refuse_a_stranger(entry, players)
            names[entry.author] = player or spellings.setdefault(bare_letters(entry.author), entry.author)
        by_author.setdefault(names[entry.author], []).append(entry)
    return by_author


def _refuse_a_stranger(entry: Entry, players: Sequence[str]) -> None:
    author = quoted(entry.author)
    if players:
        cause = f"The author {author} is not playing. The players are {', '.join(players)}."
        raise entry.sheet.refusal(f"{cause} Change the name, or leave out --players to be asked.", entry.line)
    if len(entry.author) > MAX_NAME_LENGTH or not bare_letters(entry.author):
        raise entry.sheet.refusal(f"{author} cannot be an author's name. Write the name of a player.", entry.line)


def _refuse_twins(author: str, entries: list[Entry]) -> None:
    place_of: dict[str, int] = {}
    for place, entry in enumerate(entries):
        for item in entry.halves:
            if item.casefold() in place_of:
                cause = f"{author} uses {quoted(item)} twice (first on {_line(entries[place_of[item.casefold()]])})."
                raise entry.sheet.refusal(f"{cause} {_CHANGE_ONE}", entry.line)
            place_of[item.casefold()] = place
    for pair in twins([item for entry in entries for item in entry.halves]):
        (earlier, one), (later, other) = sorted((place_of[item.casefold()], item) for item in pair)
        cause = f"{author}'s {quoted(other)} sounds the same as {quoted(one)} on {_line(entries[earlier])}."
        raise entries[later].sheet.refusal(f"{cause} {_CHANGE_ONE}", entries[later].line)


def _line(entry: Entry) -> str:
    return f"{entry.sheet.unit} {entry.line}"
