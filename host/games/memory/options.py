"""What a saved game of Memory must hold beside its moves."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

MOST_SLIPS_EACH = 100

_Seconds = Annotated[float, Meta(ge=0, le=24 * 60 * 60)]


class SavedOptions(TypedDict):
    distraction: _Seconds
    recall: _Seconds
    human_reader: bool
    random_readers: bool
    paper: NotRequired[bool]
    slips_each: NotRequired[Annotated[int, Meta(ge=1, le=MOST_SLIPS_EACH)]]
    distraction_chosen: NotRequired[bool | None]
    heckling: NotRequired[bool | None]
    easy: NotRequired[list[str] | None]
    easy_for_all: NotRequired[bool | None]
    write: NotRequired[bool]
    entries: NotRequired[str | None]
    seed: NotRequired[int]
