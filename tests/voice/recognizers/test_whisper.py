"""The real models, on synthetic players."""

from dataclasses import replace

import numpy as np
import pytest

from bench.flite import speech
from host.phrases.expectations import for_ask, for_bid, for_recall, for_yes_no
from models import ModelError
from voice.audio import RATE, duration, loudness, silence
from voice.heard import WORD
from voice.hearing.utterances import Hearing
from voice.recognizers.whisper import WhisperRecognizer
from voice.recognizers.whisper.search import length_before_loop
from voice.synthesis.players import player_speech

NAMES = {name: name for name in ("Dianne", "Bob", "Siobhan", "Sam")}
CARDS = {"Dianne": ("ball", "glove"), "Bob": ("Sherlock Holmes", "basket"), "Siobhan": ("pepper",), "Sam": ("queen",)}


def scene(*parts, speaker=0):
    """Texts to say, seconds of silence and sounds, over a faint hiss."""
    sounds = [
        player_speech(part, speaker) if isinstance(part, str) else part if np.ndim(part) else silence(part)
        for part in (0.6, *parts, 1.5)
    ]
    sound = np.concatenate(sounds)
    return sound + np.random.default_rng(0).normal(0, 0.0005, len(sound)).astype(np.float32)


@pytest.fixture
def listen(recognizer):
    def run(expectation, sound):
        hearing = Hearing(recognizer)
        hearing.expect(expectation)
        utterances = hearing.feed(sound) + hearing.flush()
        heard = hearing.review(utterances) if expectation.words else [one for u in utterances for one in u.heard]
        return heard, " ".join(utterance.text for utterance in utterances)

    return run


def sure(heard):
    return [(one.intent, dict(one.slots)) for one in heard if one.sure]


def credited(heard):
    return {one.slots["word"] for one in heard if one.sure}


@pytest.mark.parametrize(
    ("said", "player", "card"),
    [
        ("Has anybody got Bob's Sherlock Holmes?", "Bob", "Sherlock Holmes"),
        ("Does anyone have Shivon's pepper?", "Siobhan", "pepper"),
        ("Does anyone have Sam's queen?", "Sam", "queen"),
        ("Does anyone have Dianne's umbrella?", "Dianne", None),
    ],
)
def test_an_ask(listen, said, player, card):
    [(intent, slots)] = sure(listen(for_ask(NAMES, CARDS), scene(said))[0])
    assert (intent, slots["player"], slots["card"]) == ("ask", player, card)


def test_a_near_miss_neither_becomes_the_card_nor_names_it(listen):
    heard, text = listen(for_ask(NAMES, CARDS), scene("Does anyone have Bob's biscuit?"))
    assert [one.slots["card"] for one in heard] == [None]
    assert "basket" not in f"{text} {heard}".lower()


@pytest.mark.parametrize(
    ("expectation", "said", "meaning"),
    [
        (for_bid(), "Seventeen.", ("bid", {"number": 17})),
        (for_bid(), "I'll try five.", ("bid", {"number": 5})),
        (for_yes_no(), "No.", ("no", {})),
        (replace(for_bid(), intents=(), commands=("pause", "foul")), "Game master, pause.", ("pause", {})),
        (for_ask(NAMES), "Bob has it.", ("has_it", {"player": "Bob"})),
    ],
    ids=["number", "bid", "no", "command", "holder"],
)
def test_short_answers(listen, expectation, said, meaning):
    assert sure(listen(expectation, scene(said))[0]) == [meaning]


def test_table_talk_makes_no_move(listen):
    talk = scene("Did anyone see Bob's new car?", 1.5, "I think Dianne has the ball.", 1.5, "I have two dogs.")
    expectation = replace(for_ask(NAMES, CARDS), intents=("ask", "bid"), commands=("pause",))
    assert not sure(listen(expectation, talk)[0])


def test_an_ask_over_a_television_is_answered_within_two_seconds(recognizer):
    news = player_speech("and more heavy rain is moving in from the west over the hills later on this evening", 1)
    ask = player_speech("Does anyone have Bob's Sherlock Holmes?")
    sound = np.resize(news, 11 * RATE) * (loudness(ask) / loudness(news) / 10 ** (10 / 20))
    sound[5 * RATE : 5 * RATE + len(ask)] += ask
    hearing = Hearing(recognizer)
    hearing.expect(for_ask(NAMES, CARDS))
    utterances = hearing.feed(sound[: round((5 + duration(ask) + 1.3) * RATE)].astype(np.float32))
    assert [slots["card"] for u in utterances for _, slots in sure(u.heard)] == ["Sherlock Holmes"]


def test_a_recall_as_people_do_it(listen):
    words = ("anchor", "pear", "ice cream", "monkey", "window", "plane", "giraffe")
    said = scene("Um, I think there was an anchor", 0.8, "ice cream monkeys window", 0.8, "planet", 0.8, "and a pear")
    heard, text = listen(for_recall(words), said)
    assert credited(heard) == {"anchor", "pear", "ice cream", "monkey", "window"}
    assert len({one.slots["word"] for one in heard}) == len(heard)
    assert all(one.intent == WORD and duration(one.clip) > 0.2 for one in heard)
    assert "giraffe" not in text


def test_each_word_is_timed_by_when_it_began(listen):
    words = ("strawberry", "telephone", "crocodile")
    heard, _ = listen(for_recall(words), scene(words[0], 0.25, words[1], 0.25, words[2]))
    starts = 0.6 + np.cumsum([0, *(duration(player_speech(word)) + 0.25 for word in words[:2])])
    # Attention is a rough clock, and differs a little between processors. The words are nearly a second apart.
    assert [one.start for one in heard] == pytest.approx(list(starts), abs=0.5)


def whispered(sound):
    """Noise under the voice's changing spectrum, without its pitch."""
    rng, size, result = np.random.default_rng(0), 512, np.zeros(len(sound) + 512)
    for at in range(0, len(sound) - size, size // 4):
        power = np.abs(np.fft.rfft(sound[at : at + size] * np.hanning(size))) ** 2
        shape = np.sqrt(np.convolve(power, np.hanning(11), "same")) * np.minimum(np.arange(257) / 20, 1)
        result[at : at + size] += np.fft.irfft(shape * np.exp(2j * np.pi * rng.random(257))) * np.hanning(size)
    return (result * 0.01 / loudness(result)).astype(np.float32)


def test_a_whispered_recall(listen):
    words = ("banana", "telephone", "crocodile")
    said = scene(*(part for word in words for part in (whispered(player_speech(word)), 0.8)))
    assert credited(listen(for_recall(words), said)[0]) == set(words)


def test_noise_earns_nothing_even_for_the_words_that_usually_prime_a_list(listen):
    rng = np.random.default_rng(1)
    clatter = [(rng.normal(0, 0.1, 8000) * np.hanning(8000)).astype(np.float32) for _ in range(2)]
    sound = scene(clatter[0], 0.8, clatter[1])
    assert not credited(listen(for_recall(("hospital", "elephant", "umbrella", "you", "thanks")), sound)[0])
    assert not sure(listen(replace(for_bid(), intents=("bid", "yes", "no"), commands=("pause",)), sound)[0])


def test_only_latin_letters_can_be_heard(recognizer):
    assert all(map(recognizer.can_hear, ["Zoë", "R2-D2"]))
    assert not any(map(recognizer.can_hear, ["사과", "🎉"]))


def test_a_broken_model_is_named(tmp_path):
    for name in ("model.bin", "config.json", "tokenizer.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(ModelError, match="unplug models"):
        WhisperRecognizer.load(str(tmp_path))


def test_a_card_keeps_its_name_when_the_authors_s_runs_into_it(listen):
    expectation = for_ask({"Robert": "Robert", "Alice": "Alice"}, {"Robert": ("nail", "cup"), "Alice": ("salt",)})
    heard, _ = listen(expectation, scene(speech("Does anyone have Robert's nail?")))
    assert [(one.slots["card"], one.sure) for one in heard] == [("nail", True)]


def test_a_stutter_is_not_taken_for_another_number(listen):
    seven = speech("seven")
    broken_off = seven[np.argmax(abs(seven) > 0.01) :][: round(0.2 * RATE)]
    said = [silence(0.6), speech("I'll try"), broken_off, silence(0.25), broken_off, silence(0.25), seven, silence(1.5)]
    heard, _ = listen(for_bid(), np.concatenate(said))
    assert [one.slots["number"] for one in heard] == [7]


@pytest.mark.parametrize(("text", "kept"), [("Y-I-A-Y-I-A", "Y-I-A-Y-I-A"), ("Ten words. Ten words.", "Ten words.")])
def test_a_loop_is_cut_off_but_not_a_spelling_that_repeats(text, kept):
    assert text[: length_before_loop(text)] == kept
