"""The grammar and the classifier together."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench import examples, understanding
from host.phrases import load_classifier, load_grammar
from voice.heard import Heard
from voice.understanding import understand

PLAYERS = {name: name for name in ("Tom", "Maya", "Grandma", "Mary Jane", "Will")}
CARDS = {"Maya": ("saucer", "Bloody Mary", "Statue of Liberty"), "Tom": ("thread", "needle")}


@pytest.fixture(scope="module")
def classifier():
    return load_classifier()


@pytest.fixture(scope="module")
def meaning(classifier):
    def read(moment, text, *, spoken=False, **fields):
        expectation = replace(understanding.expectation_at(moment, PLAYERS, classifier), **fields)
        recognised = load_grammar().interpret(text, expectation) if spoken else None
        heard = understand(text, expectation, recognised).heard
        return [(one.intent + ("" if one.sure else "?"), dict(one.slots)) for one in heard]

    return read


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(
    ("moment", "text", "intent", "slots"),
    [
        ("more", "No, it's bedtime", "no", {}),
        ("more", "Yeah, I want my revenge on Maya", "yes", {}),
        ("match", "No, it's pepper", "no_match", {}),
        ("bid", "Game master, Lucy wants to play too", "add_player", {"text": "Lucy"}),
        ("bid", "I reckon I could just about manage six, thank you very much", "bid", {"number": 6}),
        ("bid", "I'll try se- se- seven", "bid", {"number": 7}),
        ("bid", "Not five, I'll take six", "bid", {"number": 6}),
        ("bid", "half a dozen", "bid", {"number": 6}),
        ("bid", "So what would eight be worth?", "what_is_it_worth", {"number": 8}),
        ("bid", "Game master, can the shouting be just half a minute", "distraction_time", {"seconds": 30}),
        ("holder", "It's sitting in Mary Jane's hand", "has_it", {"player": "Mary Jane"}),
        ("ready", "Okay, I'm done", "ready", {}),
        ("pass_card", "Okay, three, please", "card_number", {"number": 3}),
        ("bid", "Game master, what's a score?", "score", {}),
        ("holder", "Hang on, let me find my glasses", "wait", {}),
        ("ask", "Is one of you hiding Maya's tea cosy, by any chance?", "ask", {"player": "Maya", "item": "tea cosy"}),
    ],
)
def test_ordinary_wordings_mean_the_same_typed_or_spoken(meaning, moment, text, intent, slots, spoken):
    assert meaning(moment, text, spoken=spoken) == [(intent, slots)]


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("match", "Okay, let me see"),
        ("match", "Is it a match?"),
        ("holder", "Maya?"),
        ("holder", "Maya doesn't have it"),
        ("holder", "Nobody?"),
        ("bid", "There's no way I can do twelve"),
        ("bid", "The lasagne needs ten more minutes"),
        ("bid", "Game master, play track four"),
        ("bid", "Game master, don't skip Tom"),
        ("ask", "Tom's cheating"),
        ("ask", "Tom's turn"),
        ("bid", "The barometer says twelve"),
        ("bid", "I think so, but not before one"),
        ("bid", "It was broken when I got it"),
        ("bid", "I'll take five or six"),
        ("recall", "I'm not done"),
        ("recall", "nothing"),
        ("more", "Do you want another round, Maya?"),
    ],
)
def test_questions_negations_and_talk_are_no_move(meaning, classifier, moment, text, spoken):
    sure = {intent for intent, _ in meaning(moment, text, spoken=spoken) if not intent.endswith("?")}
    assert sure <= {"wake", *classifier.manners.harmless}


@pytest.mark.parametrize(
    ("text", "author", "card"),
    [
        ("Does anyone have Tom's button? No, thread.", "Tom", "thread"),
        ("Tom's needle", "Tom", "needle"),
        ("Does anyone have Tom's, Tom's thread?", "Tom", "thread"),
        ("does anyone have Tom's Tom's th- thread", "Tom", "thread"),
        ("Does anyone have Maya's bloody saucer?", "Maya", "saucer"),
        ("Does anyone have Maya's Bloody Mary?", "Maya", "Bloody Mary"),
        ("Does anyone have Maya's Statue of Liberty?", "Maya", "Statue of Liberty"),
        ("Does anyone have Tom's needle in their hand?", "Tom", "needle"),
        ("Does anyone have Tom's needle? No, I haven't.", "Tom", "needle"),
    ],
)
def test_a_card_is_found_through_stumbles_swearing_and_corrections(meaning, text, author, card):
    [(intent, slots)] = meaning("ask", text, items=CARDS, intents=("ask", "claim", "pass_turn"))
    assert (intent, slots["player"], slots["card"]) == ("ask", author, card)


def test_a_command_that_is_only_overheard_is_never_sure_if_it_changes_the_game(meaning):
    assert meaning("bid", "Oh, just skip Tom, he's asleep", spoken=True) == [("skip?", {"player": "Tom"})]
    assert meaning("bid", "Game master, just skip Tom, he's asleep", spoken=True) == [("skip", {"player": "Tom"})]


def test_a_recogniser_s_doubt_stands(classifier):
    expectation = understanding.expectation_at("bid", PLAYERS, classifier)
    doubt = Heard("bid", {"number": 7}, sure=False)
    for text in ("Seven.", "Seven, please."):
        assert [one.sure for one in understand(text, expectation, [doubt]).heard] == [False]
        assert not any(one.sure for one in understand(text, expectation, []).heard)


def test_sentences_that_are_held_apart(classifier):
    outcomes = understanding.tally(understanding.held_apart(), classifier)
    assert outcomes["right"] + outcomes["checked"] >= 0.92 * outcomes.total()
    assert outcomes["wrong"] <= 0.015 * outcomes.total()


def test_the_table_is_fitted_to_these_examples_and_every_intent_has_a_template(classifier):
    assert classifier.table.fitted_to == examples.digest(examples.EXAMPLES), "run: python -m bench.fit_classifier"
    assert classifier.intents - set(load_grammar().graphs) == {"chatter"}


PIECES = ["game master", "Tom", "'s", "no", ",", "?", "seven", "um", "bloody", "se-", "half a minute", "²"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(sorted(understanding.AWAITED)),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=8).map(" ".join),
)
def test_any_text_gives_only_what_is_awaited(classifier, moment, text):
    expectation = understanding.expectation_at(moment, PLAYERS, classifier)
    for heard in understand(text, expectation).heard:
        assert heard.intent in (*expectation.intents, *expectation.commands, "wake", "word")
        assert heard.slots.get("player", "Tom") in PLAYERS


@pytest.mark.parametrize(
    ("text", "addressed"), [("game master, pause", True), ("pause, game master", True), ("masterpiece", False)]
)
def test_the_wake_phrase_is_noticed_with_no_classifier_too(classifier, text, addressed):
    expectation = replace(understanding.expectation_at("ready", PLAYERS, classifier), classifier=None)
    assert understand(text, expectation).addressed is addressed
