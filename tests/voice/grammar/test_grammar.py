from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import host.phrases
from voice.expectation import Expectation
from voice.grammar import Grammar

EXTRA = """
language: en
lists:
  game: {values: [{in: "memory [game]", out: memory}, couples]}
intents:
  choose: {data: [{sentences: ["[let's play] {game}"]}]}
  names: {data: [{sentences: ["{text}"]}]}
  has_it: {data: [{sentences: ["{player} has it"]}]}
  done: {data: [{sentences: ["[I'm] done"]}]}
  pause: {data: [{sentences: ["(pause|stop)"], slots: {how: gently}}]}
  score: {data: [{sentences: ["[what's the] score[s]"]}]}
  award: {data: [{sentences: ["give {player} {number} points"]}]}
  seat: {data: [{sentences: ["seat {1..12:seat}"]}]}
"""
PLAYERS = ["Dianne", "Bob", "Chris", "Zoë", "Siobhan", "Nguyen", "O'Brien", "Mary Jane", "Uncle Ray", "Will", "Max"]
NAMES = {name: name for name in PLAYERS} | {"Xiu": "shoe"}
COMMANDS = ("pause", "score", "award")
CARDS = {"Dianne": ("ball", "Michael Jordan"), "Chris": ("salt",)}


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    extra = tmp_path_factory.mktemp("phrases") / "extra.yaml"
    extra.write_text(EXTRA)
    return Grammar([Path(host.phrases.__file__).with_name("answers.yaml"), extra])


@pytest.fixture(scope="module")
def meaning(grammar):
    def interpret(text, *intents, typed=False, **fields):
        expectation = replace(Expectation(grammar, intents, COMMANDS, NAMES), **fields)
        heard = grammar.interpret(text, expectation, typed=typed)
        return [(one.intent + ("" if one.sure else "?"), dict(one.slots)) for one in heard]

    return interpret


@pytest.mark.parametrize(
    "text",
    [
        "Does anyone have Dianne's ball?",
        "Okay, um, has anybody got Diane’s ball, please?",
        "who's got the ball from dianne",
        "Does anyone have, uh, Dianne's... ball?",
        "Does anyone, does anyone have Dianne's ball?",
        "Does anyone have Bob's, I mean Dianne's ball?",
        "Does anyone have Dianne's bat, no, ball?",
        "I'm looking for Dianne's B A L L",
        "Dianne's ball, anyone?",
        "does anyone have diannes ball",
        "and more rain tomorrow. Does anyone have Dianne's ball? In other news",
        "Game master, who has Dianne's ball?",
    ],
)
def test_the_ways_people_ask(meaning, text):
    assert meaning(text, "ask", items=CARDS) == [("ask", {"player": "Dianne", "item": "ball", "card": "ball"})]


@pytest.mark.parametrize(
    ("said", "player"),
    [
        *((f"{name}'s", name) for name in NAMES),
        ("Chris'", "Chris"),
        ("Zoey's", "Zoë"),
        ("Shivon's", "Siobhan"),
        ("Win's", "Nguyen"),
        ("Ray's", "Uncle Ray"),
        ("shoe's", "Xiu"),
    ],
)
def test_names_are_matched_by_sound(meaning, said, player):
    assert meaning(f"Does anyone have {said} well?", "ask") == [("ask", {"player": player, "item": "well"})]


def test_two_equally_good_names_are_unsure_unless_one_is_typed(meaning):
    names = {"Jon": "Jon", "John": "John"}
    assert meaning("Who has Jonn's hat?", "ask", names=names)[0][0] == "ask?"
    assert meaning("who has jon's hat", "ask", names=names, typed=True) == [("ask", {"player": "Jon", "item": "hat"})]


def test_the_item_is_open_vocabulary(meaning):
    assert meaning("Who has Dianne's bowl?", "ask", items=CARDS)[0][1] == {
        "player": "Dianne",
        "item": "bowl",
        "card": None,
    }
    assert meaning("Who has Chris's ball?", "ask", items=CARDS)[0][1]["card"] is None
    assert meaning("Who has Dianne's Dr. Watson? I need it.", "ask")[0][1]["item"] == "Dr. Watson"


def test_half_an_ask_lacks_a_slot_and_can_be_completed(meaning):
    assert meaning("Does anyone have the ball?", "ask", items=CARDS) == [("ask?", {"item": "ball"})]
    assert meaning("Does anyone have Xavier's ball?", "ask") == [("ask?", {"item": "ball"})]
    assert meaning("Does anyone have Dianne's", "ask") == [("ask?", {"player": "Dianne"})]
    assert meaning("Um, Diane's.", "player") == [("player", {"player": "Dianne"})]
    one_owner = {"Dianne": CARDS["Dianne"]}
    assert meaning("Jordan, please", "item", items=one_owner) == [
        ("item", {"item": "Jordan", "card": "Michael Jordan"})
    ]


def test_a_bare_possessive_is_an_ask_only_for_sure_when_typed(meaning):
    assert meaning("Bob's cheating", "ask")[0][0] == "ask?"
    assert meaning("Bob's ball", "ask", typed=True) == [("ask", {"player": "Bob", "item": "ball"})]


@pytest.mark.parametrize(
    "text",
    [
        "I think Dianne has the ball.",
        "Does anyone have a phone charger?",
        "Bob's jokes are always so bad.",
        "Max, pass the crisps.",
        "I have two dogs",
        "not seven",
        "I'm not sure",
        "Yes, no, maybe, who can tell?",
        "stop",
        "I would stop if I were you",
    ],
)
def test_table_talk_is_never_a_sure_move(meaning, text):
    assert all(intent.endswith("?") for intent, _ in meaning(text, "ask", "bid", "yes", "no"))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("I'll try seven", 7),
        ("Um, 12.", 12),
        ("for", 4),
        ("ate words", 8),
        ("zero", 0),
        ("twenty-five", 25),
        ("a hundred and five", 105),
        ("Five, no wait, seven.", 7),
        ("I'm going to go for ten words please", 10),
        ("Yeah, I think I can do six", 6),
    ],
)
def test_numbers(meaning, text, number):
    assert meaning(text, "bid") == [("bid", {"number": number})]


@pytest.mark.parametrize(
    ("text", "intent"),
    [("Okay.", "yes"), ("yeah yeah", "yes"), ("Yes, I mean no", "no"), ("Okay, no.", "no"), ("Of course not", "no")],
)
def test_yes_and_no(meaning, text, intent):
    assert meaning(text, "yes", "no") == [(intent, {})]


def test_several_answers_come_in_order(meaning):
    heard = meaning("Bob has it. Yes, it's a match.", "yes", "no", "has_it")
    assert heard == [("has_it", {"player": "Bob"}), ("yes", {})]


def test_spoken_commands_need_the_wake_phrase(meaning):
    assert meaning("What's the score?", "bid") == []
    for text in (
        "Game master, what's the score?",
        "hey gamemaster scores please",
        "Gay master, score",
        "Score, game master",
    ):
        assert meaning(text, "bid") == [("score", {})]
    assert meaning("Game master, give Bob two points") == [("award", {"player": "Bob", "number": 2})]
    assert meaning("Game master, stop") == [("pause", {"how": "gently"})]
    assert meaning("Game master, don't stop") == meaning("Game master?") == [("wake", {})]
    assert meaning("Game master, seven", "bid") == [("bid", {"number": 7})]


def test_a_bare_wildcard_loses_to_any_fuller_match(meaning):
    assert meaning("Let's play memory", "names", "choose") == [("choose", {"game": "memory"})]
    assert meaning("score", "names", typed=True) == [("score", {})]
    assert meaning("Um, Ann, DeShawn and Zoë.", "names", "choose") == [("names", {"text": "Ann, DeShawn and Zoë"})]


def test_ranges_hold(meaning):
    assert meaning("seat twelve", "seat") == [("seat", {"seat": 12})]
    assert meaning("seat thirteen", "seat") == []


def test_listed_words_are_found_among_other_talk(meaning):
    words = ("pear", "mouse", "plane", "ice cream", "cream", "7 Up", "carpet", "anchor")
    heard = meaning("Um, pairs, mice, planet, ice cream, seven up, car, pet, I think there was an anchor", words=words)
    assert [slots["word"] for _, slots in heard] == ["pear", "mouse", "ice cream", "7 Up", "anchor"]


@pytest.mark.parametrize("typed", [False, True])
def test_a_listed_word_is_a_word_not_an_intent(meaning, typed):
    for word in ("stop", "done"):
        assert meaning(word, "done", words=("stop", "done"), typed=typed) == [("word", {"word": word})]
    assert meaning("game master, stop", words=("stop",), typed=typed) == [("pause", {"how": "gently"})]


def test_giving_up_is_heard_after_a_run_of_words(meaning):
    heard = meaning("anchor, pear, table, river, spoon, cloud, lamp, I'm done", "done", words=("anchor", "pear"))
    assert heard[-1] == ("done", {})


@pytest.mark.parametrize(
    ("text", "unfinished"),
    [
        ("Okay, um,", True),
        ("Does anyone have", True),
        ("Does anyone have Bob's", True),
        ("Five, no wait", True),
        ("Game master,", True),
        ("Does anyone have Bob's ball?", False),
        ("Seven.", False),
        ("Nice weather today.", False),
    ],
)
def test_it_knows_when_more_is_to_come(grammar, text, unfinished):
    assert grammar.unfinished(text, Expectation(grammar, ("ask", "bid"), COMMANDS, NAMES)) == unfinished


def test_a_misheard_sentence_suggests_the_awaited_one(grammar):
    expectation = Expectation(grammar, ("ask",), COMMANDS, NAMES)
    assert "Anybody got Bob's chips." in grammar.repairs("And a buddy got Bob's chips.", expectation)
    assert "Game master, score." in grammar.repairs("Came master, store.", expectation)


def test_sample_phrases_cover_what_is_awaited_and_hold_no_secret(grammar):
    phrases = grammar.phrases(Expectation(grammar, ("ask", "bid"), COMMANDS, NAMES, CARDS))
    assert {"game master", "game master pause", "seventeen", "does anyone have dianne's"} <= set(phrases)
    assert any("shoe" in phrase for phrase in phrases)
    assert not any("ball" in phrase.split() or "{" in phrase for phrase in phrases)
    assert len(phrases) <= 1500


def test_a_template_with_an_unknown_list_is_refused_when_loaded(tmp_path):
    (tmp_path / "bad.yaml").write_text("intents: {go: {data: [{sentences: ['go {nowhere}']}]}}")
    with pytest.raises(ValueError, match="nowhere"):
        Grammar([tmp_path / "bad.yaml"])


FRAGMENTS = [
    "does anyone have",
    "Bob",
    "'s",
    "game master",
    "no",
    ",",
    ".",
    "seven",
    "²",
    "İ",
    "um",
    "ball",
    "I mean",
    "٣",
]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=7).map(" ".join))
def test_any_text_can_be_read_and_typed_text_is_sure(grammar, text):
    expectation = Expectation(grammar, ("ask", "bid", "names"), COMMANDS, {"Bob": "Bob"}, CARDS, ("ball",))
    assert all(heard.sure for heard in grammar.interpret(text, expectation, typed=True))
    grammar.repairs(text, expectation)
