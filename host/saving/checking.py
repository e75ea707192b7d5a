"""Holding what a file says to the types that the code declares."""

import importlib
import inspect
from functools import cache
from pathlib import Path
from typing import Any, NotRequired, get_args, get_origin, get_type_hints

import msgspec


class WrongValue(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f'its "{name}" is missing or not the right kind of value')


def checked(name: str, value: object, kind: Any) -> Any:
    """The value as that type, with tuples where JSON has lists. Raises WrongValue."""
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        raise WrongValue(name) from None


def checked_fields(owner: type, values: dict[str, Any]) -> dict[str, Any]:
    """One at a time, so that the wrong one is named. A name that `owner` does not declare is left as it is."""
    kinds = _kinds(owner)
    return {name: checked(name, value, kinds.get(name, Any)) for name, value in values.items()}


def options_beside(dialogue: type) -> type:
    """The `SavedOptions` in the options.py of a dialogue's folder. With no such file, any options will do."""
    if not Path(inspect.getfile(dialogue)).with_name("options.py").exists():
        return dict
    options: type = importlib.import_module(f"{dialogue.__module__.rpartition('.')[0]}.options").SavedOptions
    return options


@cache
def _kinds(owner: type) -> dict[str, Any]:
    kinds = get_type_hints(owner, include_extras=True)
    return {name: get_args(kind)[0] if get_origin(kind) is NotRequired else kind for name, kind in kinds.items()}
