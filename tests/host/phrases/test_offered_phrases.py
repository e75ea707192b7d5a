"""Whatever the docs or the host invite a player to say must be understood."""

import re
import tomllib
from pathlib import Path

import pytest

from engine.memory import HIGHEST_BID
from host.phrases import common_commands, load_grammar, load_manners
from voice.expectation import Expectation

ROOT = Path(__file__).parents[3]
NAMES = {name: name for name in ("Ann", "Bob", "Chris", "Dianne", "Maya")}
PAGE = (ROOT / "docs/what-to-say.md").read_text("utf-8")
ROWS = re.findall(r"^\| (\".*?) \|.*\| `(\w+)` \|$", PAGE, re.MULTILINE)
LISTED = [(phrase, intent) for phrases, intent in ROWS for phrase in re.findall(r'"(.+?)"', phrases)]
COMMANDS = tuple(set(load_grammar().graphs) - load_manners().answers - {"player", "item", "will_type"})


def meaning(phrase, *intents):
    heard = load_grammar().interpret(phrase, Expectation(load_grammar(), intents, COMMANDS, NAMES))
    return [each.intent for each in heard if each.sure]


@pytest.mark.parametrize(("phrase", "intent"), LISTED)
def test_each_listed_phrase_has_its_meaning(phrase, intent):
    assert meaning(phrase, intent) == [intent]


def test_the_list_covers_every_command():
    listed = {intent for phrase in re.findall(r'"(Game master, .+?)"', PAGE) for intent in meaning(phrase)}
    assert {"repeat", "quit"} <= set(common_commands()) <= listed


def test_every_command_quoted_anywhere_is_understood():
    pages = [path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    quoted = {
        phrase for page in pages for phrase in re.findall(r'"(game master, [^"…]+)"', " ".join(page.split()), re.I)
    }
    lines = [str(tomllib.loads(path.read_text("utf-8"))) for path in ROOT.glob("host/lines/*.toml")]
    quoted |= {phrase for text in lines for phrase in re.findall(r"'(game master, [a-z ]+)'[^,]", text)}
    assert len(quoted) > 30
    assert [phrase for phrase in quoted if meaning(phrase) in ([], ["wake"])] == []


def test_the_usual_numbers_are_the_bids():
    assert load_grammar().conventions.usual_numbers == range(1, HIGHEST_BID + 1)
