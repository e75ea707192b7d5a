"""Which of a file's several sheets hold the entries."""

import re
from collections.abc import Callable
from pathlib import Path

from host.games.files.columns import is_person, is_theme, label
from host.games.files.sheet import Sheet, refusal

_NO_ENTRIES = re.compile(
    r"instructions?|read ?me|rules|help|about|meta(?:data)?|info|settings|config|options"
    r"|scores|sources|credits|licen[cs]e"
)
_NO_ENTRIES_IF_BARE = re.compile(r"players|guests|authors|tags|notes|comments|categories")
_WHAT_A_GAME_READS = {"Words": re.compile(r"\b(?:words?|memory)\b"), "Couples": re.compile(r"\b(?:couples?|pairs?)\b")}


def sheets_with(what: str, path: Path, sheets: list[Sheet], has_header: Callable[[Sheet], bool]) -> list[Sheet]:
    """`what` is "Words" or "Couples". One file may hold both."""
    if len(sheets) < 2:
        return sheets

    def is_named(sheet: Sheet, kind: str) -> bool:
        return bool(_WHAT_A_GAME_READS[kind].search(label(sheet.name)))

    def is_aside(sheet: Sheet) -> bool:
        name = label(sheet.name)
        return bool(_NO_ENTRIES.fullmatch(name) or (_NO_ENTRIES_IF_BARE.fullmatch(name) and not sheet.has_keys))

    if any(is_named(sheet, what) for sheet in sheets):
        return [sheet for sheet in sheets if is_named(sheet, what) or is_person(sheet.name)]
    left = [sheet for sheet in sheets if not is_aside(sheet)]
    left = [sheet for sheet in left if not any(is_named(sheet, kind) for kind in _WHAT_A_GAME_READS)] or left
    if len(left) < 2 or left[0].is_json or all(is_person(sheet.name) or is_theme(sheet.name) for sheet in left):
        return left
    if headed := [sheet for sheet in left if has_header(sheet)]:
        return headed
    cause = f"It has {len(left)} sheets, and any of them could hold the {what.lower()}."
    raise refusal(path, f'{cause} Put "{what}" in the name of each sheet that does.')
