"""What a saved game of Couples must hold beside its moves."""

from typing import NotRequired, TypedDict

from host.games.files.reading import Reading


class SavedOptions(TypedDict):
    couples: dict[str, list[tuple[str, str]]]
    dealt: bool
    write: bool
    seed: int
    players_named: NotRequired[bool]
    couples_themes: NotRequired[list[str]]
    couples_read: NotRequired[Reading]
    easy_couples: NotRequired[bool | None]
    cards: NotRequired[str | None]
    entries: NotRequired[str | None]
