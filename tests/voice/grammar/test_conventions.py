"""What belongs to a game comes from the phrase files."""

import re
from pathlib import Path

import pytest

import voice
from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.recognizers.whisper.priming import answer_prompt

AUCTION = """
wake_phrase: Madam Speaker
usual_numbers: {from: 41, to: 49}
secret_item_slot: lot
intents:
  offer: {data: [{sentences: ["I offer {number}"]}]}
  buy: {data: [{sentences: ["sell me {player}'s {item}"]}]}
  adjourn: {data: [{sentences: ["adjourn"]}]}
"""


@pytest.fixture
def auction(tmp_path):
    (tmp_path / "auction.yaml").write_text(AUCTION)
    grammar = Grammar([tmp_path / "auction.yaml"])
    return Expectation(grammar, ("offer", "buy"), ("adjourn",), {"Ann": "Ann"}, {"Ann": ("vase",)})


def intents(text, expectation):
    return [heard.intent for heard in expectation.grammar.interpret(text, expectation)]


def test_the_wake_phrase(auction):
    assert intents("Madam Speaker, adjourn.", auction) == intents("Madamspeaker adjourn", auction) == ["adjourn"]
    assert intents("Game master, adjourn.", auction) == []
    assert "madam speaker adjourn" in auction.grammar.phrases(auction)
    assert "Madam speaker." in answer_prompt(auction)


def test_the_usual_numbers(auction):
    assert auction.grammar.repairs("I offer faulty sex", auction)[0] == "I offer 46"
    assert "i offer forty six" in auction.grammar.phrases(auction)


def test_the_slot_for_a_secret_item(auction):
    [heard] = auction.grammar.interpret("Sell me Ann's vases.", auction)
    assert heard.slots == {"player": "Ann", "item": "vases", "lot": "vase"}


def test_no_source_file_of_voice_names_a_game():
    of_a_game = re.compile(r"game ?master|\b(bids?|couples|authors?|hat|(?<!sound )cards?(?!'s number))\b", re.I)
    files = [path for path in Path(voice.__file__).parent.rglob("*.py") if path.name != "moved.py"]
    assert len(files) > 50
    assert [path.name for path in files if of_a_game.search(path.read_text(encoding="utf-8"))] == []
