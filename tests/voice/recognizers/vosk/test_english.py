"""What is done with English transcripts. They are written out here, as no English model installs as a package."""

import pytest

from host.phrases.expectations import for_ask, for_bid, for_recall, for_yes_no
from voice.audio import silence
from voice.expectation import Expectation
from voice.grammar import Grammar
from voice.phonetics import same_word
from voice.phonetics.dictionary import look_up
from voice.recognizers.vosk.meaning import meaning
from voice.recognizers.vosk.script import write_script
from voice.recognizers.vosk.vocabulary import Vocabulary
from voice.recognizers.vosk.words import Word

LACKING = {"dianne", "dianne's", "siobhan", "siobhan's", "sunflower", "pikachu"}
VOCABULARY = Vocabulary(lambda word: word not in LACKING and bool(look_up(word)))
NAMES = {name: name for name in ("Dianne", "Bob", "Siobhan")}
ASK = for_ask(NAMES, {"Dianne": ["ball", "Sunflower"], "Bob": ["pear"], "Siobhan": []})
RECALL = for_recall(["plane", "anchor", "Ice cream", "pear", "sunflower", "7 Up"], rivals=["castle", "pikachu"])


def timed(text):
    """A word to each half second, with its confidence after a colon. `_` is a gap, and `+` shares the half second."""
    words = []
    for place, group in enumerate(text.split()):
        parts = group.split("+")
        for index, part in enumerate(parts):
            word, _, confidence = part.partition(":")
            start, end = ((place + edge / len(parts)) / 2 for edge in (index, index + 1))
            words += [Word(word, start, end, float(confidence or 1))] * (word != "_")
    return words


def understood(expectation, opened, guided):
    heard = meaning(write_script(expectation, VOCABULARY), timed(opened), timed(guided), silence(5))
    return [(each.intent, *each.slots.values(), each.sure) for each in heard]


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("Zoë", "zoe"),
        ("Mary Jane", "mary jane"),
        ("O’Brien", "o'brien"),
        ("R2-D2", "r two d two"),
        ("1984", "nineteen eighty four"),
        ("Dr. Who", "doctor who"),
        ("Henry VIII", "henry the eighth"),
        ("$5 note (green)", "five dollar note"),
        ("사과", None),
        ("🎉", None),
    ],
)
def test_text_is_spelled_as_a_model_lists_it(text, spelled):
    assert VOCABULARY.spell(text) == spelled


@pytest.mark.parametrize("word", ["Dianne", "Dianne's", "sunflower"])
def test_a_missing_word_gets_a_stand_in_of_the_same_sound(word):
    stand_in = VOCABULARY.spell(word)
    assert all(map(VOCABULARY.knows, stand_in.split()))
    assert same_word(stand_in, word)


def test_a_word_like_none_that_the_model_knows_has_no_stand_in():
    assert Vocabulary({"the", "cat"}.__contains__).spell("Siobhan") is None


@pytest.mark.parametrize("expectation", [ASK, RECALL, for_bid(), for_yes_no()])
def test_a_grammar_holds_only_words_that_the_model_knows(expectation):
    phrases = write_script(expectation, VOCABULARY).phrases
    assert phrases
    assert all(phrase and all(map(VOCABULARY.knows, phrase.split())) for phrase in phrases)


def test_an_entry_is_heard_in_any_of_its_usual_wordings():
    expectation = for_recall(["World War II", "7:30", "crane (bird)"])
    phrases = write_script(expectation, VOCABULARY).phrases
    assert {"world war two", "seven thirty", "half past seven", "crane"} <= set(phrases)
    said = "world war two _ half past seven _ crane"
    assert understood(expectation, said, said) == [("word", entry, True) for entry in expectation.words]


def test_a_recall_grammar_has_rivals_but_none_that_would_count():
    script = write_script(RECALL, VOCABULARY)
    assert {"plane", "ice cream", "seven up", "castle"} <= set(script.phrases)
    assert set(script.rivalries.values()) >= {"plane", "anchor", "pear"}
    assert not any(same_word(rival, word) for rival in script.rivalries for word in RECALL.words)


def test_a_large_hat_gives_its_nearest_words_as_rivals():
    hat = [f"{a} {b} {c}" for a in "abcdefghij" for b in "abcdefghij" for c in "abcdefghij"]
    phrases = write_script(for_recall(["plane"], [*hat, "planet"]), VOCABULARY).phrases
    assert "planet" in phrases
    assert len(phrases) < 300


def test_known_cards_stay_out_of_an_asks_grammar():
    assert not {"ball", "pear"} & {word for phrase in write_script(ASK, VOCABULARY).phrases for word in phrase.split()}


SUNFLOWER, DIANNES = (VOCABULARY.spell(word).replace(" ", "+") for word in ("sunflower", "Dianne's"))


@pytest.mark.parametrize(
    ("opened", "guided", "words"),
    [
        ("um an anchor", "_ _ anchor", [("anchor", True)]),
        ("planes", "plane:0.6", [("plane", True)]),
        ("pair:0.55", "_", [("pear", True)]),
        ("i scream", "ice cream", [("Ice cream", True)]),
        ("seven up", "seven up", [("7 Up", True)]),
        ("son+flour", SUNFLOWER, [("sunflower", True)]),
        ("anger:0.6", "anchor", [("anchor", True)]),
        ("anger:0.6", "anchor:0.6", [("anchor", False)]),
        ("planet", "plane", [("plane", False)]),
        ("_", "anchor", [("anchor", False)]),
        ("planet", "planet", []),
        ("computer", "pear", []),
        ("hospital:0.5", "plane", []),
    ],
)
def test_recall(opened, guided, words):
    assert understood(RECALL, opened, guided) == [("word", *word) for word in words]


def test_a_rival_that_wins_narrowly_leaves_a_doubt():
    rival = VOCABULARY.rivals("anchor")[0]
    assert understood(RECALL, f"{rival}:0.5", f"{rival}:0.6") == [("word", "anchor", False)]
    assert understood(RECALL, rival, rival) == []


@pytest.mark.parametrize(
    ("opened", "guided", "ask"),
    [
        ("does anyone have diane's ball", f"does anyone have {DIANNES} _", ("Dianne", "ball", "ball", True)),
        ("does anyone have diane's bowl", f"does anyone have {DIANNES} bob", ("Dianne", "bowl", None, True)),
        ("does anyone have bob's ball:0.8", "does anyone have bob's bob", ("Bob", "ball", None, True)),
        ("does anyone half:0.6 pops:0.5 pair", "does anyone have bob's _", ("Bob", "pair", "pear", True)),
        ("does anyone have bob's wrench:0.4", "does anyone have bob's _", ("Bob", "wrench", None, False)),
        ("who has diane's some+flour", f"who has {DIANNES} {SUNFLOWER}", ("Dianne", "sunflower", "Sunflower", True)),
    ],
)
def test_asks(opened, guided, ask):
    assert understood(ASK, opened, guided) == [("ask", *ask)]


@pytest.mark.parametrize(
    ("expectation", "opened", "guided", "answers"),
    [
        (for_bid(), "i'll try seven", "i'll try seven", [("bid", 7, True)]),
        (for_bid(), "for:0.6", "four:0.5", [("bid", 4, True)]),
        (for_bid(), "aisle:0.6 dry:0.5 heaven:0.6", "i'll try seven", [("bid", 7, True)]),
        (for_bid(), "heaven:0.6", "seven", [("bid", 7, False)]),
        (for_bid(), "fifty", "fifteen", [("bid", 15, False)]),
        (for_bid(), "computer", "seven", []),
        (for_yes_no(), "no:0.55", "no", [("no", True)]),
        (for_yes_no(), "pass the crisps please", "yes _ correct please", []),
        (ASK, "my cousin bought a house", "who has bob's a _", []),
    ],
)
def test_short_answers_and_other_talk(expectation, opened, guided, answers):
    assert understood(expectation, opened, guided) == answers


def test_a_model_without_grammars_is_matched_on_its_open_transcript():
    assert understood(RECALL, "an anchor and son+flour", "") == [("word", "anchor", True), ("word", "sunflower", True)]
    assert understood(ASK, "who has bob's pear", "") == [("ask", "Bob", "pear", "pear", True)]


def test_names_in_the_lobby_are_open_vocabulary(tmp_path):
    (tmp_path / "names.yaml").write_text('intents: {names: {data: [sentences: ["[we are] {text}"]]}}')
    lobby = Expectation(Grammar([tmp_path / "names.yaml"]), ("names",))
    assert understood(lobby, "we are lee:0.8 and art:0.8", "we are we _ are") == [("names", "lee and art", True)]
