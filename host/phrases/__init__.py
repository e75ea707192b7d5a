"""What players may say: every YAML file, here or in a game's folder, is part of one grammar.

The classifier takes what that does not explain. It is fitted to the sentences in `examples/`.
"""

from functools import cache
from pathlib import Path

import yaml

from host.game_folders import FOLDERS, files_of_games
from voice.grammar import Grammar
from voice.meaning.classifier import Classifier
from voice.meaning.manners import Manners
from voice.meaning.table import Table

CLASSIFIER_TABLE = Path(__file__).parent / "classifier" / "table.npz"


@cache
def common_commands() -> tuple[str, ...]:
    """The commands that every game obeys."""
    return tuple(yaml.safe_load(Path(__file__).with_name("commands.yaml").read_bytes())["intents"])


@cache
def likely_items() -> tuple[str, ...]:
    rows = Path(__file__).with_name("likely_items.txt").read_text(encoding="utf-8").splitlines()
    return tuple(item for row in rows if row and not row.startswith("#") for item in row.split(", "))


def load_grammar() -> Grammar:
    return _grammar(tuple(FOLDERS))


@cache
def _grammar(games: tuple[str, ...]) -> Grammar:
    """`games` is only the cache's key: a game that is registered later brings phrases."""
    return Grammar([*sorted(Path(__file__).parent.glob("*.yaml")), *files_of_games(".yaml")])


@cache
def load_manners() -> Manners:
    return Manners.load(CLASSIFIER_TABLE.with_name("intents.yaml"))


@cache
def load_classifier() -> Classifier:
    return Classifier(Table.load(CLASSIFIER_TABLE), load_manners())
