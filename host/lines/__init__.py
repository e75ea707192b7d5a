"""What the host says. Each TOML file, here or in a game's folder, is a group of lines. A list's variants take turns."""

import contextlib
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from host.game_folders import files_of_games


def _files() -> dict[str, Path]:
    return {path.stem: path for path in (*Path(__file__).parent.glob("*.toml"), *files_of_games(".toml"))}


@cache
def _group(name: str) -> dict[str, list[str]]:
    lines = tomllib.loads(_files()[name].read_text(encoding="utf-8"))
    return {key: [text] if isinstance(text, str) else text for key, text in lines.items()}


class Lines:
    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def __call__(self, key: str, **fields: object) -> str:
        text = self.peek(key, **fields)
        self._uses[key] += 1
        return text

    def peek(self, key: str, **fields: object) -> str:
        """What the next call will give."""
        variants = self.variants(key)
        return variants[self._uses[key] % len(variants)].format(**fields)

    def keys(self, group: str) -> list[str]:
        return [f"{group}.{name}" for name in _group(group)]

    def variants(self, key: str) -> list[str]:
        """With their fields unfilled."""
        group, _, name = key.partition(".")
        return _group(group)[name]

    def once(self, key: str, **fields: object) -> str:
        """An instruction: empty after the first time."""
        return "" if self._uses[key] else self(key, **fields)

    def instruction(self, key: str, **fields: object) -> str:
        """In full the first time, and after that its `_again` line."""
        return self.once(key, **fields) or self(f"{key}_again", **fields)

    def check(self, intent: str, slots: Mapping[str, object]) -> str | None:
        """How to ask whether this was meant: the first wording of any group's `check_INTENT` that the slots fill."""
        for wording in (wording for name in _files() for wording in _group(name).get(f"check_{intent}", ())):
            with contextlib.suppress(KeyError):
                return wording.format_map(slots)
        return None


def listed(things: Iterable[str], last_joint: str = "and") -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {last_joint} {last}" if most else last


def counted(number: int, thing: str) -> str:
    return f"{signed(number)} {thing}{'' if abs(number) == 1 else 's'}"


def signed(number: int) -> str:
    return f"minus {-number}" if number < 0 else str(number)
