"""What a saved game of Couples must hold beside its moves."""

from typing import NotRequired, TypedDict


class SavedOptions(TypedDict):
    couples: dict[str, list[tuple[str, str]]]
    dealt: bool
    write: bool
    seed: int
    cards: NotRequired[str | None]
    entries: NotRequired[str | None]
