"""What the host says. Each TOML file, here or in a game's folder, is a group of lines. A list's variants take turns."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from host.game_folders import files_of_games


@cache
def _group(name: str) -> dict[str, list[str]]:
    paths = (*Path(__file__).parent.glob("*.toml"), *files_of_games(".toml"))
    lines = tomllib.loads({path.stem: path for path in paths}[name].read_text(encoding="utf-8"))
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
        group, _, name = key.partition(".")
        variants = _group(group)[name]
        return variants[self._uses[key] % len(variants)].format(**fields)

    def once(self, key: str, **fields: object) -> str:
        """An instruction: empty after the first time."""
        return "" if self._uses[key] else self(key, **fields)


def listed(things: Iterable[str], last_joint: str = "and") -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {last_joint} {last}" if most else last


def counted(number: int, thing: str) -> str:
    return f"{signed(number)} {thing}{'' if abs(number) == 1 else 's'}"


def signed(number: int) -> str:
    return f"minus {-number}" if number < 0 else str(number)
