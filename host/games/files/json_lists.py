"""The lists in a JSON file, however deep, each as a sheet that is named by its key."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from host.games.files.columns import heads_authors, is_about_entries
from host.games.files.sheet import Row, Sheet, refusal, row_of
from host.players.clean_text import plain, quoted

_LOOKS_LIKE_JSON = re.compile(
    r"""\s*(?:[\w ]{1,40}=\s*)?(?:\[\s*(?:["'“{\[]|\d+\s*,|\]\s*$)|\{\s*["'“}]|\{\s*\w+\s*:)"""
)
_COMMENT = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)


def sheets_of_json(path: Path, text: str) -> list[Sheet] | None:
    """None if it is not JSON. A text list may begin with a bracket too: "[ ] anchor"."""
    text = _COMMENT.sub("", text)
    if not _LOOKS_LIKE_JSON.match(text):
        return None
    try:
        sheets = _sheets(_parsed(text), Sheet(str(path), [], "item", is_json=True))
        return [sheet for sheet in sheets if sheet.rows]
    except json.JSONDecodeError as error:
        cause = f"This JSON is broken at column {error.colno} ({error.msg}). Mend it, or save the list as plain text."
        raise refusal(path, cause, error.lineno) from error
    except RecursionError as error:
        raise refusal(path, "This JSON is nested too deeply. Save the list as plain text.") from error


def _parsed(text: str) -> Any:
    """Numbers stay as they were written. A value on each line (JSON Lines) makes a list."""
    decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode
    try:
        return decode(text)
    except json.JSONDecodeError as error:
        try:
            return [decode(line) for line in text.splitlines() if line.strip()]
        except json.JSONDecodeError:
            raise error from None


def _sheets(value: Any, within: Sheet) -> Iterator[Sheet]:
    if isinstance(value, dict):
        yield from _sheets_of_object(value, within)
        return
    records = [each for each in value if _is_record(each)]
    if records:
        keys = list(dict.fromkeys(key for record in records for key in record))
        rows = [_row(number, [record.get(key) for key in keys]) for number, record in enumerate(records, start=1)]
        yield replace(within, rows=[_row(0, keys), *(row for row in rows if row.filled)], has_keys=True)
    flat = [_row(number, each) for number, each in enumerate(value, start=1) if _is_flat(each)]
    yield replace(within, rows=[row for row in flat if row.filled])
    for each in value:
        if not _is_flat(each) and not _is_record(each):
            yield from _sheets(each, within)


def _sheets_of_object(fields: dict[str, Any], within: Sheet) -> Iterator[Sheet]:
    """Beside a list, a lone value only describes it. With no list, the keys and values are two columns."""
    nested = {key: value for key, value in fields.items() if isinstance(value, list | dict)}
    if not nested:
        rows = [_row(number, list(pair)) for number, pair in enumerate(fields.items(), start=1)]
        yield replace(within, rows=[row for row in rows if row.filled], is_keyed=True)
    elif all(isinstance(value, dict) and _is_record(value) and _has_entries(value) for value in fields.values()):
        yield from _sheets(list(fields.values()), within)
    else:
        named = [value for key, value in fields.items() if isinstance(value, str) and heads_authors(key)]
        for key, value in nested.items():
            owner = plain(next(iter(named), within.owner) if is_about_entries(key) else key)
            place = f"{within.place}, under {quoted(key)}"
            yield from _sheets(value, replace(within, place=place, name=plain(key), owner=owner))


def _is_flat(value: Any) -> bool:
    values = value if isinstance(value, list) else [value]
    return not any(isinstance(each, list | dict) for each in values)


def _is_record(value: Any) -> bool:
    """An object that is a row of a table, rather than a wrapping round more lists."""
    return isinstance(value, dict) and (_is_flat(list(value.values())) or _has_entries(value))


def _has_entries(fields: dict[str, Any]) -> bool:
    return any(isinstance(value, str) and is_about_entries(key) for key, value in fields.items())


def _row(number: int, value: Any) -> Row:
    values = value if isinstance(value, list) else [value]
    return row_of(number, (each if isinstance(each, str) else "" for each in values))
